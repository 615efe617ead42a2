"""One leg of a journey: supplies, the three roles' checks, the threat check and the bad things."""

from typing import Any

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice, Trouble
from turnkeeper_protocol.events import BadThing, Checked, JourneyChanged, LegTravelled
from turnkeeper_protocol.rolls import Roll

from turnkeeper.engine import notation
from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Condition, Creature, RolePart, Ruling
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step, together
from turnkeeper.rules.shared import clock
from turnkeeper.rules.shared.conditions import tire, with_condition
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.encounter import not_in_a_fight
from turnkeeper.rules.shared.journeys import has_a_way_to_go, not_in_a_dungeon, on_a_journey, trip
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import against_rules, counted, one_of, term

from .d20 import D20, odds_of_check
from .figures import skill_named, title
from .journey import affect, effect_as_sequel, effect_in_words, role_named, supplies
from .tables import SKILLS, Effect, tables

PICKS = {0: "at disadvantage", 1: "as usual", 2: "with advantage"}
EMPTY_ROLE = Effect(threat=1)
MAX_TROUBLES = 20

chapter = Chapter()


def _holder(table: Table, role: str) -> Creature | None:
    """A role whose creature is down is as good as empty."""
    creature = table.creature_by(trip(table).roles[role])
    return creature if creature and creature.status == "up" else None


def _part(table: Table, role: str) -> RolePart:
    return trip(table).parts.get(role, RolePart())


def _note(game: Game, role: str, **fields: Any) -> None:
    journey = trip(game)
    game.put(replace(journey, parts=journey.parts | {role: replace(_part(game, role), **fields)}))


def _cost(table: Table, pick: int) -> int:
    return max(pick - trip(table).discount, 0)


def _too_dear(table: Table, pick: int) -> str | None:
    cost, held = _cost(table, pick), trip(table).supplies
    return f"That costs {supplies(cost)} and the party has {held}." if cost > held else None


def _row_in_words(table: Table, role: str, row: str) -> str:
    effects = tables(table).travel.roles[role][row]
    return f"Success: {effect_in_words(effects.success)}. Failure: {effect_in_words(effects.failure)}."


class PickSupplies(Question, frozen=True, tag="fortune.pick_supplies"):
    def pose(self, game: Game) -> Ask:
        quartermaster = _holder(game, "quartermaster")
        picks = [pick for pick in PICKS if not _too_dear(game, pick)]
        choices = tuple(
            Choice(str(pick), supplies(pick), f"Everyone rolls {PICKS[pick]}. Costs {_cost(game, pick)}.")
            for pick in picks
        )
        text = f"How many supplies go into this leg? The party has {trip(game).supplies}."
        default = "1" if 1 in picks else "0"
        return Ask("supplies", quartermaster.id if quartermaster else None, text, choices, default, accept=default)

    def ruled_out(self, game: Game, choice: str) -> str | None:
        return _too_dear(game, int(choice)) if choice in map(str, PICKS) else None

    def answered(self, game: Game, choice: str) -> None:
        game.tally["pick"] = int(choice)


class PickSkill(Question, frozen=True, tag="fortune.pick_skill"):
    role: str

    def pose(self, game: Game) -> Ask | None:
        creature = _holder(game, self.role)
        if creature is None or _part(game, self.role).skill:
            return None
        rows = tables(game).travel.roles[self.role]
        bonus = {skill: odds_of_check(game, creature, skill).total for skill in SKILLS}
        choices = tuple(
            Choice(row, f"{title(row)} {bonus[row]:+}", _row_in_words(game, self.role, row)) for row in rows
        )
        others = tuple(Choice(skill, f"{title(skill)} {bonus[skill]:+}") for skill in SKILLS if skill not in rows)
        best = max(rows, key=bonus.__getitem__)
        text = f"Which skill does {creature.name} use as {self.role}?"
        return Ask("travel_skill", creature.id, text, choices, best, accept=best, more_choices=others)

    def answered(self, game: Game, choice: str) -> None:
        _note(game, self.role, skill=choice, roller=trip(game).roles[self.role])


