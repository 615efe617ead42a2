"""An attack against armour class."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.events import AttackTurned
from turnkeeper_protocol.rolls import Roll
from turnkeeper_protocol.sheets import AttackSpec, Rider
from turnkeeper_protocol.values import Cover

from turnkeeper.engine import notation
from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.shared.attacks import RULED, tell_attack
from turnkeeper.rules.shared.conditions import end_named, flagged, use_up
from turnkeeper.rules.shared.counters import cost_of, pay, too_dear
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.declared import declared_in, tell_gm_of
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.hiding import veil
from turnkeeper.rules.shared.reach import engage
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_an_attack_left, has_left, insist, use, use_an_attack
from turnkeeper.rules.shared.words import against_rules, named, on_sheet

from .aim import attack_odds, cover_for, is_near, is_shot, obstacle
from .cover import cover_against
from .d20 import D20
from .figures import armour_class, attacks_of
from .moments import Attacking, Did, Hit, Setback
from .senses import distance
from .tables import tables
from .wound import Wound, damage_dice, halving_key, rider_problem, with_riders

chapter = Chapter()


def give_away(game: Game, id: str) -> None:
    """A creature that attacks or casts shows where it is."""
    creature = game.creature(id)
    if creature.hidden and game.room.options.reveal_attackers:
        veil(game, creature, "gm", False)
    if creature.conditions:
        end_named(game, game.creature(id), "hiding")


class GiveAway(Step, frozen=True, tag="fortune.give_away"):
    creature: str

    def run(self, game: Game) -> None:
        give_away(game, self.creature)


class Strike(D20, frozen=True, tag="fortune.strike"):
    target: str
    attack: AttackSpec
    ranged: bool = False
    reaction: bool = False
    opportunity: bool = False
    cover: Cover = "none"
    distance: int | None = None
    riders: tuple[Rider, ...] = ()
    off_hand: bool = False
    bound: bool = False

    def purpose(self, game: Game) -> str:
        return f"the {self.attack.name} attack"

    def odds(self, game: Game, creature: Creature) -> Odds:
        target = game.creature(self.target)
        return attack_odds(game, creature, target, self.attack, ranged=self.ranged, declared=self.distance)

    def needs(self, game: Game) -> int:
        bonuses = tables(game).cover
        bonus = bonuses[self.cover] if self.cover in bonuses else max(bonuses.values())
        return armour_class(game, game.creature(self.target)) + bonus

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        give_away(game, creature.id)
        attacker, target, ac = game.creature(creature.id), game.creature(self.target), self.needs(game)
        if thrown.outcome:
            outcome = RULED[thrown.outcome]
        elif thrown.natural == 20:
            outcome = "critical"
        elif thrown.natural == 1 or thrown.total < ac:
            outcome = "miss"
        elif flagged(game, target, "helpless"):
            outcome = (
                "critical" if is_near(game, attacker, target, ranged=self.ranged, declared=self.distance) else "hit"
            )
        else:
            outcome = "hit"
        verb = "takes an opportunity attack on" if self.opportunity else "attacks"
        tell_attack(game, attacker, target, self.attack, thrown, ac, outcome, verb, self.cover, reaction=self.reaction)
        if self.declared:
            tell_gm_of(game, self.declared)
        if outcome == "miss":
            return self.missed(game)
        certain = thrown.outcome is not None or thrown.natural == 20
        game.announce(Hit(attacker.id, target.id, not self.ranged, None if certain else thrown.total - ac))
        game.then(Land(self, thrown.roll, outcome == "critical", certain))

    def missed(self, game: Game) -> None:
        self.use_up_its_guard(game)
        game.tally.pop(halving_key(self.target), 0)
        if game.faces:
            game.vet_faces(game.creature(self.creature), damage_dice(self.attack))
        game.announce(Setback(self.creature))

    def use_up_its_guard(self, game: Game) -> None:
        if (target := game.creature(self.target)).conditions:
            guard = Odds()
            guard.from_conditions(game, target, ("ac",))
            use_up(game, guard)


class Land(Step, frozen=True, tag="fortune.land"):
    """The hit is held against the AC once more, since a reaction may have raised it."""

    strike: Strike
    roll: Roll
    critical: bool
    certain: bool

    def run(self, game: Game) -> None:
        strike, target = self.strike, game.creature(self.strike.target)
        if not self.certain and (self.roll.total or 0) < strike.needs(game):
            game.tell_seen(
                target, AttackTurned(text=f"The attack on {target.name} misses after all.", creature=target.id)
            )
            if "outcome" in game.result:
                game.result["outcome"] = "miss"
            return strike.missed(game)
        strike.use_up_its_guard(game)
        wound = Wound(
            strike.creature, target.id, strike.attack, self.critical, strike.riders, strike.off_hand, strike.bound
        )
        game.then(with_riders(game, wound, self.roll))


class Aim(Step, frozen=True, tag="fortune.aim"):
    """Gives the target its chance to react before the die is rolled."""

    strike: Strike

    def run(self, game: Game) -> None:
        strike = self.strike
        game.announce(Attacking(game.creature(strike.creature).id, game.creature(strike.target).id, not strike.ranged))
        game.then(strike)


def out_of_turn(table: Table, attacker: Creature, target: Creature, attack: AttackSpec) -> tuple[Strike, str | None]:
    """An attack as a reaction, and the rule that forbids it if one does."""
    ranged, apart = is_shot(table, attacker, target, attack), distance(table, attacker, target)
    cover = cover_against(table, attacker, target)
    problem = obstacle(attacker, target, attack, ranged=ranged, apart=apart, cover=cover)
    problem = problem or too_dear(table, attacker, cost_of(attack.counter), attack.name)
    if apart is None and not ranged:
        ranged = attack.range is not None
        problem = problem or (None if ranged else f"{target.name} is not within {attacker.name}'s reach.")
    return Strike(target.id, attack, ranged, reaction=True, cover=cover, creature=attacker.id), problem


def launch(game: Game, strike: Strike) -> None:
    pay(game, strike.creature, cost_of(strike.attack.counter))
    if not strike.ranged:
        close_with(game, game.creature(strike.creature), game.creature(strike.target))
    game.then(Aim(strike))


def close_with(game: Game, one: Creature, other: Creature) -> None:
    if not (one.at and other.at):
        engage(game, one.id, other.id)


def _is_light(attack: AttackSpec | None) -> bool:
    return attack is not None and attack.melee and "light" in attack.properties


def _off_hand_problem(table: Table, attacker: Creature, attack: AttackSpec) -> str | None:
    if not _is_light(attack):
        return f"An off-hand attack takes a light melee weapon, and {attack.name} is not one."
    others = [named(table.sheet(attacker).attacks, name) for name in attacker.spent.weapons if name != attack.name]
    if table.encounter and not any(map(_is_light, others)):
        return "An off-hand attack follows an attack with another light melee weapon."
    return None


def _can_attack(table: Table, creature: Creature) -> Refusal | None:
    refusal = has_an_attack_left(table, creature)
    if refusal and not creature.spent.bonus_action:
        return (
            refusal if all(_off_hand_problem(table, creature, each) for each in table.sheet(creature).attacks) else None
        )
    return refusal


def _declared_riders(game: Game, attacker: Creature, command: do.Attack) -> tuple[Rider, ...]:
    riders = [
        on_sheet(game.sheet(attacker).extra_damage, name, attacker.name, "extra damage") for name in command.extras
    ]
    for rider in riders:
        game.hold_to(rider_problem(game, attacker, rider))
    notation.check(command.extra_damage, "args.extra_damage")
    more = [Rider("declared", command.extra_damage)] if command.extra_damage else []
    return (*{rider.name: rider for rider in riders}.values(), *more)


@chapter.command(
    do.Attack,
    Kind.PLAY,
    actor="attacker",
    able=[on_its_turn, can_act, _can_attack],
    without="behind cover_penalty paired entangle",
)
def attack(game: Game, command: do.Attack) -> None:
    attacker, target = game.creature(command.attacker), game.find(command.target)
    sheet = game.sheet(attacker)
    spec = named(sheet.attacks, command.attack) or on_sheet(attacks_of(sheet), command.attack, attacker.name, "attack")
    if command.ranged and spec.range is None:
        raise against_rules(f"{spec.name} has no range.")
    ranged = command.ranged or is_shot(game, attacker, target, spec, command.distance)
    apart, cover = distance(game, attacker, target, command.distance), cover_for(game, attacker, target, command)
    game.hold_to(obstacle(attacker, target, spec, ranged=ranged, apart=apart, cover=cover))
    game.hold_to(too_dear(game, attacker, cost_of(spec.counter), spec.name))
    if command.off_hand:
        insist(game, has_left(attacker, "bonus_action"))
        game.hold_to(_off_hand_problem(game, attacker, spec))
        use(game, attacker, bonus_action=True)
    else:
        insist(game, has_an_attack_left(game, attacker))
        use_an_attack(game, attacker, spec.name)
    strike = Strike(target.id, spec, ranged, cover=cover, creature=attacker.id, ruling=ruling_of(command))
    aimed = command.ranged or command.cover or command.distance is not None
    if aimed or command.off_hand or command.extras or command.extra_damage:
        riders, declared = _declared_riders(game, attacker, command), declared_in(command)
        strike = replace(strike, distance=command.distance, off_hand=command.off_hand, riders=riders, declared=declared)
    launch(game, strike)
    game.announce(Did(attacker.id, "attacks"))
