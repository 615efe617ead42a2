"""Monsters as the 5e-database project publishes them. What cannot be made mechanical is kept as a trait."""

import re
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct

from turnkeeper_protocol.codec import explain
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.sheets import StatBlock

from turnkeeper.engine import notation

FEET_PER_SQUARE = 5
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_FEET = re.compile(r"[0-9]+")
_REACH = re.compile(r"reach ([0-9]+) ?ft", re.I)
_RANGE = re.compile(r"ranged? ([0-9]+)(?: ?ft\.?)?(?:/([0-9]+))?", re.I)
_MUNDANE = re.compile(r"(.+) from nonmagical (?:weapons|attacks)(?: that aren't (silvered|adamantine))?")
_TYPE_LIST = re.compile(r",? and |, ")
_AS_BONUS_ACTION = re.compile(
    r"(?:take|use) the ([\w, ]+) action as a bonus action|bonus action to take the ([\w, ]+) action"
)


class _Named(Struct):
    name: str


class _Damage(Struct):
    damage_dice: str | int | None = None
    damage_type: _Named | None = None
    dc: Any = None
    among: "_DamageOptions | None" = msgspec.field(default=None, name="from")


class _DamageOptions(Struct):
    options: list[_Damage]


class _Routine(Struct):
    """One attack of a multiattack, or several that go together."""

    action_name: str = ""
    count: int | str = 1
    items: "list[_Routine]" = []


class _RoutineOptions(Struct):
    options: list[_Routine]


class _RoutineChoice(Struct):
    among: _RoutineOptions = msgspec.field(name="from")


class _Action(Struct):
    name: str
    desc: str = ""
    attack_bonus: int | None = None
    damage: list[_Damage] = []
    usage: dict[str, Any] | None = None
    actions: list[_Routine] = []
    action_options: _RoutineChoice | None = None


class _Armour(Struct):
    value: int


class _Proficiency(Struct):
    value: int
    proficiency: _Named


class _Monster(Struct):
    name: str
    armor_class: list[_Armour] | int
    hit_points: int
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    size: str = "Medium"
    type: str = ""
    challenge_rating: float = 0
    speed: dict[str, str | int | bool] = {}
    senses: dict[str, str | int] = {}
    languages: str = ""
    proficiencies: list[_Proficiency] = []
    damage_resistances: list[str] = []
    damage_vulnerabilities: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[_Named] = []
    special_abilities: list[_Action] = []
    actions: list[_Action] = []
    reactions: list[_Action] = []
    legendary_actions: list[_Action] = []


def recognises(record: object) -> bool:
    return isinstance(record, dict) and "hit_points" in record and "strength" in record


def read(record: object, number: int) -> StatBlock:
    name = record.get("name") if isinstance(record, dict) else None
    where = f"Creature {number}" + (f" ({name[:80]!r})" if isinstance(name, str) else "")
    try:
        given = (
            {key: value for key, value in record.items() if value is not None} if isinstance(record, dict) else record
        )
        block = msgspec.convert(_figures(msgspec.convert(given, _Monster, strict=False)), StatBlock)
        msgspec.msgpack.encode(block)  # JSON can spell half of a surrogate pair, which no store or client could take.
    except (msgspec.ValidationError, ValueError, OverflowError, RecursionError) as error:
        raise Refusal(ErrorCode.BAD_REQUEST, f"{where} cannot be read: {explain(error, 'monster')}") from None
    return block


def _figures(monster: _Monster) -> dict[str, Any]:
    traits: list[dict[str, str]] = []
    magical = any(
        each.name in ("Magic Weapons", "Angelic Weapons", "Hellish Weapons") for each in monster.special_abilities
    )
    attacks: dict[str, dict[str, Any]] = {}
    for action in monster.actions:
        attack = _attack(action, magical)
        if attack and action.name.casefold() not in attacks:
            attacks[action.name.casefold()] = attack
        else:
            traits.append(_trait(action))
    traits += [_trait(each) for each in monster.special_abilities]
    traits += [_trait(each, "reaction") for each in monster.reactions]
    traits += [_trait(each, "legendary") for each in monster.legendary_actions]
    defences = {}
    for kind in ("resistances", "vulnerabilities", "immunities"):
        defences[kind], prose = _defences(getattr(monster, f"damage_{kind}"))
        traits += [{"name": kind.capitalize(), "text": text} for text in prose]
    if monster.languages:
        traits.append({"name": "Languages", "text": monster.languages})
    speeds = _squares(monster.speed)
    armour = monster.armor_class
    if armour == []:
        raise ValueError("armor_class is empty")
    return {
        "name": monster.name.strip(),
        "hp": monster.hit_points,
        "ac": armour if isinstance(armour, int) else armour[0].value,
        "summary": f"{monster.size} {monster.type}, CR {Fraction(monster.challenge_rating).limit_denominator(8)}",
        "level": max(int(monster.challenge_rating), 1),
        "size": monster.size.strip().lower(),
        "speed": speeds.pop("walk", 0),
        "other_speeds": speeds,
        "senses": _squares({sense: far for sense, far in monster.senses.items() if sense != "passive_perception"}),
        "abilities": {ability[:3]: getattr(monster, ability) for ability in _ABILITIES},
        "skills": _bonuses(monster, "Skill: "),
        "saves": _bonuses(monster, "Saving Throw: "),
        "attacks": list(attacks.values()),
        "attacks_per_action": _attacks_per_action(monster),
        "bonus_actions": _bonus_actions(monster),
        "condition_immunities": [each.name.lower() for each in monster.condition_immunities],
        "traits": traits,
        **defences,
    }


