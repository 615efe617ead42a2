"""Things that one chapter announces and others act on, so that chapters of different books can be mixed."""

from typing import NamedTuple

from turnkeeper_protocol.values import Status

from turnkeeper.engine.entities import Creature


class Arrived(NamedTuple):
    """Creatures were added, to join the fight that is under way."""

    creatures: tuple[str, ...]


class Edited(NamedTuple):
    before: Creature
    status: Status | None
    """The status that the edit asks for, which the health rules are to bring about."""


class Leaving(NamedTuple):
    """A creature is about to leave the fight, or the room. Whatever refers to it there must let go."""

    creature: Creature
    stays_in_room: bool = False


class TimeMoved(NamedTuple):
    now: int
    seconds: int


class ClockSet(NamedTuple):
    shift: int


class SessionBegan(NamedTuple):
    number: int


class TurnBegan(NamedTuple):
    creature: str


class TurnEnded(NamedTuple):
    creature: str


class FightEnded(NamedTuple):
    pass


class OptionsChanged(NamedTuple):
    pass


class Rested(NamedTuple):
    """A creature has had the good of a rest."""

    creature: str
    long: bool