class PickRow(Question, frozen=True, tag="fortune.pick_row"):
    """The GM says which row a skill off the table stands for."""

    role: str

    def pose(self, game: Game) -> Ask | None:
        creature, part, rows = _holder(game, self.role), _part(game, self.role), tables(game).travel.roles[self.role]
        if creature is None or part.skill is None or part.row or part.skill in rows:
            return None
        choices = tuple(Choice(row, title(row), _row_in_words(game, self.role, row)) for row in rows)
        text = f"{creature.name} uses {title(part.skill)} as {self.role}. Which row does it stand for?"
        return Ask("travel_row", creature.id, text, choices, choices[0].id, for_gm=True)

    def answered(self, game: Game, choice: str) -> None:
        _note(game, self.role, row=choice)


class Prepare(Step, frozen=True, tag="fortune.prepare"):
    role: str

    def run(self, game: Game) -> None:
        game.then(PickSkill(self.role), PickRow(self.role))


class SetOut(Step, frozen=True, tag="fortune.set_out"):
    """Supplies are paid only when every choice is in, so that a leg that is called off before then costs nothing."""

    def run(self, game: Game) -> None:
        journey, pick = trip(game), game.tally["pick"]
        cost = min(_cost(game, pick), journey.supplies)
        game.put(replace(journey, supplies=journey.supplies - cost, discount=0))
        saved = f" ({pick - cost} saved from the last leg)" if cost < pick else ""
        text = f"Leg {journey.legs_done + 1}: the party uses {supplies(pick)}{saved}, and rolls {PICKS[pick]}."
        game.tell_all(JourneyChanged(text=text))


class Travel(Step, frozen=True, tag="fortune.travel"):
    role: str
    dc: int | None
    ruling: Ruling

    def run(self, game: Game) -> None:
        creature, part = _holder(game, self.role), _part(game, self.role)
        if creature is None:
            text = f"The party has no {self.role}: a failure.{effect_as_sequel(EMPTY_ROLE)}"
            game.tell_all(Checked(text=text, kind="travel", name=self.role, success=False))
            _note(game, self.role, success=False)
            affect(game, EMPTY_ROLE)
        elif part.skill is None or not (part.row or part.skill in tables(game).travel.roles[self.role]):
            game.then(Prepare(self.role), self)  # The role was filled while the others were choosing.
        else:
            dc = trip(game).dc if self.dc is None else self.dc
            game.then(
                RoleCheck(self.role, part.skill, part.row or part.skill, dc, creature=creature.id, ruling=self.ruling)
            )


class RoleCheck(D20, frozen=True, tag="fortune.role_check"):
    role: str
    skill: str
    row: str
    dc: int

    def purpose(self, game: Game) -> str:
        return f"{title(self.skill)} as {self.role}"

    def odds(self, game: Game, creature: Creature) -> Odds:
        odds = odds_of_check(game, creature, self.skill)
        odds.advantage += ["two supplies"] * (game.tally["pick"] == 2)
        odds.disadvantage += ["no supplies"] * (game.tally["pick"] == 0)
        return odds

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        success = thrown.meets(self.dc)
        row = tables(game).travel.roles[self.role][self.row]
        effect = row.success if success else row.failure
        self.tell(
            game, thrown, kind="travel", name=self.skill, success=success, dc=self.dc, sequel=effect_as_sequel(effect)
        )
        _note(game, self.role, roller=creature.id, total=thrown.total, success=success)
        affect(game, effect)


class CountFailures(Step, frozen=True, tag="fortune.count_failures"):
    def run(self, game: Game) -> None:
        failures = sum(part.success is False for part in trip(game).parts.values())
        game.then(*[FaceThreat()] * (failures if game.room.options.threat_check_per_failure else min(failures, 1)))


class FaceThreat(Step, frozen=True, tag="fortune.face_threat"):
    def run(self, game: Game) -> None:
        scout, skill = _holder(game, "scout"), _part(game, "scout").skill
        if scout and skill:
            game.then(ThreatCheck(skill, creature=scout.id))
        else:
            game.tell_all(
                Checked(text="With no scout, the threat check fails.", kind="threat", name="scout", success=False)
            )
            game.then(RollBadThing())


