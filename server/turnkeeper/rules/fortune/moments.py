"""What this book's chapters announce to one another."""

from typing import NamedTuple


class NaturalOne(NamedTuple):
    creature: str
    secret: bool


class Checking(NamedTuple):
    """The `check` command has queued its rolls. What listeners queue comes after them."""

    secret: bool


class Setback(NamedTuple):
    """A missed attack or a failed save, rolled in the open."""

    creature: str


class Attacking(NamedTuple):
    """An attack is about to be rolled."""

    attacker: str
    target: str
    melee: bool


class Hit(NamedTuple):
    """An attack has hit, and its damage is still to come."""

    attacker: str
    target: str
    melee: bool
    margin: int | None
    """By how much it beat the AC. None if no AC would have stopped it."""


class Casting(NamedTuple):
    """A spell is about to take effect, unless a reaction sets `key` in the tally."""

    caster: str
    spell: str
    key: str


class Did(NamedTuple):
    """A creature's own `moves`, `attacks` or `casts` has been queued. What listeners queue comes after it."""

    creature: str
    what: str
