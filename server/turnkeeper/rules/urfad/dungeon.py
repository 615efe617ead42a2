"""Traps, secret doors, wandering monsters and surprise."""

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter
from turnkeeper.engine.state import Table
from turnkeeper.rules.exploring.crawl import has_made_a_din, marchers
from turnkeeper.rules.exploring.features import feature, find, is_a_threat, spring
from turnkeeper.rules.exploring.meetings import stand_apart
from turnkeeper.rules.exploring.moments import Meets, Passing, TurnPassed
from turnkeeper.rules.exploring.reactions import reactions_by
from turnkeeper.rules.exploring.ruses import ruses_by
from turnkeeper.rules.exploring.wandering import check_if_due
from turnkeeper.rules.shared.behind_the_screen import referee_roll

from .tables import exploring, ruses

turns, surprise = Chapter(), Chapter()
escapes = ruses_by(ruses)
reactions = reactions_by(lambda table: exploring(table).reactions, charisma=False)


def _shows(faces: tuple[int, ...], face: int) -> bool:
    return faces[0] <= face <= faces[1]


def _is(table: Table, creature: Creature, ancestry: str) -> bool:
    return creature.status == "up" and table.sheet(creature).ancestry == ancestry


@turns.on(TurnPassed)
def wander(game: Game, turn: TurnPassed) -> None:
    check_if_due(game, exploring(game).wandering, turn.number)


@turns.on(Passing)
def glance_about(game: Game, passing: Passing) -> None:
    it, party, figures = feature(game, passing.feature), marchers(game), exploring(game)
    if party and is_a_threat(it):
        face = referee_roll(game, "1d6", f"passing {it.name}")
        if _shows(figures.trap.springs, face):
            spring(game, it, party[:1])
        elif _shows(figures.trap.found_by_a_dwarf if _is(game, party[0], "dwarf") else figures.trap.found, face):
            find(game, it)
    elif it.kind == "secret_door" and not it.found:
        has_an_elf = any(_is(game, each, "elf") for each in party)
        faces = figures.secret_door.found_by_an_elf if has_an_elf else figures.secret_door.found
        if _shows(faces, referee_roll(game, "1d6", f"passing {it.name}")):
            find(game, it)


@surprise.on(Meets)
def roll_for_it(game: Game, meets: Meets) -> None:
    if meets.outdoors:
        return
    figures, surprised = exploring(game), meets.surprised
    if surprised is None:
        face = referee_roll(game, "1d6", "surprise")
        unheard = _shows(figures.surprise.others, face) and not has_made_a_din(game)
        surprised = "party" if _shows(figures.surprise.party, face) else "others" if unheard else "nobody"
    dice = figures.distance.usual if surprised == "nobody" else figures.distance.surprised
    stand_apart(game, meets, surprised, dice)
