"""Whether a seat may give a command now. The same guards refuse a command and leave it off the seat's list."""

from turnkeeper_protocol.commands import Command
from turnkeeper_protocol.entities import You
from turnkeeper_protocol.errors import ErrorCode, Refusal

from .entities import Creature, Procedure, Prompt, Seat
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


def permit(table: Table, seat: Seat, rule: Rule, command: Command) -> None:
    """Raises `Refusal`. Ownership is checked before the moment, and the moment before the turn."""
    eyes = eyes_of(seat)
    if seat.role == "spectator":
        raise Refusal(ErrorCode.FORBIDDEN, "A spectator only watches.")
    if not eyes.gm and rule.gm_only:
        raise Refusal(ErrorCode.FORBIDDEN, f"Only the GM may use {command.do}.")
    if not eyes.gm and getattr(command, "outcome", None):
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM may give an outcome.")
    named = getattr(command, rule.actor) if rule.actor else ()
    actors = [find(table, id, eyes) for id in ((named,) if isinstance(named, str) else named)]
    for actor in actors:
        if not eyes.owns(actor):
            raise Refusal(ErrorCode.FORBIDDEN, f"{actor.name} is not yours.")
    turn = getattr(command, "turn", None)
    if turn is not None and ((encounter := table.encounter) is None or encounter.marker.turn != turn):
        raise Refusal(ErrorCode.STALE, f"That turn is over. {whose_turn(table, eyes)}")
    if rule.kind is Kind.PLAY and (prompt := _holding(table)):
        raise Refusal(ErrorCode.WAITING_ON_PROMPT, waiting_for(table, prompt, eyes)[1])
    for seat_guard in rule.when:
        if refusal := seat_guard(table, seat):
            raise refusal
    for actor in () if eyes.gm else actors:
        for guard in rule.able:
            if refusal := guard(table, actor):
                raise refusal


def menu(table: Table, seat: Seat) -> You:
    if seat.role == "spectator":
        return You(seat.id, seat.role, (), {})
    gm = seat.role == "gm"
    held = _holding(table) is not None
    own = [] if gm else sorted([each for each in table.all(Creature) if each.owner == seat.id], key=lambda c: c.id)
    by_creature: dict[str, list[str]] = {creature.id: [] for creature in own}
    commands = []
    for do, rule in table.book.rules.items():
        if (rule.gm_only and not gm) or (held and rule.kind is Kind.PLAY):
            continue
        if rule.when and any(guard(table, seat) for guard in rule.when):
            continue
        if rule.offered and rule.offered(table, seat):
            continue
        usable = gm or rule.actor is None
        if not usable:
            for creature in own:
                if not (rule.able and any(guard(table, creature) for guard in rule.able)):
                    by_creature[creature.id].append(do)
                    usable = True
        if usable:
            commands.append(do)
    return You(seat.id, seat.role, tuple(commands), {id: tuple(each) for id, each in by_creature.items()})


def _holding(table: Table) -> Prompt | None:
    """A prompt that the fight or journey is waiting for."""
    for prompt in sorted(table.all(Prompt), key=lambda prompt: prompt.id):
        procedure: Procedure = table.get(f"procedure/{prompt.procedure}")
        if procedure.holds:
            return prompt
    return None
