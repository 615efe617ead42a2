"""What commands have in common."""

from typing import ClassVar

from ..values import Bonus, Id, Outcome, Strict


class Command(Strict, frozen=True):
    """The `args` of a command frame."""

    do: ClassVar[str]


class Rolling(Command, frozen=True, kw_only=True):
    """A command that rolls a d20."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: Bonus = 0


class Judged(Rolling, frozen=True, kw_only=True):
    """A command whose roll succeeds or fails. Only the GM may give `outcome`."""

    outcome: Outcome | None = None


class OnTurn(Command, frozen=True, kw_only=True):
    """A command for one moment of a fight. It is `stale` if `turn` is no longer the encounter's token."""

    turn: Id | None = None


class JudgedOnTurn(Judged, frozen=True, kw_only=True):
    turn: Id | None = None
