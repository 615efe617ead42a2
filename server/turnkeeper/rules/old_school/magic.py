"""Casting. The books have no spell list, so a spell is an entry on the caster's own sheet."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import SpellCast
from turnkeeper_protocol.sheets import AttackSpec, OnHit, SpellSpec
from turnkeeper_protocol.values import Cover

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.rules.shared.conditions import has
from turnkeeper.rules.shared.counters import cost_of, pay, too_dear
from turnkeeper.rules.shared.effects import SPELL, Mend, Unleash, payload_of
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_its_action, insist, use
from turnkeeper.rules.shared.words import counted, listed, named, sentence

from .blows import Blow, close_in, may_attack
from .figures import MELEE_FEET
from .movement import DECLARATIONS

chapter = Chapter()


def _aim(game: Game, caster: Creature, spell: SpellSpec, command: do.Cast) -> list[Creature]:
    """A target is there once for each ray that goes to it. Rays that are left over go to the last."""
    ids, is_an_attack = command.targets, spell.to_hit is not None
    if not ids and (spell.damage or spell.save or is_an_attack):
        raise Refusal(ErrorCode.BAD_REQUEST, f"args.targets: {spell.name} needs a target.")
    if spell.rays == 1 and not is_an_attack:
        return game.find_all(ids or (caster.id,))
    if len(ids) > spell.rays:
        game.hold_to(f"{spell.name} has {counted(spell.rays, 'ray')}, and {len(ids)} targets are named.")
    targets = [game.find(id) for id in ids] or [caster]
    return targets + targets[-1:] * (spell.rays - len(targets))


def _tell(game: Game, caster: Creature, spell: SpellSpec, targets: list[Creature]) -> None:
    others = {each.id: each for each in targets if each.id != caster.id}.values()

    def render(eyes: Eyes) -> SpellCast | None:
        seen = [each for each in others if eyes.sees(each)]
        what = spell.name if eyes.sees(caster) else "a power" if spell.innate else "a spell"
        text = sentence(f"{eyes.name(caster)} {'uses' if spell.innate else 'casts'} {what}")
        text += f" on {listed(each.name for each in seen)}." if seen else "."
        event = SpellCast(text=text, creature=eyes.id(caster), spell=what, targets=tuple([each.id for each in seen]))
        return event if seen or eyes.sees(caster) else None

    game.tell_each(render, caster, *others)


def _take_effect(game: Game, caster: Creature, spell: SpellSpec, targets: list[Creature], command: do.Cast) -> None:
    properties = () if spell.innate else ("magical", SPELL)
    if spell.to_hit is not None:
        on_hit = OnHit(spell.save, spell.dc, effect=spell.effect) if spell.effect else None
        damage = spell.damage or "0"
        attack = AttackSpec(spell.name, spell.to_hit, damage, spell.damage_type, properties=properties, on_hit=on_hit)
        ranged = spell.range is None or spell.range > MELEE_FEET
        for target in targets:
            blow = Blow(target.id, attack, ranged, creature=caster.id, ruling=ruling_of(command))
            close_in(game, blow, command.distance)
            game.announce(blow)
    elif spell.damage or spell.effect:
        payload = payload_of(caster, spell, properties)
        marks: tuple[tuple[str, Cover], ...] = tuple([(each.id, "none") for each in targets])
        game.then(Unleash(payload, marks, spell.damage, spell.damage_type, ruling_of(command)))
    if spell.healing:
        game.then(Mend(caster.id, spell.healing, tuple([each.id for each in targets])))


@chapter.command(do.Cast, Kind.PLAY, actor="creature", able=[on_its_turn, can_act, has_its_action], without="at cover")
def cast(game: Game, command: do.Cast) -> None:
    """A spell that is not on the sheet is cast all the same, for the GM to say what it does."""
    caster = game.creature(command.creature)
    spell = named(game.sheet(caster).spells, command.spell) or SpellSpec(name=command.spell)
    targets = _aim(game, caster, spell, command)
    if spell.to_hit is not None:
        insist(game, may_attack(game, caster))
    declared = has(caster, "special attack" if spell.innate else "casting")
    if game.encounter and DECLARATIONS in game.book.offers and not declared:
        game.hold_to(f"{spell.name} had to be declared at the start of the round.")
    if spell.range is not None and (command.distance or 0) > spell.range:
        game.hold_to(f"{spell.name} reaches {spell.range} feet, and the target is {command.distance} away.")
    cost = cost_of(spell.counter, spell.mana)
    game.hold_to(too_dear(game, caster, cost, spell.name))
    use(game, caster, action=True, move_cap=None if spell.innate else 0)
    _tell(game, caster, spell, targets)
    pay(game, caster.id, cost)
    _take_effect(game, caster, spell, targets, command)
