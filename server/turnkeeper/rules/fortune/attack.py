"""An attack against armour class, and its damage (F4)."""

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.events import Attacked
from turnkeeper_protocol.rolls import Roll
from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine import notation
from turnkeeper.engine.dice import dice_maximum, in_words
from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.shared.conditions import flagged
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.reach import engage
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.words import against_rules, listed, sentence, term

from .actions import can_act, use
from .d20 import D20, OVERRULED, Thrown, with_circumstances
from .damage import Harm, Hurt, hurt
from .figures import armour_class

_RULED = {"hit": "hit", "success": "hit", "critical": "critical", "miss": "miss", "failure": "miss"}
_WORDS = {"hit": "a hit", "critical": "a critical hit", "miss": "a miss"}

chapter = Chapter()


class Strike(D20, frozen=True, tag="fortune.strike"):
    target: str
    attack: AttackSpec
    ranged: bool = False
    reaction: bool = False

    def purpose(self, game: Game) -> str:
        return f"the {self.attack.name} attack"

    def _near(self, attacker: Creature) -> bool:
        return not self.ranged or self.target in attacker.engaged

    def odds(self, game: Game, creature: Creature) -> Odds:
        odds = Odds()
        odds.add(self.attack.name, self.attack.to_hit)
        tags = ("attacked", "attacked near" if self._near(creature) else "attacked far")
        target = game.creature(self.target)
        odds.from_conditions(game, target, tags, prefix="target ", named=not target.hidden)
        return with_circumstances(odds, game, creature, "attack")

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        target = game.creature(self.target)
        ac = armour_class(game, target)
        if thrown.outcome:
            outcome = _RULED[thrown.outcome]
        elif thrown.natural == 20:
            outcome = "critical"
        elif thrown.natural == 1 or thrown.total < ac:
            outcome = "miss"
        else:
            outcome = "critical" if self._near(creature) and flagged(game, target, "helpless") else "hit"
        game.tell_each(lambda eyes: self._as_seen(eyes, creature, target, thrown, ac, outcome), creature, target)
        if game.eyes.sees(creature):
            game.result["outcome"] = outcome
        if outcome != "miss":
            game.then(Wound(creature.id, target.id, self.attack, outcome == "critical"))
        elif game.faces:
            game.vet_faces(creature, [sides for part in _parts(self.attack) for sides in part[0].sides])

    def _as_seen(
        self, eyes: Eyes, attacker: Creature, target: Creature, thrown: Thrown, ac: int, outcome: str
    ) -> Attacked | None:
        if not (eyes.sees(attacker) or eyes.sees(target)):
            return None
        roll = eyes.roll(attacker, thrown.roll)
        shown_ac = ac if eyes.knows(target) else None
        text = sentence(f"{eyes.name(attacker)} {'takes an opportunity attack on' if self.reaction else 'attacks'} ")
        text += eyes.name(target)
        if roll:
            text += f" with {self.attack.name}, rolling"
            if roll.total is not None:
                text += f" {roll.total}" + ("" if shown_ac is None else f" against AC {shown_ac}")
            text += f" ({in_words(roll)})" if roll.total is not None else f" {in_words(roll)} on the die"
        return Attacked(
            text=f"{text}: {_WORDS[outcome]}{OVERRULED if thrown.outcome else ''}.",
            outcome=outcome,
            attacker=eyes.id(attacker),
            target=eyes.id(target),
            attack=self.attack.name if roll else None,
            roll=roll,
            ac=shown_ac,
            reaction=self.reaction,
            overruled=thrown.outcome is not None,
        )


def _parts(attack: AttackSpec) -> list[tuple[notation.Expression, str | None]]:
    return [(notation.read(dice), damage_type) for dice, damage_type in attack.damages]


class Wound(Step, frozen=True, tag="fortune.wound"):
    attacker: str
    target: str
    attack: AttackSpec
    critical: bool = False

    def run(self, game: Game) -> None:
        attacker, target = game.creature(self.attacker), game.creature(self.target)
        parts = _parts(self.attack)
        purpose = f"{self.attack.name} damage"
        game.expect_faces(attacker, [sides for expression, _ in parts for sides in expression.sides], purpose)
        harms: list[Harm] = []
        for expression, damage_type in parts:
            odds = Odds()
            if self.critical:
                odds.add("critical", dice_maximum(expression))
            if not harms:
                odds.from_conditions(game, attacker, ("damage",))
            total, dice = game.roll(expression, attacker, purpose)
            amount = max(total + odds.total, 0)
            harms.append(
                Harm(amount, damage_type, Roll(dice, amount, expression.text, odds.modifiers, label=damage_type))
            )
        hurt(game, target, Hurt(harms, self.attack.properties, self.critical, attacker))


def _has_an_attack_left(table: Table, creature: Creature) -> Refusal | None:
    if creature.spent.action and not creature.spent.attacks_left:
        return against_rules(f"{creature.name} has no action left to attack with.")
    return None if table.sheet(creature).attacks else against_rules(f"{creature.name} has no attacks on the sheet.")


def _named(attacks: tuple[AttackSpec, ...], name: str) -> AttackSpec | None:
    for attack in attacks:
        if attack.name == name:
            return attack
    return next((attack for attack in attacks if term(attack.name) == term(name)), None)


@chapter.command(do.Attack, Kind.PLAY, actor="attacker", able=[on_its_turn, can_act, _has_an_attack_left])
def attack(game: Game, command: do.Attack) -> None:
    attacker, target = game.creature(command.attacker), game.find(command.target)
    sheet = game.sheet(attacker)
    spec = _named(sheet.attacks, command.attack)
    if spec is None:
        has = listed(each.name for each in sheet.attacks)
        raise Refusal(ErrorCode.NOT_FOUND, f"{attacker.name} has no attack called {command.attack!r}. It has {has}.")
    if command.ranged and spec.range is None:
        raise against_rules(f"{spec.name} has no range.")
    if target.status == "dead" and not game.eyes.gm:
        raise against_rules(f"{target.name} is dead.")
    spent = attacker.spent
    use(
        game,
        attacker,
        action=True,
        attacks_left=max((spent.attacks_left if spent.action else sheet.attacks_per_action) - 1, 0),
    )
    ranged = command.ranged or not spec.melee
    if not ranged:
        engage(game, attacker.id, target.id)
    game.then(Strike(target.id, spec, ranged, creature=attacker.id, ruling=ruling_of(command)))
