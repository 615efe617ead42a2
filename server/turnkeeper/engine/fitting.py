"""A rulebook as one room plays it: with any procedures from other books, and with its house rules."""

import dataclasses
import functools
from typing import TYPE_CHECKING

from turnkeeper_protocol.errors import ErrorCode, Refusal

from .house_rules import read_house_rules

if TYPE_CHECKING:
    from .rulebook import Rulebook
    from .state import Table

RULEBOOKS: "dict[str, Rulebook]" = {}
"""Filled in by `turnkeeper.rules`."""
DECIDING_KEYS = frozenset({"room", "house_rules"})


def fitted(book: "Rulebook", table: "Table") -> "Rulebook":
    """Raises `Refusal` for a mix that cannot work, and for house rules that do not fit it."""
    room, house_rules = table.get("room"), table.get("house_rules")
    if room is None:
        return book
    return _fitted(book, room.options.travel, room.options.dungeon, house_rules.text if house_rules else "")


@functools.lru_cache(maxsize=256)
def _fitted(book: "Rulebook", travel: str | None, dungeon: str | None, house_rules: str) -> "Rulebook":
    for kind, name in (("travel", travel), ("dungeon", dungeon)):
        if name in (None, book.name):
            continue
        lenders = [each.name for each in RULEBOOKS.values() if kind in each.procedures]
        if name not in lenders:
            message = f"options.{kind}: {name!r} is not a rulebook with a {kind} procedure. Use {' or '.join(lenders)}."
            raise Refusal(ErrorCode.BAD_REQUEST, message)
        procedure = RULEBOOKS[name].procedures[kind]
        if lacking := [why for need, why in procedure.needs.items() if need not in book.offers]:
            message = f"{book.name} cannot take its {kind} from {name}, which {lacking[0]}."
            raise Refusal(ErrorCode.AGAINST_RULES, message)
        book = dataclasses.replace(book, procedures={**book.procedures, kind: procedure})
    return dataclasses.replace(book, house=read_house_rules(house_rules, book.all_files)) if house_rules else book


def lenders_to(book: "Rulebook") -> dict[str, list[str]]:
    """For each kind of procedure, the books with a different one that this book can take."""
    lenders: dict[str, list[str]] = {}
    seen = list(book.procedures.values())
    for other in RULEBOOKS.values():
        for kind, procedure in other.procedures.items():
            if all(procedure is not each for each in seen) and book.offers.issuperset(procedure.needs):
                seen.append(procedure)
                lenders.setdefault(kind, []).append(other.name)
    return lenders


def of_another_book(do: str) -> Refusal | None:
    """For a command that the room's rulebook lacks and another has."""
    others = [each for each in RULEBOOKS.values() if do in each.rules]
    if not others:
        return None
    message = f"do: this room's rules have no {do}. It is a command of {', '.join(each.name for each in others)}."
    kinds = [
        kind for each in others for kind, part in each.procedures.items() if any(do in c.rules for c in part.chapters)
    ]
    borrow = f" The room's option {kinds[0]!r} can take it from there." if kinds else ""
    return Refusal(ErrorCode.BAD_REQUEST, message + borrow)
