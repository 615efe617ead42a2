"""Starting, joining and ending a fight."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import InitiativeSet
from turnkeeper_protocol.rolls import Roll

from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Creature, Ruling
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.steps import together
from turnkeeper.rules.shared.clock import MINUTE
from turnkeeper.rules.shared.conditions import end_where, flagged, has
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.encounter import close_fight, fight, in_a_fight, not_in_a_fight, not_in_it_yet, open_fight
from turnkeeper.rules.shared.moments import Arrived
from turnkeeper.rules.shared.table import NO_RULING, ruling_of
from turnkeeper.rules.shared.turn_order import NextTurn, place

from .d20 import D20, with_circumstances
from .figures import FIGURES
from .stealth import HIDING, Sneak, Surprise
from .tables import tables

chapter = Chapter()


def _odds(game: Game, creature: Creature) -> Odds:
    """Initiative is a DEX check."""
    sheet = game.sheet(creature)
    odds = Odds()
    odds.add("DEX" if sheet.initiative_bonus is None else "initiative", FIGURES.initiative(game, sheet))
    return with_circumstances(odds, game, creature, "check", "dex check", "initiative")


def _enter(game: Game, creature: Creature, total: int, roll: Roll | None = None) -> None:
    creature = game.creature(creature.id)
    newcomer = creature.id not in fight(game).order
    place(game, creature, total)
    text = f"{creature.name} has initiative {total}{f' ({in_words(roll)})' if roll else ''}."
    glimpse = InitiativeSet(text=f"{creature.name} joins the fight.", creature=creature.id) if newcomer else None
    game.tell_known(creature, InitiativeSet(text=text, creature=creature.id, total=total, roll=roll), glimpse)
    if spent := flagged(game, creature, "ends at initiative"):
        end_where(game, creature, lambda condition: condition.name == spent)


class RollInitiative(D20, frozen=True, tag="fortune.initiative"):
    like_it: tuple[str, ...] = ()

    def purpose(self, game: Game) -> str:
        return "initiative"

    def odds(self, game: Game, creature: Creature) -> Odds:
        return _odds(game, creature)

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        for id in (creature.id, *self.like_it):
            if game.encounter and (member := game.creature_by(id)):
                _enter(game, member, thrown.total, thrown.roll)

    def called_off(self, game: Game, thrown: Thrown) -> None:
        """The die stands, or the fight would go on without this creature."""
        self.rolled(game, game.creature(self.creature), thrown)


def _roll_for(game: Game, creatures: list[Creature], ruling: Ruling) -> None:
    """Each PC rolls its own. Like monsters share a roll, as long as they would roll it alike."""
    groups: dict[object, list[str]] = {}
    for creature in creatures:
        odds = _odds(game, creature)
        alike = (
            creature.id if creature.pc else (creature.kind, creature.side, creature.owner, odds.modifiers, odds.edge)
        )
        groups.setdefault(alike, []).append(creature.id)
    game.then(
        together(*[RollInitiative(tuple(rest), creature=first, ruling=ruling) for first, *rest in groups.values()])
    )


@chapter.command(do.StartEncounter, Kind.PLAY, gm_only=True, when=[not_in_a_fight])
def start_encounter(game: Game, command: do.StartEncounter) -> None:
    creatures, given = open_fight(game, command), command.initiative or {}
    sneaking, surprised = game.find_all(command.sneaking), game.find_all(command.surprised)
    if sneaking or surprised or any(has(each, HIDING) for each in creatures):
        game.then(together(*[Sneak("stealth", creature=each.id) for each in sneaking]))
        game.then(Surprise(tuple([each.id for each in creatures]), command.surprised))
    for creature in creatures:
        if creature.id in given:
            _enter(game, creature, given[creature.id])
    _roll_for(game, [creature for creature in creatures if creature.id not in given], ruling_of(command))
    game.then(NextTurn(fight(game).marker.turn))


@chapter.command(do.JoinEncounter, Kind.EDIT, actor="creature", when=[in_a_fight], able=[not_in_it_yet])
def join_encounter(game: Game, command: do.JoinEncounter) -> None:
    creature = game.creature(command.creature)
    if not game.eyes.gm and command.initiative is not None:
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM may give an initiative.")
    if command.initiative is None:
        _roll_for(game, [creature], ruling_of(command))
    else:
        _enter(game, creature, command.initiative)


@chapter.on(Arrived)
def roll_newcomers_in(game: Game, arrived: Arrived) -> None:
    if game.encounter:
        _roll_for(game, [game.creature(id) for id in arrived.creatures], NO_RULING)


@chapter.command(do.EndEncounter, Kind.PLAY, gm_only=True, when=[in_a_fight])
def end_encounter(game: Game, _: do.EndEncounter) -> None:
    close_fight(game, tables(game).shortest_fight_minutes * MINUTE)
