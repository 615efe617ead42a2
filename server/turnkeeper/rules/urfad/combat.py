"""Initiative, attacks against descending AC, grappling, morale and saves."""

from msgspec.structs import asdict, replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.events import Contested
from turnkeeper_protocol.rolls import Modifier
from turnkeeper_protocol.sheets import AttackSpec

from turnkeeper.engine.data import row_for
from turnkeeper.engine.entities import Condition, Creature, Nerve, Sheet
from turnkeeper.engine.game import Altered, Game
from turnkeeper.engine.modifiers import Odds
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes, is_open
from turnkeeper.engine.state import Table
from turnkeeper.engine.steps import Step
from turnkeeper.rules.old_school.blows import Blow, Wound, aim, close_in, may_attack
from turnkeeper.rules.old_school.figures import OldSchoolFigures, arms, hit_dice, melee_attack, modifier
from turnkeeper.rules.old_school.morale import morale_by
from turnkeeper.rules.old_school.rolls import SavingThrow, saving_as
from turnkeeper.rules.old_school.sides import RoundBegan, members, rank, rank_by_initiative, roll_for_side, sides_in
from turnkeeper.rules.old_school.tables import SAVES
from turnkeeper.rules.shared.attacks import RULED, tell_attack
from turnkeeper.rules.shared.behind_the_screen import referee_roll
from turnkeeper.rules.shared.conditions import end_everywhere, end_where, flagged, inflict
from turnkeeper.rules.shared.creatures import PARTY
from turnkeeper.rules.shared.d20 import Thrown
from turnkeeper.rules.shared.encounter import fight, on_its_turn
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_an_attack_left, is_out, use_an_attack
from turnkeeper.rules.shared.words import sentence

from .tables import tables

PUMMEL, IMPROVISED, GRAPPLE = "pummel", "improvised", "grapple"

chapter = Chapter()


def _save_bonus(table: Table, sheet: Sheet) -> int | None:
    """None for a monster that has yet to roll its own."""
    if sheet.save_bonus is not None or (sheet.hit_dice and not sheet.calling):
        return sheet.save_bonus
    return sheet.abilities.get("int" if sheet.calling == "cleric" else "wis", 10) // tables(table).save_divisor


