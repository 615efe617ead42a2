"""Overland travel, by the day or by the watch, and finding the way in a city."""

from fractions import Fraction

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Acted, JourneyChanged, JourneyStarted, LegTravelled
from turnkeeper_protocol.rolls import Modifier

from turnkeeper.engine.data import row_for
from turnkeeper.engine.entities import Creature, Journey, Overland
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import is_open
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.exploring.crawl import no_meeting
from turnkeeper.rules.exploring.encounter_tables import table_named
from turnkeeper.rules.exploring.wandering import WanderingCheck
from turnkeeper.rules.old_school.figures import hit_dice
from turnkeeper.rules.shared import clock
from turnkeeper.rules.shared.behind_the_screen import referee_roll
from turnkeeper.rules.shared.conditions import tire
from turnkeeper.rules.shared.encounter import not_in_a_fight
from turnkeeper.rules.shared.journeys import free_to_set_out, has_a_way_to_go, on_a_journey, trip
from turnkeeper.rules.shared.moments import Camped, ClockSet, Leaving
from turnkeeper.rules.shared.words import against_rules, counted, one_of

from .complications import RollComplication
from .tables import exploring

DAY_HOURS = 24
RECOVERS = "recovers from its forced march at"
"""Noted on each traveller, since the march is still to be slept off when its journey is over."""

chapter = Chapter()


def _way(table: Table) -> Overland:
    way = trip(table).overland
    assert way is not None
    return way


def _terrain(table: Table, text: str) -> str:
    return one_of(text, exploring(table).terrain, "a terrain")


def _travellers(table: Table) -> list[Creature]:
    return [each for each in map(table.creature, _way(table).creatures) if each.status != "dead"]


def _must_rest(table: Table, creature: Creature) -> bool:
    return RECOVERS in creature.notes and table.clock.seconds < creature.notes[RECOVERS]


def _note_recovery(game: Game, creature: Creature, at: int | None) -> None:
    notes = {key: value for key, value in creature.notes.items() if key != RECOVERS}
    game.put(replace(creature, notes=notes if at is None else notes | {RECOVERS: at}))


def _rate(game: Game, *, flying: bool) -> int:
    """The slowest of those who go on their own feet or wings. A rider goes at its mount's."""
    way, rates = _way(game), []
    for traveller in _travellers(game):
        goer = game.creature(way.mounts.get(traveller.id, traveller.id))
        pace = game.book.figures.pace(game, goer)
        if flying and not pace.get("fly"):
            game.hold_to(f"{goer.name} cannot fly.")
        elif flying and goer.id != traveller.id:
            needed, has = (
                exploring(game).mount_hit_dice.get(game.sheet(traveller).size),
                hit_dice(game.sheet(goer)).dice,
            )
            if needed is None or has < needed:
                game.hold_to(
                    f"Carrying {traveller.name} aloft takes {needed or 'more'} hit dice, and {goer.name} has {has}."
                )
        if goer.status == "up":
            rates.append((flying and pace.get("fly")) or pace["walk"])
    return min(rates, default=0)


def _miles_in_a_day(game: Game, command: do.TravelLeg) -> int:
    figures = exploring(game)
    going = figures.flight if command.flying else figures.terrain.get(_way(game).terrain, (1, 1))
    miles = _rate(game, flying=command.flying) * Fraction(*figures.miles_per_foot) * Fraction(*going)
    return int(miles * Fraction(*figures.forced_march) if command.forced else miles)


@chapter.command(
    do.StartJourney,
    Kind.PLAY,
    gm_only=True,
    when=[free_to_set_out],
    only="miles by terrain creatures mounts table destination",
)
def start_journey(game: Game, command: do.StartJourney) -> None:
    if command.miles is None:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.miles: say how far it is.")
    party = game.find_all(command.creatures) if command.creatures else game.party()
    if not party:
        raise against_rules("There is no party to set out. Add some characters first.")
    way = Overland(
        by=command.by,
        miles_left=command.miles,
        terrain=_terrain(game, command.terrain or "clear"),
        sight_miles=exploring(game).sight_miles,
        creatures=tuple([each.id for each in party]),
        mounts={game.find(rider).id: game.find(mount).id for rider, mount in (command.mounts or {}).items()},
        table=command.table and table_named(game, command.table).id,
        must_rest=any(_must_rest(game, each) for each in party),
    )
    game.put(Journey("overland", destination=command.destination, overland=way))
    where = f" for {command.destination}" if command.destination else ""
    game.tell_all(JourneyStarted(text=f"The party sets out{where}, with {counted(command.miles, 'mile')} to go."))


