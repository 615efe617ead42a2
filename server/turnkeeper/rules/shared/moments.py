"""Things that one chapter announces and others act on, so that chapters of different books can be mixed."""

from dataclasses import dataclass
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


class Revealed(NamedTuple):
    """A creature that was hidden has come into the players' sight."""

    creature: str


@dataclass(slots=True)
class Wording:
    """The sentence for a condition's beginning or end. The chapter that the condition belongs to may rewrite it."""

    creature: Creature
    condition: str
    begins: bool
    text: str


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


class Wounded(NamedTuple):
    creature: str
    amount: int
    source: str | None


class Mended(NamedTuple):
    creature: str


class Downed(NamedTuple):
    """Damage has left a creature at 0 hit points or lower. `excess` is what was to spare at 0."""

    creature: str
    excess: int
    critical: bool


class Revived(NamedTuple):
    """Healing has brought a creature that was down above 0 hit points."""

    creature: str


class Tired(NamedTuple):
    """A creature's exhaustion has changed."""

    creature: str


class Added(NamedTuple):
    """A creature is new to the room. `given` are the figures that were not left to the rulebook."""

    creature: str
    given: frozenset[str]


class Camped(NamedTuple):
    """Travellers are about to spend `seconds` on the road or in camp, with a night's sleep or a whole rest in them."""

    creatures: tuple[str, ...]
    seconds: int
    resting: bool
