"""The party meets something: surprise and distance, the reaction, and what the GM makes of it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice, EncounterRow
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import MeetingChanged

from turnkeeper.engine.entities import Creature, Meeting, Seat
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Gone, Table
from turnkeeper.engine.steps import Ask, Question, Step
from turnkeeper.rules.shared import clock
from turnkeeper.rules.shared.behind_the_screen import referee_roll
from turnkeeper.rules.shared.creatures import PARTY, take_away
from turnkeeper.rules.shared.encounter import not_in_a_fight
from turnkeeper.rules.shared.hiding import veil
from turnkeeper.rules.shared.moments import ClockSet, FightEnded, Leaving
from turnkeeper.rules.shared.words import against_rules, listed

from .crawl import count_a_turn, marchers, no_meeting
from .encounter_tables import roll_on, table_named
from .moments import Meets
from .tables import tables

MOST_MET = 100

chapter = Chapter()


def meeting_of(table: Table) -> Meeting:
    meeting: Meeting | None = table.get("meeting")
    if meeting is None:
        raise Gone("meeting")
    return meeting


def others(table: Table) -> list[Creature]:
    return [each for each in map(table.creature, meeting_of(table).creatures) if each.status != "dead"]


def note(game: Game, **fields: Any) -> None:
    game.put(replace(meeting_of(game), **fields))


def tell_of_it(game: Game, text: Callable[[str], str]) -> None:
    """To those who can see any of the creatures, whose names the text is given."""
    creatures = others(game)

    def render(eyes: Eyes) -> MeetingChanged | None:
        seen = [each.name for each in creatures if eyes.sees(each)]
        return MeetingChanged(text=text(listed(seen))) if seen or eyes.gm else None

    game.tell_each(render, *creatures)


def _conjure(game: Game, command: do.AddCreature) -> tuple[str, ...]:
    before = {each.id for each in game.all(Creature)}
    game.order(replace(command, hidden=True, side="foes"))
    return tuple([each.id for each in game.creatures() if each.id not in before])


def conjure_row(game: Game, row: EncounterRow) -> tuple[str, ...]:
    count = int(row.count) if row.count.isdecimal() else referee_roll(game, row.count, "how many")
    command = do.AddCreature(bestiary=row.name, count=min(max(count, 1), MOST_MET))
    try:
        return _conjure(game, command)
    except Refusal as refusal:
        if refusal.code is not ErrorCode.NOT_FOUND:
            raise
        return _conjure(game, replace(command, bestiary=None, name=row.name))


def is_outdoors(table: Table) -> bool:
    """A room that has only one of the two procedures meets everything by that one."""
    has_wilderness, has_dungeon = (each.do in table.book.rules for each in (do.FindTheWay, do.StartCrawl))
    return has_wilderness and not (has_dungeon and table.get("crawl"))


def meet(
    game: Game, creatures: tuple[str, ...], *, conjured: bool, surprised: str | None = None, distance: int | None = None
) -> None:
    outdoors = is_outdoors(game)
    game.put(Meeting(creatures, game.clock.seconds, outdoors, conjured))
    game.then(Approach(outdoors, surprised, distance), Face(), WhatNow())


class Approach(Step, frozen=True, tag="meeting.approach"):
    outdoors: bool
    surprised: str | None
    distance: int | None

    def run(self, game: Game) -> None:
        game.announce(Meets(self.outdoors, self.surprised, self.distance))


def stand_apart(game: Game, meets: Meets, surprised: str, dice: str) -> None:
    """For a book that has settled who is surprised. Its dice give the distance, unless the GM has."""
    distance = referee_roll(game, dice, "the distance") if meets.distance is None else meets.distance
    note(game, surprised=surprised, distance=max(distance, 0))


def _come_into_sight(game: Game) -> None:
    for creature in others(game):
        veil(game, creature, "gm", False)
    meeting = meeting_of(game)
    how = {"party": ", and is taken by surprise", "others": ", and is not noticed"}.get(meeting.surprised, "")
    first = f" The {meeting.first} move{'s' * (meeting.first == PARTY)} first." if meeting.first else ""
    tell_of_it(
        game,
        lambda names: (
            f"The party meets {names}, {meeting.distance} {'yards' if meeting.outdoors else 'feet'} away{how}.{first}"
        ),
    )


class Face(Step, frozen=True, tag="meeting.face"):
    """Those who have the party by surprise stay hidden until the GM has chosen."""

    def run(self, game: Game) -> None:
        if meeting_of(game).surprised != PARTY:
            _come_into_sight(game)
        game.order(do.RollReaction())


class WhatNow(Question, frozen=True, tag="meeting.what_now"):
    def pose(self, game: Game) -> Ask | None:
        meeting, creatures = meeting_of(game), others(game)
        if not creatures or game.encounter or meeting.stage != "facing":
            return None
        choices = (
            Choice("talk", "Talk, or let the players decide"),
            Choice("fight", "A fight"),
            Choice("pursuit", "The party runs"),
            Choice("part", "They part"),
        )
        surprise = {"party": " The party is surprised.", "others": " They are surprised."}.get(meeting.surprised, "")
        text = f"{listed(dict.fromkeys(each.kind for each in creatures))}: {meeting.reaction}.{surprise} What happens?"
        return Ask("meeting", None, text, choices, "fight" if meeting.hostile else "talk")

    def answered(self, game: Game, choice: str) -> None:
        meeting = meeting_of(game)
        if choice == "part":
            return part(game)
        if meeting.surprised == PARTY:
            _come_into_sight(game)
        if choice == "pursuit":
            return game.order(do.Flee())
        note(game, stage=choice)
        if choice == "fight":
            party, foes = (tuple([each.id for each in side]) for side in (marchers(game), others(game)))
            surprised = {"party": party, "others": foes}.get(meeting.surprised, ())
            game.order(do.StartEncounter(tuple(dict.fromkeys(party + foes)), surprised=surprised))


def dismiss(game: Game) -> None:
    meeting = meeting_of(game)
    strangers = [each for each in others(game) if each.side != PARTY and not each.owner]
    leaving = strangers if meeting.conjured and meeting.stage != "fight" else []
    game.remove(meeting)
    for creature in leaving:
        take_away(game, game.creature(creature.id))


def _is_unnoticed(table: Table) -> bool:
    meeting = meeting_of(table)
    return meeting.stage == "facing" and all(table.creature(id).hidden for id in meeting.creatures)


def part(game: Game, text: str = "The meeting is over.") -> None:
    """It has taken a turn at least, unless the party never knew of it: the lost time would tell."""
    began, unnoticed = meeting_of(game).began, _is_unnoticed(game)
    tell_of_it(game, lambda _: text)
    dismiss(game)
    if unnoticed:
        return
    count_a_turn(game)
    clock.advance(game, max(began + tables(game).turn_minutes * clock.MINUTE - game.clock.seconds, 0))


def in_a_meeting(table: Table, seat: Seat) -> Refusal | None:
    meeting: Meeting | None = table.get("meeting")
    if meeting and (seat.role == "gm" or not all(table.creature(id).hidden for id in meeting.creatures)):
        return None
    return against_rules("The party has met nothing.")


@chapter.command(do.StartMeeting, Kind.PLAY, gm_only=True, when=[no_meeting, not_in_a_fight])
def start_meeting(game: Game, command: do.StartMeeting) -> None:
    if command.creatures:
        creatures = tuple([each.id for each in game.find_all(command.creatures)])
    elif command.bestiary:
        creatures = _conjure(game, do.AddCreature(bestiary=command.bestiary))
    elif row := roll_on(game, command.table and table_named(game, command.table).id):
        creatures = conjure_row(game, row)
    else:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.creatures: give creatures, an entry of the bestiary or a table.")
    meet(game, creatures, conjured=not command.creatures, surprised=command.surprised, distance=command.distance)


@chapter.command(do.EndMeeting, Kind.PLAY, gm_only=True, when=[in_a_meeting, not_in_a_fight])
def end_meeting(game: Game, _: do.EndMeeting) -> None:
    part(game)


@chapter.on(FightEnded)
def back_to_the_crawl(game: Game, _: FightEnded) -> None:
    meeting: Meeting | None = game.get("meeting")
    if meeting and meeting.stage == "pursuit" and game.do == do.Flee.do:
        return
    if meeting:
        game.remove(meeting)
    count_a_turn(game)


@chapter.on(Leaving)
def slip_away(game: Game, leaving: Leaving) -> None:
    meeting: Meeting | None = game.get("meeting")
    if meeting and not leaving.stays_in_room:
        note(game, creatures=tuple([id for id in meeting.creatures if id != leaving.creature.id]))


@chapter.on(ClockSet)
def keep_its_length(game: Game, shift: ClockSet) -> None:
    if meeting := game.get("meeting"):
        note(game, began=meeting.began + shift.shift)
