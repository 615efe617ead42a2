"""Checks, saves, group checks and contests (F1)."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Contested, GroupChecked
from turnkeeper_protocol.values import Outcome

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.steps import Step, together
from turnkeeper.rules.shared.conditions import flagged
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import sentence

from .d20 import D20, Thrown, odds_of_check, with_circumstances
from .figures import ability_named, save_odds, skill_named, title

chapter = Chapter()


class _Test(D20, frozen=True):
    name: str
    dc: int | None = None

    def verdict(self, thrown: Thrown) -> bool | None:
        return None if self.dc is None and thrown.outcome is None else thrown.meets(self.dc or 0)

    def record(self, game: Game, creature: Creature, thrown: Thrown, success: bool | None) -> None:
        game.tally[f"total/{creature.id}"] = thrown.total
        game.tally[f"passed/{creature.id}"] = 1 if success else 0
        if game.eyes.gm or (game.eyes.knows(creature) and not self.secret):
            game.result |= {"total": thrown.total, "success": success}
            game.result.setdefault("totals", {})[creature.id] = thrown.total


class SkillCheck(_Test, frozen=True, tag="fortune.check"):
    def purpose(self, game: Game) -> str:
        return title(self.name)

    def odds(self, game: Game, creature: Creature) -> Odds:
        return odds_of_check(game, creature, self.name)

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        success = self.verdict(thrown)
        self.tell(game, thrown, kind="check", name=self.name, success=success, dc=self.dc, open_dc=False)
        self.record(game, creature, thrown, success)


class SavingThrow(_Test, frozen=True, tag="fortune.save"):
    def purpose(self, game: Game) -> str:
        return f"the {title(self.name)} save"

    def odds(self, game: Game, creature: Creature) -> Odds:
        return with_circumstances(
            save_odds(game.sheet(creature), self.name), game, creature, "save", f"{self.name} save"
        )

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        doomed_by = flagged(game, creature, f"fails {self.name} save") if thrown.outcome is None else None
        success = False if doomed_by else self.verdict(thrown)
        sequel = f" It cannot pass while {doomed_by}." if doomed_by else ""
        self.tell(game, thrown, kind="save", name=self.name, success=success, dc=self.dc, open_dc=False, sequel=sequel)
        self.record(game, creature, thrown, success)


class GroupVerdict(Step, frozen=True, tag="fortune.group_verdict"):
    creatures: tuple[str, ...]
    secret: bool

    def run(self, game: Game) -> None:
        members = [each for id in self.creatures if f"passed/{id}" in game.tally and (each := game.creature_by(id))]
        success = 2 * sum(game.tally[f"passed/{each.id}"] for each in members) >= len(members)

        def render(eyes: Eyes) -> GroupChecked | None:
            if not eyes.gm and (self.secret or not any(map(eyes.sees, members))):
                return None
            return GroupChecked(text=f"The group {'succeeds' if success else 'fails'}.", success=success)

        game.tell_each(render, *members, gm_differs=True)
        if render(game.eyes):
            game.result["success"] = success


class ContestVerdict(Step, frozen=True, tag="fortune.contest_verdict"):
    creature: str
    opponent: str
    outcome: Outcome | None = None

    def run(self, game: Game) -> None:
        first, second = game.creature(self.creature), game.creature(self.opponent)
        lead = game.tally.get(f"total/{first.id}", 0) - game.tally.get(f"total/{second.id}", 0)
        if self.outcome:
            lead = -1 if self.outcome in ("miss", "failure") else 1
        winner = first if lead > 0 else second if lead < 0 else None

        def render(eyes: Eyes) -> Contested | None:
            if not (eyes.sees(first) or eyes.sees(second)):
                return None
            if winner is None:
                return Contested(text="The contest is a tie, and nothing changes.")
            return Contested(text=sentence(f"{eyes.name(winner)} wins the contest."), winner=eyes.id(winner))

        game.tell_each(render, first, second)
        game.result["winner"] = winner and game.eyes.id(winner)


@chapter.command(do.Check, Kind.EDIT, actor="creatures")
def check(game: Game, command: do.Check) -> None:
    if command.group and command.dc is None:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.dc: a group check needs a DC.")
    ruling, secret = ruling_of(command), command.secret
    checks = [
        SkillCheck(
            skill_named(command.skill, game.sheet(each)), command.dc, creature=each.id, ruling=ruling, secret=secret
        )
        for each in game.find_all(command.creatures)
    ]
    game.then(together(*checks))
    if command.group:
        game.then(GroupVerdict(tuple(each.creature for each in checks), secret))


@chapter.command(do.Save, Kind.EDIT, actor="creatures")
def save(game: Game, command: do.Save) -> None:
    ability, ruling = ability_named(command.ability), ruling_of(command)
    ids = [creature.id for creature in game.find_all(command.creatures)]
    game.then(
        together(*[SavingThrow(ability, command.dc, creature=id, ruling=ruling, secret=command.secret) for id in ids])
    )


@chapter.command(do.Contest, Kind.EDIT, actor="creature")
def contest(game: Game, command: do.Contest) -> None:
    first, second = game.creature(command.creature), game.find(command.opponent)
    if first.id == second.id:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.opponent: a contest takes two creatures.")
    # Which skills a stranger has of its own is on its sheet, so a refusal must not list them.
    seen_sheet = game.sheet(second) if game.eyes.knows(second) else game.sheet(first)
    game.then(
        together(
            SkillCheck(skill_named(command.skill, game.sheet(first)), creature=first.id, ruling=ruling_of(command)),
            SkillCheck(skill_named(command.opponent_skill, seen_sheet), creature=second.id),
        ),
        ContestVerdict(first.id, second.id, command.outcome),
    )
