"""The room, its seats, its clock and its prompts."""

from turnkeeper_protocol import entities as view

from ..entities import Clock, HouseRules, Prompt, Room, Seat, Session, Timeline
from ..sight import Eyes
from ..state import Table
from .base import shows, time_in_words, waiting_for


@shows(Room)
def _room(_: Table, room: Room, __: Eyes) -> view.RoomView:
    return view.RoomView(room.name, room.rulebook, room.options, room.locked, room.paused)


@shows(HouseRules)
def _house_rules(_: Table, rules: HouseRules, eyes: Eyes) -> view.HouseRulesView:
    return view.HouseRulesView(rules.revision, rules.text if eyes.gm else None)


@shows(Seat)
def _seat(_: Table, seat: Seat, __: Eyes) -> view.SeatView:
    return view.SeatView(seat.name, seat.role, seat.real_dice)


@shows(Clock)
def _clock(_: Table, clock: Clock, eyes: Eyes) -> view.ClockView:
    seconds = clock.seconds if eyes.gm else clock.seconds - clock.unseen
    return view.ClockView(seconds, time_in_words(seconds))


@shows(Session)
def _session(_: Table, session: Session, __: Eyes) -> view.SessionView:
    return view.SessionView(session.number, session.open)


@shows(Timeline)
def _timeline(_: Table, timeline: Timeline, eyes: Eyes) -> view.TimelineView | None:
    if not eyes.gm:
        return None
    undo, redo = timeline.undo, timeline.redo
    return view.TimelineView(undo.label if undo else None, redo.label if redo else None)


@shows(Prompt)
def _prompt(table: Table, prompt: Prompt, eyes: Eyes) -> view.PromptView | view.WaitingView:
    if not eyes.gm and (prompt.seat is None or prompt.seat != eyes.seat):
        seat, text = waiting_for(table, prompt, eyes)
        return view.WaitingView("waiting", seat, text, prompt.deadline if seat else None)
    return view.PromptView(
        kind=prompt.kind,
        creature=prompt.creature,
        seat=prompt.seat,
        text=prompt.text,
        choices=prompt.choices,
        more_choices=prompt.more_choices,
        default=prompt.default,
        deadline=prompt.deadline,
        dice=prompt.dice,
        topic=prompt.topic,
        roll=prompt.roll,
        aside=prompt.aside if eyes.gm else None,
    )
