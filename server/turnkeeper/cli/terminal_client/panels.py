"""What each part of the screen shows. Other people's text goes through `words`: it is never markup or a code."""

import math
import string
from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from turnkeeper_client import Event, Table
from turnkeeper_client.types import CreatureGlimpse, CreatureView, PromptView, SheetView, View

from ..printing import printable
from .command_line import open_prompts
from .forms import Form, Schema, entity_of

GOLD, RED, GREEN, BLUE, GREY = "#e8b961", "#f08a7e", "#8fce8f", "#8db8ee", "#9aa0ab"
LETTERS = string.ascii_lowercase
BAR_CELLS = 6
MAX_CHOICE_ROWS = 7
_EVENT_STYLES = {
    "turn_started": "bold",
    "leg_travelled": "bold",
    "encounter_started": f"bold {GOLD}",
    "encounter_ended": f"bold {GOLD}",
    "journey_started": f"bold {GOLD}",
    "said": BLUE,
    "damaged": RED,
    "status_changed": f"bold {RED}",
    "healed": GREEN,
    "initiative": GREY,
    "seat_changed": GREY,
    "creature_added": GREY,
}
_SHOWN_ELSEWHERE = ("room", "you", "clock", "session", "timeline", "encounter", "stage")


def words(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def _spaced(*parts: Text, by: str = " · ") -> Text:
    return Text.assemble((by, GREY)).join(part for part in parts if part)


def _figure(label: str, value: object) -> Text:
    return Text.assemble(words(label.replace("_", " "), GREY), " ", words(value))


def top_line(table: Table) -> Grid:
    view, line = table.view, Grid.grid(expand=True, padding=(0, 1))
    line.add_column(no_wrap=True, ratio=1)
    line.add_column(no_wrap=True, justify="right")
    room = _spaced(
        words(view.room.name, f"bold {GOLD}"),
        words(table.room),
        words(view.clock.text if view.clock else "", GREY),
        words("paused" if view.room.paused else "", RED),
    )
    state = words("● online", GREEN) if table.connected else words("○ reconnecting", f"bold {RED}")
    line.add_row(room, _spaced(words(view.seats[table.seat].name if table.seat in view.seats else ""), state))
    return line


def _health(creature: CreatureView | CreatureGlimpse, *, bar: bool) -> Text:
    if not isinstance(creature, CreatureView) or creature.status != "up":
        return words(creature.health, GREY if creature.health in ("unhurt", "dead") else RED)
    share = min(1, max(0, creature.hp) / max(1, creature.max_hp))
    cells, colour = math.ceil(share * BAR_CELLS), GREEN if share > 0.5 else GOLD if share > 0.25 else RED
    figures = words(f"{creature.hp}{f'+{creature.temp_hp}' if creature.temp_hp else ''}/{creature.max_hp}", colour)
    return (
        Text.assemble(figures, " ", ("━" * cells, colour), ("━" * (BAR_CELLS - cells), "#444a55")) if bar else figures
    )


def _rows() -> Grid:
    grid = Grid.grid(expand=True)
    grid.add_column(width=2)
    grid.add_column(ratio=1, no_wrap=True)
    grid.add_column(justify="right", no_wrap=True, max_width=18)
    return grid


def order(view: View) -> tuple[Grid, int]:
    """With the row of the creature whose turn it is."""
    grid, turn_rows = _rows(), []
    encounter, creatures = view.encounter, view.creatures
    fighting = [id for id in encounter.order if id in creatures] if encounter else []
    others = sorted(creatures.keys() - fighting, key=lambda id: (not creatures[id].pc, creatures[id].name))
    for id in fighting + others:
        creature, acting = creatures[id], bool(encounter and id in encounter.acting)
        if fighting and others and id == others[0]:
            grid.add_row("", words("Not in the fight", f"underline {GREY}"))
        turn_rows += [grid.row_count] * acting
        style = f"bold {GOLD}" if acting else f"strike {GREY}" if creature.status == "dead" else BLUE * creature.pc
        health = Text.assemble(" ", _health(creature, bar=True))
        grid.add_row(words("▶" * acting, GOLD), Text.assemble(words(creature.name, style)), health)
        if marks := ["hidden"] * bool(creature.get("hidden")) + [each.name for each in creature.conditions]:
            grid.add_row("", words(f"  {', '.join(marks)}", f"italic {GREY}"))
    if not creatures:
        grid.add_row("", words("No creatures yet.", GREY))
    return grid, next(iter(turn_rows), 0)


def the_rest(table: Table) -> Grid:
    """The plain figures of a journey, a pool or anything else that a rulebook keeps, and who is here."""
    grid = _rows()
    for key, entity in table.view.items():
        plain = {name: each for name, each in entity.items() if type(each) in (int, str) and name != "kind"}
        if "/" not in key and key not in _SHOWN_ELSEWHERE and plain:
            grid.add_row("", words(key.capitalize(), "bold"))
            for name, each in plain.items():
                named = table.view.get(f"{name}/{each}") or table.view.get(f"creature/{each}")
                grid.add_row("", words(name.replace("_", " "), GREY), words(named.get("name", each) if named else each))
            grid.add_row()
    for id, seat in table.view.seats.items():
        if seat.role != "spectator":
            grid.add_row(words("●", GREEN) if id in table.online else words("○", GREY), words(seat.name, GREY))
    return grid


def _bonuses(bonuses: Mapping[str, int]) -> Text:
    return _spaced(*[_figure(name, f"{value:+}") for name, value in bonuses.items()], by="  ")


def _numbers(creature: CreatureView, sheet: SheetView, acting: bool) -> Iterator[Text]:
    figures = {"AC": creature.ac_now, "speed": sheet.speed}
    figures |= {name: creature[name] for name in ("luck", "exhaustion") if creature.get(name)}
    if creature.status == "dying":
        figures |= {"saves made": creature.death_successes, "failed": creature.death_failures}
    health = Text.assemble(("HP ", GREY), _health(creature, bar=False))
    yield _spaced(health, *[_figure(name, value) for name, value in figures.items()], by="  ")
    if acting:
        parts = [
            name if each is True else f"{each} {name}"
            for name, each in creature.left.items()
            if each and isinstance(each, int)
        ]
        yield Text.assemble(("Left: ", GREY), words(", ".join(parts).replace("_", " ") or "nothing", GREEN))
    if creature.counters:
        yield _spaced(*[_figure(name, f"{each.left}/{each.max}") for name, each in creature.counters.items()], by="  ")
    for attack in (*sheet.attacks, *sheet.basic_attacks):
        damage = f"{attack.damage} {attack.damage_type or ''}" + (f" · range {attack.range}" if attack.range else "")
        yield Text.assemble(words(attack.name, "bold"), f" {attack.to_hit:+} ", words(damage.strip(), GREY))


def _details(sheet: SheetView) -> Iterator[Text]:
    yield Text()
    yield _spaced(*[_figure(name.upper(), score) for name, score in sheet.abilities.items()], by="  ")
    trained = {name: each for name, each in sheet.checks.items() if name in sheet.skills or name in sheet.proficient}
    trained = {name: each for name, each in trained.items() if name not in sheet.abilities}
    lists = {"Saves": _bonuses(sheet.saves), "Skills": _bonuses(trained)}
    lists["Spells"] = words(", ".join(spell.name for spell in sheet.spells))
    for name in ("resistances", "vulnerabilities", "immunities"):
        lists[name.capitalize()] = words(", ".join(sheet[name]), GREY)
    lists |= {trait.name: words(trait.text, GREY) for trait in sheet.traits}
    yield from (Text.assemble(words(title, "bold"), " ", body) for title, body in lists.items() if body)


def sheet(view: View, id: str | None) -> RenderableType:
    creature = view.creatures.get(id or "")
    if id is None or creature is None:
        if view.you.role == "player":
            return words("Take a character with claim, or make one with add_creature.", GREY)
        return words("/sheet NAME shows a creature." if view.creatures else "add_creature makes a creature.", GREY)
    square = words(f"at {creature.at[0]},{creature.at[1]}" if creature.at else "", GREY)
    lines, numbers = (
        [_spaced(words(creature.name, f"bold {GOLD}"), words(creature.side, GREY), square)],
        view.sheets.get(id),
    )
    if isinstance(creature, CreatureView) and numbers:
        lines += _numbers(creature, numbers, bool(view.encounter and id in view.encounter.acting))
    else:
        lines.append(_health(creature, bar=False))
    if near := [view.creatures[each].name for each in creature.engaged if each in view.creatures]:
        lines.append(Text.assemble(("In reach: ", GREY), words(", ".join(near))))
    for condition in creature.conditions:
        ends = f" Ends {condition.ends}." if condition.ends else ""
        lines.append(Text.assemble(words(condition.name, RED), " ", words(condition.effect + ends, GREY)))
    return Group(*lines, *(_details(numbers) if numbers else ()))


def _countdown(deadline: int | None, now: int) -> Text:
    if deadline is None:
        return Text()
    seconds = max(0, math.ceil((deadline - now) / 1000))
    return words(f"  {seconds} s", f"bold {RED if seconds <= 5 else GOLD}")


def _choices(prompt: PromptView) -> Text:
    lettered = list(zip(LETTERS, prompt.choices, strict=False))
    in_rows = len(lettered) <= MAX_CHOICE_ROWS and any(choice.detail for choice in prompt.choices)
    width, lines = max((len(choice.label) for choice in prompt.choices), default=0) * in_rows, []
    for letter, choice in lettered:
        notes = [choice.detail] * in_rows + ["(default)"] * (choice.id == prompt.default)
        label, detail = words(choice.label.ljust(width)), words(" ".join(filter(None, notes)), GREY)
        lines.append(_spaced(words(letter, f"bold {GOLD}"), label, detail, by="  " if in_rows else " "))
    if prompt.dice:
        lines = [line for line, (_, choice) in zip(lines, lettered, strict=True) if choice.id == prompt.default]
        lines.insert(0, words(f"Type the faces of {', '.join(f'd{sides}' for sides in prompt.dice)}."))
    return Text("\n" if in_rows else "   ").join(lines)


def prompts(view: View, now: int) -> Text:
    """The first that this seat can answer comes with its choices."""
    mine = open_prompts(view)
    lines: list[Text] = []
    for id, prompt in (mine | {id: each for id, each in view.prompts.items() if id not in mine}).items():
        first = id in mine and not lines
        asked = view.seats.get(prompt.seat or "") if id in mine and prompt.seat != view.you.seat else None
        text = words(f"{asked.name} is asked: {prompt.text}" if asked else prompt.text, "bold" if first else GREY)
        lines.append(Text.assemble(text, _countdown(prompt.deadline, now)))
        if first:
            lines.append(_choices(mine[id]))
    return Text("\n").join(lines)


def log_line(event: Event, *, undone: bool) -> Text:
    return words(event.text, f"strike {GREY}" if undone else _EVENT_STYLES.get(event.type, ""))


def _takes(field: Schema) -> str:
    if "enum" in field:
        return "|".join(map(str, field["enum"]))
    if field.get("type") == "array":
        return f"{_takes(field.get('items') or {})},…"
    kinds = {"integer": "NUMBER", "number": "NUMBER", "object": "KEY:VALUE,…"}
    return (entity_of(field) or kinds.get(field.get("type", ""), "TEXT")).upper()


def help_for(form: Form) -> Iterator[Text]:
    yield words(form.usage, f"bold {GOLD}")
    yield words(form.summary)
    for name, field in form.fields.items():
        typed = name if field.get("type") == "boolean" else f"{name}={_takes(field)}"
        yield Text.assemble(words(f"  {typed}  "), words(field.get("description", ""), GREY))


def in_words(value: Any, depth: int = 0) -> Iterator[Text]:
    """Any result or entity, a line for each item of a list."""
    if not isinstance(value, dict):
        yield words("  " * depth + str(value))
    elif "text" in value and "seq" in value:
        yield words("  " * depth + value["text"], GREY)
    else:
        nested = {name: each for name, each in value.items() if isinstance(each, dict | list) and each}
        plain = [
            _figure(name, each) for name, each in value.items() if name not in nested and each not in ([], {}, None)
        ]
        yield from [Text.assemble("  " * depth, _spaced(*plain, by="  "))] * bool(plain)
        for name, each in nested.items():
            if isinstance(each, list) and not isinstance(each[0], dict):
                yield Text.assemble("  " * depth, _figure(name, ", ".join(map(str, each))))
                continue
            yield words("  " * depth + name, "bold")
            for item in each if isinstance(each, list) else [each]:
                yield from in_words(item, depth + 1)
