"""Whether a seat may give a command now. The same guards refuse a command and leave it off the seat's list."""

from collections.abc import Sequence

from turnkeeper_protocol.commands import Command
from turnkeeper_protocol.entities import You
from turnkeeper_protocol.errors import ErrorCode, Refusal

from .entities import Creature, Procedure, Prompt, Seat
from .offers import on_offer
from .rulebook import Kind, Rule
from .sight import Eyes, eyes_of
from .state import Table
from .views import WAITING_FOR_GM, waiting_for


def find(table: Table, id: str, eyes: Eyes) -> Creature:
    """A creature that a client named. The refusal is the same for a hidden one, and does not repeat the id."""
    creature = table.creature_by(id)
    if creature is None or not eyes.sees(creature):
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such creature.")
    return creature


def whose_turn(table: Table, eyes: Eyes) -> str:
    encounter = table.encounter
    if encounter is None:
        return "No fight is under way."
    seen = [creature for id in encounter.marker.acting if eyes.sees(creature := table.creature(id))]
    if not seen:
        return WAITING_FOR_GM
    return f"It is {seen[0].name}'s turn." if encounter.marker.active else f"It is the turn of the {seen[0].side}."


def nothing_is_asked(table: Table, seat: Seat) -> Refusal | None:
    prompt = _holding(table)
    return Refusal(ErrorCode.WAITING_ON_PROMPT, waiting_for(table, prompt, eyes_of(seat))[1]) if prompt else None


def permit(table: Table, seat: Seat, rule: Rule, command: Command) -> None:
    """Raises `Refusal`. Ownership is checked before the moment, and the moment before the turn."""
    gm = seat.role == "gm"
    if seat.role == "spectator":
        raise Refusal(ErrorCode.FORBIDDEN, "A spectator only watches.")
    if not gm and rule.gm_only:
        raise Refusal(ErrorCode.FORBIDDEN, f"Only the GM may use {command.do}.")
    if not gm and getattr(command, "outcome", None):
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM may give an outcome.")
    for name, default in rule.without.items():
        if getattr(command, name) != default:
            raise Refusal(ErrorCode.BAD_REQUEST, f"args.{name}: this room's rules have no use for it.")
    actors = _own_creatures(table, eyes_of(seat), getattr(command, rule.actor)) if rule.actor else ()
    turn = getattr(command, "turn", None)
    if turn is not None and ((encounter := table.encounter) is None or encounter.marker.turn != turn):
        raise Refusal(ErrorCode.STALE, f"That turn is over. {whose_turn(table, eyes_of(seat))}")
    if rule.kind is Kind.PLAY and (refusal := nothing_is_asked(table, seat)):
        raise refusal
    for seat_guard in rule.when:
        if refusal := seat_guard(table, seat):
            raise refusal
    for actor in () if gm else actors:
        for guard in rule.able:
            if refusal := guard(table, actor):
                raise refusal


def _own_creatures(table: Table, eyes: Eyes, named: str | Sequence[str]) -> list[Creature]:
    actors = [find(table, named, eyes)] if isinstance(named, str) else [find(table, id, eyes) for id in named]
    for actor in actors:
        if not eyes.owns(actor):
            raise Refusal(ErrorCode.FORBIDDEN, f"{actor.name} is not yours.")
    return actors


def menu(table: Table, seat: Seat) -> You:
    if seat.role == "spectator":
        return You(seat.id, seat.role, (), {})
    gm = seat.role == "gm"
    offer = on_offer(table.book, gm, _holding(table) is not None)
    offer = offer.for_a_seat(offer.seat_guards.passed(table, seat))
    if gm:
        return You(seat.id, seat.role, offer.commands, {})
    owned = table.owned_by(seat)
    creatures = {each.id: offer.for_a_creature(offer.creature_guards.passed(table, each)) for each in owned}
    return You(seat.id, seat.role, offer.for_a_player(frozenset(creatures.values())), creatures)


def _holding(table: Table) -> Prompt | None:
    """A prompt that the fight or journey is waiting for."""
    prompts = table.all(Prompt)
    for prompt in sorted(prompts, key=lambda prompt: prompt.id) if prompts else ():
        procedure: Procedure = table.get(f"procedure/{prompt.procedure}")
        if procedure.holds:
            return prompt
    return None
