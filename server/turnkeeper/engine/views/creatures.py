"""Creatures and their sheets."""

from msgspec.structs import replace

from turnkeeper_protocol import entities as view

from ..entities import Condition, Creature, Sheet
from ..sight import Eyes
from ..state import Table
from .base import seen_among, shows, time_in_words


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
        if condition.damage:
            effects.append(f"Takes {condition.damage} {condition.damage_type or ''}".strip() + " as its turn starts.")
        if condition.save:
            effects.append(f"A {condition.save.upper()} save{f' of {condition.dc}' * eyes.gm} ends it.")
        effects += [condition.note] if condition.note else []
    ends_at = condition.at if condition.until == "clock" else None
    return view.ConditionView(
        name=condition.name,
        effect=" ".join(effects),
        ends=_ends(table, condition, eyes),
        ends_at=ends_at,
        source=condition.source if eyes.sees(table.creature_by(condition.source)) else None,
        affliction=condition.affliction,
        stage=condition.stage if known else 0,
        secret=condition.secret,
    )


def _readied(table: Table, readied: view.Readied, eyes: Eyes) -> view.Readied:
    return readied if eyes.sees(table.creature_by(readied.watch)) else replace(readied, watch=None)


@shows(Creature)
def _creature(table: Table, creature: Creature, eyes: Eyes) -> view.CreatureGlimpse | None:
    if not eyes.sees(creature):
        return None
    known = eyes.knows(creature)
    figures = table.book.figures
    max_hp = figures.max_hp(table, creature)
    conditions: tuple[view.ConditionView, ...] = ()
    if creature.conditions:
        seen = [each for each in creature.conditions if eyes.gm or not each.secret]
        conditions = tuple([_condition(table, each, eyes, known) for each in seen])
    sheet = table.sheet(creature)
    outside = (
        creature.name,
        creature.side,
        creature.pc,
        creature.owner,
        _health(creature, max_hp),
        creature.status,
        conditions,
        seen_among(table, creature.engaged, eyes),
        sheet.size,
        creature.at,
        creature.altitude,
        creature.light,
    )
    if not known:
        return view.CreatureGlimpse(*outside)
    spent = creature.spent
    by_speed = figures.movement_left(table, creature)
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
            movement=max(by_speed.values()),
            by_speed=by_speed,
        ),
        standing=creature.standing,
        hidden_by=creature.hidden_by,
        scene=creature.scene if eyes.gm else None,
        ac_now=figures.armour_class(table, creature),
        luck=creature.luck,
        in_hand=creature.in_hand,
        counters={
            each.name: view.CounterView(creature.left_of(each), each.max, each.resets) for each in sheet.counters
        },
        readied=creature.readied and _readied(table, creature.readied, eyes),
    )


@shows(Sheet)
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
        checks=figures.checks(table, sheet),
        saves=figures.saves(table, sheet),
        skills=sheet.skills,
        proficient=sheet.proficient,
        initiative_bonus=figures.initiative(table, sheet),
        attacks=sheet.attacks,
        attacks_per_action=sheet.attacks_per_action,
        bonus_actions=sheet.bonus_actions,
        resistances=sheet.resistances,
        vulnerabilities=sheet.vulnerabilities,
        immunities=sheet.immunities,
        condition_immunities=sheet.condition_immunities,
        death_saves=sheet.death_saves,
        traits=sheet.traits,
        calling=sheet.calling,
        ancestry=sheet.ancestry,
        hit_dice=sheet.hit_dice,
        special_abilities=sheet.special_abilities,
        morale=sheet.morale,
        wits=sheet.wits,
        loyalty=sheet.loyalty,
        save_bonus=sheet.save_bonus,
        languages=sheet.languages,
        weapons=sheet.weapons,
        armour=sheet.armour,
        shield=sheet.shield,
        items=sheet.items,
        coins=sheet.coins,
        xp=sheet.xp,
        thresholds=sheet.thresholds,
        spells=sheet.spells,
        reactions=sheet.reactions,
        extra_damage=sheet.extra_damage,
        counters=sheet.counters,
        features=sheet.features,
        hit_die=sheet.hit_die,
        tools=sheet.tools,
        basic_attacks=figures.basic_attacks(table, sheet),
        figures=figures.others(table, sheet),
    )
