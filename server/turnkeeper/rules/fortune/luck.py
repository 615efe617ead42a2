"""Gaining Luck. Spending it is part of every d20 roll."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.events import LuckChanged
from turnkeeper_protocol.rolls import Roll

from turnkeeper.engine import notation
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.steps import Step, together
from turnkeeper.rules.shared.turn import did_this_turn, note_this_turn
from turnkeeper.rules.shared.words import against_rules

from .moments import Setback
from .tables import tables

chapter = Chapter()


class GainLuck(Step, frozen=True, tag="fortune.gain_luck"):
    creature: str

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        luck, roll = creature.luck + 1, None
        text = f"{creature.name} gains a point of Luck, and has {luck}."
        if luck > tables(game).luck.most:
            expression = notation.read(tables(game).luck.reset)
            luck, dice = game.roll(expression, creature, "new Luck")
            roll = Roll(dice, luck, expression.text)
            text = f"{creature.name} has more Luck than anyone can hold, and rolls for it anew: {luck}."
        game.put(replace(creature, luck=luck))
        game.tell_known(creature, LuckChanged(text=text, creature=creature.id, luck=luck, roll=roll))


@chapter.on(Setback)
def make_up_for_it(game: Game, setback: Setback) -> None:
    creature = game.creature(setback.creature)
    if creature.pc and creature.status != "dead" and not did_this_turn(game, creature, "luck"):
        game.put(note_this_turn(game, creature, "luck"))
        game.then(GainLuck(creature.id))


@chapter.command(do.AwardLuck, Kind.EDIT, gm_only=True)
def award_luck(game: Game, command: do.AwardLuck) -> None:
    for target in game.find_all(command.targets):
        if not target.pc:
            raise against_rules(f"Only player characters have Luck, and {target.name} is not one.")
    game.then(together(*map(GainLuck, dict.fromkeys(command.targets))))
