"""A journey."""

from turnkeeper_protocol.commands import BadThingRow
from turnkeeper_protocol.entities import Trouble

from .base import Entity, Part


class RolePart(Part, frozen=True):
    skill: str | None = None
    row: str | None = None
    roller: str | None = None
    total: int | None = None
    success: bool | None = None


class Journey(Entity, frozen=True):
    prefix = "journey"
    kind: str
    distance: str
    legs_left: int
    roles: dict[str, str | None]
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
