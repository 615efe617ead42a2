"""Conditions, and their durations. What each does is in its rulebook's table."""

from collections.abc import Callable

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import ConditionAdded, ConditionEnded

from turnkeeper.engine.entities import Condition, Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table

from .clock import MINUTE
from .moments import ClockSet, FightEnded, Leaving, TimeMoved, TurnBegan, TurnEnded
from .words import against_rules, term

MAX_CONDITIONS = 50

chapter = Chapter()


def flagged(table: Table, creature: Creature, flag: str) -> str | None:
    """The name of a condition of this creature that has the flag."""
    for condition in creature.conditions:
        if (rule := table.book.conditions.get(condition.name)) and flag in rule.flags:
            return condition.name
    return None


def has(creature: Creature, name: str) -> bool:
    return any(condition.name == name for condition in creature.conditions)


def with_condition(creature: Creature, condition: Condition) -> Creature:
    """One with the same name, source and cause is replaced."""
    same = (condition.name, condition.source, condition.cause)
    others = [each for each in creature.conditions if (each.name, each.source, each.cause) != same]
    return replace(creature, conditions=(*others, condition))


def inflict(game: Game, creature: Creature, condition: Condition) -> None:
    game.put(with_condition(creature, condition))
    text = f"{creature.name} gains {condition.name}."
    game.tell_seen(creature, ConditionAdded(text=text, creature=creature.id, condition=condition.name))


def end_where(game: Game, creature: Creature, over: Callable[[Condition], bool]) -> None:
    ended = [condition for condition in creature.conditions if over(condition)]
    if not ended:
        return
    creature = replace(creature, conditions=tuple([each for each in creature.conditions if not over(each)]))
    game.put(creature)
    for name in dict.fromkeys(condition.name for condition in ended):
        if not has(creature, name):
            event = ConditionEnded(text=f"{creature.name} loses {name}.", creature=creature.id, condition=name)
            game.tell_seen(creature, event)


def _affected(game: Game) -> list[Creature]:
    return sorted([creature for creature in game.all(Creature) if creature.conditions], key=lambda each: each.added)


def _end_everywhere(game: Game, over: Callable[[Condition], bool]) -> None:
    for creature in _affected(game):
        end_where(game, creature, over)


def _change_everywhere(game: Game, change: Callable[[Condition], Condition]) -> None:
    for creature in _affected(game):
        conditions = tuple(map(change, creature.conditions))
        if conditions != creature.conditions:
            game.put(replace(creature, conditions=conditions))


def _timed(game: Game, command: do.AddCondition, target: Creature) -> Condition:
    if sum(given is not None for given in (command.until, command.rounds, command.minutes)) > 1:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.until: give only one of until, rounds and minutes.")
    source = game.find(command.source).id if command.source else None
    boosts = tuple(replace(boost, to=term(boost.to)) for boost in command.boosts)
    condition = Condition(term(command.name), command.until, source=source, boosts=boosts, note=command.note)
    anchor = game.find(command.of) if command.of else target
    encounter = game.encounter
    if command.until in ("start_of_turn", "end_of_turn"):
        return replace(condition, of=anchor.id, turns=command.turns)
    if command.rounds and encounter and encounter.marker.acting:
        # A round from now is when the present turn comes round again, wherever in the order that is.
        return replace(
            condition, until="start_of_turn", of=command.of or encounter.marker.acting[0], turns=command.rounds
        )
    if seconds := (command.rounds or 0) * game.book.round_seconds + (command.minutes or 0) * MINUTE:
        return replace(condition, until="clock", at=game.clock.seconds + seconds)
    return condition


@chapter.command(do.AddCondition, Kind.EDIT, actor="targets")
def add_condition(game: Game, command: do.AddCondition) -> None:
    for target in game.find_all(command.targets):
        if len(target.conditions) >= MAX_CONDITIONS:
            raise Refusal(ErrorCode.ROOM_FULL, f"A creature has at most {MAX_CONDITIONS} conditions.")
        inflict(game, target, _timed(game, command, target))


@chapter.command(do.RemoveCondition, Kind.EDIT, actor="targets")
def remove_condition(game: Game, command: do.RemoveCondition) -> None:
    name = term(command.name)
    targets = game.find_all(command.targets)
    if not any(has(target, name) for target in targets):
        raise against_rules(f"No target has the condition {name!r}.")
    for target in targets:
        end_where(game, target, lambda condition: condition.name == name)


@chapter.on(TurnBegan)
def count_down(game: Game, turn: TurnBegan) -> None:
    _change_everywhere(game, lambda c: replace(c, turns=c.turns - 1) if c.of == turn.creature and c.turns else c)
    _end_everywhere(game, lambda c: c.of == turn.creature and c.until == "start_of_turn" and not c.turns)


@chapter.on(TurnEnded)
def end_with_the_turn(game: Game, turn: TurnEnded) -> None:
    _end_everywhere(game, lambda c: c.of == turn.creature and c.until == "end_of_turn" and not c.turns)


@chapter.on(TimeMoved)
def run_out(game: Game, time: TimeMoved) -> None:
    no_turns = game.encounter is None
    _end_everywhere(game, lambda c: (c.until == "clock" and c.at <= time.now) or (no_turns and c.of is not None))


def _by_the_clock(game: Game, condition: Condition) -> Condition:
    at = game.clock.seconds + max(condition.turns, 1) * game.book.round_seconds
    return replace(condition, until="clock", at=at, of=None, turns=0)


@chapter.on(FightEnded)
def outlast_the_fight(game: Game, _: FightEnded) -> None:
    _end_everywhere(game, lambda c: c.of is not None and c.turns <= 1)
    _change_everywhere(game, lambda c: _by_the_clock(game, c) if c.of else c)


@chapter.on(Leaving)
def outlast_the_creature(game: Game, leaving: Leaving) -> None:
    _change_everywhere(game, lambda c: _by_the_clock(game, c) if c.of == leaving.creature.id else c)


@chapter.on(ClockSet)
def keep_what_is_left(game: Game, clock: ClockSet) -> None:
    _change_everywhere(game, lambda c: replace(c, at=c.at + clock.shift) if c.until == "clock" else c)
