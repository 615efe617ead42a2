"""What is in a creature's hands, and what each weapon's properties allow and bring about."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.events import Acted
from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.entities import Condition, Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.old_school.figures import attacks_of, hit_dice, weapon_key, weapon_of
from turnkeeper.rules.old_school.tables import tables as common
from turnkeeper.rules.shared.behind_the_screen import referee_roll
from turnkeeper.rules.shared.calls import Sequel, save_for
from turnkeeper.rules.shared.clock import MINUTE
from turnkeeper.rules.shared.conditions import end_named, flagged, has, inflict, with_condition
from turnkeeper.rules.shared.encounter import is_acting, on_its_turn
from turnkeeper.rules.shared.moments import FightEnded
from turnkeeper.rules.shared.turn import can_act, has_left, insist, use
from turnkeeper.rules.shared.words import listed, named, one_of

from .tables import tables

HANDS = 2

chapter = Chapter()


def _hands_for(table: Table, weapons: tuple[str, ...]) -> int:
    known = common(table).weapons
    return sum(known[name].hands if name in known else 1 for name in weapons)


def _unusable(table: Table, creature: Creature, attack: AttackSpec) -> str | None:
    states = {"disarmed": "is on the ground", "broken weapon": "is broken", "reloading": "is being reloaded"}
    for condition in creature.conditions:
        if condition.name in states and condition.cause == weapon_key(attack):
            return f"{creature.name}'s {attack.name} {states[condition.name]}."
    sheet = table.sheet(creature)
    weapon = weapon_of(table, sheet, attack)
    if weapon and sheet.calling == "cleric" and "blunt" not in attack.properties:
        return f"A cleric wields only blunt weapons, and {attack.name} is not one."
    if (
        weapon
        and table.encounter
        and weapon not in creature.in_hand
        and _hands_for(table, (*creature.in_hand, weapon)) > HANDS
    ):
        return f"{creature.name} is holding {listed(creature.in_hand)}. Drop that, or use the action to stow it."
    return None


def _unfit_target(table: Table, attack: AttackSpec, target: Creature, command: do.Attack) -> str | None:
    if "stealth" in attack.properties and not command.behind:
        return f"{attack.name} works only from behind, on a humanoid that is unaware."
    if "man-sized" in attack.properties and table.sheet(target).size not in ("tiny", "small", "medium"):
        return f"{attack.name} is too small for {target.name}."
    return None


def is_too_tough(table: Table, attack: AttackSpec, target: Creature) -> bool:
    """Hit dice are on its sheet, so this is no ground for a refusal: it is learnt by trying."""
    most = tables(table).stealth_hit_dice
    return "stealth" in attack.properties and hit_dice(table.sheet(target)) > (most.dice, most.plus)


def _two_weapon_problem(table: Table, attacker: Creature, attack: AttackSpec, command: do.Attack) -> str | None:
    sheet, needed = table.sheet(attacker), tables(table).dual_wielding_dex
    if sheet.abilities.get("dex", 10) < needed:
        return f"Two weapons take DEX {needed}, and {attacker.name} has {sheet.abilities.get('dex', 10)}."
    others = [
        named(attacks_of(table, sheet), name)
        for name in ([command.paired] if command.paired else attacker.spent.weapons)
    ]
    has_light = any(each and each != attack and "light" in each.properties for each in others)
    if command.paired:
        fits = has_light and "two-handed" not in attack.properties and not has(attacker, "two-handed grip")
        return None if fits else "For +1, it takes a one-handed weapon and a Light one."
    fits = (
        "light" in attack.properties
        and (has_light or table.encounter is None)
        and attack.name not in attacker.spent.weapons
    )
    return (
        None if fits and not attacker.spent.bonus_action else "A second attack takes two Light weapons, one for each."
    )


def problem_with(
    game: Game, attacker: Creature, target: Creature, attack: AttackSpec, command: do.Attack
) -> str | None:
    slow = "slow" in attack.properties or (attack.versatile and flagged(game, attacker, "slow"))
    if slow and game.encounter and game.encounter.marker.phase != "slow":
        return f"{attack.name} is slow: it strikes after every side has acted."
    if game.encounter and game.encounter.marker.phase == "slow" and not (slow or flagged(game, attacker, "acts last")):
        return f"Only slow weapons strike now, and {attack.name} is not one."
    return (
        _unusable(game, attacker, attack)
        or _unfit_target(game, attack, target, command)
        or (_two_weapon_problem(game, attacker, attack, command) if command.off_hand or command.paired else None)
    )


def take_up(game: Game, id: str, attack: AttackSpec) -> AttackSpec:
    """Draw the weapon, if need be. Gives the attack as it is held."""
    creature = game.creature(id)
    sheet, both = game.sheet(creature), bool(attack.versatile) and has(creature, "two-handed grip")
    weapon = weapon_of(game, sheet, attack)
    if weapon and game.encounter and weapon not in creature.in_hand:
        in_hand = (*creature.in_hand, weapon)
        creature = replace(creature, in_hand=in_hand if _hands_for(game, in_hand) <= HANDS else (weapon,))
    if is_acting(game, creature):
        if sheet.shield and (both or "two-handed" in attack.properties or len(creature.in_hand) > 1):
            creature = with_condition(creature, Condition("shield slung", "start_of_turn", of=id, turns=1))
        if "reload" in attack.properties:
            creature = with_condition(
                creature, Condition("reloading", "start_of_turn", of=id, turns=2, cause=weapon_key(attack))
            )
    game.put(creature)
    return replace(attack, damage=attack.versatile) if both and attack.versatile else attack


def one_way(attack: AttackSpec, *, entangle: bool) -> AttackSpec:
    """A whip hurts or entangles, and never both."""
    if "hurts or entangles" not in attack.properties:
        return attack
    if entangle:
        return replace(attack, damage="0")
    return replace(attack, properties=tuple([each for each in attack.properties if each != "entangle"]))


class Snare(Sequel, frozen=True, tag="vagabond.snare"):
    wielder: str
    attack: AttackSpec

    def run(self, game: Game) -> None:
        target, attack = game.creature(self.creature), self.attack
        if self.passed or target.status == "dead":
            return
        if "knocks out" in attack.properties:
            turns = referee_roll(game, tables(game).knocked_out_turns, "turns unconscious")
            inflict(
                game,
                target,
                Condition("unconscious", "clock", at=game.clock.seconds + turns * common(game).turn_minutes * MINUTE),
            )
        else:
            damage = attack.damage if "strangles" in attack.properties else None
            inflict(
                game,
                target,
                Condition("entangled", source=game.creature(self.wielder).id, save="paralyze", damage=damage),
            )


def after_a_hit(wielder: str, target: str, attack: AttackSpec) -> list[Step]:
    snares = "entangle" in attack.properties or "knocks out" in attack.properties
    return [save_for(Snare(wielder, attack, creature=target), "paralyze", f"against the {attack.name}")] * snares


@chapter.command(do.Wield, Kind.PLAY, actor="creature", able=[on_its_turn, can_act])
def wield(game: Game, command: do.Wield) -> None:
    creature = game.creature(command.creature)
    sheet = game.sheet(creature)
    own = [*sheet.weapons, *map(weapon_key, sheet.attacks)]
    weapons = tuple(dict.fromkeys(one_of(name, own, f"a weapon of {creature.name}'s") for name in command.weapons))
    game.hold_to(f"{creature.name} has only two hands." if _hands_for(game, weapons) > HANDS else None)
    put_by = [name for name in creature.in_hand if name not in weapons]
    if put_by and not command.drop:
        insist(game, has_left(creature, "action"))
        creature = use(game, creature, action=True)
    kept = [each for each in creature.conditions if not (each.name == "disarmed" and each.cause in weapons)]
    game.put(
        replace(creature, in_hand=tuple([name for name in weapons if name in sheet.weapons]), conditions=tuple(kept))
    )
    deeds = [f"{'drops' if command.drop else 'stows'} {listed(put_by)}"] if put_by else []
    deeds += [f"takes up {listed(weapons)}"] if weapons else []
    text = f"{creature.name} {listed(deeds or ['has empty hands'])}."
    game.tell_seen(creature, Acted(text=text, creature=creature.id, action="wield"))


@chapter.on(FightEnded)
def put_them_away(game: Game, _: FightEnded) -> None:
    for creature in game.creatures():
        game.put(replace(creature, in_hand=()))
        end_named(game, game.creature(creature.id), "disarmed")
