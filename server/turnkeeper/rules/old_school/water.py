"""Swimming and drowning. Both run by the clock, in a fight or out of one."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.rolls import Roll

from turnkeeper.engine import notation
from turnkeeper.engine.entities import Condition, Creature, Ruling
from turnkeeper.engine.game import Altered, Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.steps import Step, together
from turnkeeper.rules.shared.calls import Sequel, check_for, save_for
from turnkeeper.rules.shared.clock import MINUTE
from turnkeeper.rules.shared.conditions import affected, has, held, inflict, tire, with_condition
from turnkeeper.rules.shared.damage import Harm, Hurt, hurt, restore
from turnkeeper.rules.shared.moments import TimeMoved
from turnkeeper.rules.shared.table import NO_RULING, ruling_of

from .figures import load, modifier
from .health import become
from .tables import tables

WATER = "water"
LOST, OWED_UNTIL = "lost to drowning", "exhaustion before drowning"
MAX_ROLLS_AT_ONCE = 30

chapter = Chapter()


def _in_water(game: Game, name: str, every: int) -> Condition:
    return Condition(name, cause=WATER, every=every, due=game.clock.seconds + every)


class Stroke(Sequel, frozen=True, tag="old_school.stroke"):
    failures: int = 0

    def run(self, game: Game) -> None:
        if self.passed:
            return
        rule = tables(game).swimming
        hurt(game, game.creature(self.creature), Hurt([Harm(rule.damage, None)], notes=("swimming",)))
        creature = game.creature(self.creature)
        if self.failures + 1 < rule.failures:
            game.then(Struggle(creature.id, "swimming", failures=self.failures + 1))
        elif creature.status != "dead":
            afloat = tuple([each for each in creature.conditions if each.name != "swimming"])
            inflict(game, replace(creature, conditions=afloat), _in_water(game, "drowning", game.book.round_seconds))


class Gasp(Sequel, frozen=True, tag="old_school.gasp"):
    def run(self, game: Game) -> None:
        if self.passed:
            return
        before, expression = game.creature(self.creature), notation.read(tables(game).swimming.drowning)
        if before.status == "dying" and before.hp <= -game.sheet(before).level:
            become(game, before, "dead")
            return
        total, dice = game.roll(expression, None)
        hurt(game, before, Hurt([Harm(total, "drowning", Roll(dice, total, expression.text))]))
        after = game.creature(self.creature)
        game.put(replace(after, notes=after.notes | {LOST: after.notes.get(LOST, 0) + before.hp - after.hp}))


class Struggle(Step, frozen=True, tag="old_school.struggle"):
    """The rolls that have come due, for as long as the condition holds."""

    creature: str
    condition: str
    times: int = 1
    failures: int = 0
    ruling: Ruling = NO_RULING

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        if not self.times or creature.status == "dead" or not has(creature, self.condition):
            return
        if self.condition == "swimming":
            ability = max(("str", "con"), key=lambda each: modifier(game, game.sheet(creature), each))
            call = check_for(Stroke(self.failures, creature=creature.id), ability, "to swim")
        else:
            call = save_for(Gasp(creature=creature.id), "death", "against drowning")
        game.then(replace(call, ruling=self.ruling), replace(self, times=self.times - 1))


def _is_weighed_down(game: Game, creature: Creature) -> bool:
    sheet = game.sheet(creature)
    armour = tables(game).armour.get(sheet.armour or "")
    return load(game, sheet).is_over() or (armour is not None and armour.metal)


@chapter.command(do.Swim, Kind.EDIT, actor="creatures")
def swim(game: Game, command: do.Swim) -> None:
    swimmers = game.find_all(command.creatures)
    for creature in swimmers:
        every = game.book.round_seconds if _is_weighed_down(game, creature) else tables(game).turn_minutes * MINUTE
        inflict(game, creature, _in_water(game, "swimming", every), force=True)
    game.then(together(*[Struggle(each.id, "swimming", ruling=ruling_of(command)) for each in swimmers]))


@chapter.on(TimeMoved)
def keep_struggling(game: Game, time: TimeMoved) -> None:
    for creature in affected(game):
        for condition in creature.conditions:
            if condition.cause == WATER and condition.due <= time.now:
                times = (time.now - condition.due) // condition.every + 1
                game.put(
                    with_condition(
                        game.creature(creature.id), replace(condition, due=condition.due + times * condition.every)
                    )
                )
                game.then(Struggle(creature.id, condition.name, min(times, MAX_ROLLS_AT_ONCE)))


@chapter.on(Altered)
def recover(game: Game, altered: Altered) -> None:
    """Rescue costs a level of exhaustion, and the hit points come back when that level is cleared."""
    creature = game.creature(altered.creature)
    if creature.status == "dead":
        return
    if (drowning := held(creature, "drowning")) and not drowning.every:
        others = tuple([each for each in creature.conditions if each is not drowning])
        game.put(
            with_condition(replace(creature, conditions=others), _in_water(game, "drowning", game.book.round_seconds))
        )
    elif has(altered.before, "drowning") and not drowning:
        game.put(replace(creature, notes={OWED_UNTIL: creature.exhaustion} | creature.notes))
        tire(game, creature.id, 1, "after nearly drowning")
    elif creature.exhaustion <= creature.notes.get(OWED_UNTIL, -1):
        game.put(
            replace(
                creature, notes={key: value for key, value in creature.notes.items() if key not in (LOST, OWED_UNTIL)}
            )
        )
        if lost := creature.notes.get(LOST):
            restore(game, game.creature(creature.id), lost)
