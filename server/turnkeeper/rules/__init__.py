"""The rulebooks, and the procedures that they share. Nothing outside this package asks which book a room uses."""

import functools
import logging
from importlib.metadata import entry_points

from turnkeeper.engine.fitting import RULEBOOKS
from turnkeeper.engine.rulebook import Rulebook

from .delve import DELVE
from .fortune import FORTUNE
from .urfad import URFAD
from .vagabond import VAGABOND

__all__ = ["RULEBOOKS"]

ENTRY_POINTS = "turnkeeper.rulebooks"

RULEBOOKS.update({book.name: book for book in (FORTUNE, VAGABOND, URFAD, DELVE)})


@functools.cache
def load_installed() -> None:
    """Add the rulebooks that other packages bring. One that is broken is left out, with a line in the log."""
    for point in entry_points(group=ENTRY_POINTS):
        try:
            book = point.load()
            if not isinstance(book, Rulebook) or RULEBOOKS.setdefault(book.name, book) is not book:
                raise TypeError("it is not a Rulebook with a name of its own")
        except Exception as error:
            logging.getLogger(__name__).error("The rulebook %s was left out: %s", point.value, error)
