"""Something comes, and the GM is asked what to make of it."""

from turnkeeper_protocol.entities import Choice, EncounterRow
from turnkeeper_protocol.events import MeetingChanged

from turnkeeper.engine.entities import Crawl
from turnkeeper.engine.game import Game
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step
from turnkeeper.rules.shared.behind_the_screen import in_six

from .crawl import crawl_of
from .encounter_tables import roll_on
from .meetings import conjure_row, meet
from .tables import Wandering

IGNORE = Choice("ignore", "Let it go")
USUAL_NUMBER = "1d6"


def _table_in_use(table: Table) -> str | None:
    crawl: Crawl | None = table.get("crawl")
    journey = table.journey
    return crawl.table if crawl else journey.overland.table if journey and journey.overland else None


class Wanderers(Step, frozen=True, tag="crawl.wanderers"):
    only_signs: bool = False

    def run(self, game: Game) -> None:
        game.then(Omen(roll_on(game, _table_in_use(game)), self.only_signs))


class Omen(Question, frozen=True, tag="crawl.omen"):
    row: EncounterRow | None
    only_signs: bool

    def pose(self, game: Game) -> Ask:
        row = self.row
        what = f"{row.count} {row.name}{f' ({row.note})' if row.note else ''}" if row else "something"
        signs = Choice("signs", "Show signs of it", "The players learn that something is near, and not what.")
        if self.only_signs or game.get("meeting") or game.encounter:
            return Ask("wandering", None, f"There are signs of {what} nearby.", (signs, IGNORE), "signs")
        if row:
            return Ask(
                "wandering", None, f"An encounter: {what}.", (Choice("meet", "They meet"), signs, IGNORE), "meet"
            )
        monsters = tuple(
            [Choice(each.name, each.name, each.summary or None) for each in game.book.bestiary if not each.pc]
        )
        own = Choice("own", "I will run it")
        return Ask(
            "wandering",
            None,
            "An encounter, with no table to roll on.",
            (own, signs, IGNORE),
            "own",
            more_choices=monsters,
        )

    def answered(self, game: Game, choice: str) -> None:
        if choice == "signs":
            game.tell_all(MeetingChanged(text="There are signs that something is near."))
        elif choice not in ("own", IGNORE.id):
            meet(game, conjure_row(game, self.row or EncounterRow(0, 0, choice, USUAL_NUMBER)), conjured=True)


class WanderingCheck(Step, frozen=True, tag="crawl.wandering_check"):
    chance: int

    def run(self, game: Game) -> None:
        if in_six(game, self.chance, "a wandering monster"):
            game.then(Wanderers())


def check_now(table: Table, rule: Wandering) -> Step:
    """At the area's own odds, if the GM has set any."""
    crawl: Crawl | None = table.get("crawl")
    return WanderingCheck(rule.chance if crawl is None or crawl.chance is None else crawl.chance)


def check_if_due(game: Game, rule: Wandering, turn: int) -> None:
    if turn % (crawl_of(game).every or rule.every) == 0:
        game.then(check_now(game, rule))
