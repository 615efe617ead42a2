"""Each entity as an audience sees it. A view lists what may be seen, so a new field is secret until named here."""

from collections.abc import Callable
from typing import Any

from turnkeeper_protocol import entities as view

from .entities import (
    Clock,
    Condition,
    Creature,
    Encounter,
    Entity,
    Journey,
    Prompt,
    Room,
    Seat,
    Session,
    Sheet,
    Timeline,
)
from .sight import Eyes
from .state import Table

WAITING_FOR_GM = "The table is waiting for the GM."


def view_of(table: Table, entity: Entity, eyes: Eyes) -> view.View | None:
    show = _VIEWS.get(type(entity))
    return show(table, entity, eyes) if show else None


def key_shown(entity: Entity) -> str:
    return f"prompt/{entity.shown_id}" if isinstance(entity, Prompt) else entity.key


def time_in_words(seconds: int) -> str:
    return f"Day {seconds // 86_400 + 1}, {seconds // 3600 % 24:02}:{seconds // 60 % 60:02}"


def waiting_for(table: Table, prompt: Prompt, eyes: Eyes) -> tuple[str | None, str]:
    """The seat that a prompt waits for as far as this audience may know, and a sentence that says so."""
    seat = table.seat_by(prompt.seat)
    if seat is None or not eyes.sees(table.creature_by(prompt.creature)):
        return None, WAITING_FOR_GM
    return seat.id, f"The table is waiting for {seat.name}."


def _seen(table: Table, ids: tuple[str, ...], eyes: Eyes) -> tuple[str, ...]:
    if eyes.gm or not ids:
        return ids
    return tuple([id for id in ids if eyes.sees(table.creature_by(id))])


def _room(_: Table, room: Room, __: Eyes) -> view.RoomView:
    return view.RoomView(room.name, room.rulebook, room.options, room.locked, room.paused)


def _seat(_: Table, seat: Seat, __: Eyes) -> view.SeatView:
    return view.SeatView(seat.name, seat.role, seat.real_dice)


def _clock(_: Table, clock: Clock, eyes: Eyes) -> view.ClockView:
    seconds = clock.seconds if eyes.gm else clock.seconds - clock.unseen
    return view.ClockView(seconds, time_in_words(seconds))


def _session(_: Table, session: Session, __: Eyes) -> view.SessionView:
    return view.SessionView(session.number, session.open)


def _timeline(_: Table, timeline: Timeline, eyes: Eyes) -> view.TimelineView | None:
    if not eyes.gm:
        return None
    undo, redo = timeline.undo, timeline.redo
    return view.TimelineView(undo.label if undo else None, redo.label if redo else None)


def _health(creature: Creature, max_hp: int) -> str:
    if creature.status != "up":
        return creature.status
    if creature.hp >= max_hp:
        return "unhurt"
    if creature.hp * 2 > max_hp:
        return "hurt"
    return "bloodied" if creature.hp * 4 > max_hp else "near death"


def _ends(table: Table, condition: Condition, eyes: Eyes) -> str | None:
    if condition.until == "clock":
        return f"at {time_in_words(condition.at)}"
    if condition.until == "long_rest":
        return "after a long rest"
    anchor = table.creature_by(condition.of)
    if condition.until is None or anchor is None or not eyes.sees(anchor):
        return None
    which = {0: "turn", 1: "next turn"}.get(condition.turns, f"turn, {condition.turns} turns from now")
    return f"at the {condition.until.removesuffix('_of_turn')} of {anchor.name}'s {which}"


def _condition(table: Table, condition: Condition, eyes: Eyes, known: bool) -> view.ConditionView:
    rule = table.book.conditions.get(condition.name)
    effects = [rule.effect] if rule else []
    if known:
        for boost in condition.boosts:
            changes = [f"{boost.value:+}"] * bool(boost.value)
            changes += ["advantage"] * boost.advantage + ["disadvantage"] * boost.disadvantage
            effects.append(f"{boost.to.capitalize()}: {', '.join(changes)}.")
        effects += [condition.note] if condition.note else []
    ends_at = condition.at if condition.until == "clock" else None
    return view.ConditionView(condition.name, " ".join(effects), _ends(table, condition, eyes), ends_at)


