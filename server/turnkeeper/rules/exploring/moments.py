"""What the common part of exploring announces, for each book's own procedure to act on."""

from typing import NamedTuple

from turnkeeper_protocol import commands as do


class Walking(NamedTuple):
    """The party moves for a turn, at the slowest one's `rate` in feet a round. A listener calls `cover_ground`."""

    rate: int
    pace: str


class TurnPassed(NamedTuple):
    number: int


class Searching(NamedTuple):
    creature: str
    place: str | None


class Passing(NamedTuple):
    feature: str


class MovedOn(NamedTuple):
    """The party has left a place."""

    place: str | None


class Meets(NamedTuple):
    """A meeting has opened. A listener rolls for surprise and distance, unless they are given."""

    outdoors: bool
    surprised: str | None
    distance: int | None


class Fleeing(NamedTuple):
    outdoors: bool
    command: do.Flee
    begins: bool
    """The chase was not yet on."""
