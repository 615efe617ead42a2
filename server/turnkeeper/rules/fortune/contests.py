"""One creature's roll against others'. Neither total is told until both sides have had their offer of Luck."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Contested
from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.log import pack
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step, together, unpack_step
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import sentence

from .aim import attack_odds
from .checks import SkillCheck
from .figures import check_odds, skill_named

chapter = Chapter()


def best_skill(table: Table, creature: Creature, skills: tuple[str, ...]) -> str:
    return max(skills, key=lambda skill: check_odds(table.sheet(creature), skill).total)


class Stake(Step, frozen=True, kw_only=True):
    """What hangs on a contest. It is run for each opponent, with the challenger's `lead` over it."""

    creature: str
    target: str = ""
    lead: int = 0


class Challenge(SkillCheck, frozen=True, tag="fortune.challenge", kw_only=True):
    opponents: tuple[tuple[str, str], ...]
    """Each with the skill that it uses."""
    stake: bytes
    attack: AttackSpec | None = None
    """If it is an attack roll that is contested."""

    def purpose(self, game: Game) -> str:
        return f"the {self.attack.name} attack" if self.attack else super().purpose(game)

    def odds(self, game: Game, creature: Creature) -> Odds:
        if self.attack:
            return attack_odds(game, creature, game.creature(self.opponents[0][0]), self.attack, ranged=False)
        return super().odds(game, creature)

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        game.tally[f"untold/{creature.id}"] = 1
        game.then(
            together(*[Defence(skill, creature=id, challenge=self, against=thrown) for id, skill in self.opponents])
        )


class Defence(SkillCheck, frozen=True, tag="fortune.defence", kw_only=True):
    challenge: Challenge
    against: Thrown

    def needs(self, game: Game) -> int:
        return self.against.total

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        challenge, against = self.challenge, self.against
        if game.tally.pop(f"untold/{challenge.creature}", 0):
            challenge.tell(game, against, kind="check", name=challenge.name, success=None)
        self.tell(game, thrown, kind="check", name=self.name, success=None)
        for roller, total in ((game.creature(challenge.creature), against.total), (creature, thrown.total)):
            if game.eyes.knows(roller):
                game.result.setdefault("totals", {})[roller.id] = total
        lead = against.total - thrown.total
        if thrown.outcome or against.outcome:
            lead = 1 if (not thrown.meets(0) if thrown.outcome else against.meets(0)) else -1
        game.then(replace(unpack_step(challenge.stake), target=creature.id, lead=lead))


class Verdict(Stake, frozen=True, tag="fortune.contest_verdict"):
    def run(self, game: Game) -> None:
        first, second = game.creature(self.creature), game.creature(self.target)
        winner = first if self.lead > 0 else second if self.lead < 0 else None

        def render(eyes: Eyes) -> Contested | None:
            if not (eyes.sees(first) or eyes.sees(second)):
                return None
            if winner is None:
                return Contested(text="The contest is a tie, and nothing changes.")
            return Contested(text=sentence(f"{eyes.name(winner)} wins the contest."), winner=eyes.id(winner))

        game.tell_each(render, first, second)
        game.result["winner"] = winner and game.eyes.id(winner)


@chapter.command(do.Contest, Kind.EDIT, actor="creature")
def contest(game: Game, command: do.Contest) -> None:
    first, second = game.creature(command.creature), game.find(command.opponent)
    if first.id == second.id:
        raise Refusal(ErrorCode.BAD_REQUEST, "args.opponent: a contest takes two creatures.")
    # Which skills a stranger has of its own is on its sheet, so a refusal must not list them.
    seen_sheet = game.sheet(second) if game.eyes.knows(second) else game.sheet(first)
    game.then(
        Challenge(
            skill_named(command.skill, game.sheet(first)),
            creature=first.id,
            ruling=ruling_of(command),
            toward=second.id,
            opponents=((second.id, skill_named(command.opponent_skill, seen_sheet)),),
            stake=pack(Verdict(creature=first.id)),
        )
    )
