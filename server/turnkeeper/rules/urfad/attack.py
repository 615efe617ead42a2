"""An attack against descending AC."""

from msgspec.structs import asdict

from turnkeeper_protocol import commands as do

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.rules.old_school.blows import Blow, Wound, aim, close_in, may_attack
from turnkeeper.rules.old_school.figures import arms
from turnkeeper.rules.shared.attacks import RULED, tell_attack
from turnkeeper.rules.shared.conditions import flagged
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.declared import declared_in, tell_gm_of
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_an_attack_left, is_out, use_an_attack

from .figures import GRAPPLE, IMPROVISED, PUMMEL
from .grapples import Heave, Hold
from .tables import tables

chapter = Chapter()


class Strike(Blow, frozen=True, tag="urfad.strike", kw_only=True):
    behind: bool = False

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        target, figures = game.creature(self.target), tables(game)
        ac = game.book.figures.armour_class(game, target)
        hits = thrown.natural == 20 if flagged(game, creature, "blind") else thrown.total + ac >= figures.to_hit
        outcome = RULED[thrown.outcome] if thrown.outcome else "hit" if hits else "miss"
        tell_attack(game, creature, target, self.attack, thrown, ac, outcome, self.verb, reaction=self.free)
        if self.declared:
            tell_gm_of(game, self.declared)
        if outcome == "miss":
            self.missed(game, creature)
        elif GRAPPLE in self.attack.properties:
            game.then(Heave(creature.id), Heave(target.id), Hold(creature.id, target.id))
        else:
            throws = figures.behind.dice if self.behind else 1
            game.then(Wound(creature.id, target.id, self.attack, maximum=outcome == "critical", throws=throws))


@chapter.command(
    do.Attack,
    Kind.PLAY,
    actor="attacker",
    able=[on_its_turn, can_act, may_attack, has_an_attack_left],
    without="extras off_hand paired entangle cover_penalty",
)
def attack(game: Game, command: do.Attack) -> None:
    attacker, target, spec, ranged = aim(game, command)
    use_an_attack(game, attacker)
    figures, circumstances = tables(game), []
    if command.behind:
        circumstances.append(("from behind", figures.behind.bonus))
    for word, rule in ((PUMMEL, figures.pummel), (IMPROVISED, figures.improvised)):
        if word in spec.properties and arms(game, game.sheet(target)) and not is_out(game, target):
            circumstances.append(("against a weapon", rule.against_the_armed))
    strike = Strike(
        target.id,
        spec,
        ranged,
        circumstances=tuple(circumstances),
        creature=attacker.id,
        ruling=ruling_of(command),
        declared=declared_in(command),
        behind=command.behind,
    )
    close_in(game, strike, command.distance)
    game.then(strike)


@chapter.on(Blow)
def strike_as_called(game: Game, blow: Blow) -> None:
    game.then(Strike(**asdict(blow)))
