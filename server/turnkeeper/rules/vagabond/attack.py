"""An attack against ascending AC, with criticals, fumbles and the sacrificed shield."""

from msgspec.structs import asdict, replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.entities import Choice
from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.events import Reacted
from turnkeeper_protocol.sheets import AttackSpec, Boost

from turnkeeper.engine.entities import Condition, Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import TABLE
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Ask, Question, Step
from turnkeeper.rules.old_school.blows import Blow, Wound, aim, close_in, in_feet, may_attack
from turnkeeper.rules.old_school.figures import arms, weapon_key
from turnkeeper.rules.old_school.gear import rearm
from turnkeeper.rules.old_school.health import become
from turnkeeper.rules.shared.attacks import NO, RULED, tell_attack
from turnkeeper.rules.shared.behind_the_screen import referee_roll, roll_for_a_row
from turnkeeper.rules.shared.calls import Sequel, save_for
from turnkeeper.rules.shared.conditions import end_where, flagged, has, held, inflict, with_flag
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.declared import declared_in, tell_gm_of
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.sheets import DECLINE
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_an_attack_left, insist, use, use_an_attack
from turnkeeper.rules.shared.words import named, sentence

from .tables import Band, Critical, tables
from .weapons import after_a_hit, is_too_tough, one_way, problem_with, take_up

chapter = Chapter()


class Strike(Blow, frozen=True, tag="vagabond.strike", kw_only=True):
    wound: Wound
    sure: bool = False
    """A hit that a fumble has brought about. Its d20 only looks for a critical."""

    def _outcome(self, game: Game, attacker: Creature, target: Creature, thrown: Thrown, ac: int) -> str:
        if thrown.outcome:
            return RULED[thrown.outcome]
        if thrown.natural == 20 or has(target, "wide open"):
            return "critical"
        sure = self.sure or has(target, "exposed")
        if not sure and (thrown.natural == 1 or thrown.total < ac or flagged(game, attacker, "blind")):
            return "miss"
        return "critical" if target.id in attacker.engaged and flagged(game, target, "helpless") else "hit"

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        target = game.creature(self.target)
        ac = game.book.figures.armour_class(game, target)
        outcome = self._outcome(game, creature, target, thrown, ac)
        tell_attack(game, creature, target, self.attack, thrown, ac, outcome, self.verb, reaction=self.free)
        if self.declared:
            tell_gm_of(game, self.declared)
        end_where(game, target, lambda each: each.name in ("wide open", "exposed"))
        if outcome == "critical":
            game.then(CriticalHit(self.wound))
        elif outcome == "hit":
            game.then(OfferShield(self.wound))
        elif thrown.natural == 1 and thrown.outcome is None:
            game.then(Fumbled(creature.id, self.attack, on_stone=bool(flagged(game, target, "breaks weapons"))))
        else:
            self.missed(game, creature)


class CriticalHit(Step, frozen=True, tag="vagabond.critical"):
    wound: Wound

    def run(self, game: Game) -> None:
        rows, attacker = tables(game).criticals, game.creature(self.wound.attacker)
        row = roll_for_a_row(game, rows, "1d20", "the critical hit", seen_with=attacker, worded=str.lower)
        game.then(OfferShield(replace(self.wound, maximum=row.maximum or self.wound.maximum, times=row.times), row))


