"""Who is within whose reach, in a fight without a grid."""

from msgspec.structs import replace

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter

from .moments import FightEnded, Leaving

chapter = Chapter()


def engage(game: Game, one: str, other: str) -> None:
    for id, partner in ((one, other), (other, one)):
        creature = game.creature(id)
        if partner != id and partner not in creature.engaged:
            game.put(replace(creature, engaged=(*creature.engaged, partner)))


def part(game: Game, one: str, other: str) -> None:
    for id, partner in ((one, other), (other, one)):
        creature = game.creature(id)
        game.put(replace(creature, engaged=tuple([each for each in creature.engaged if each != partner])))


@chapter.on(Leaving)
def part_from_all(game: Game, leaving: Leaving) -> None:
    for other in leaving.creature.engaged:
        part(game, leaving.creature.id, other)


@chapter.on(FightEnded)
def scatter(game: Game, _: FightEnded) -> None:
    for creature in game.all(Creature):
        if creature.engaged:
            game.put(replace(creature, engaged=()))
