"""What follows from an old-school sheet: bonuses, attacks, load, speed and armour class."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine import notation
from turnkeeper.engine.data import row_for
from turnkeeper.engine.entities import Creature, Sheet
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.conditions import MAX_EXHAUSTION, flagged, has
from turnkeeper.rules.shared.words import named, sentence, term

from .tables import ABILITIES, SAVES, Calling, LevelRow, Weapon, tables

MELEE_FEET = 5


class HitDice(NamedTuple):
    dice: int
    """0 for half a die."""
    plus: int = 0


def hit_dice(sheet: Sheet) -> HitDice:
    if sheet.hit_dice is None or sheet.calling:
        return HitDice(sheet.level)
    return HitDice(0) if sheet.hit_dice == "1/2" else HitDice(*map(int, re.findall(r"[+-]?[0-9]+", sheet.hit_dice)))


def modifier(table: Table, sheet: Sheet, ability: str) -> int:
    return row_for(tables(table).modifiers, sheet.abilities.get(ability, 10)).value


def calling_of(table: Table, sheet: Sheet) -> Calling | None:
    return tables(table).callings.get(sheet.calling or "")


def level_row(table: Table, sheet: Sheet) -> LevelRow:
    """Anything without a class counts as a fighter of its hit dice."""
    return row_for((calling_of(table, sheet) or tables(table).callings["fighter"]).levels, hit_dice(sheet).dice)


def attack_bonus(table: Table, sheet: Sheet) -> int:
    """A monster's is its hit dice, with a half rounded up, and one more or less for any plus or minus."""
    if sheet.hit_dice is None or sheet.calling:
        return level_row(table, sheet).attack
    dice, plus = hit_dice(sheet)
    return max(dice, 1) + (plus > 0) - (plus < 0)


def xp_for_level(calling: Calling, level: int) -> int:
    return calling.xp[min(level - 2, len(calling.xp) - 1)] + calling.xp_then * max(level - 1 - len(calling.xp), 0)


def _plus(dice: str, bonus: int) -> str:
    """Without any note on the dice, which would swallow the bonus."""
    return f"{notation.read(dice).text}{bonus:+}" if bonus and dice != "0" else dice


def melee_attack(table: Table, sheet: Sheet, name: str, damage: str, *properties: str) -> AttackSpec:
    strength = modifier(table, sheet, "str")
    return AttackSpec(name, attack_bonus(table, sheet) + strength, _plus(damage, strength), properties=properties)


def _attacks_with(table: Table, sheet: Sheet, name: str, weapon: Weapon) -> list[AttackSpec]:
    """A weapon that can be thrown makes two, since STR guides the one and DEX the other."""
    attacks, strength = [], modifier(table, sheet, "str")
    if weapon.ranges is None or "thrown" in weapon.properties:
        attack = melee_attack(table, sheet, sentence(name), weapon.damage, *weapon.properties)
        attacks.append(replace(attack, versatile=weapon.versatile and _plus(weapon.versatile, strength)))
    if weapon.ranges:
        short, medium, long = weapon.ranges
        to_hit = attack_bonus(table, sheet) + modifier(table, sheet, "dex")
        title = sentence(f"thrown {name}" if attacks else name)
        attacks.append(
            AttackSpec(
                title,
                to_hit,
                weapon.damage,
                range=medium,
                long_range=long,
                short_range=short,
                properties=weapon.properties,
            )
        )
    return attacks


def weapon_key(attack: AttackSpec) -> str:
    return term(attack.name).removeprefix("thrown ")


def weapon_of(table: Table, sheet: Sheet, attack: AttackSpec) -> str | None:
    """The weapon of the book's table that an attack is made with, if it is one."""
    name = weapon_key(attack)
    return name if name in sheet.weapons and name in tables(table).weapons and attack not in sheet.attacks else None


def arms(table: Table, sheet: Sheet) -> tuple[AttackSpec, ...]:
    """The attacks on the sheet, and those of its weapons."""
    weapons = tables(table).weapons
    derived = [
        each for name in sheet.weapons if name in weapons for each in _attacks_with(table, sheet, name, weapons[name])
    ]
    attacks = (*sheet.attacks, *[each for each in derived if not named(sheet.attacks, each.name)])
    if attacks or sheet.hit_dice is None:
        return attacks
    return (melee_attack(table, sheet, "Attack", tables(table).natural_attack),)


def attacks_of(table: Table, sheet: Sheet) -> tuple[AttackSpec, ...]:
    return (*sheet.attacks, *table.book.figures.basic_attacks(table, sheet))


def worn_ac(table: Table, sheet: Sheet) -> int:
    """From armour, shield and DEX, on the room's own scale."""
    figures = tables(table)
    ac = (
        figures.armour.get(sheet.armour or "", figures.armour["none"]).ac + sheet.shield + modifier(table, sheet, "dex")
    )
    return 20 - ac if table.book.descending_ac else ac


