"""Rests, and going without sleep."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol import events
from turnkeeper_protocol.entities import Choice

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.steps import Ask, Question, together
from turnkeeper.rules.shared import clock
from turnkeeper.rules.shared.conditions import tire
from turnkeeper.rules.shared.effects import Mend
from turnkeeper.rules.shared.encounter import not_in_a_fight
from turnkeeper.rules.shared.items import use_one
from turnkeeper.rules.shared.moments import Camped, ClockSet, Rested, TimeMoved
from turnkeeper.rules.shared.words import against_rules, listed, named

from .figures import calling_of
from .tables import tables

SLEPT, ATE = "slept until", "day of its short rest"

chapter = Chapter()


def _note(game: Game, id: str, key: str, value: int) -> None:
    creature = game.creature(id)
    game.put(replace(creature, notes=creature.notes | {key: value}))


def _recover(game: Game, id: str, hours: int, *, heals: bool) -> Mend | None:
    """Each watch of rest clears a level of exhaustion."""
    tire(game, id, -(hours // tables(game).watch_hours), "after resting")
    creature = game.creature(id)
    calling = calling_of(game, game.sheet(creature))
    die = calling.hit_die if calling else tables(game).monster_hit_die
    return Mend(id, f"1d{die}", (id,)) if heals and creature.hp < creature.max_hp else None


def _eats(game: Game, creature: Creature) -> bool:
    """Once a day. A sheet that lists no items is taken to have its ration."""
    sheet, day = game.sheet(creature), game.clock.seconds // clock.DAY
    if (
        creature.notes.get(ATE) == day
        or creature.hp == creature.max_hp
        or (sheet.items and not named(sheet.items, "rations"))
    ):
        return False
    _note(game, creature.id, ATE, day)
    use_one(game, creature, "rations")
    return True


@chapter.command(do.Rest, Kind.PLAY, gm_only=True, when=[not_in_a_fight], only="kind creatures minutes")
def rest(game: Game, command: do.Rest) -> None:
    long, figures = command.kind == "long", tables(game)
    least = figures.long_rest_hours * 60 if long else figures.turn_minutes
    minutes = command.minutes or least
    if minutes < least:
        raise against_rules(f"A {command.kind} rest takes {least} minutes at least.")
    party = game.find_all(command.creatures) if command.creatures else game.party()
    resting = [each for each in party if each.status != "dead"]
    seen = [each for each in resting if not each.hidden]
    text = f"A {command.kind} rest for {listed(each.name for each in seen)}." if seen else f"A {command.kind} rest."
    game.tell_all(events.Rested(text=text, kind=command.kind, creatures=tuple([each.id for each in seen])))
    mends = []
    for creature in resting:
        if long:
            _note(game, creature.id, SLEPT, game.clock.seconds + minutes * clock.MINUTE)
        mends.append(_recover(game, creature.id, minutes // 60, heals=long or _eats(game, creature)))
        game.announce(Rested(creature.id, long))
    game.then(together(*filter(None, mends)))
    clock.advance(game, minutes * clock.MINUTE)


@chapter.on(Camped)
def sleep_on_the_road(game: Game, camp: Camped) -> None:
    """A night between two marches heals, but only a day or a watch of rest clears exhaustion."""
    night = camp.seconds >= tables(game).long_rest_hours * clock.HOUR
    mends = []
    for id in camp.creatures:
        mends.append(_recover(game, id, camp.seconds // clock.HOUR * camp.resting, heals=night))
        if night:
            _note(game, id, SLEPT, game.clock.seconds + camp.seconds)
            game.announce(Rested(id, long=True))
    game.then(together(*filter(None, mends)))


class Sleepless(Question, frozen=True, tag="old_school.sleepless"):
    days: dict[str, int]

    def pose(self, game: Game) -> Ask | None:
        names = [creature.name for id in self.days if (creature := game.creature_by(id))]
        choices = (Choice("exhausted", "They are exhausted"), Choice("slept", "They have slept"))
        text = f"A day has gone by without a long rest for {listed(names)}."
        return Ask("sleep", None, text, choices, "exhausted") if names else None

    def answered(self, game: Game, choice: str) -> None:
        for id, days in self.days.items():
            if choice == "exhausted" and game.creature_by(id):
                tire(game, id, days * tables(game).sleepless_exhaustion, "for want of sleep")


@chapter.on(TimeMoved)
def count_the_days(game: Game, time: TimeMoved) -> None:
    days: dict[str, int] = {}
    for creature in game.party():
        slept = creature.notes.get(SLEPT, time.now - time.seconds)
        awake = max(time.now - slept, 0) // clock.DAY
        if creature.pc and (awake or SLEPT not in creature.notes):
            _note(game, creature.id, SLEPT, slept + awake * clock.DAY)
            days |= {creature.id: awake} if awake else {}
    game.then(*[Sleepless(days)] * bool(days))


@chapter.on(ClockSet)
def keep_count(game: Game, shift: ClockSet) -> None:
    for creature in game.all(Creature):
        if SLEPT in creature.notes:
            _note(game, creature.id, SLEPT, creature.notes[SLEPT] + shift.shift)
