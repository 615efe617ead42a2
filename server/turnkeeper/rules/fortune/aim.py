"""Whether an attack can reach its target, and what helps or hinders it."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.sheets import AttackSpec
from turnkeeper_protocol.values import Cover

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.conditions import has
from turnkeeper.rules.shared.effects import SPELL
from turnkeeper.rules.shared.turn import is_out
from turnkeeper.rules.shared.words import counted, term

from .cover import DEGREES, cover_against
from .d20 import with_circumstances
from .senses import beside, distance, light_on, perceives, why_unseen, within


def reach_of(attack: AttackSpec) -> int:
    return 1 if attack.reach is None else attack.reach


def is_shot(
    table: Table, attacker: Creature, target: Creature, attack: AttackSpec, declared: int | None = None
) -> bool:
    """A weapon that can be used either way is thrown when the target is known to be out of its reach."""
    apart = distance(table, attacker, target, declared)
    return not attack.melee or (attack.range is not None and apart is not None and apart > reach_of(attack))


def cover_for(game: Game, attacker: Creature, target: Creature, command: do.Aimed) -> Cover:
    """A player may declare more cover than the map shows, but not less."""
    if command.cover and game.eyes.gm:
        return command.cover
    shown = cover_against(game, attacker, target)
    return max(command.cover, shown, key=DEGREES.index) if command.cover else shown


def too_far(what: str, squares: int, target: Creature, apart: int | None) -> str | None:
    if apart is None or apart <= squares:
        return None
    return f"{what} reaches {counted(squares, 'square')} and {target.name} is {apart} away."


def may_not_harm(attacker: Creature, target: Creature) -> str | None:
    if target.status == "dead":
        return f"{target.name} is dead."
    if any(each.name == "charmed" and each.source == target.id for each in attacker.conditions):
        return f"{attacker.name} is charmed by {target.name}, and cannot attack it."
    return None


def lacks(attacker: Creature, attack: AttackSpec) -> str | None:
    for condition in attacker.conditions:
        if condition.name in ("disarmed", "destroyed item") and condition.cause == term(attack.name):
            fate = "on the ground" if condition.name == "disarmed" else "destroyed"
            return f"{attacker.name}'s {attack.name} is {fate}."
    return None


def obstacle(
    attacker: Creature, target: Creature, attack: AttackSpec, *, ranged: bool, apart: int | None, cover: Cover
) -> str | None:
    """The rule that forbids this attack, with its numbers."""
    furthest = (attack.long_range or attack.range or 0) if ranged else reach_of(attack)
    return (
        may_not_harm(attacker, target)
        or lacks(attacker, attack)
        or too_far(attack.name, furthest, target, apart)
        or (f"{target.name} has total cover." if cover == "total" else None)
    )


def has_an_ally_beside(table: Table, attacker: Creature, target: Creature) -> bool:
    """A hidden ally counts only for a hidden attacker, or one that the GM runs: the bonus would give it away."""
    return any(
        each.side == attacker.side
        and each.id != attacker.id
        and not is_out(table, each)
        and not (each.hidden and (attacker.pc or attacker.owner))
        for each in beside(table, target)
    )


def is_near(table: Table, attacker: Creature, target: Creature, *, ranged: bool, declared: int | None) -> bool:
    apart = distance(table, attacker, target, declared)
    return not ranged if apart is None else apart <= 1


def attack_odds(
    table: Table, attacker: Creature, target: Creature, attack: AttackSpec, *, ranged: bool, declared: int | None = None
) -> Odds:
    odds = Odds()
    odds.add(attack.name, attack.to_hit)
    unseen_attacker = why_unseen(table, target, attacker, declared)
    if target.conditions:
        near = is_near(table, attacker, target, ranged=ranged, declared=declared)
        tags = ("attacked", "attacked near" if near else "attacked far", *["attacked in sight"] * (not unseen_attacker))
        odds.from_conditions(table, target, tags, against=attacker.id, prefix="target ")
    with_circumstances(odds, table, attacker, "attack", *["ranged attack"] * ranged, against=target.id)
    if unseen_attacker:
        why, its_own = unseen_attacker
        label = f"target {'unseen' if target.hidden else why}" if its_own else why
        odds.advantage += [label] * (label not in odds.advantage)
    if unseen_target := why_unseen(table, attacker, target, declared):
        why, own = unseen_target
        odds.disadvantage.append(why if own else f"target {'unseen' if target.hidden else why}")
    sheet = table.sheet(attacker)
    if ranged:
        if attack.range is not None and distance(table, attacker, target, declared) is not None:
            odds.disadvantage += ["long range"] * (not within(table, attacker, target, attack.range, declared))
        odds.disadvantage += ["an enemy is beside it"] * _is_crowded(table, attacker)
    elif SPELL not in attack.properties and has(attacker, "under water") and not sheet.other_speeds.get("swim"):
        odds.disadvantage.append("under water")
    if attacker.conditions:
        taunters = [each.source for each in attacker.conditions if each.name == "taunted"]
        odds.disadvantage += ["taunted"] * bool(taunters and target.id not in taunters)
    if "pack tactics" in sheet.features and has_an_ally_beside(table, attacker, target):
        odds.advantage.append("pack tactics")
    if "sunlight sensitivity" in sheet.features and "sunlight" in (light_on(table, attacker), light_on(table, target)):
        odds.disadvantage.append("sunlight")
    return odds


def _is_crowded(table: Table, attacker: Creature) -> bool:
    """By an enemy that it could know of."""
    return any(
        each.side != attacker.side
        and (attacker.hidden or not each.hidden)
        and not is_out(table, each)
        and perceives(table, each, attacker)
        for each in beside(table, attacker)
    )
