"""The d20 roll that every check, save and attack is, and the offer of Luck that follows the die (F1, F9)."""

from typing import NamedTuple

from msgspec.structs import replace

from turnkeeper_protocol.entities import Choice
from turnkeeper_protocol.events import Checked
from turnkeeper_protocol.rolls import Modifier, Roll
from turnkeeper_protocol.values import Outcome

from turnkeeper.engine import notation
from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Creature, Ruling
from turnkeeper.engine.game import Game
from turnkeeper.engine.log import pack
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step, unpack_step
from turnkeeper.rules.shared.conditions import use_up
from turnkeeper.rules.shared.table import NO_RULING

from .cover import cover_against
from .figures import EXHAUSTION, check_odds
from .moments import NaturalOne
from .senses import perceives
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


def _sees_what_it_fears(table: Table, creature: Creature) -> bool:
    for condition in creature.conditions:
        if condition.name == "frightened":
            source = table.creature_by(condition.source)
            if source is None or (
                perceives(table, creature, source) and cover_against(table, creature, source) != "total"
            ):
                return True
    return False


def with_circumstances(
    odds: Odds, table: Table, creature: Creature, kind: str, *tags: str, against: str | None = None
) -> Odds:
    """Add what conditions and exhaustion do to a `check`, a `save` or an `attack`."""
    if creature.conditions:
        odds.from_conditions(table, creature, (kind, *tags), against=against)
        if kind != "save" and _sees_what_it_fears(table, creature):
            odds.disadvantage.append("frightened")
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

    def needs(self, game: Game) -> int | None:
        """The total that would succeed, if there is one. Only the GM is told."""
        return None

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        """Act on the final figure."""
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
        thrown = Thrown(roll, natural, total, ruling.outcome)
        if odds.spends:
            use_up(game, odds)
        if natural == 1 and creature.pc:
            game.announce(NaturalOne(creature.id, self.secret))
        if creature.pc and creature.luck and not self.secret and ruling.outcome is None:
            game.then(OfferLuck(pack(self), thrown))
        else:
            self.rolled(game, game.creature(creature.id), thrown)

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


class OfferLuck(Question, frozen=True, tag="fortune.luck"):
    """It is made whether or not Luck would help, so that its coming says nothing of the outcome."""

    waiting: bytes
    thrown: Thrown

    def _step(self) -> D20:
        step = unpack_step(self.waiting)
        assert isinstance(step, D20)
        return step

    def pose(self, game: Game) -> Ask | None:
        step, total = self._step(), self.thrown.total
        creature = game.creature(step.creature)
        if not creature.luck:
            return None
        choices = [Choice(str(spend), f"Spend {spend}: {total + spend}") for spend in range(1, creature.luck + 1)]
        text = f"{creature.name} rolls {total} for {step.purpose(game)} ({in_words(self.thrown.roll)}). Spend Luck?"
        needs = step.needs(game)
        aside = None if needs is None else f"It needs {needs}."
        return Ask(
            "luck", creature.id, text, (Choice("0", f"Keep {total}"), *choices), "0", roll=self.thrown.roll, aside=aside
        )

    def answered(self, game: Game, choice: str) -> None:
        game.then(SpendLuck(self.waiting, self.thrown, int(choice)))

    def lapsed(self, game: Game) -> None:
        game.then(SpendLuck(self.waiting, self.thrown, 0))


class SpendLuck(Step, frozen=True, tag="fortune.spend_luck"):
    waiting: bytes
    thrown: Thrown
    points: int

    def run(self, game: Game) -> None:
        step = unpack_step(self.waiting)
        assert isinstance(step, D20)
        creature = game.creature(step.creature)
        game.put(replace(creature, luck=max(creature.luck - self.points, 0)))
        # The dice are down, so of the answer's overrides only a bonus and the GM's outcome can still count.
        ruling = game.rulings.pop(creature.id, NO_RULING)
        more = [each for each in (Modifier("Luck", self.points), Modifier("declared", ruling.bonus)) if each.value]
        roll, total = self.thrown.roll, self.thrown.total + self.points + ruling.bonus
        roll = replace(roll, total=total, modifiers=(*roll.modifiers, *more))
        step.rolled(game, game.creature(creature.id), Thrown(roll, self.thrown.natural, total, ruling.outcome))
