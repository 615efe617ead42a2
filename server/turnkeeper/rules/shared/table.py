"""Talk, free rolls, answers, and the GM's control of play."""

from typing import Any

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol import queries as ask
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Cancelled, Rolled, RoomChanged, Said
from turnkeeper_protocol.rolls import Modifier, Roll

from turnkeeper.engine import dice, notation, procedure, undo
from turnkeeper.engine.entities import HouseRules, Procedure, Prompt, Ruling, Seat
from turnkeeper.engine.game import Game
from turnkeeper.engine.house_rules import with_house_rules
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes, Told
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Question, unpack_step

from .moments import OptionsChanged
from .seats import with_changes
from .words import against_rules, listed

MAX_STANDING_ANSWERS = 30
NO_RULING = Ruling()
_UNDER_WAY = ("journey", "crawl", "meeting")

chapter = Chapter()


def ruling_of(command: do.Rolling) -> Ruling:
    return Ruling(command.advantage, command.disadvantage, command.bonus, getattr(command, "outcome", None))


@chapter.command(do.Say, Kind.ASIDE, without="language")
def say(game: Game, command: do.Say) -> None:
    sender = game.sender
    if not command.to:
        game.tell_all(Said(text=f"{sender.name}: {command.text}", seat=sender.id, message=command.text))
        return
    hearers = {id: game.find_seat(id).name for id in command.to}
    text = f"{sender.name} whispers to {listed(hearers.values())}: {command.text}"
    whisper = Said(text=text, seat=sender.id, message=command.text, to=tuple(hearers))
    game.tell(Told(None, None, dict.fromkeys([sender.id, *hearers], whisper)))


@chapter.command(do.RollDice, Kind.ASIDE)
def roll(game: Game, command: do.RollDice) -> None:
    sender = game.sender
    expression = notation.read(command.expr, advantage=command.advantage, disadvantage=command.disadvantage)
    total, thrown = dice.roll(expression, game.thrower(sender.id))
    total += command.bonus
    shown = Roll(
        thrown,
        total,
        expression.text,
        modifiers=(Modifier("declared", command.bonus),) if command.bonus else (),
        advantage=("declared",) * command.advantage,
        disadvantage=("declared",) * command.disadvantage,
        label=expression.label,
    )
    what = (f" for {shown.label}" if shown.label else "") + (" in secret" if command.secret else "")
    text = f"{sender.name} rolls {total}{what} ({dice.in_words(shown)})."
    event = Rolled(text=text, seat=sender.id, roll=shown, secret=command.secret)
    game.tell(Told(event, None, {sender.id: event}) if command.secret else Told(event, True))
    game.result["total"] = total


def _is_asked(table: Table, seat: Seat) -> Refusal | None:
    prompts = table.all(Prompt)
    if not prompts:
        return Refusal(ErrorCode.STALE, "No prompt is open.")
    if seat.role != "gm" and all(prompt.seat != seat.id for prompt in prompts):
        return Refusal(ErrorCode.FORBIDDEN, "You are not the one who is asked.")
    return None


def _open_prompt(game: Game, shown_id: str) -> Prompt:
    for prompt in game.all(Prompt):
        if prompt.shown_id == shown_id:
            return prompt
    raise Refusal(ErrorCode.STALE, "That prompt is no longer open.")


@chapter.command(do.Answer, Kind.EDIT, offered=_is_asked)
def answer(game: Game, command: do.Answer) -> None:
    prompt = _open_prompt(game, command.prompt)
    if not game.eyes.gm and prompt.seat != game.sender.id:
        raise Refusal(ErrorCode.FORBIDDEN, "You are not the one who is asked.")
    ids = [choice.id for choice in prompt.choices + prompt.more_choices]
    if command.choice not in ids:
        question = unpack_step(prompt.question)
        if isinstance(question, Question) and (reason := question.ruled_out(game, command.choice)):
            raise against_rules(reason)
        raise Refusal(
            ErrorCode.BAD_REQUEST, f"args.choice: {command.choice!r} is not offered. Use {listed(ids, 'or')}."
        )
    if prompt.creature and (ruling := ruling_of(command)) != NO_RULING:
        game.rulings[prompt.creature] = ruling
    procedure.answer(game, prompt, command.choice)