class ThreatCheck(D20, frozen=True, tag="fortune.threat_check"):
    skill: str

    def purpose(self, game: Game) -> str:
        return "the threat check"

    def odds(self, game: Game, creature: Creature) -> Odds:
        return odds_of_check(game, creature, self.skill)

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        dc = tables(game).travel.threat_dc + trip(game).threat
        self.tell(game, thrown, kind="threat", name=self.skill, success=thrown.meets(dc), dc=dc)
        if not thrown.meets(dc):
            game.then(RollBadThing())


def _ailment(table: Table, name: str) -> Condition:
    rule = table.book.conditions.get(name)
    return Condition(name, "long_rest" if rule and "lasts until a long rest" in rule.flags else None)


class RollBadThing(Step, frozen=True, tag="fortune.bad_thing"):
    def run(self, game: Game) -> None:
        journey, expression = trip(game), notation.read("2d6")
        total, dice = game.roll(expression, None)
        roll = Roll(dice, total, expression.text)
        row = next(row for row in journey.bad_things or tables(game).travel.bad_things if row.low <= total <= row.high)
        effect = Effect(row.legs, row.threat, row.supplies)
        text = f"{row.name} ({in_words(roll)}). {row.text}{effect_as_sequel(effect)}"
        if effect == Effect() and not row.exhaustion and not row.condition:
            trouble = Trouble(game.world.chance.id(), total, row.name, row.text)
            game.put(replace(journey, troubles=(*journey.troubles, trouble)[-MAX_TROUBLES:]))
            game.tell_gm(BadThing(text=f"{text} Yours to tell or veto.", name=row.name, roll=roll))
            return
        game.tell_all(BadThing(text=text, name=row.name, roll=roll))
        affect(game, effect)
        for creature in game.creatures():
            if creature.pc and creature.status != "dead":
                if row.condition:
                    game.put(with_condition(creature, _ailment(game, term(row.condition))))
                tire(game, creature.id, row.exhaustion, "from the road")


class EndLeg(Step, frozen=True, tag="fortune.end_leg"):
    def run(self, game: Game) -> None:
        journey = trip(game)
        journey = replace(journey, legs_left=max(journey.legs_left - 1, 0), legs_done=journey.legs_done + 1)
        game.put(journey)
        if journey.legs_left:
            stock = f"{supplies(journey.supplies)} and threat {journey.threat}"
            text = f"{counted(journey.legs_left, 'leg')} to go, with {stock}."
        else:
            text = f"The party arrives{f' at {journey.destination}' if journey.destination else ''}."
        game.tell_all(LegTravelled(text=text, legs_left=journey.legs_left))
        clock.advance(game, journey.minutes_per_leg * clock.MINUTE)

    def cancelled(self, game: Game) -> None:
        game.put(replace(trip(game), parts={}))


@chapter.command(
    do.TravelLeg,
    Kind.PLAY,
    gm_only=True,
    when=[on_a_journey, has_a_way_to_go, not_in_a_dungeon, not_in_a_fight],
    without="terrain forced flying rest",
)
def travel_leg(game: Game, command: do.TravelLeg) -> None:
    game.put(replace(trip(game), parts={}))
    roles = tables(game).travel.roles
    for text, skill in (command.skills or {}).items():
        if creature := _holder(game, role := role_named(game, text)):
            _note(game, role, skill=skill_named(skill, game.sheet(creature)), roller=creature.id)
    for text, row in (command.rows or {}).items():
        role = role_named(game, text)
        _note(game, role, row=one_of(row, roles[role], f"a row of the {role}'s table"))
    if command.supplies is None:
        game.then(PickSupplies())
    elif reason := _too_dear(game, command.supplies):
        raise against_rules(reason)
    else:
        game.tally["pick"] = command.supplies
    game.then(together(*map(Prepare, roles)), SetOut())
    game.then(*[Travel(role, command.dc, ruling_of(command)) for role in roles], CountFailures(), EndLeg())
