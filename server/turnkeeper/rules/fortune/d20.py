"""The d20 roll that every check, save and attack is, and the offer of Luck that follows the die."""

from msgspec.structs import replace

from turnkeeper_protocol.entities import Choice
from turnkeeper_protocol.rolls import Modifier

from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.log import pack
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step, unpack_step
from turnkeeper.rules.shared.d20 import Throw, Thrown
from turnkeeper.rules.shared.table import NO_RULING

from .cover import cover_against
from .figures import check_odds
from .moments import NaturalOne
from .senses import perceives
from .tables import SKILLS, tables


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
    if creature.exhaustion >= (
        tables(table).exhaustion.checks if kind == "check" else tables(table).exhaustion.attacks_and_saves
    ):
        odds.disadvantage.append("exhaustion")
    return odds


def odds_of_check(table: Table, creature: Creature, skill: str) -> Odds:
    odds = check_odds(table.sheet(creature), skill)
    return with_circumstances(odds, table, creature, "check", skill, f"{SKILLS.get(skill, skill)} check")


class D20(Throw, frozen=True):
    def landed(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        if thrown.natural == 1 and creature.pc:
            game.announce(NaturalOne(creature.id, self.secret))
        may_spend = creature.pc and creature.luck and creature.standing.get("luck") != "never"
        if may_spend and not self.secret and thrown.outcome is None:
            game.then(OfferLuck(pack(self), thrown))
        else:
            self.rolled(game, game.creature(creature.id), thrown)

    def called_off(self, game: Game, thrown: Thrown) -> None:
        """The GM cancelled while Luck was on offer. Most rolls then come to nothing."""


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

    def cancelled(self, game: Game) -> None:
        self._step().called_off(game, self.thrown)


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
