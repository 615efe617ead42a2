"""Casting. The books have no spell list, so a spell is an entry on the caster's own sheet."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import SpellCast
from turnkeeper_protocol.sheets import SpellSpec

from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.rules.shared.conditions import has
from turnkeeper.rules.shared.counters import cost_of, pay, too_dear
from turnkeeper.rules.shared.effects import SPELL, Mend, Unleash, payload_of
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_its_action, use
from turnkeeper.rules.shared.words import listed, named, sentence

from .movement import DECLARATIONS

chapter = Chapter()


@chapter.command(do.Cast, Kind.PLAY, actor="creature", able=[on_its_turn, can_act, has_its_action], without="at cover")
def cast(game: Game, command: do.Cast) -> None:
    """A spell that is not on the sheet is cast all the same, for the GM to say what it does."""
    caster = game.creature(command.creature)
    spell = named(game.sheet(caster).spells, command.spell) or SpellSpec(name=command.spell)
    if not command.targets and (spell.damage or spell.save):
        raise Refusal(ErrorCode.BAD_REQUEST, f"args.targets: {spell.name} needs a target.")
    targets = game.find_all(command.targets or (caster.id,))
    if (
        game.encounter
        and DECLARATIONS in game.book.offers
        and not has(caster, "special attack" if spell.innate else "casting")
    ):
        game.hold_to(f"{spell.name} had to be declared at the start of the round.")
    if None not in (spell.range, command.distance) and (command.distance or 0) > (spell.range or 0):
        game.hold_to(f"{spell.name} reaches {spell.range} feet, and the target is {command.distance} away.")
    cost = cost_of(spell.counter, spell.mana)
    game.hold_to(too_dear(game, caster, cost, spell.name))
    use(game, caster, action=True, move_cap=None if spell.innate else 0)

    def render(eyes: Eyes) -> SpellCast | None:
        seen = [each for each in targets if eyes.sees(each) and each.id != caster.id]
        what = spell.name if eyes.sees(caster) else "a spell"
        text = sentence(f"{eyes.name(caster)} {'uses' if spell.innate else 'casts'} {what}")
        text += f" on {listed(each.name for each in seen)}." if seen else "."
        event = SpellCast(text=text, creature=eyes.id(caster), spell=what, targets=tuple([each.id for each in seen]))
        return event if seen or eyes.sees(caster) else None

    game.tell_each(render, caster, *targets)
    pay(game, caster.id, cost)
    if spell.damage or spell.effect:
        payload = payload_of(caster, spell, () if spell.innate else ("magical", SPELL))
        game.then(
            Unleash(
                payload,
                tuple([(each.id, "none") for each in targets]),
                spell.damage,
                spell.damage_type,
                ruling_of(command),
            )
        )
    if spell.healing:
        game.then(Mend(caster.id, spell.healing, tuple([each.id for each in targets])))