def _squares(distances: dict[str, Any]) -> dict[str, int]:
    feet = {name: _FEET.search(str(far)) for name, far in distances.items()}
    return {name: int(found[0]) // FEET_PER_SQUARE for name, found in feet.items() if found}


def _bonuses(monster: _Monster, prefix: str) -> dict[str, int]:
    named = {each.proficiency.name: each.value for each in monster.proficiencies}
    return {name.removeprefix(prefix).lower(): value for name, value in named.items() if name.startswith(prefix)}


def _trait(action: _Action, kind: str | None = None) -> dict[str, str]:
    usage = action.usage or {}
    limit = (
        f"recharge {usage['min_value']}+"
        if "min_value" in usage
        else f"{usage.get('times', '')} {usage.get('type', '')}"
    )
    marks = ", ".join(mark for mark in (kind, limit.strip()) if mark)
    return {"name": f"{action.name} ({marks})"[:80] if marks else action.name, "text": action.desc}


def _defences(entries: list[str]) -> tuple[list[str], list[str]]:
    """Those that the server can apply, and those that stay prose."""
    applied: list[str] = []
    prose: list[str] = []
    for entry in map(str.lower, entries):
        if mundane := _MUNDANE.fullmatch(entry):
            exceptions = " or ".join(filter(None, ("magical", mundane[2])))
            applied += [f"{kind} unless {exceptions}" for kind in _TYPE_LIST.split(mundane[1])]
        else:
            (applied if entry.isalpha() else prose).append(entry)
    return applied, prose


def _attack(action: _Action, magical: bool) -> dict[str, Any] | None:
    # Of a choice, such as one hand or two, the first is taken. Damage that hangs on a save is left to the notes.
    parts = [part.among.options[0] if part.among and part.among.options else part for part in action.damage]
    parts = [part for part in parts if part.damage_dice is not None and part.dc is None]
    if action.attack_bonus is None or not parts:
        return None
    try:
        dice = [notation.read(str(part.damage_dice)[:200]).text for part in parts]
    except Refusal:
        return None
    first, *extra = (
        {"damage": text, "damage_type": part.damage_type and part.damage_type.name.lower()}
        for text, part in zip(dice, parts, strict=True)
    )
    opening, _, on_hit = action.desc.partition("Hit:")
    # The data lists every damage that the text mentions. Only what comes with "plus" is dealt by every hit.
    extra = extra[: on_hit.partition(". ")[0].count("plus ")]
    attack: dict[str, Any] = {"name": action.name, "to_hit": action.attack_bonus, **first, "extra": extra}
    if reach := _REACH.search(opening):
        attack["reach"] = int(reach[1]) // FEET_PER_SQUARE
    if far := _RANGE.search(opening):
        attack["range"] = int(far[1]) // FEET_PER_SQUARE
        attack["long_range"] = int(far[2]) // FEET_PER_SQUARE if far[2] else None
    attack["properties"] = ["magical"] if magical or "Spell Attack" in opening else []
    return attack | {"notes": action.desc}


def _attacks_per_action(monster: _Monster) -> int:
    """The longest routine of its multiattack. A count that is not a number is left to the GM, whom it never limits."""
    attacks = {action.name for action in monster.actions if action.attack_bonus is not None}

    def count(routine: _Routine) -> int:
        if routine.items:
            return sum(map(count, routine.items))
        if routine.action_name not in attacks:
            return 0
        return int(routine.count) if str(routine.count).isdecimal() else 1

    routines = [_Routine(items=action.actions) for action in monster.actions]
    routines += [
        each for action in monster.actions if action.action_options for each in action.action_options.among.options
    ]
    return min(max([1, *map(count, routines)]), 20)


def _bonus_actions(monster: _Monster) -> list[str]:
    found = [match for each in monster.special_abilities if (match := _AS_BONUS_ACTION.search(each.desc))]
    text = " ".join(match[1] or match[2] for match in found if "While" not in match.string).lower()
    return [action for action in ("dash", "disengage", "hide") if action in text]