def _creature(table: Table, creature: Creature, eyes: Eyes) -> view.CreatureGlimpse | None:
    if not eyes.sees(creature):
        return None
    known = eyes.knows(creature)
    figures = table.book.figures
    max_hp = figures.max_hp(creature)
    conditions = tuple([_condition(table, each, eyes, known) for each in creature.conditions])
    outside = (
        creature.name,
        creature.side,
        creature.pc,
        creature.owner,
        _health(creature, max_hp),
        creature.status,
        conditions,
        _seen(table, creature.engaged, eyes),
    )
    if not known:
        return view.CreatureGlimpse(*outside)
    spent = creature.spent
    return view.CreatureView(
        *outside,
        hidden=creature.hidden,
        hp=creature.hp,
        max_hp=max_hp,
        temp_hp=creature.temp_hp,
        ac=creature.ac,
        exhaustion=creature.exhaustion,
        death_successes=creature.death_successes,
        death_failures=creature.death_failures,
        left=view.TurnLeft(
            action=not spent.action,
            attacks=spent.attacks_left,
            bonus_action=not spent.bonus_action,
            interaction=not spent.interaction,
            reaction=not spent.reaction,
            movement=figures.movement_left(table, creature),
        ),
        standing=creature.standing,
    )


def _sheet(table: Table, sheet: Sheet, eyes: Eyes) -> view.SheetView | None:
    if not eyes.knows(table.creature_by(sheet.id)):
        return None
    figures = table.book.figures
    return view.SheetView(
        level=sheet.level,
        size=sheet.size,
        speed=sheet.speed,
        other_speeds=sheet.other_speeds,
        senses=sheet.senses,
        abilities=sheet.abilities,
        checks=figures.checks(sheet),
        saves=figures.saves(sheet),
        skills=sheet.skills,
        proficient=sheet.proficient,
        initiative_bonus=figures.initiative(sheet),
        attacks=sheet.attacks,
        attacks_per_action=sheet.attacks_per_action,
        bonus_actions=sheet.bonus_actions,
        resistances=sheet.resistances,
        vulnerabilities=sheet.vulnerabilities,
        immunities=sheet.immunities,
        condition_immunities=sheet.condition_immunities,
        death_saves=sheet.death_saves,
        traits=sheet.traits,
    )


def _encounter(table: Table, encounter: Encounter, eyes: Eyes) -> view.EncounterView:
    acting = _seen(table, encounter.marker.acting, eyes)
    unseen_turn = bool(encounter.marker.acting) and not acting
    marker = encounter.shown if unseen_turn else encounter.marker
    totals = encounter.initiative
    return view.EncounterView(
        round=marker.round,
        order=_seen(table, encounter.order, eyes),
        acting=acting,
        active=marker.active if eyes.sees(table.creature_by(marker.active)) else None,
        turn=marker.turn,
        initiative=totals if eyes.gm else {id: n for id, n in totals.items() if eyes.knows(table.creature_by(id))},
        waiting_for_gm=unseen_turn,
    )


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
    )


def _journey(table: Table, journey: Journey, eyes: Eyes) -> view.JourneyView:
    checks = {}
    for role, part in journey.parts.items():
        roller = table.creature_by(part.roller)
        skill = part.skill if eyes.gm or eyes.sees(roller) else None
        checks[role] = view.RoleCheck(skill, part.total if eyes.gm or eyes.knows(roller) else None, part.success)
    return view.JourneyView(
        kind=journey.kind,
        status="travelling" if journey.legs_left else "arrived",
        destination=journey.destination,
        distance=journey.distance,
        cost=journey.cost,
        legs_left=journey.legs_left,
        legs_done=journey.legs_done,
        supplies=journey.supplies,
        discount=journey.discount,
        threat=journey.threat,
        dc=journey.dc,
        roles={role: id if eyes.sees(table.creature_by(id)) else None for role, id in journey.roles.items()},
        checks=checks,
        troubles=journey.troubles if eyes.gm else (),
    )


_VIEWS: dict[type[Entity], Callable[[Table, Any, Eyes], view.View | None]] = {
    Room: _room,
    Seat: _seat,
    Clock: _clock,
    Session: _session,
    Timeline: _timeline,
    Creature: _creature,
    Sheet: _sheet,
    Encounter: _encounter,
    Prompt: _prompt,
    Journey: _journey,
}
