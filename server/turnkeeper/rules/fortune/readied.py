"""The Ready action, and taking a reaction unasked."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice, Readied
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Acted, Reacted
from turnkeeper_protocol.sheets import AttackSpec, SpellSpec

from turnkeeper.engine.entities import Condition, Creature, Spent
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import TABLE
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, together
from turnkeeper.rules.shared.attacks import NO, unseen_aside
from turnkeeper.rules.shared.casting import is_harmful
from turnkeeper.rules.shared.conditions import with_condition
from turnkeeper.rules.shared.counters import cost_of, pay
from turnkeeper.rules.shared.encounter import fight, in_a_fight, on_its_turn
from turnkeeper.rules.shared.moments import FightEnded, Leaving, TurnBegan
from turnkeeper.rules.shared.sheets import DECLINE
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, can_react, has_its_action, use
from turnkeeper.rules.shared.words import against_rules, named, on_sheet, sentence

from .aim import reach_of
from .attack import launch, out_of_turn
from .concentration import concentrate
from .cover import cover_against
from .figures import attacks_of
from .moments import Did
from .reactions import decline, reaction_problem, take
from .senses import distance, perceives
from .spells import loose_at, spell_problem, target_problem

TOPIC = "readied action"
_DEEDS = {"in_reach": "comes within reach", "moves": "moves", "attacks": "attacks", "casts": "casts a spell"}

chapter = Chapter()


def watchers(table: Table, other: Creature, when: str) -> list[Creature]:
    """Those that have readied an action for this creature doing this."""
    encounter = table.encounter
    return [
        watcher
        for watcher in map(table.creature, encounter.watching if encounter else ())
        if (readied := watcher.readied)
        and readied.when == when
        and (readied.watch == other.id if readied.watch else watcher.side != other.side)
        and watcher.standing.get(TOPIC) != "never"
    ]


def _held_ready(table: Table, creature: Creature) -> tuple[AttackSpec | None, SpellSpec | None]:
    """Neither, for a readied move."""
    readied, sheet = creature.readied, table.sheet(creature)
    assert readied
    return named(attacks_of(sheet), readied.attack or ""), named(sheet.spells, readied.spell or "")


def watched_reach(table: Table, watcher: Creature) -> int:
    attack, spell = _held_ready(table, watcher)
    if attack:
        return reach_of(attack) if attack.melee else attack.range or 1
    return (spell and (spell.range or (spell.area and spell.area.size))) or 1


def _problem(table: Table, creature: Creature, target: Creature | None) -> str | None:
    attack, spell = _held_ready(table, creature)
    if target and attack:
        return out_of_turn(table, creature, target, attack)[1]
    if target and spell and is_harmful(spell):
        return target_problem(
            creature, spell, target, distance(table, creature, target), cover_against(table, creature, target)
        )
    return None


def _set(game: Game, creature: Creature, readied: Readied | None) -> None:
    game.put(replace(creature, readied=readied))
    if encounter := game.encounter:
        watching = [id for id in encounter.watching if id != creature.id] + [creature.id] * bool(readied)
        game.put(replace(encounter, watching=tuple(watching)))


def _release(game: Game, creature: Creature, target: Creature | None) -> None:
    attack, spell = _held_ready(game, creature)
    aimed = attack or (spell if spell and is_harmful(spell) else None)
    if aimed and target is None:
        raise Refusal(ErrorCode.BAD_REQUEST, f"args.target: {aimed.name} needs a target.")
    _set(game, use(game, creature, reaction=True), None)
    creature = game.creature(creature.id)
    game.tell_seen(
        creature, Reacted(text=f"{creature.name} takes the readied action.", creature=creature.id, reaction="readied")
    )
    if attack and target:
        launch(game, out_of_turn(game, creature, target, attack)[0])
    elif spell:
        loose_at(game, creature, spell, target or creature)
    elif active := fight(game).marker.active:
        rested = replace(creature, spent=Spent(action=True, bonus_action=True, reaction=True))
        game.put(with_condition(rested, Condition("reacting", "end_of_turn", of=active)))


class Triggered(Question, frozen=True, tag="fortune.readied"):
    creature: str
    other: str

    def pose(self, game: Game) -> Ask | None:
        creature, other = game.creature(self.creature), game.creature(self.other)
        readied = creature.readied
        if (
            readied is None
            or can_react(game, creature)
            or not perceives(game, creature, other)
            or _problem(game, creature, other)
        ):
            return None
        what = readied.attack or readied.spell or "Act now"
        text = f"{sentence(TABLE.name(other))} {_DEEDS.get(readied.when, 'acts')}."
        text += f" Does {creature.name} take the readied action?"
        return Ask(
            "reaction",
            creature.id,
            text,
            (Choice(what, what), NO),
            DECLINE,
            what,
            topic=TOPIC,
            aside=unseen_aside(other),
        )

    def answered(self, game: Game, choice: str) -> None:
        creature, other = game.creature(self.creature), game.creature(self.other)
        if choice == DECLINE:
            return decline(game, creature, "holds the readied action")
        spell = named(game.sheet(creature).spells, choice)
        _release(game, creature, creature if spell and not is_harmful(spell) else other)


@chapter.on(Did)
def after_its_trigger(game: Game, did: Did) -> None:
    if waiting := watchers(game, game.creature(did.creature), did.what):
        game.then(together(*[Triggered(each.id, did.creature) for each in waiting]))


@chapter.command(do.Ready, Kind.PLAY, actor="creature", when=[in_a_fight], able=[on_its_turn, can_act, has_its_action])
def ready(game: Game, command: do.Ready) -> None:
    creature = game.creature(command.creature)
    sheet = game.sheet(creature)
    if command.attack and command.spell:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.spell: ready an attack or a spell, not both.")
    if command.when == "called" and command.trigger is None:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.trigger: say what it waits for, or choose another when.")
    if creature.id not in fight(game).order:
        raise against_rules(f"{creature.name} is not in the fight.")
    attack = on_sheet(attacks_of(sheet), command.attack, creature.name, "attack").name if command.attack else None
    spell = on_sheet(sheet.spells, command.spell, creature.name, "spell") if command.spell else None
    watch = game.find(command.watch).id if command.watch else None
    trigger = command.trigger or f"{'Its mark' if watch else 'An enemy'} {_DEEDS[command.when]}."
    use(game, creature, action=True)
    waits = Acted(
        text=f"{creature.name} readies {attack or (spell and spell.name) or 'an action'}: {trigger}",
        creature=creature.id,
        action="ready",
    )
    game.tell_known(creature, waits, replace(waits, text=f"{creature.name} waits for its moment."))
    if spell:
        if spell.cast != "action":
            game.hold_to(f"Only a spell that takes an action can be readied, and {spell.name} does not.")
        game.hold_to(spell_problem(game, creature, spell))
        pay(game, creature.id, cost_of(spell.counter, spell.mana))
        concentrate(game, creature.id, spell, held_ready=True)
    _set(game, game.creature(creature.id), Readied(command.when, trigger, watch, attack, spell.name if spell else None))


def _has_a_reaction(table: Table, creature: Creature) -> Refusal | None:
    if creature.readied or table.sheet(creature).reactions:
        return None
    return against_rules(f"{creature.name} has readied nothing, and has no reactions on the sheet.")


@chapter.command(do.React, Kind.EDIT, actor="creature", able=[can_react, _has_a_reaction])
def react(game: Game, command: do.React) -> None:
    creature = game.creature(command.creature)
    target = game.find(command.target) if command.target else None
    game.rulings[creature.id] = ruling_of(command)
    if command.reaction:
        reaction = on_sheet(game.sheet(creature).reactions, command.reaction, creature.name, "reaction")
        game.hold_to(reaction_problem(game, creature, reaction, target))
        take(game, creature, reaction, command.target)
    elif creature.readied:
        game.hold_to(_problem(game, creature, target))
        _release(game, creature, target)
    else:
        raise against_rules(f"{creature.name} has readied nothing.")


@chapter.on(TurnBegan)
def lapse(game: Game, turn: TurnBegan) -> None:
    if turn.creature in fight(game).watching:
        _set(game, game.creature(turn.creature), None)


@chapter.on(Leaving)
def stop_watching(game: Game, leaving: Leaving) -> None:
    for creature in game.all(Creature):
        if creature.id == leaving.creature.id or (creature.readied and creature.readied.watch == leaving.creature.id):
            _set(game, creature, None)


@chapter.on(FightEnded)
def stand_down(game: Game, _: FightEnded) -> None:
    for creature in game.all(Creature):
        game.put(replace(creature, readied=None, last_done={}))
