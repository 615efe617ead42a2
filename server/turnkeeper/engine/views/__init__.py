"""Each entity as an audience sees it. A view lists what may be seen, so a new field is secret until named here."""

from . import campaign, creatures, exploring, fight, table, travel
from .base import WAITING_FOR_GM, key_shown, shows, time_in_words, view_of, waiting_for

__all__ = [
    "WAITING_FOR_GM",
    "campaign",
    "creatures",
    "exploring",
    "fight",
    "key_shown",
    "shows",
    "table",
    "time_in_words",
    "travel",
    "view_of",
    "waiting_for",
]
