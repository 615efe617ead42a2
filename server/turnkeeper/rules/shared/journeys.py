"""What every kind of journey has: its guards, and its end."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.events import JourneyChanged

from turnkeeper.engine.entities import Journey, Seat
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table

from .encounter import not_in_a_fight
from .words import against_rules

chapter = Chapter()


def trip(table: Table) -> Journey:
    journey = table.journey
    assert journey is not None
    return journey


def on_a_journey(table: Table, _: Seat) -> Refusal | None:
    return None if table.journey else against_rules("The party is not on a journey.")


def not_in_a_dungeon(table: Table, _: Seat) -> Refusal | None:
    return against_rules("The party is in a dungeon. End the crawl first.") if table.get("crawl") else None


def free_to_set_out(table: Table, seat: Seat) -> Refusal | None:
    if table.journey and not table.journey.arrived:
        return against_rules("The party is on a journey. End it first.")
    return not_in_a_dungeon(table, seat) or not_in_a_fight(table, seat)


def has_a_way_to_go(table: Table, _: Seat) -> Refusal | None:
    return against_rules("The party has arrived.") if trip(table).arrived else None


@chapter.command(do.EndJourney, Kind.PLAY, gm_only=True, when=[on_a_journey])
def end_journey(game: Game, _: do.EndJourney) -> None:
    game.remove(trip(game))
    game.tell_all(JourneyChanged(text="The journey is over."))
