"""Checks that are made with a skill, an ability or a tool."""

from collections.abc import Iterable

from turnkeeper.engine.entities import Creature, Sheet
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.words import term

from ..checks import SkillCheck
from ..d20 import odds_of_check
from ..figures import proficiency, skill_named
from .tables import campaign


def tool_named(table: Table, text: str) -> str | None:
    """The book's name for it: a "Herbalism Kit" is the herbalist's tools."""
    tools, text = campaign(table).tools, term(text)
    return text if text in tools else next((name for name in tools if any(w in text for w in tools[name].words)), None)


def has_tool(table: Table, sheet: Sheet, tool: str) -> bool:
    return any(tool_named(table, each) == tool for each in sheet.tools)


def may_use(table: Table, sheet: Sheet, tool: str) -> bool:
    """A sheet that lists no tools is not held to them: nobody has said what it carries."""
    return not sheet.tools or has_tool(table, sheet, tool)


def means_named(table: Table, text: str, sheet: Sheet) -> str:
    """A tool, a skill or an ability. Raises `Refusal`."""
    return (term(text) not in sheet.skills and tool_named(table, text)) or skill_named(text, sheet)


def odds_with(table: Table, creature: Creature, means: str) -> Odds:
    tool, sheet = campaign(table).tools.get(means), table.sheet(creature)
    if tool is None or means in sheet.skills:
        return odds_of_check(table, creature, means)
    odds = odds_of_check(table, creature, tool.ability)
    odds.add("proficiency", proficiency(sheet) * has_tool(table, sheet, means))
    return odds


def usable(table: Table, creature: Creature, means: Iterable[str]) -> list[str]:
    """Without the tools that it lacks."""
    return [each for each in means if each not in campaign(table).tools or may_use(table, table.sheet(creature), each)]


def best_of(table: Table, creature: Creature, means: Iterable[str]) -> str:
    return max(means, key=lambda each: odds_with(table, creature, each).total)


class ToolCheck(SkillCheck, frozen=True, tag="fortune.tool_check"):
    """Its `name` may be a tool."""

    def odds(self, game: Game, creature: Creature) -> Odds:
        return (
            odds_with(game, creature, self.name) if self.name in campaign(game).tools else super().odds(game, creature)
        )
