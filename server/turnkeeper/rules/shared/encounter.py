"""What every kind of initiative has: a marker on whoever may act, the guards that read it, and the end of the fight."""

from msgspec.structs import replace

from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import EncounterEnded

from turnkeeper.engine.entities import Creature, Encounter, Marker, Seat
from turnkeeper.engine.game import Game
from turnkeeper.engine.permission import whose_turn
from turnkeeper.engine.rulebook import Chapter
from turnkeeper.engine.sight import Eyes, eyes_of
from turnkeeper.engine.state import Table

from . import clock
from .moments import ClockSet, FightEnded
from .words import against_rules

chapter = Chapter()


def in_a_fight(table: Table, _: Seat) -> Refusal | None:
    return None if table.encounter else against_rules("No fight is under way.")


def not_in_a_fight(table: Table, _: Seat) -> Refusal | None:
    return against_rules("A fight is under way. End it first.") if table.encounter else None


def has_the_turn(table: Table, seat: Seat) -> Refusal | None:
    if seat.role == "gm" or any(table.creature(id).owner == seat.id for id in fight(table).marker.acting):
        return None
    return Refusal(ErrorCode.NOT_YOUR_TURN, whose_turn(table, eyes_of(seat)))


def on_its_turn(table: Table, creature: Creature) -> Refusal | None:
    """Outside a fight there are no turns to wait for."""
    encounter = table.encounter
    if encounter is None or creature.id in encounter.marker.acting:
        return None
    return Refusal(ErrorCode.NOT_YOUR_TURN, whose_turn(table, Eyes(False, creature.owner)))


def is_acting(table: Table, creature: Creature) -> bool:
    encounter = table.encounter
    return encounter is not None and creature.id in encounter.marker.acting


def fight(table: Table) -> Encounter:
    encounter = table.encounter
    assert encounter is not None
    return encounter


def open_fight(game: Game) -> None:
    marker = Marker(0, game.world.chance.id())
    game.put(Encounter(game.clock.seconds, marker, marker))


def move_marker(game: Game, round: int, acting: tuple[str, ...], active: str | None) -> None:
    """The players' marker and clock follow only to a turn that they can see."""
    encounter = fight(game)
    marker = Marker(round, game.world.chance.id(), active, acting)

    def seen(each: Marker) -> bool:
        return not each.acting or not all(game.creature(id).hidden for id in each.acting)

    shown = marker if seen(marker) else encounter.marker if seen(encounter.marker) else encounter.shown
    game.put(replace(encounter, marker=marker, shown=shown))
    rounds_passed = round - max(encounter.marker.round, 1)
    clock.advance(game, rounds_passed * game.book.round_seconds, unseen=not seen(marker))


def close_fight(game: Game, at_least_seconds: int) -> None:
    encounter = fight(game)
    game.remove(encounter)
    game.tell_all(EncounterEnded(text="The fight is over."))
    game.announce(FightEnded())
    clock.advance(game, max(0, encounter.began + at_least_seconds - game.clock.seconds))


@chapter.on(ClockSet)
def keep_its_length(game: Game, clock: ClockSet) -> None:
    if encounter := game.encounter:
        game.put(replace(encounter, began=encounter.began + clock.shift))