class OfferShield(Question, frozen=True, tag="vagabond.shield"):
    wound: Wound
    critical: Critical | None = None

    def pose(self, game: Game) -> Ask | None:
        attacker, target = game.creature(self.wound.attacker), game.creature(self.wound.target)
        in_hand = game.sheet(target).shield and not has(target, "shield slung") and not can_act(game, target)
        if not in_hand or self.wound.attack.damage == "0" or attacker.id == target.id:
            return None
        text = f"{sentence(TABLE.name(attacker))} has hit {target.name}. Sacrifice the shield?"
        choices = (Choice("shield", "Sacrifice the shield", "It shatters, and the hit does no damage."), NO)
        return Ask("reaction", target.id, text, choices, DECLINE, accept="shield", topic="shield")

    def answered(self, game: Game, choice: str) -> None:
        if choice == DECLINE:
            return self.lapsed(game)
        target = game.creature(self.wound.target)
        sheet = game.sheet(target)
        game.put(replace(sheet, shield=False))
        rearm(game, target.id, sheet)
        game.tell_seen(
            target,
            Reacted(
                text=f"{target.name}'s shield takes the blow, and shatters.", creature=target.id, reaction="shield"
            ),
        )

    def lapsed(self, game: Game) -> None:
        wound = self.wound
        game.then(wound)
        if not is_too_tough(game, wound.attack, game.creature(wound.target)):
            game.then(*after_a_hit(wound.attacker, wound.target, wound.attack))
        if self.critical:
            game.then(Aftermath(wound.attacker, wound.target, self.critical))


class Slain(Sequel, frozen=True, tag="vagabond.slain"):
    def run(self, game: Game) -> None:
        if not self.passed:
            become(game, game.creature(self.creature), "dead")


class Aftermath(Step, frozen=True, tag="vagabond.aftermath"):
    attacker: str
    target: str
    row: Critical

    def run(self, game: Game) -> None:
        attacker, target, row = game.creature(self.attacker), game.creature(self.target), self.row
        if row.free_attack:
            use(game, attacker, attacks_left=attacker.spent.attacks_left + 1)
        if target.status == "dead":
            return
        if row.deadly:
            game.then(save_for(Slain(creature=target.id), "death"))
        if row.fumbles:
            game.then(Fumbled(target.id, next(iter(arms(game, game.sheet(target))), None)))
        if row.condition == "damaged armour":
            stage = 1 + (damaged.stage if (damaged := held(target, row.condition)) else 0)
            inflict(
                game,
                game.creature(target.id),
                Condition(row.condition, boosts=(Boost("ac", -min(stage, 1000)),), stage=stage),
            )
        elif row.condition:
            rounds = (
                max(referee_roll(game, row.rounds, "for how many rounds", seen_with=attacker), 1) if row.rounds else 0
            )
            lasts = (
                Condition(row.condition, "end_of_turn", of=target.id, turns=rounds)
                if rounds
                else Condition(row.condition)
            )
            inflict(game, game.creature(target.id), lasts)


class Fumbled(Step, frozen=True, tag="vagabond.fumble"):
    creature: str
    attack: AttackSpec | None
    on_stone: bool = False

    def run(self, game: Game) -> None:
        creature, attack = game.creature(self.creature), self.attack
        about = f"{creature.name}'s fumble"
        row = roll_for_a_row(game, tables(game).fumbles, "1d20", about, seen_with=creature, worded=str.lower)
        if row.condition:
            condition = Condition(row.condition, row.until, of=row.until and creature.id, turns=int(bool(row.until)))
            # Its next turn is not next round's if its side has yet to act in this one.
            yet_to_act = game.encounter and (creature.side, False) in game.encounter.to_come
            if row.until and yet_to_act and with_flag(game, "no attacks")(condition):
                condition = replace(condition, turns=2)
            inflict(game, creature, condition)
        fate = "broken" if self.on_stone else row.weapon
        if fate and attack and _is_held(game, creature, attack):
            creature = game.creature(creature.id)
            empty = replace(creature, in_hand=tuple([each for each in creature.in_hand if each != weapon_key(attack)]))
            name = "broken weapon" if fate == "broken" else "disarmed"
            inflict(game, empty, Condition(name, cause=weapon_key(attack), note=f"Weapon: {attack.name}."), force=True)
        if attack and row.hits == "itself":
            game.then(_sure_hit(creature.id, creature.id, attack, maximum=row.maximum))
        elif attack and row.hits:
            game.then(NearestAlly(creature.id, attack))


def _is_held(table: Table, creature: Creature, attack: AttackSpec) -> bool:
    """A fist or a spell cannot be dropped or broken."""
    return attack.name != "Unarmed" and not named(table.sheet(creature).spells, attack.name)