class Load(NamedTuple):
    ready: int
    packed: int
    limit: int

    def is_over(self, times: int = 1) -> bool:
        return max(self.ready, self.packed) > times * self.limit


def load(table: Table, sheet: Sheet) -> Load:
    figures = tables(table)
    armour = figures.armour.get(sheet.armour or "")
    hands = sum(figures.weapons[name].hands for name in sheet.weapons if name in figures.weapons)
    worn = (armour.slots if armour else 0) + figures.slots.shield * sheet.shield + hands
    return Load(
        ready=worn + sum(item.slots for item in sheet.items if not item.packed),
        packed=sum(item.slots for item in sheet.items if item.packed) + -(-sheet.coins // figures.slots.coins),
        limit=max(sheet.abilities.get("str", 10), figures.slots.least),
    )


def speeds(table: Table, creature: Creature) -> dict[str, int]:
    sheet = table.sheet(creature)
    full = {"walk": sheet.speed, **sheet.other_speeds}
    burden = load(table, sheet)
    down = creature.status != "up" and not (creature.status == "dying" and has(creature, "staggering"))
    if down or burden.is_over(times=2) or flagged(table, creature, "immobile"):
        return dict.fromkeys(full, 0)
    odds = Odds()
    odds.from_conditions(table, creature, ("speed",))
    halvings = burden.is_over() + (creature.status == "dying") + bool(flagged(table, creature, "half speed"))
    return {way: max(feet + odds.total, 0) >> halvings if feet else 0 for way, feet in full.items()}


def check_odds(table: Table, sheet: Sheet, name: str) -> Odds:
    """Perception goes by the better of INT and WIS."""
    odds = Odds()
    if name in sheet.skills:
        odds.add(name.capitalize(), sheet.skills[name])
    else:
        ability = max(("int", "wis"), key=lambda each: modifier(table, sheet, each)) if name == "perception" else name
        odds.add(ability.upper(), modifier(table, sheet, ability))
    return odds


def save_target(table: Table, sheet: Sheet, save: str) -> int:
    return sheet.saves.get(save, level_row(table, sheet).saves[SAVES.index(save)])


class OldSchoolFigures:
    def max_hp(self, table: Table, creature: Creature) -> int:
        return creature.max_hp

    def most_exhaustion(self, table: Table) -> int:
        return MAX_EXHAUSTION

    def armour_class(self, table: Table, creature: Creature) -> int:
        odds = Odds()
        odds.from_conditions(table, creature, ("ac",))
        better = odds.total - creature.exhaustion
        return creature.ac - better if table.book.descending_ac else creature.ac + better

    def movement_left(self, table: Table, creature: Creature) -> dict[str, int]:
        spent = creature.spent
        if flagged(table, creature, "loses its turn"):
            return dict.fromkeys(speeds(table, creature), 0)
        left = {
            way: max(feet - feet // 2 * spent.stood - spent.moved, 0) for way, feet in speeds(table, creature).items()
        }
        return (
            left
            if spent.move_cap is None
            else {way: min(feet, max(spent.move_cap - spent.moved, 0)) for way, feet in left.items()}
        )

    def pace(self, table: Table, creature: Creature) -> dict[str, int]:
        return speeds(table, creature)

    def modifier(self, table: Table, sheet: Sheet, ability: str) -> int:
        return modifier(table, sheet, ability)

    def bare_handed(self, table: Table, sheet: Sheet) -> list[AttackSpec]:
        return [melee_attack(table, sheet, "Unarmed", tables(table).unarmed)]

    def basic_attacks(self, table: Table, sheet: Sheet) -> tuple[AttackSpec, ...]:
        armed = arms(table, sheet)
        return (
            *armed[len(sheet.attacks) :],
            *[each for each in self.bare_handed(table, sheet) if not named(armed, each.name)],
        )

    def checks(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {name: check_odds(table, sheet, name).total for name in (*ABILITIES, "perception", *sheet.skills)}

    def saves(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return dict.fromkeys(SAVES, 0)

    def save_targets(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {f"save against {save}": save_target(table, sheet, save) for save in SAVES}

    def initiative(self, table: Table, sheet: Sheet) -> int:
        return 0

    def others(self, table: Table, sheet: Sheet) -> dict[str, int]:
        ready, packed, limit = load(table, sheet)
        figures = {"attack bonus": attack_bonus(table, sheet), **self.save_targets(table, sheet)}
        figures |= {"ready slots": ready, "packed slots": packed, "slot limit": limit}
        calling = calling_of(table, sheet)
        return figures | ({"xp for next level": xp_for_level(calling, max(sheet.level, 1) + 1)} if calling else {})
