"""Writes given figures onto a sheet, checked and spelled one way."""

from typing import Any

from msgspec.structs import replace

from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.sheets import AttackSpec, ExtraDamage, SheetFields

from turnkeeper.engine import notation
from turnkeeper.engine.entities import Sheet

from .words import term

DECLINE = "decline"
"""The choice that stands beside a creature's attacks in a reaction prompt, so no attack may have this name."""
MAX_NAMED_FIGURES = 100
_MERGED = ("abilities", "skills", "saves", "other_speeds", "senses")
_TERMS = ("proficient", "bonus_actions", "resistances", "vulnerabilities", "immunities", "condition_immunities")


def written(sheet: Sheet, given: SheetFields) -> Sheet:
    """Tables of figures are merged with those on the sheet. Lists replace the sheet's."""
    changes: dict[str, Any] = {}
    for field in SheetFields.__struct_fields__:
        value = getattr(given, field)
        if value is None:
            continue
        if field in _MERGED:
            value = getattr(sheet, field) | {term(name): figure for name, figure in value.items()}
            if len(value) > MAX_NAMED_FIGURES:
                raise Refusal(ErrorCode.BAD_REQUEST, f"args.{field}: a sheet has at most {MAX_NAMED_FIGURES}.")
        elif field in _TERMS:
            value = tuple(dict.fromkeys(map(term, value)))
        elif field == "attacks":
            value = _attacks(value)
        changes[field] = value
    return replace(sheet, **changes)


def _attacks(attacks: tuple[AttackSpec, ...]) -> tuple[AttackSpec, ...]:
    taken = {DECLINE}
    checked = []
    for index, attack in enumerate(attacks):
        where = f"args.attacks[{index}]"
        if term(attack.name) in taken:
            raise Refusal(ErrorCode.BAD_REQUEST, f"{where}.name: {attack.name!r} is taken. Give it another name.")
        taken.add(term(attack.name))
        for dice, _ in attack.damages:
            try:
                notation.read(dice)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"{where}.damage: {refusal.message}") from None
        checked.append(
            replace(
                attack,
                damage_type=attack.damage_type and term(attack.damage_type),
                extra=tuple(
                    ExtraDamage(each.damage, each.damage_type and term(each.damage_type)) for each in attack.extra
                ),
                properties=tuple(map(term, attack.properties)),
            )
        )
    return tuple(checked)
