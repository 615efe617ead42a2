"""The parts of a turn, and the actions that need no roll (F3). Nothing is counted outside a fight."""

from typing import Any

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.events import Acted

from turnkeeper.engine.entities import Condition, Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, CreatureGuard, Kind
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.conditions import flagged, with_condition
from turnkeeper.rules.shared.encounter import is_acting, on_its_turn
from turnkeeper.rules.shared.words import against_rules

PARTS = {
    "action": "action",
    "bonus_action": "bonus action",
    "interaction": "free object interaction",
    "reaction": "reaction",
}

chapter = Chapter()


def can_act(table: Table, creature: Creature) -> Refusal | None:
    why = creature.status if creature.status != "up" else flagged(table, creature, "incapacitated")
    return against_rules(f"{creature.name} is {why} and cannot act.") if why else None


def has_left(creature: Creature, part: str) -> Refusal | None:
    return against_rules(f"{creature.name} has no {PARTS[part]} left.") if getattr(creature.spent, part) else None


def has_its_action(_: Table, creature: Creature) -> Refusal | None:
    return has_left(creature, "action")


def use(game: Game, creature: Creature, **parts: Any) -> None:
    """What the GM has a creature do out of its turn costs it nothing, unless it is its reaction."""
    if is_acting(game, creature) or ("reaction" in parts and game.encounter):
        game.put(replace(creature, spent=replace(creature.spent, **parts)))


def _as_bonus_action(table: Table, creature: Creature, action: str) -> bool:
    return action in table.sheet(creature).bonus_actions and not creature.spent.bonus_action


def _can_afford(action: str) -> CreatureGuard:
    return lambda table, creature: None if _as_bonus_action(table, creature, action) else has_left(creature, "action")


def _take(game: Game, creature: Creature, action: str, text: str) -> Creature:
    """Spend the bonus action on it if the sheet allows that, and otherwise the action."""
    use(game, creature, **{"bonus_action" if _as_bonus_action(game, creature, action) else "action": True})
    game.tell_seen(creature, Acted(text=f"{creature.name} {text}.", creature=creature.id, action=action))
    return game.creature(creature.id)


@chapter.command(do.Dash, Kind.PLAY, actor="creature", able=[on_its_turn, can_act, _can_afford("dash")])
def dash(game: Game, command: do.Dash) -> None:
    creature = _take(game, game.creature(command.creature), "dash", "dashes")
    use(game, creature, dashes=creature.spent.dashes + 1)


@chapter.command(do.Disengage, Kind.PLAY, actor="creature", able=[on_its_turn, can_act, _can_afford("disengage")])
def disengage(game: Game, command: do.Disengage) -> None:
    creature = _take(game, game.creature(command.creature), "disengage", "disengages")
    this_turn = game.encounter.marker.active if game.encounter else None
    game.put(with_condition(creature, Condition("disengaged", "end_of_turn", of=this_turn or creature.id)))


@chapter.command(do.Spend, Kind.PLAY, actor="creature", able=[can_act])
def spend(game: Game, command: do.Spend) -> None:
    creature = game.creature(command.creature)
    if not game.eyes.gm:
        out_of_turn = None if command.part == "reaction" else on_its_turn(game, creature)
        if refusal := out_of_turn or has_left(creature, command.part):
            raise refusal
    use(game, creature, **{command.part: True})
    text = f"{creature.name} uses the {PARTS[command.part]}{f': {command.note}' if command.note else '.'}"
    game.tell_seen(creature, Acted(text=text, creature=creature.id, action=command.part))
