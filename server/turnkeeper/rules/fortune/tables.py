"""The rulebook's data files, as checked types."""

from importlib.resources import files
from typing import TypeVar

import msgspec

from turnkeeper_protocol.commands import BadThingRow
from turnkeeper_protocol.sheets import StatBlock
from turnkeeper_protocol.values import Strict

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


def _load(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=kind)


TABLES = _load("tables.toml", Tables)
CONDITIONS = _load("conditions.toml", dict[str, ConditionRule])
BESTIARY = _load("bestiary.toml", dict[str, tuple[StatBlock, ...]])["creature"]
