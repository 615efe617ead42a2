"""The rulebook's data files, as checked types."""

from importlib.resources import files
from typing import TypeVar

import msgspec

from turnkeeper_protocol.commands import BadThingRow, ManoeuvreKind
from turnkeeper_protocol.sheets import Boost, EffectSpec, StatBlock
from turnkeeper_protocol.values import Cover, Strict

from turnkeeper.engine.rulebook import ConditionRule

T = TypeVar("T")


class Effect(Strict, frozen=True):
    legs: int = 0
    threat: int = 0
    supplies: int = 0
    discount: int = 0


class SkillRow(Strict, frozen=True):
    success: Effect
    failure: Effect


class Distance(Strict, frozen=True):
    legs: int
    supplies: int
    cost: int


class Travel(Strict, frozen=True):
    dc: int
    threat_dc: int
    minutes_per_leg: int
    distances: dict[str, Distance]
    roles: dict[str, dict[str, SkillRow]]
    bad_things: tuple[BadThingRow, ...]


class Exhaustion(Strict, frozen=True):
    checks: int
    half_speed: int
    attacks_and_saves: int
    half_hit_points: int
    no_speed: int
    death: int


class Luck(Strict, frozen=True):
    most: int
    reset: str


class DoomPreset(Strict, frozen=True):
    tokens: int
    text: str
    boosts: tuple[Boost, ...] = ()


class Doom(Strict, frozen=True):
    opening: int
    usual_party: int
    pcs_per_token: int
    high_level: int
    presets: dict[str, DoomPreset]


class Manoeuvre(Strict, frozen=True):
    verb: str
    rolls: str
    """`attack`, or a skill."""
    against: tuple[str, ...]
    """`ac`, `item`, or the skills of which the target uses its best."""
    larger: int | None = None
    """By how many sizes the target may be larger."""
    within: int | None = None
    """For one that reaches several creatures."""
    damage_type: str | None = None
    effect: EffectSpec | None = None


class Falling(Strict, frozen=True):
    die: int
    most_dice: int
    beyond: int
    squares_a_turn: int


class Jumping(Strict, frozen=True):
    run_up: int
    landing_dc: int
    height_cm: int
    cm_per_modifier: int
    cm_per_square: int


class Tables(Strict, frozen=True):
    round_seconds: int
    shortest_fight_minutes: int
    death_save_dc: int
    stabilize_dc: int
    hours_to_wake: str
    blank: StatBlock
    damage_types: tuple[str, ...]
    abilities: dict[str, str]
    skills: dict[str, str]
    exhaustion: Exhaustion
    travel: Travel
    concentration_dc: int
    help_bonus: int
    item_ac: int
    armour_breaks: int
    social_skills: tuple[str, ...]
    features: dict[str, str]
    potions: dict[str, str]
    cover: dict[Cover, int]
    luck: Luck
    doom: Doom
    falling: Falling
    jumping: Jumping
    manoeuvres: dict[ManoeuvreKind, Manoeuvre]


def _load(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=kind)


TABLES = _load("tables.toml", Tables)
CONDITIONS = _load("conditions.toml", dict[str, ConditionRule])
BESTIARY = _load("bestiary.toml", dict[str, tuple[StatBlock, ...]])["creature"]