class UrfadFigures(OldSchoolFigures):
    def bare_handed(self, table: Table, sheet: Sheet) -> list[AttackSpec]:
        figures = tables(table)
        ways = (("Pummel", figures.pummel.damage, PUMMEL), ("Improvised weapon", figures.improvised.damage, IMPROVISED))
        # Their damage is as the book gives it, with nothing for STR.
        attacks = [replace(melee_attack(table, sheet, name, "0", word), damage=damage) for name, damage, word in ways]
        return [*attacks, melee_attack(table, sheet, "Grapple", "0", GRAPPLE)]

    def saves(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {save: sheet.saves.get(save, hit_dice(sheet).dice + (_save_bonus(table, sheet) or 0)) for save in SAVES}

    def save_targets(self, table: Table, sheet: Sheet) -> dict[str, int]:
        return {"saves need": tables(table).to_save}


class Save(SavingThrow, frozen=True, tag="urfad.save"):
    def run(self, game: Game) -> None:
        sheet = game.sheet(game.creature(self.creature))
        if _save_bonus(game, sheet) is None and self.name not in sheet.saves:
            game.put(replace(sheet, save_bonus=referee_roll(game, tables(game).monster_save_bonus, "its save bonus")))
        super().run(game)

    def odds(self, game: Game, creature: Creature) -> Odds:
        odds, sheet = super().odds(game, creature), game.sheet(creature)
        own = self.name in sheet.saves
        odds.add("level", 0 if own else hit_dice(sheet).dice)
        odds.add("save bonus", sheet.saves[self.name] if own else _save_bonus(game, sheet) or 0)
        return odds

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        needed = tables(game).to_save
        by_the_die = thrown.natural in (1, 20) and thrown.outcome is None
        self.decide(game, creature, thrown, needed, thrown.natural == 20 if by_the_die else thrown.meets(needed))


class Initiative(Step, frozen=True, tag="urfad.initiative"):
    def run(self, game: Game) -> None:
        rule, sides = tables(game).initiative, sides_in(game)
        if given := fight(game).side_initiative:
            for side in sides:
                if rule.rolled and side not in given:
                    roll_for_side(game, side, "1d6", None)
            return rank_by_initiative(game)
        if rule.rolled and PARTY in sides and len(sides) > 1:

            def verdict(face: int) -> str:
                return f"so the party goes {'first' if face >= rule.party_first_from else 'last'}"

            # An open roll would tell the party that it has a foe which it cannot see.
            in_sight = [each for each in members(game) if not each.hidden and each.status != "dead"]
            party = sorted([each for each in in_sight if each.side == PARTY], key=lambda each: not each.owner)
            roller = party[0] if 0 < len(party) < len(in_sight) else None
            face = referee_roll(game, "1d6", "initiative", verdict, seen_with=roller)
            sides = sides if face >= rule.party_first_from else [*sides[1:], PARTY]
        rank(game, sides)


@chapter.on(RoundBegan)
def roll_once(game: Game, _: RoundBegan) -> None:
    if not fight(game).sides:
        game.then(Initiative())


class Strike(Blow, frozen=True, tag="urfad.strike", kw_only=True):
    behind: bool = False

    def rolled(self, game: Game, creature: Creature, thrown: Thrown) -> None:
        target, figures = game.creature(self.target), tables(game)
        ac = game.book.figures.armour_class(game, target)
        hits = thrown.natural == 20 if flagged(game, creature, "blind") else thrown.total + ac >= figures.to_hit
        outcome = RULED[thrown.outcome] if thrown.outcome else "hit" if hits else "miss"
        tell_attack(game, creature, target, self.attack, thrown, ac, outcome, self.verb, reaction=self.free)
        if outcome == "miss":
            self.missed(game, creature)
        elif GRAPPLE in self.attack.properties:
            game.then(Heave(creature.id), Heave(target.id), Hold(creature.id, target.id))
        else:
            game.then(
                Wound(
                    creature.id,
                    target.id,
                    self.attack,
                    outcome == "critical",
                    throws=figures.behind.dice if self.behind else 1,
                )
            )


class Heave(Step, frozen=True, tag="urfad.heave"):
    creature: str

    def run(self, game: Game) -> None:
        creature = game.creature(self.creature)
        sheet = game.sheet(creature)
        dice = f"{min(max(hit_dice(sheet).dice, 1), 100)}d{tables(game).grapple_die}"
        strength = Modifier("STR", modifier(game, sheet, "str") if sheet.calling else 0)
        # The number of dice would tell a stranger's hit dice.
        total = referee_roll(
            game, dice, f"{creature.name}'s grapple", None, strength, seen_with=creature if is_open(creature) else None
        )
        game.tally[f"heave/{creature.id}"] = total


class Hold(Step, frozen=True, tag="urfad.hold"):
    """Winning takes hold of the other, or for one who is held, breaks free."""

    creature: str
    target: str

    def run(self, game: Game) -> None:
        one, other = game.creature(self.creature), game.creature(self.target)
        lead = game.tally.get(f"heave/{one.id}", 0) - game.tally.get(f"heave/{other.id}", 0)
        is_held = any(each.name == "grappled" and each.source == other.id for each in one.conditions)
        wins = lead > 0 and (is_held or "cannot be grappled" not in game.sheet(other).features)

        def render(eyes: Eyes) -> Contested | None:
            text = sentence(f"{eyes.name(one)} wins the grapple.") if wins else "The grapple changes nothing."
            return (
                Contested(text=text, winner=eyes.id(one) if wins else None)
                if eyes.sees(one) or eyes.sees(other)
                else None
            )

        game.tell_each(render, one, other)
        if wins and is_held:
            end_where(game, one, lambda each: each.name == "grappled" and each.source == other.id)
        elif wins:
            inflict(game, other, Condition("grappled", source=one.id))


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
        behind=command.behind,
    )
    close_in(game, strike, command.distance)
    game.then(strike)


@chapter.on(Blow)
def strike_as_called(game: Game, blow: Blow) -> None:
    game.then(Strike(**asdict(blow)))


@chapter.on(Altered)
def lose_its_grip(game: Game, altered: Altered) -> None:
    if is_out(game, game.creature(altered.creature)):
        end_everywhere(game, lambda each: each.name == "grappled" and each.source == altered.creature)


def _occasions(game: Game, side: list[Creature], nerve: Nerve) -> int:
    """Losses are of its number for a group, and of hit points for one that stands alone."""
    lost, whole = nerve.cleared_away + sum(each.status != "up" for each in side), nerve.cleared_away + len(side)
    if whole == 1:
        lost, whole = side[0].max_hp - side[0].hp, side[0].max_hp
    return sum(100 * lost >= share * whole for share in tables(game).morale_at)


def _holds(game: Game, standing: list[Creature], command: do.CheckMorale) -> bool | None:
    rows = tables(game).morale
    total = referee_roll(
        game,
        "2d6",
        f"the morale of the {command.side}",
        lambda n: row_for(rows, n).name,
        Modifier("declared", command.bonus),
    )
    return not row_for(rows, total).breaks


CHAPTERS = (chapter, saving_as(Save), morale_by(_occasions, _holds, scores=False))
