"""Life between fights: rests, hardship, traps, NPCs, the time that things take, and downtime."""

from . import breath, downtime, hardship, npcs, pace, projects, rests, settlements, traps, upkeep
from .tables import campaign

FILE = campaign
CHAPTERS = tuple(
    module.chapter for module in (upkeep, hardship, breath, rests, pace, traps, npcs, settlements, projects, downtime)
)
