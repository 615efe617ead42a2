"""Damage through defences and temporary hit points, and healing (F6)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.events import Damaged, Healed
from turnkeeper_protocol.rolls import Roll

from turnkeeper.engine.dice import in_words
from turnkeeper.engine.entities import Creature, Sheet
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import Eyes
from turnkeeper.rules.shared.words import listed, term

from . import dying
from .figures import FIGURES

chapter = Chapter()


class Harm(NamedTuple):
    """Damage of one type."""

    amount: int
    type: str | None
    roll: Roll | None = None


class Hurt(NamedTuple):
    """All the damage of one blow."""

    harms: Sequence[Harm]
    properties: Collection[str] = ()
    critical: bool = False
    source: Creature | None = None


def _covers(defences: tuple[str, ...], damage_type: str | None, properties: Collection[str]) -> bool:
    """A defence is a type or `all`, and may have exceptions: "slashing unless magical or silvered"."""
    for defence in defences:
        covered, _, exceptions = defence.partition(" unless ")
        if covered in (damage_type, "all") and not any(each in properties for each in exceptions.split(" or ")):
            return True
    return False


def _through_defences(sheet: Sheet, blow: Hurt) -> tuple[int, list[str]]:
    by_type: dict[str | None, int] = {}
    for harm in blow.harms:
        by_type[harm.type] = by_type.get(harm.type, 0) + harm.amount
    taken, notes = 0, []
    for damage_type, amount in by_type.items():
        if _covers(sheet.immunities, damage_type, blow.properties):
            notes.append("immune")
            continue
        if _covers(sheet.resistances, damage_type, blow.properties):
            amount //= 2
            notes.append("resistant")
        if _covers(sheet.vulnerabilities, damage_type, blow.properties):
            amount *= 2
            notes.append("vulnerable")
        taken += amount
    return taken, notes


def hurt(game: Game, target: Creature, blow: Hurt) -> None:
    amount, notes = _through_defences(game.sheet(target), blow)
    absorbed = min(target.temp_hp, amount)
    wound = amount - absorbed
    after = replace(target, temp_hp=target.temp_hp - absorbed, hp=max(target.hp - wound, 0))
    game.put(after)
    if absorbed:
        notes.append(f"{absorbed} from temporary hit points")
    about = (target, blow.source) if blow.source else (target,)
    game.tell_each(lambda eyes: _as_seen(eyes, after, blow, amount, notes), *about)
    if wound and after.hp == 0:
        dying.struck_down(game, after, excess=wound - target.hp, critical=blow.critical)


def _as_seen(eyes: Eyes, target: Creature, blow: Hurt, amount: int, notes: list[str]) -> Damaged | None:
    """A stranger's defences are secret, so the table learns what was rolled against it and not what it took."""
    if not eyes.sees(target):
        return None
    rolls = tuple([harm.roll for harm in blow.harms if harm.roll]) if eyes.knows(blow.source) else ()
    types = [harm.type for harm in blow.harms if harm.type]
    what = f"{listed(dict.fromkeys(types))} damage" if types else "damage"
    working = [in_words(roll) for roll in rolls]
    if not eyes.knows(target):
        dealt = f"{sum([harm.amount for harm in blow.harms])} {what} ({'; '.join(working)})" if rolls else what
        return Damaged(text=f"{target.name} is dealt {dealt}.", creature=target.id, rolls=rolls)
    aside = f" ({'; '.join(working + notes)})" if working or notes else ""
    text = f"{target.name} takes {amount} {what}{aside} and is at {target.hp}/{FIGURES.max_hp(target)}."
    return Damaged(text=text, creature=target.id, amount=amount, rolls=rolls, hp=target.hp)


def restore(game: Game, target: Creature, amount: int) -> None:
    if target.status == "dead":
        game.tell_seen(target, Healed(text=f"{target.name} is dead, and does not heal.", creature=target.id))
        return
    max_hp = FIGURES.max_hp(target)
    after = replace(target, hp=min(target.hp + amount, max_hp))
    game.put(after)
    gained = after.hp - target.hp
    text = f"{target.name} heals {gained} and is at {after.hp}/{max_hp}."
    event = Healed(text=text, creature=target.id, amount=gained, hp=after.hp)
    game.tell_known(target, event, Healed(text=f"{target.name} is healed.", creature=target.id))
    if after.hp and after.status != "up":
        dying.come_round(game, after)


@chapter.command(do.Damage, Kind.EDIT, actor="targets")
def damage(game: Game, command: do.Damage) -> None:
    harm = Harm(command.amount, command.damage_type and term(command.damage_type))
    for id in dict.fromkeys(command.targets):
        hurt(game, game.creature(id), Hurt([harm], set(map(term, command.properties)), command.critical))


@chapter.command(do.Heal, Kind.EDIT, actor="targets")
def heal(game: Game, command: do.Heal) -> None:
    for id in dict.fromkeys(command.targets):
        restore(game, game.creature(id), command.amount)


@chapter.command(do.GrantTempHp, Kind.EDIT, actor="targets")
def grant_temp_hp(game: Game, command: do.GrantTempHp) -> None:
    for target in game.find_all(command.targets):
        pool = command.amount if command.replace else max(command.amount, target.temp_hp)
        game.put(replace(target, temp_hp=pool))
        text = f"{target.name} has {pool} temporary hit points."
        game.tell_known(target, Healed(text=text, creature=target.id, amount=pool, temporary=True))
