"""Grit: `vagabond` with gambits, rolled on 2d6. On a near miss the player may buy the success with hit points."""

from dataclasses import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice
from turnkeeper_protocol.events import Acted
from turnkeeper_protocol.sheets import Ability
from turnkeeper_protocol.values import CreatureId, DiceText, Strict

from turnkeeper.engine import notation
from turnkeeper.engine.data import DataFile
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.steps import Ask, Question, Step
from turnkeeper.rules.shared.turn import can_act
from turnkeeper.rules.vagabond import VAGABOND


class Tables(Strict, frozen=True):
    success: int
    near_miss: int
    price: DiceText


tables = DataFile("grit", Tables, 'success = 10\nnear_miss = 7\nprice = "1d4"')
chapter = Chapter()


class Gambit(do.Command, frozen=True):
    """Try something daring, on 2d6 and an ability."""

    do = "gambit"
    creature: CreatureId
    ability: Ability


def tell(game: Game, id: str, words: str) -> None:
    creature = game.creature(id)
    game.tell_seen(creature, Acted(text=f"{creature.name} {words}.", creature=id, action="gambit"))


class Dare(Step, frozen=True, tag="grit.dare"):
    creature: str
    ability: str

    def run(self, game: Game) -> None:
        creature, figures = game.creature(self.creature), tables(game)
        total, _ = game.roll(notation.read("2d6"), creature, "the gambit")
        total += game.book.figures.modifier(game, game.sheet(creature), self.ability)
        if figures.near_miss <= total < figures.success:
            game.then(Bargain(creature.id))
        else:
            tell(game, creature.id, "pulls it off" if total >= figures.success else "fails")


class Bargain(Question, frozen=True, tag="grit.bargain"):
    creature: str

    def pose(self, game: Game) -> Ask:
        choices = (Choice("pay", f"Succeed, for {tables(game).price} hit points"), Choice("fail", "Fail"))
        return Ask("bargain", game.creature(self.creature).id, "A near miss.", choices, default="fail")

    def answered(self, game: Game, choice: str) -> None:
        tell(game, self.creature, "pulls it off, at a price" if choice == "pay" else "fails")
        if choice == "pay":
            game.order(do.Damage((self.creature,), roll=tables(game).price))


@chapter.command(Gambit, Kind.PLAY, actor="creature", able=[can_act])
def gambit(game: Game, command: Gambit) -> None:
    game.then(Dare(command.creature, command.ability))


GRIT = replace(
    VAGABOND,
    name="grit",
    title="Grit: old-school rules with gambits",
    chapters=(*VAGABOND.chapters, chapter),
    files=(*VAGABOND.files, tables),
)
