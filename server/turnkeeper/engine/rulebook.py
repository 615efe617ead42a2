"""What a rulebook is: chapters of commands, tables, and the figures that views need."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct

from turnkeeper_protocol.commands import Command
from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.queries import Query
from turnkeeper_protocol.sheets import AttackSpec, Boost, StatBlock

from .entities import Creature, Seat, Sheet
from .sight import Eyes
from .state import Table

if TYPE_CHECKING:
    from .game import Game

C = TypeVar("C", bound=Command)
M = TypeVar("M")
Q = TypeVar("Q", bound=Query)
Reply = Callable[[Table, Eyes, Q], dict[str, Any]]

# Guards return their refusal rather than raise it, since the same ones build each seat's list of commands. `news.py`
# rebuilds a list only when it may have changed, so a guard does not read the clock, hit points, Luck or squares; and of
# another seat's creature, only its name, owner, status, `pc` and `hidden`.
SeatGuard = Callable[[Table, Seat], Refusal | None]
CreatureGuard = Callable[[Table, Creature], Refusal | None]


class Kind(Enum):
    ASIDE = "aside"
    """Not part of the game: undo leaves it alone."""
    EDIT = "edit"
    """Can be undone, and goes through while a prompt is open."""
    PLAY = "play"
    """Moves the fight or journey on, so it waits for open prompts."""


@dataclass(frozen=True, slots=True)
class Rule:
    args: type[Command]
    run: Callable[["Game", Any], None]
    kind: Kind
    gm_only: bool
    actor: str | None
    """The argument that names the creature or creatures that a player must own."""
    when: tuple[SeatGuard, ...]
    able: tuple[CreatureGuard, ...]
    """Checked for a player's creature. The GM is never held to these."""
    offered: tuple[SeatGuard, ...]
    """For the seat's list: `when`, and any guard for which the command's own function has a more exact refusal."""


class Chapter:
    """One procedure of a rulebook, such as its travel: its commands, and what it does when something else happens."""

    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        self.listeners: list[tuple[type, Callable[[Game, Any], None]]] = []
        self.replies: dict[type[Query], Reply[Any]] = {}

    def command(
        self,
        args: type[C],
        kind: Kind,
        *,
        gm_only: bool = False,
        actor: str | None = None,
        when: Sequence[SeatGuard] = (),
        able: Sequence[CreatureGuard] = (),
        offered: SeatGuard | None = None,
    ) -> Callable[[Callable[["Game", C], None]], Callable[["Game", C], None]]:
        def register(run: Callable[["Game", C], None]) -> Callable[["Game", C], None]:
            listed = (*when, offered) if offered else tuple(when)
            self.rules[args.do] = Rule(args, run, kind, gm_only, actor, tuple(when), tuple(able), listed)
            return run

        return register

    def query(self, args: type[Q]) -> Callable[[Reply[Q]], Reply[Q]]:
        def register(reply: Reply[Q]) -> Reply[Q]:
            self.replies[args] = reply
            return reply

        return register

    def on(self, moment: type[M]) -> Callable[[Callable[["Game", M], None]], Callable[["Game", M], None]]:
        def register(listener: Callable[["Game", M], None]) -> Callable[["Game", M], None]:
            self.listeners.append((moment, listener))
            return listener

        return register


class ConditionRule(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a rulebook's table of conditions."""

    effect: str
    boosts: tuple[Boost, ...] = ()
    flags: frozenset[str] = frozenset()
    """Words that the rulebook's own code asks for, such as `incapacitated`."""
    turns: int = 0
    """Unless it is given a duration, it ends with this many of the creature's turns."""
    minutes: int = 0
    damage: str | None = None
    """Taken at the start of each turn."""
    damage_type: str | None = None
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    prevents: tuple[str, ...] = ()
    """Conditions that it ends, and keeps off."""
    brings: tuple[str, ...] = ()
    stages: tuple[str, ...] = ()
    """It stands for these conditions: each time that it is added, the creature gets the next."""


class Figures(Protocol):
    """What a rulebook works out from a creature, so that a frontend need not."""

    def max_hp(self, creature: Creature) -> int: ...
    def armour_class(self, table: Table, creature: Creature) -> int: ...
    def movement_left(self, table: Table, creature: Creature) -> dict[str, int]: ...
    def basic_attacks(self, sheet: Sheet) -> tuple[AttackSpec, ...]: ...
    def others(self, sheet: Sheet) -> dict[str, int]: ...
    def checks(self, sheet: Sheet) -> dict[str, int]: ...
    def saves(self, sheet: Sheet) -> dict[str, int]: ...
    def initiative(self, sheet: Sheet) -> int: ...


@dataclass(frozen=True)
class Rulebook:
    name: str
    title: str
    chapters: tuple[Chapter, ...]
    """Of two chapters with the same command, the later has it. Listeners are called in this order."""
    figures: Figures
    round_seconds: int
    blank: StatBlock
    """A creature that is added by name alone."""
    conditions: Mapping[str, ConditionRule] = field(default_factory=dict)
    bestiary: Sequence[StatBlock] = ()
    tables: Mapping[str, object] = field(default_factory=dict)
    """Names and words for a frontend's menus."""

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {do: rule for chapter in self.chapters for do, rule in chapter.rules.items()}

    @cached_property
    def replies(self) -> dict[type[Query], Reply[Any]]:
        return {args: reply for chapter in self.chapters for args, reply in chapter.replies.items()}

    @cached_property
    def rules_on_offer(self) -> dict[tuple[bool, bool], list[tuple[str, Rule]]]:
        """By whether the seat is a GM's, and whether play is waiting for a prompt."""
        return {
            (gm, held): [
                (do, rule)
                for do, rule in self.rules.items()
                if (gm or not rule.gm_only) and not (held and rule.kind is Kind.PLAY)
            ]
            for gm in (True, False)
            for held in (True, False)
        }

    @cached_property
    def listeners(self) -> dict[type, list[Callable[["Game", Any], None]]]:
        listeners: dict[type, list[Callable[[Game, Any], None]]] = {}
        for chapter in self.chapters:
            for moment, listener in chapter.listeners:
                listeners.setdefault(moment, []).append(listener)
        return listeners
