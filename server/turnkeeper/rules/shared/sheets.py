"""Writes given figures onto a sheet, checked and spelled one way."""

from typing import Any, TypeVar

from msgspec.structs import replace

from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.sheets import AttackSpec, ExtraDamage, OnHit, Power, Rider, SheetFields

from turnkeeper.engine import notation
from turnkeeper.engine.entities import Sheet

from .conditions import check_lasting
from .words import term

DECLINE = "decline"
"""The choice that stands beside a sheet's entries in a prompt, so none of them may have this name."""
MAX_NAMED_FIGURES = 100
_MERGED = ("abilities", "skills", "saves", "other_speeds", "senses", "thresholds")
_TERMS = (
    "proficient",
    "bonus_actions",
    "resistances",
    "vulnerabilities",
    "immunities",
    "condition_immunities",
    "features",
    "languages",
    "weapons",
    "tools",
)
_WORDS = ("calling", "ancestry", "armour")
_NAMED = ("attacks", "spells", "reactions", "extra_damage", "counters", "items")

H = TypeVar("H", AttackSpec, ExtraDamage, OnHit, Rider)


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
        elif field in _WORDS:
            value = term(value)
        elif field in _NAMED:
            value = _entries(value, field)
        changes[field] = value
    return replace(sheet, **changes)


def _entries(entries: tuple[Any, ...], field: str) -> tuple[Any, ...]:
    taken = {DECLINE}
    for index, entry in enumerate(entries):
        if term(entry.name) in taken:
            raise Refusal(
                ErrorCode.BAD_REQUEST, f"args.{field}[{index}].name: {entry.name!r} is taken. Give it another name."
            )
        taken.add(term(entry.name))
    if field in ("counters", "items"):
        return entries
    return tuple([_harm(entry, f"args.{field}[{index}]") for index, entry in enumerate(entries)])


def _harm(entry: H, where: str) -> H:
    notation.check(entry.damage, f"{where}.damage")
    if isinstance(entry, Power):
        notation.check(entry.healing, f"{where}.healing")
    if isinstance(entry, OnHit) and entry.effect:
        check_lasting(entry.effect, f"{where}.effect")
    if isinstance(entry, AttackSpec):
        notation.check(entry.versatile, f"{where}.versatile")
        entry = replace(
            entry,
            extra=tuple([_harm(each, where) for each in entry.extra]),
            on_hit=entry.on_hit and _harm(entry.on_hit, f"{where}.on_hit"),
            properties=tuple(map(term, entry.properties)),
        )
    return replace(entry, damage_type=entry.damage_type and term(entry.damage_type))
