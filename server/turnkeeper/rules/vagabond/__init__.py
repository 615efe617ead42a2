"""`vagabond`: side initiative with declarations, ascending AC, a complication die, and travel in miles."""

from turnkeeper.engine.rulebook import Lendable, Rulebook
from turnkeeper.rules import exploring, old_school
from turnkeeper.rules.exploring.tables import tables as crawl_tables
from turnkeeper.rules.old_school.figures import OldSchoolFigures
from turnkeeper.rules.old_school.movement import DECLARATIONS
from turnkeeper.rules.old_school.sides import SLOW_WEAPONS
from turnkeeper.rules.old_school.tables import tables as common_tables
from turnkeeper.rules.shared import journeys

from . import attack, city, complications, dungeon, meetings, morale, overland, rounds, saves, tables, weapons

_FIGHTS = (rounds.chapter, saves.chapter, morale.chapter, weapons.chapter, attack.chapter)
_EXPLORING = (crawl_tables, tables.exploring)
TRAVEL = Lendable(
    (
        *exploring.MEETINGS,
        journeys.chapter,
        overland.chapter,
        city.chapter,
        complications.chapter,
        meetings.outdoors,
        meetings.reactions,
    ),
    _EXPLORING,
)
DUNGEON = Lendable(
    (
        *exploring.CRAWL,
        dungeon.turns,
        dungeon.hands_and_ears,
        complications.chapter,
        meetings.indoors,
        meetings.reactions,
    ),
    _EXPLORING,
)

VAGABOND = Rulebook(
    name="vagabond",
    title="Vagabond: heroic old-school fights, crawls and treks",
    chapters=(*old_school.CHAPTERS, *_FIGHTS, meetings.reactions),
    figures=OldSchoolFigures(),
    files=(common_tables, tables.conditions, tables.tables, tables.exploring),
    procedures={"travel": TRAVEL, "dungeon": DUNGEON},
    offers=frozenset({DECLARATIONS, SLOW_WEAPONS}),
    bestiary=tables.BESTIARY,
    feet_per_unit=1,
    negative_hp=True,
)
