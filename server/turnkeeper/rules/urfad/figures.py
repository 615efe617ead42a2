"""Where an `urfad` sheet differs: its saves, and what it can do without a weapon."""

from msgspec.structs import replace

from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.entities import Sheet
from turnkeeper.engine.state import Table
from turnkeeper.rules.old_school.figures import OldSchoolFigures, hit_dice, melee_attack
from turnkeeper.rules.old_school.tables import SAVES

from .tables import tables

PUMMEL, IMPROVISED, GRAPPLE = "pummel", "improvised", "grapple"


def save_bonus(table: Table, sheet: Sheet) -> int | None:
    """None for a monster that has yet to roll its own."""
    if sheet.save_bonus is not None or (sheet.hit_dice and not sheet.calling):
        return sheet.save_bonus
    return sheet.abilities.get("int" if sheet.calling == "cleric" else "wis", 10) // tables(table).save_divisor


class UrfadFigures(OldSchoolFigures):
    def bare_handed(self, table: Table, sheet: Sheet) -> list[AttackSpec]:
        figures = tables(table)
        ways = (("Pummel", figures.pummel.damage, PUMMEL), ("Improvised weapon", figures.improvised.damage, IMPROVISED))
        # Their damage is as the book gives it, with nothing for STR.
        attacks = [replace(melee_attack(table, sheet, name, "0", word), damage=damage) for name, damage, word in ways]
        return [*attacks, melee_attack(table, sheet, "Grapple", "0", GRAPPLE)]

    def saves(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {save: sheet.saves.get(save, hit_dice(sheet).dice + (save_bonus(table, sheet) or 0)) for save in SAVES}

    def save_targets(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {"saves need": tables(table).to_save}