def _sure_hit(attacker: str, target: str, attack: AttackSpec, *, maximum: bool = False) -> Strike:
    return Strike(target, attack, creature=attacker, wound=Wound(attacker, target, attack, maximum), sure=True)


class NearestAlly(Question, frozen=True, tag="vagabond.nearest_ally"):
    creature: str
    attack: AttackSpec

    def pose(self, game: Game) -> Ask:
        creature = game.creature(self.creature)
        allies = [
            each
            for each in game.in_play()
            if each.side == creature.side and each.id != creature.id and each.status != "dead"
        ]
        choices = (*[Choice(each.id, each.name) for each in allies], Choice("nobody here", "Nobody is that near"))
        return Ask(
            "fumble",
            creature.id,
            f"Who is {creature.name}'s nearest ally within 10 feet?",
            choices,
            "nobody here",
            for_gm=True,
        )

    def answered(self, game: Game, choice: str) -> None:
        if game.creature_by(choice):
            game.then(_sure_hit(self.creature, choice, self.attack))


def _circumstances(
    table: Table, attacker: Creature, target: Creature, attack: AttackSpec, command: do.Attack, *, ranged: bool
) -> dict[str, int]:
    figures = tables(table)
    found = {
        "from behind": figures.behind * command.behind,
        "mounted": figures.mounted * (has(attacker, "mounted") and not has(target, "mounted")),
        "two weapons": figures.paired * bool(command.paired),
        "cover": -command.cover_penalty if command.cover_penalty else figures.cover[command.cover or "none"],
    }
    if ranged and command.distance is not None and attack.range is not None:
        short = attack.short_range is not None and command.distance <= in_feet(table, attack.short_range)
        band: Band = "short" if short else "medium" if command.distance <= in_feet(table, attack.range) else "long"
        found[f"{band} range"] = figures.range[band]
    return {label: value for label, value in found.items() if value}


def _has_an_attack_left(table: Table, creature: Creature) -> Refusal | None:
    """After one attack, a creature with two Light weapons may have another."""
    if len(creature.spent.weapons) == 1 and not creature.spent.bonus_action:
        lights = [each for each in arms(table, table.sheet(creature)) if "light" in each.properties and each.melee]
        if len(lights) > 1:
            return None
    return has_an_attack_left(table, creature)


@chapter.command(
    do.Attack,
    Kind.PLAY,
    actor="attacker",
    able=[on_its_turn, can_act, may_attack, _has_an_attack_left],
    without="extras",
)
def attack(game: Game, command: do.Attack) -> None:
    attacker, target, spec, ranged = aim(game, command)
    game.hold_to(problem_with(game, attacker, target, spec, command))
    if command.off_hand:
        use(game, attacker, bonus_action=True)
    else:
        insist(game, has_an_attack_left(game, attacker))
        use(
            game,
            use_an_attack(game, attacker, spec.name),
            bonus_action=attacker.spent.bonus_action or bool(command.paired),
        )
    spec = one_way(take_up(game, attacker.id, spec), entangle=command.entangle)
    rule = tables(game)
    charges = "charge" in spec.properties and has(attacker, "mounted") and attacker.spent.moved >= rule.charge.feet
    wound = Wound(
        attacker.id,
        target.id,
        spec,
        bonus=rule.paired * bool(command.paired),
        charge=rule.charge.times if charges else 1,
    )
    circumstances = tuple(_circumstances(game, attacker, target, spec, command, ranged=ranged).items())
    strike = Strike(
        target.id,
        spec,
        ranged,
        circumstances=circumstances,
        creature=attacker.id,
        ruling=ruling_of(command),
        declared=declared_in(command),
        wound=wound,
    )
    close_in(game, strike, command.distance)
    game.then(strike)


@chapter.on(Blow)
def strike_as_called(game: Game, blow: Blow) -> None:
    blow = replace(blow, attack=one_way(blow.attack, entangle=False))
    game.then(Strike(**asdict(blow), wound=Wound(blow.creature, blow.target, blow.attack)))
