"""Hunger, thirst and hazards."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.campaign_events import UpkeepChanged

from turnkeeper.engine.entities import Condition, Creature, Ruling
from turnkeeper.engine.game import Altered, Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step, together
from turnkeeper.rules.shared.clock import MINUTE
from turnkeeper.rules.shared.conditions import (
    affected,
    change_everywhere,
    end_named,
    has,
    held,
    inflict,
    tire,
    with_condition,
)
from turnkeeper.rules.shared.moments import ClockSet, TimeMoved, TurnBegan
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import against_rules, one_of

from ..checks import SavingThrow
from ..figures import modifier
from .tables import campaign
from .upkeep import note, the_party, upkeep_of

MAX_SAVES_AT_ONCE = 24
_HALF_DAYS = {"half": 1, "none": 2}
_HELPINGS = {"full": "enough", "half": "half enough", "none": "nothing"}

chapter = Chapter()


def days_starved(table: Table, creature: Creature) -> int:
    """Whole days without food beyond those that it can bear."""
    bearable = max(campaign(table).needs.days_without_food + modifier(table.sheet(creature), "con"), 1)
    return max(upkeep_of(table, creature.id).half_days_hungry // 2 - bearable, 0)


class Thirst(SavingThrow, frozen=True, tag="fortune.thirst", kw_only=True):
    levels: int

    def dc_is_open(self, creature: Creature) -> bool:
        return True

    def decided(self, game: Game, creature: Creature, total: int, success: bool | None) -> None:
        if not success:
            tire(game, creature.id, self.levels, "from thirst")


class Meals(Step, frozen=True, tag="fortune.meals"):
    """One day's."""

    creature: str
    food: do.Helping
    water: do.Helping
    ruling: Ruling
    days_left: int

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        if creature.status == "dead":
            return
        text = f"{creature.name} has {_HELPINGS[self.food]} to eat and {_HELPINGS[self.water]} to drink for a day."
        game.tell_known(creature, UpkeepChanged(text=text, creature=creature.id))
        starved = days_starved(game, creature)
        hungry = 0 if self.food == "full" else upkeep_of(game, creature.id).half_days_hungry + _HALF_DAYS[self.food]
        note(game, creature.id, half_days_hungry=hungry, thirsty=self.water != "full")
        tire(game, creature.id, max(days_starved(game, creature) - starved, 0), "from hunger")
        levels = 2 if creature.exhaustion else 1  # As the day began.
        if self.water == "none":
            tire(game, creature.id, levels, "from thirst")
        elif self.water == "half" and game.creature(creature.id).status != "dead":
            dc = campaign(game).needs.thirst_dc
            game.then(Thirst("con", dc, "against thirst", creature=creature.id, ruling=self.ruling, levels=levels))
        if self.days_left:
            game.then(replace(self, days_left=self.days_left - 1))


@chapter.command(do.CountMeals, Kind.EDIT, gm_only=True)
def count_meals(game: Game, command: do.CountMeals) -> None:
    meals = [
        Meals(each.id, command.food, command.water, ruling_of(command), command.days - 1)
        for each in the_party(game, command.creatures)
    ]
    game.then(together(*meals))


@chapter.command(do.Expose, Kind.EDIT, gm_only=True)
def expose(game: Game, command: do.Expose) -> None:
    hazard = one_of(command.hazard, campaign(game).hazards, "a hazard")
    everyone = game.creatures() if command.over else [each for each in game.in_play() if each.status != "dead"]
    creatures = game.find_all(command.creatures) if command.creatures else everyone
    changed = [each for each in creatures if has(each, hazard) == command.over]
    if not changed:
        raise against_rules(f"Nobody {'is' if command.over else 'is left to put'} out in the {hazard}.")
    for creature in changed:
        if command.over:
            end_named(game, creature, hazard)
        else:
            inflict(game, creature, Condition(hazard))


@chapter.on(Altered)
def start_the_count(game: Game, altered: Altered) -> None:
    """However the creature came by the condition."""
    for condition in game.creature(altered.creature).conditions:
        hazard = campaign(game).hazards.get(condition.name)
        if hazard and hazard.every_minutes and not condition.due:
            due = game.clock.seconds + hazard.every_minutes * MINUTE
            game.put(with_condition(game.creature(altered.creature), replace(condition, due=due)))


class Endure(SavingThrow, frozen=True, tag="fortune.endure", kw_only=True):
    hazard: str
    again: int = 0

    def run(self, game: Game) -> None:
        if game.creature(self.creature).status != "dead":
            super().run(game)

    def decided(self, game: Game, creature: Creature, total: int, success: bool | None) -> None:
        hazard = campaign(game).hazards.get(self.hazard)
        if hazard is None:
            return
        if not success and hazard.brings:
            inflict(game, creature, Condition(hazard.brings))
        elif not success:
            tire(game, creature.id, 1, f"from the {self.hazard}")
        if self.again:
            game.then(replace(self, dc=(self.dc or 0) + hazard.rises, again=self.again - 1))


def _endure(creature: Creature, hazard: str, save: str, dc: int, times: int = 1) -> Endure:
    return Endure(save, dc, f"against the {hazard}", creature=creature.id, hazard=hazard, again=times - 1)


@chapter.on(TimeMoved)
def wear_them_down(game: Game, time: TimeMoved) -> None:
    saves = []
    for creature in affected(game):
        for name, hazard in campaign(game).hazards.items():
            condition, every = held(game.creature(creature.id), name), hazard.every_minutes * MINUTE
            if hazard.save and every and condition and 0 < condition.due <= time.now and creature.status != "dead":
                periods = (time.now - condition.due) // every + 1
                times, dc = min(periods, MAX_SAVES_AT_ONCE), hazard.dc + hazard.rises * condition.stage
                later = replace(condition, due=condition.due + periods * every, stage=condition.stage + times)
                game.put(with_condition(game.creature(creature.id), later))
                saves.append(_endure(creature, name, hazard.save, dc, times))
    if saves:
        game.then(together(*saves))


@chapter.on(TurnBegan)
def buffet(game: Game, turn: TurnBegan) -> None:
    creature = game.creature(turn.creature)
    for name in dict.fromkeys([each.name for each in creature.conditions]):
        hazard = campaign(game).hazards.get(name)
        if hazard is None or hazard.save is None or hazard.every_minutes or has(creature, hazard.brings or ""):
            continue
        if not hazard.sizes or game.sheet(creature).size in hazard.sizes:
            game.then(_endure(creature, name, hazard.save, hazard.dc))


@chapter.on(ClockSet)
def keep_the_count(game: Game, clock: ClockSet) -> None:
    """For hazards and breath. A condition with `every` is an affliction's, which the durations look after."""
    change_everywhere(game, lambda c: replace(c, due=max(c.due + clock.shift, 1)) if c.due and not c.every else c)