@chapter.command(do.SetStanding, Kind.ASIDE, actor="creature")
def set_standing(game: Game, command: do.SetStanding) -> None:
    creature = game.creature(command.creature)
    standing = {kind: answer for kind, answer in creature.standing.items() if kind != command.kind}
    if command.answer != "ask":
        standing[command.kind] = command.answer
    if len(standing) > MAX_STANDING_ANSWERS:
        raise Refusal(ErrorCode.ROOM_FULL, f"A creature has at most {MAX_STANDING_ANSWERS} standing answers.")
    game.put(replace(creature, standing=standing))


def _has_undo(table: Table, _: Seat) -> Refusal | None:
    return None if table.timeline.undo else against_rules("There is nothing to undo.")


def _has_redo(table: Table, _: Seat) -> Refusal | None:
    return None if table.timeline.redo else against_rules("There is nothing to redo.")


@chapter.command(do.Undo, Kind.ASIDE, gm_only=True, offered=_has_undo)
def take_back(game: Game, command: do.Undo) -> None:
    undo.undo(game, command.seq)


@chapter.command(do.Redo, Kind.ASIDE, gm_only=True, offered=_has_redo)
def bring_back(game: Game, command: do.Redo) -> None:
    undo.redo(game, command.seq)


@chapter.command(do.Cancel, Kind.EDIT, gm_only=True, when=[_is_asked])
def cancel(game: Game, command: do.Cancel) -> None:
    only = _open_prompt(game, command.prompt).procedure if command.prompt else None
    game.tell_all(Cancelled(text="The GM calls off what the table was waiting for."))
    for paused in game.all(Procedure):
        if only in (None, paused.id):
            procedure.cancel(game, paused)


@chapter.command(do.Pause, Kind.ASIDE, gm_only=True)
def pause(game: Game, command: do.Pause) -> None:
    paused = not game.room.paused if command.paused is None else command.paused
    game.put(replace(game.room, paused=paused))
    game.tell_all(RoomChanged(text="The game is paused: no prompt will time out." if paused else "The game goes on."))


@chapter.command(do.SetOptions, Kind.EDIT, gm_only=True)
def set_options(game: Game, command: do.SetOptions) -> None:
    room = game.room
    game.put(replace(room, name=command.name or room.name, options=with_changes(room.options, command.options)))
    game.tell_all(RoomChanged(text="The GM changes the room's options."))
    before = game.book
    game.refit()
    if game.book.procedures != before.procedures and any(game.get(key) for key in _UNDER_WAY):
        raise against_rules("End the journey, crawl or meeting first: another book cannot take it over.")
    if game.book.procedures != before.procedures and game.all(Procedure):
        raise against_rules("Answer or cancel the open prompts first: another book cannot take them over.")
    game.announce(OptionsChanged())


@chapter.command(do.SetHouseRules, Kind.EDIT, gm_only=True)
def set_house_rules(game: Game, command: do.SetHouseRules) -> None:
    if command.text.strip():
        game.put(HouseRules(command.text, game.seq))
    else:
        game.remove(HouseRules.prefix)
    game.refit()
    game.tell_all(RoomChanged(text="The GM changes the house rules."))


@chapter.query(ask.BookTables)
def book_tables(table: Table, eyes: Eyes, _: ask.BookTables) -> dict[str, Any]:
    if not eyes.gm:
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM may read the tables, since house rules can be secret.")
    written = {file.name: file.raw for file in table.book.all_files}
    house_rules: HouseRules | None = table.get("house_rules")
    return {"written": written, "in_force": with_house_rules(written, house_rules.text if house_rules else "")}