def _wear(game: Game, way: Overland, hours: int) -> None:
    """A forced march must be slept off, and so must a week on the road."""
    figures = exploring(game)
    days = [-(-each // DAY_HOURS) for each in (way.hours_without_rest, way.hours_without_rest + hours)]
    overdue = max(days[1] - max(days[0], figures.days_before_a_rest), 0)
    for traveller in _travellers(game):
        if _must_rest(game, traveller):
            tire(game, traveller.id, figures.forced_exhaustion, "for not resting after a forced march")
        tire(game, traveller.id, overdue, "after so many days on the road")


@chapter.command(
    do.TravelLeg,
    Kind.PLAY,
    gm_only=True,
    when=[on_a_journey, has_a_way_to_go, not_in_a_fight, no_meeting],
    only="terrain forced flying rest",
)
def travel_leg(game: Game, command: do.TravelLeg) -> None:
    figures, before = (
        exploring(game),
        replace(_way(game), terrain=_terrain(game, command.terrain) if command.terrain else _way(game).terrain),
    )
    game.put(replace(trip(game), overland=before))
    by_day = before.by == "day"
    if not by_day and (command.forced or command.flying):
        message = f"args.{'forced' if command.forced else 'flying'}: that is for a journey by the day, not the watch."
        raise Refusal(ErrorCode.BAD_REQUEST, message)
    hours = DAY_HOURS if by_day else figures.watch_hours
    seconds, ids = hours * clock.HOUR, tuple([each.id for each in _travellers(game)])
    if command.rest:
        way = replace(before, hours_without_rest=0, must_rest=False) if by_day else before
        text = f"The party rests for a {way.by}."
    else:
        could = _miles_in_a_day(game, command) if by_day else figures.miles_a_watch
        miles = min(could, before.miles_left)
        way = replace(
            before,
            miles_left=before.miles_left - miles,
            miles_done=before.miles_done + miles,
            must_rest=command.forced,
        )
        way = replace(way, hours_without_rest=before.hours_without_rest + hours * by_day)
        _wear(game, before, hours * by_day)
        if not way.miles_left:
            seconds = (figures.travel_hours if by_day else hours) * clock.HOUR * miles // could
        for traveller in _travellers(game):
            _note_recovery(game, traveller, game.clock.seconds + seconds + clock.DAY if command.forced else None)
        text = f"The party covers {counted(miles, 'mile')}, and " + (
            f"has {way.miles_left} to go." if way.miles_left else "arrives."
        )
    journey = trip(game)
    game.put(replace(journey, overland=way, legs_done=journey.legs_done + 1))
    game.tell_all(LegTravelled(text=text, miles_left=way.miles_left))
    if command.rest or (by_day and way.miles_left):
        game.announce(Camped(ids, seconds, command.rest))
    clock.advance(game, seconds)
    if not by_day:
        game.then(RollComplication())


@chapter.command(
    do.EditJourney,
    Kind.EDIT,
    gm_only=True,
    when=[on_a_journey],
    only="miles_left terrain sight_miles table destination",
)
def edit_journey(game: Game, command: do.EditJourney) -> None:
    given = {
        "miles_left": command.miles_left,
        "terrain": command.terrain and _terrain(game, command.terrain),
        "sight_miles": command.sight_miles,
        "table": command.table and table_named(game, command.table).id,
    }
    journey, way = (
        trip(game),
        replace(_way(game), **{name: value for name, value in given.items() if value is not None}),
    )
    game.put(replace(journey, overland=way, destination=command.destination or journey.destination))
    game.tell_gm(JourneyChanged(text="The GM changes the journey."))


class AskAround(Step, frozen=True, tag="vagabond.ask_around"):
    creature: str
    bonus: int

    def run(self, game: Game) -> None:
        guide, figures = game.creature(self.creature), exploring(game)
        wits = [
            Modifier(each.upper(), game.book.figures.modifier(game, game.sheet(guide), each)) for each in ("cha", "int")
        ]
        seen_with = guide if is_open(guide) else None
        row = row_for(
            figures.city,
            referee_roll(
                game, "2d6", "finding the way", None, *wits, Modifier("declared", self.bonus), seen_with=seen_with
            ),
        )
        hours = (
            min(max(referee_roll(game, row.hours, "hours", seen_with=seen_with), 0), DAY_HOURS)
            if row.hours
            else figures.travel_hours
        )
        text = (
            f"{guide.name} finds the way in {counted(hours, 'hour')}."
            if row.hours
            else f"{guide.name} loses the whole day."
        )
        game.tell_seen(guide, Acted(text=text, creature=guide.id, action="find_the_way"))
        game.result["hours"] = hours
        clock.advance(game, hours * clock.HOUR)
        game.then(*[WanderingCheck(figures.city_encounter)] * hours)


@chapter.command(do.FindTheWay, Kind.PLAY, gm_only=True, when=[not_in_a_fight, no_meeting])
def find_the_way(game: Game, command: do.FindTheWay) -> None:
    game.then(AskAround(game.find(command.creature).id, command.bonus))


@chapter.on(ClockSet)
def stay_as_footsore(game: Game, change: ClockSet) -> None:
    for creature in game.all(Creature):
        if RECOVERS in creature.notes:
            _note_recovery(game, creature, creature.notes[RECOVERS] + change.shift)


@chapter.on(Leaving)
def drop_out(game: Game, leaving: Leaving) -> None:
    journey, id = game.journey, leaving.creature.id
    if journey and (way := journey.overland) and not leaving.stays_in_room:
        mounts = {rider: mount for rider, mount in way.mounts.items() if id not in (rider, mount)}
        game.put(
            replace(
                journey,
                overland=replace(way, creatures=tuple([each for each in way.creatures if each != id]), mounts=mounts),
            )
        )
