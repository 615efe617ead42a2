"""The data files that the old-school books have in common, as checked types."""

from typing import Annotated

from msgspec import Meta

from turnkeeper_protocol.sheets import StatBlock
from turnkeeper_protocol.values import DiceText, Strict

from turnkeeper.engine.data import DataFile, Natural, Positive, packaged, rolled_on
from turnkeeper.engine.rulebook import ConditionRule

SAVES = ("death", "wielded", "paralyze", "blasts", "spells")
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
Die = Annotated[int, Meta(ge=4, le=100)]


class Row(Strict, frozen=True):
    low: int
    high: int


class ValueRow(Row, frozen=True):
    value: int


class XpRow(Row, frozen=True):
    base: Natural
    special: Natural


class LevelRow(Row, frozen=True):
    attack: int
    saves: Annotated[tuple[int, ...], Meta(min_length=len(SAVES), max_length=len(SAVES))]


class Calling(Strict, frozen=True):
    hit_die: Die
    later_hp: Natural
    casts: bool
    xp: Annotated[tuple[Natural, ...], Meta(min_length=1)]
    xp_then: Natural
    levels: Annotated[tuple[LevelRow, ...], rolled_on(None)]


class Armour(Strict, frozen=True):
    ac: int
    slots: Natural
    metal: bool = False


class Weapon(Strict, frozen=True):
    damage: DiceText
    versatile: DiceText | None = None
    ranges: Annotated[tuple[Natural, ...], Meta(min_length=3, max_length=3)] | None = None
    properties: tuple[str, ...] = ()


class Fall(Strict, frozen=True):
    feet: Positive
    die: Die


class Swimming(Strict, frozen=True):
    failures: Annotated[int, Meta(ge=1, le=20)]
    damage: Natural
    drowning: DiceText


class Slots(Strict, frozen=True):
    least: Natural
    coins: Positive
    shield: Natural


class Tables(Strict, frozen=True):
    round_seconds: Positive
    turn_minutes: Positive
    watch_hours: Positive
    long_rest_hours: Positive
    success: int
    partial_success: int
    unarmed: DiceText
    natural_attack: DiceText
    monster_hit_die: Die
    rerolled_up_to: Annotated[int, Meta(ge=0, le=3)]
    rolled_hit_dice: Positive
    saved_move: Natural
    full_retreat_bonus: int
    fall: Fall
    swimming: Swimming
    sleepless_exhaustion: Natural
    slots: Slots
    potions: dict[str, DiceText]
    blank: StatBlock
    modifiers: Annotated[tuple[ValueRow, ...], rolled_on("3d6")]
    monster_xp: Annotated[tuple[XpRow, ...], rolled_on(None)]
    armour: dict[str, Armour]
    callings: dict[str, Calling]
    weapons: dict[str, Weapon]
    dialects: dict[str, tuple[str, ...]]


def _menus(figures: Tables) -> dict[str, object]:
    return {
        "abilities": ABILITIES,
        "skills": {"perception": "wis"},
        "saves": SAVES,
        "callings": list(figures.callings),
        "armour": figures.armour,
        "weapons": figures.weapons,
        "potions": figures.potions,
        "damage_types": [],
        "standing": {"reaction": "Free attacks"},
    }


tables = DataFile("old_school", Tables, packaged(__package__, "tables.toml"), _menus)


def conditions_with(more: str) -> DataFile[dict[str, ConditionRule]]:
    """The common conditions, and a book's own."""
    return DataFile("conditions", dict[str, ConditionRule], f"{packaged(__package__, 'conditions.toml')}\n{more}")
