"""The days of downtime: everyone pays their way, and makes the checks that fall due."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.campaign_events import UpkeepChanged
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import TimePassed

from turnkeeper.engine.entities import Creature, Project, Ruling
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import is_open
from turnkeeper.engine.steps import Step, together
from turnkeeper.engine.views import time_in_words
from turnkeeper.rules.shared.clock import DAY, advance
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.encounter import not_in_a_fight
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import counted

from ..figures import proficiency, title
from .coins import in_coins
from .progress import count_a_day_of_training, finish, move_on, projects_of, tell_of, with_stint
from .rests import not_resting
from .settlements import daily_cost
from .tables import campaign
from .tools import ToolCheck
from .upkeep import add_to_purse, note, short_of, tell_of_purse, the_party, upkeep_of

MAX_CREATURE_DAYS = 1000

chapter = Chapter()


def _spend(game: Game, id: str, amount: int, on: str) -> None:
    """It is told once, when the downtime is over."""
    add_to_purse(game, id, -amount)
    game.tally[f"{on}/{id}"] = game.tally.get(f"{on}/{id}", 0) + amount


def _hold_up(game: Game, project: Project, why: str) -> None:
    if not game.tally.get(f"held/{project.id}"):
        game.tally[f"held/{project.id}"] = 1
        tell_of(game, project, f"{game.creature(project.creature).name}'s {project.label} is held up. {why}")


def _work(game: Game, creature: Creature, project: Project, ruling: Ruling) -> list[Step]:
    """One day of it. A check is paid for and rolled on its last day."""
    days, cost = project.stint.days or 1, project.stint.cost or 0
    due = project.days_banked + 1 >= days
    materials = project.materials * (not project.days_worked)
    bill = cost * due + materials
    why = "The GM is to give its terms." if project.needs_terms else short_of(game, creature, bill, "Going on")
    if creature.status != "up" and project.benefit != "recovery":
        why = f"{creature.name} is {creature.status}."
    if why:
        _hold_up(game, project, why)
        return []
    _spend(game, creature.id, materials, "projects")
    if not project.days_worked:
        note(game, creature.id, free_days=max(upkeep_of(game, creature.id).free_days, project.activity.free_days))
    game.put(replace(project, days_worked=project.days_worked + 1, days_banked=project.days_banked + 1))
    check = ExtendedCheck(project.stint.skill, creature=creature.id, ruling=ruling, project=project.id)
    return [*[check] * due, Evening(project.id)]


class ExtendedCheck(ToolCheck, frozen=True, tag="fortune.extended_check", kw_only=True):
    project: str

    def purpose(self, game: Game) -> str:
        project = game.get(f"project/{self.project}")
        return f"{project.activity.name} with {title(self.name)}" if project else title(self.name)

    def odds(self, game: Game, creature: Creature) -> Odds:
        odds, project, sheet = super().odds(game, creature), game.get(f"project/{self.project}"), game.sheet(creature)
        if project and project.activity.proficient and self.name not in sheet.skills:
            odds.add("proficiency", proficiency(sheet))
        return odds

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        project: Project | None = game.get(f"project/{self.project}")
        if project is None or project.is_over:
            return
        trouble = thrown.natural <= campaign(game).downtime.complication_at and not project.activity.safe
        project = with_stint(project, progress=project.stint.progress + max(thrown.total, 0))
        project = replace(project, complications=project.complications + trouble, days_banked=0)
        _spend(game, creature.id, project.stint.cost or 0, "projects")
        game.put(project)
        # The progress would give away a stranger's total.
        sequel = f" That makes {project.stint.progress} of {project.stint.target}." * is_open(creature)
        self.tell(game, thrown, kind="downtime", name=self.name, success=None, sequel=sequel)
        if trouble:
            tell_of(game, project, f"{creature.name}'s {project.label} meets a complication.")
        move_on(game, project)


class Evening(Step, frozen=True, tag="fortune.evening"):
    project: str

    def run(self, game: Game) -> None:
        if (project := game.get(f"project/{self.project}")) is None:
            return
        if not project.is_over and 0 < project.activity.limit_days <= project.days_worked:
            finish(game, project, success=False)
        count_a_day_of_training(game, game.get(project.key))


class LiveADay(Step, frozen=True, tag="fortune.live_a_day"):
    creature: str
    ruling: Ruling

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        if creature.status == "dead":
            return
        for project in projects_of(game, creature.id):
            if project.drain and not project.is_over:
                project = with_stint(project, progress=max(project.stint.progress - project.drain, 0))
                game.put(project)
            if project.status == "active":
                game.then(*_work(game, creature, project, self.ruling))
        _spend(game, creature.id, daily_cost(game, creature.id), "living")
        note(game, creature.id, free_days=max(upkeep_of(game, creature.id).free_days - 1, 0))


class Days(Step, frozen=True, tag="fortune.days"):
    """The clock moves a day at a time, so that whatever runs out does so on its own day."""

    creatures: tuple[str, ...]
    left: int
    ruling: Ruling

    def run(self, game: Game) -> None:
        advance(game, DAY)
        game.tally["days"] = game.tally.get("days", 0) + 1
        game.then(together(*[LiveADay(id, self.ruling) for id in self.creatures]))
        if self.left > 1:
            game.then(replace(self, left=self.left - 1))


class Reckon(Step, frozen=True, tag="fortune.reckon"):
    creatures: tuple[str, ...]

    def run(self, game: Game) -> None:
        days = game.tally.get("days", 0)
        text = f"{counted(days, 'day')} of downtime {'is' if days == 1 else 'are'} over."
        game.tell_all(TimePassed(text=f"{text} It is {time_in_words(game.clock.seconds)}.", seconds=days * DAY))
        for creature in filter(None, map(game.creature_by, self.creatures)):
            living, projects = (game.tally.get(f"{on}/{creature.id}", 0) for on in ("living", "projects"))
            if living or projects:
                on = " and ".join(["living"] * bool(living) + ["projects"] * bool(projects))
                tell_of_purse(game, creature, -living - projects, f" for {on}")

    def cancelled(self, game: Game) -> None:
        """The days that were lived stay paid for."""
        for creature in filter(None, map(game.creature_by, self.creatures)):
            text = f"The downtime is cut short. {creature.name} has {in_coins(upkeep_of(game, creature.id).purse)}."
            game.tell_known(creature, UpkeepChanged(text=text, creature=creature.id))


@chapter.command(do.PassDowntime, Kind.PLAY, gm_only=True, when=[not_in_a_fight, not_resting])
def pass_downtime(game: Game, command: do.PassDowntime) -> None:
    ids = tuple([each.id for each in the_party(game, command.creatures)])
    if command.days * len(ids) > MAX_CREATURE_DAYS:
        most = counted(MAX_CREATURE_DAYS // len(ids), "day")
        raise Refusal(ErrorCode.BAD_REQUEST, f"args.days: for {len(ids)} creatures, pass at most {most} at a time.")
    game.tell_all(TimePassed(text=f"The party takes {counted(command.days, 'day')} of downtime.", seconds=0))
    game.then(Days(ids, command.days, ruling_of(command)), Reckon(ids))
