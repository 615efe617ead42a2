"""Moving without a grid, and the opportunity attacks that it provokes (F3, F5)."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Acted, Moved
from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step, together
from turnkeeper.rules.shared import reach
from turnkeeper.rules.shared.conditions import end_where, flagged, has
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.sheets import DECLINE
from turnkeeper.rules.shared.words import against_rules, counted, listed

from .actions import can_act, use
from .attack import Strike
from .figures import FIGURES, speed

_VERBS = {"walk": "moves", "teleport": "teleports", "forced": "is moved"}

chapter = Chapter()


def _attacks_on_offer(table: Table, enemy: Creature, mover: Creature) -> list[AttackSpec]:
    sees_it = not (mover.hidden and not enemy.hidden) and not flagged(table, mover, "unseen")
    sees_it = sees_it and not flagged(table, enemy, "blind")
    can_react = not (enemy.spent.reaction or can_act(table, enemy) or flagged(table, enemy, "no opportunity attacks"))
    provokes = mover.status == "up" and mover.side != enemy.side and not flagged(table, mover, "provokes none")
    if not (sees_it and can_react and provokes and mover.id in enemy.engaged):
        return []
    return [attack for attack in table.sheet(enemy).attacks if attack.melee]


class Opportunity(Question, frozen=True, tag="fortune.opportunity"):
    enemy: str
    mover: str

    def pose(self, game: Game) -> Ask | None:
        enemy, mover = game.creature(self.enemy), game.creature(self.mover)
        attacks = _attacks_on_offer(game, enemy, mover)
        if not attacks:
            return None
        choices = [Choice(each.name, each.name, f"{each.to_hit:+} to hit, {each.damage} damage") for each in attacks]
        text = f"{mover.name} is leaving {enemy.name}'s reach. Make an opportunity attack?"
        return Ask("reaction", enemy.id, text, (*choices, Choice(DECLINE, "Decline")), DECLINE, accept=attacks[0].name)

    def answered(self, game: Game, choice: str) -> None:
        enemy = game.creature(self.enemy)
        if choice == DECLINE:
            text = f"{enemy.name} makes no opportunity attack."
            game.tell_known(enemy, Acted(text=text, creature=enemy.id, action=DECLINE))
            return
        attack = next(each for each in game.sheet(enemy).attacks if each.name == choice)
        use(game, enemy, reaction=True)
        game.then(Strike(self.mover, attack, reaction=True, creature=enemy.id))


class CompleteMove(Step, frozen=True, tag="fortune.complete_move"):
    move: do.Move
    cost: int
    was_up: bool

    def run(self, game: Game) -> None:
        move = self.move
        mover = game.creature(move.creature)
        if self.was_up and mover.status != "up":
            game.tell_seen(mover, Moved(text=f"{mover.name} does not get away.", creature=mover.id, stopped=True))
            return
        use(game, mover, moved=mover.spent.moved + self.cost)
        left, met = ([each for id in ids if (each := game.creature_by(id))] for ids in (move.leave, move.engage))
        for other in left:
            reach.part(game, mover.id, other.id)
        for other in met:
            reach.engage(game, mover.id, other.id)

        def render(eyes: Eyes) -> Moved | None:
            ways = [
                f" {way} {listed(names)}"
                for way, others in (("away from", left), ("up to", met))
                if (names := [each.name for each in others if eyes.sees(each)])
            ]
            far = f" {counted(move.squares, 'square')}" if move.squares else ""
            text = f"{mover.name} {_VERBS[move.how]}{far}{','.join(ways)}."
            return Moved(text=text, creature=mover.id) if eyes.sees(mover) else None

        game.tell_each(render, mover, *left, *met)


def _is_up(_: Table, creature: Creature) -> Refusal | None:
    return None if creature.status == "up" else against_rules(f"{creature.name} is {creature.status} and cannot move.")


@chapter.command(do.Move, Kind.PLAY, actor="creature", able=[on_its_turn, _is_up])
def move(game: Game, command: do.Move) -> None:
    mover = game.creature(command.creature)
    left = game.find_all(command.leave)
    if any(other.id in (mover.id, *command.leave) for other in game.find_all(command.engage)):
        raise Refusal(ErrorCode.BAD_REQUEST, "args.engage: it names the mover, or a creature that is also in leave.")
    walks = command.how == "walk"
    cost = command.squares * (2 if flagged(game, mover, "crawls") else 1) if walks else 0
    if not game.eyes.gm:
        if command.how == "forced":
            raise Refusal(ErrorCode.FORBIDDEN, "Only the GM may move a creature by force.")
        has_left = FIGURES.movement_left(game, mover)
        if walks and not has_left:
            raise against_rules(f"{mover.name} has no movement left.")
        if game.encounter and cost > has_left:
            raise against_rules(f"That move costs {counted(cost, 'square')} and {mover.name} has {has_left}.")
    if walks:
        game.then(together(*[Opportunity(enemy.id, mover.id) for enemy in left]))
    game.then(CompleteMove(command, cost, mover.status == "up"))


def _can_stand(table: Table, creature: Creature) -> Refusal | None:
    if not has(creature, "prone"):
        return against_rules(f"{creature.name} is not prone.")
    full, left = speed(table, creature), FIGURES.movement_left(table, creature)
    if not full:
        return against_rules(f"{creature.name} has no speed to stand up with.")
    if left < full // 2:
        return against_rules(f"Standing up costs {counted(full // 2, 'square')} and {creature.name} has {left}.")
    return None


@chapter.command(do.StandUp, Kind.PLAY, actor="creature", able=[on_its_turn, _can_stand])
def stand_up(game: Game, command: do.StandUp) -> None:
    creature = game.creature(command.creature)
    use(game, creature, moved=creature.spent.moved + speed(game, creature) // 2)
    end_where(game, game.creature(creature.id), lambda condition: condition.name == "prone")
