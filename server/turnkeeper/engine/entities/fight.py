"""A fight, and where it takes place."""

from typing import Literal

from turnkeeper_protocol.values import Light

from .base import Entity, Member, Part


class Marker(Part, frozen=True):
    round: int
    turn: str
    active: str | None = None
    acting: tuple[str, ...] = ()
    side: str | None = None
    phase: Literal["declaring", "acting", "slow"] = "acting"


class Nerve(Part, frozen=True):
    """A side's morale so far."""

    checked: int = 0
    """How many of the occasions for a check have come."""
    passed: int = 0
    broken: bool = False
    cleared_away: int = 0
    """Its dead that the GM has taken out of the fight. They still count as losses."""


class Encounter(Entity, frozen=True):
    prefix = "encounter"
    began: int
    marker: Marker
    shown: Marker
    """The latest turn that the whole table could see."""
    order: tuple[str, ...] = ()
    initiative: dict[str, int] = {}
    watching: tuple[str, ...] = ()
    """Creatures that may have an action readied, so that a trigger need not look through them all."""
    sides: tuple[str, ...] = ()
    side_initiative: dict[str, int] = {}
    to_come: tuple[tuple[str, bool], ...] = ()
    """The turns that are left in this round: a side, and whether it is for slow weapons."""
    unended: tuple[str, ...] = ()
    """Creatures whose turn has begun and not yet ended."""
    nerve: dict[str, Nerve] = {}


class Doom(Entity, frozen=True):
    prefix = "doom"
    tokens: int
    unseen: int = 0
    """Those of the tokens that came from secret rolls."""


class Scene(Member, frozen=True):
    prefix = "scene"
    name: str
    notes: str = ""
    light: Light = "bright"


class Stage(Entity, frozen=True):
    """There while a scene is open."""

    prefix = "stage"
    scene: str


class Map(Member, frozen=True):
    """The squares of the scene with the same id, in the layers that `MapView` describes."""

    prefix = "map"
    width: int
    height: int
    ground: tuple[str, ...]
    light: tuple[str, ...]
    haze: tuple[str, ...]
    fog: tuple[str, ...]
