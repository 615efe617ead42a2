"""`urfad`: descending AC, one save, and a d6 for everything in the dungeon. What it lacks, it takes from `vagabond`."""

from turnkeeper.engine.rulebook import Lendable, Rulebook
from turnkeeper.rules import exploring, old_school, vagabond
from turnkeeper.rules.old_school.tables import tables as common_tables
from turnkeeper.rules.vagabond.dungeon import hands_and_ears

from . import attack, dungeon, grapples, initiative, morale, saves, tables
from .figures import UrfadFigures

_FIGHTS = (initiative.chapter, attack.chapter, grapples.chapter, saves.chapter, morale.chapter)
DUNGEON = Lendable(
    (*exploring.CRAWL, hands_and_ears, dungeon.turns, dungeon.surprise, dungeon.escapes, dungeon.reactions),
    (*vagabond.DUNGEON.files, tables.exploring, tables.ruses),
)

URFAD = Rulebook(
    name="urfad",
    title="URFAD: quick old-school rules with descending AC",
    chapters=(*old_school.CHAPTERS, *_FIGHTS, dungeon.reactions),
    figures=UrfadFigures(),
    files=(common_tables, tables.conditions, tables.tables, tables.exploring),
    procedures={"travel": vagabond.TRAVEL, "dungeon": DUNGEON},
    bestiary=tables.BESTIARY,
    feet_per_unit=1,
    descending_ac=True,
    negative_hp=True,
)
