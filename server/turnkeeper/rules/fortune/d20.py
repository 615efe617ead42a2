"""The d20 roll that every check, save and attack is (F1)."""

from typing import NamedTuple

from turnkeeper_protocol.events import Checked
from turnkeeper_protocol.rolls import Roll
from turnkeeper_protocol.values import Outcome

from turnkeeper.engine import notation
from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Creature, Ruling
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.shared.table import NO_RULING

from .figures import EXHAUSTION, check_odds
from .tables import TABLES

OVERRULED = ", by the GM's ruling"
_BY_EDGE = {0: notation.read("1d20"), 1: notation.read("2d20kh"), -1: notation.read("2d20kl")}


class Thrown(NamedTuple):
    roll: Roll
    natural: int
    total: int
    outcome: Outcome | None
    """The GM's word, which stands whatever the dice say."""

    def meets(self, dc: int) -> bool:
        return self.total >= dc if self.outcome is None else self.outcome not in ("miss", "failure")


def with_circumstances(odds: Odds, table: Table, creature: Creature, kind: str, *tags: str) -> Odds:
    """Add what conditions and exhaustion do to a `check`, a `save` or an `attack`."""
    odds.from_conditions(table, creature, (kind, *tags))
    if creature.exhaustion >= (EXHAUSTION.checks if kind == "check" else EXHAUSTION.attacks_and_saves):
        odds.disadvantage.append("exhaustion")
    return odds


def odds_of_check(table: Table, creature: Creature, skill: str) -> Odds:
    odds = check_odds(table.sheet(creature), skill)
    return with_circumstances(odds, table, creature, "check", skill, f"{TABLES.skills.get(skill, skill)} check")


class D20(Step, frozen=True, kw_only=True):
    """A step that rolls a d20 for a creature."""

    creature: str
    ruling: Ruling = NO_RULING
    secret: bool = False

    def purpose(self, game: Game) -> str:
        """What a player who rolls real dice is told that they are for."""
        raise NotImplementedError

    def odds(self, game: Game, creature: Creature) -> Odds:
        raise NotImplementedError

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        raise NotImplementedError

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        odds = self.odds(game, creature)
        ruling = self.ruling
        if answered := game.rulings.pop(creature.id, None):
            ruling = Ruling(
                ruling.advantage or answered.advantage,
                ruling.disadvantage or answered.disadvantage,
                ruling.bonus + answered.bonus,
                answered.outcome or ruling.outcome,
            )
        odds.from_ruling(ruling)
        expression = _BY_EDGE[odds.edge]
        natural, dice = game.roll(expression, None if self.secret else creature, self.purpose(game))
        total = natural + odds.total
        roll = Roll(dice, total, expression.text, odds.modifiers, tuple(odds.advantage), tuple(odds.disadvantage))
        self.rolled(game, creature, Thrown(roll, natural, total, ruling.outcome))

    def tell(
        self,
        game: Game,
        thrown: Thrown,
        *,
        kind: str,
        name: str,
        success: bool | None,
        dc: int | None = None,
        open_dc: bool = True,
        sequel: str = "",
    ) -> None:
        """Tell of a check or a save, to each seat as much as it may see."""
        creature = game.creature(self.creature)
        overruled = thrown.outcome is not None
        verdict = "" if success is None else f": {'a success' if success else 'a failure'}"
        verdict += OVERRULED * overruled

        def render(eyes: Eyes) -> Checked | None:
            roll = eyes.roll(creature, thrown.roll)
            if roll is None or (self.secret and not eyes.gm):
                return None
            shown_dc = dc if open_dc or eyes.gm else None
            total = "" if roll.total is None else f" {roll.total}"
            against = "" if shown_dc is None else f" against DC {shown_dc}"
            text = (
                f"{creature.name} rolls{total} for {self.purpose(game)}{against} ({in_words(roll)}){verdict}.{sequel}"
            )
            return Checked(
                text=text,
                creature=creature.id,
                kind=kind,
                name=name,
                roll=roll,
                dc=shown_dc,
                success=success,
                overruled=overruled,
                secret=self.secret,
            )

        game.tell_each(render, creature, gm_differs=self.secret or not open_dc)
