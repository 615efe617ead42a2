"""A journey."""

from typing import Literal

from turnkeeper_protocol.commands import BadThingRow
from turnkeeper_protocol.entities import Trouble

from .base import Entity, Part


class RolePart(Part, frozen=True):
    skill: str | None = None
    row: str | None = None
    roller: str | None = None
    total: int | None = None
    success: bool | None = None


class Overland(Part, frozen=True):
    by: Literal["day", "watch"]
    miles_left: int
    terrain: str
    sight_miles: int
    creatures: tuple[str, ...]
    mounts: dict[str, str] = {}
    table: str | None = None
    miles_done: int = 0
    hours_without_rest: int = 0
    must_rest: bool = False


class Journey(Entity, frozen=True):
    prefix = "journey"
    kind: str
    distance: str = ""
    legs_left: int = 0
    roles: dict[str, str | None] = {}
    destination: str | None = None
    cost: int = 0
    legs_done: int = 0
    minutes_per_leg: int = 0
    supplies: int = 0
    discount: int = 0
    threat: int = 0
    dc: int = 0
    parts: dict[str, RolePart] = {}
    bad_things: tuple[BadThingRow, ...] = ()
    troubles: tuple[Trouble, ...] = ()
    overland: Overland | None = None

    @property
    def arrived(self) -> bool:
        return not (self.overland.miles_left if self.overland else self.legs_left)
