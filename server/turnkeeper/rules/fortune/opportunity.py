"""The attack on an enemy that leaves a creature's reach."""

from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.sight import TABLE
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question
from turnkeeper.rules.shared.attacks import NO, attack_choice, unseen_aside
from turnkeeper.rules.shared.conditions import flagged
from turnkeeper.rules.shared.sheets import DECLINE
from turnkeeper.rules.shared.turn import can_react, use
from turnkeeper.rules.shared.words import named, sentence

from .aim import reach_of
from .attack import Strike, launch, out_of_turn
from .figures import FIGURES, attacks_of
from .reactions import decline
from .senses import perceives, within


def longest_reach(table: Table, creature: Creature) -> int:
    return max([reach_of(each) for each in table.sheet(creature).attacks if each.melee], default=1)


def attacks_on_offer(table: Table, enemy: Creature, mover: Creature) -> list[AttackSpec]:
    """Where the mover now stands. A creature with no melee attack on its sheet is not asked."""
    provokes = mover.status == "up" and mover.side != enemy.side and not flagged(table, mover, "provokes none")
    if not provokes or can_react(table, enemy) or flagged(table, enemy, "no opportunity attacks"):
        return []
    attacks = [
        each for each in table.sheet(enemy).attacks if each.melee and within(table, enemy, mover, reach_of(each))
    ]
    if not attacks or not perceives(table, enemy, mover):
        return []
    return [each for each in attacks if not out_of_turn(table, enemy, mover, each)[1]]


class Opportunity(Question, frozen=True, tag="fortune.opportunity"):
    enemy: str
    mover: str

    def pose(self, game: Game) -> Ask | None:
        enemy, mover = game.creature(self.enemy), game.creature(self.mover)
        attacks = attacks_on_offer(game, enemy, mover)
        if not attacks:
            return None
        unarmed = FIGURES.basic_attacks(game, game.sheet(enemy)) if within(game, enemy, mover, 1) else ()
        return Ask(
            "reaction",
            enemy.id,
            f"{sentence(TABLE.name(mover))} is leaving {enemy.name}'s reach. Make an opportunity attack?",
            (*map(attack_choice, attacks), NO),
            DECLINE,
            accept=attacks[0].name,
            more_choices=tuple(map(attack_choice, unarmed)),
            aside=unseen_aside(mover),
        )

    def answered(self, game: Game, choice: str) -> None:
        enemy, mover = game.creature(self.enemy), game.creature(self.mover)
        attack = named(attacks_of(game.sheet(enemy)), choice)
        if attack is None:
            return decline(game, enemy, "makes no opportunity attack")
        use(game, enemy, reaction=True)
        cover = out_of_turn(game, enemy, mover, attack)[0].cover
        launch(game, Strike(mover.id, attack, reaction=True, opportunity=True, cover=cover, creature=enemy.id))
