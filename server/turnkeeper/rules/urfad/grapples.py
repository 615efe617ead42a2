"""The contest of hit dice that follows a grapple's hit."""

from turnkeeper_protocol.events import Contested
from turnkeeper_protocol.rolls import Modifier

from turnkeeper.engine.entities import Condition
from turnkeeper.engine.game import Altered, Game
from turnkeeper.engine.rulebook import Chapter
from turnkeeper.engine.sight import Eyes, is_open
from turnkeeper.engine.steps import Step
from turnkeeper.rules.old_school.figures import hit_dice, modifier
from turnkeeper.rules.shared.behind_the_screen import referee_roll
from turnkeeper.rules.shared.conditions import end_everywhere, end_where, inflict
from turnkeeper.rules.shared.turn import is_out
from turnkeeper.rules.shared.words import sentence

from .tables import tables

chapter = Chapter()


class Heave(Step, frozen=True, tag="urfad.heave"):
    creature: str

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        sheet = game.sheet(creature)
        dice = f"{min(max(hit_dice(sheet).dice, 1), 100)}d{tables(game).grapple_die}"
        strength = Modifier("STR", modifier(game, sheet, "str") if sheet.calling else 0)
        # The number of dice would tell a stranger's hit dice.
        total = referee_roll(
            game, dice, f"{creature.name}'s grapple", None, strength, seen_with=creature if is_open(creature) else None
        )
        game.tally[f"heave/{creature.id}"] = total


class Hold(Step, frozen=True, tag="urfad.hold"):
    """Winning takes hold of the other, or for one who is held, breaks free."""

    creature: str
    target: str

    def run(self, game: Game) -> None:
        one, other = game.creature(self.creature), game.creature(self.target)
        lead = game.tally.get(f"heave/{one.id}", 0) - game.tally.get(f"heave/{other.id}", 0)
        is_held = any(each.name == "grappled" and each.source == other.id for each in one.conditions)
        wins = lead > 0 and (is_held or "cannot be grappled" not in game.sheet(other).features)

        def render(eyes: Eyes) -> Contested | None:
            text = sentence(f"{eyes.name(one)} wins the grapple.") if wins else "The grapple changes nothing."
            return (
                Contested(text=text, winner=eyes.id(one) if wins else None)
                if eyes.sees(one) or eyes.sees(other)
                else None
            )

        game.tell_each(render, one, other)
        if wins and is_held:
            end_where(game, one, lambda each: each.name == "grappled" and each.source == other.id)
        elif wins:
            inflict(game, other, Condition("grappled", source=one.id))


@chapter.on(Altered)
def lose_its_grip(game: Game, altered: Altered) -> None:
    if is_out(game, game.creature(altered.creature)):
        end_everywhere(game, lambda each: each.name == "grappled" and each.source == altered.creature)
