"""Shaking off pursuit, under `urfad` and `delve`."""

from types import SimpleNamespace

import pytest

from tests.support.old_school import fight, room_of
from tests.support.room import refused

FACES = range(1, 7)
WITS = ["intelligent", "semi_intelligent", "unintelligent"]


@pytest.fixture
def room():
    return room_of("urfad")


def chased(room, wits, lead=30):
    room.gm.edit_creature(creature="orc", wits=wits)
    room.gm.start_crawl()
    room.gm.start_meeting(creatures=["orc"], surprised="nobody", distance=lead, dice=[1, 1])
    room.gm.pick("pursuit")


def chance_of(room, ruse):
    """In six, or None if nothing is rolled."""
    escapes = []
    for face in FACES:
        room.chance.random = SimpleNamespace(randint=lambda *_, face=face: face)
        escapes.append(room.ana.flee(ruse=ruse).escaped)
        rolled = room.gm.frames[-1].events[1].type == "referee_rolled"
        room.gm.undo()
    assert escapes == sorted(escapes, reverse=True)
    return sum(escapes) if rolled else None


@pytest.mark.parametrize(
    ("book", "ruses"),
    [
        (
            "urfad",
            {"corner": [4, 4, 4], "fresh food": [None, 3, 5], "preserved food": [None, 3, 3], "treasure": [4, 3, None]},
        ),
        (
            "delve",
            {
                "lead": [3, 4, 5],
                "turning": [2, 3, 4],
                "secret door": [5, 5, 5],
                "oil": [1, 2, 3],
                "food": [None, 3, 5],
                "treasure": [5, 1, None],
            },
        ),
    ],
)
@pytest.mark.parametrize("wits", WITS)
def test_every_ruse_on_every_face(book, ruses, wits):
    room = room_of(book)
    chased(room, wits, lead=100)
    assert {ruse: chance_of(room, ruse) for ruse in ruses} == {
        ruse: row[WITS.index(wits)] for ruse, row in ruses.items()
    }


def test_a_corner_needs_a_lead_of_more_than_20_feet(room):
    chased(room, "intelligent", lead=20)
    with refused("against_rules", "more than 20 feet, and the party has 20"):
        room.ana.flee(ruse="corner")


def test_the_party_can_run_from_a_fight(room):
    room.gm.start_crawl()
    fight(room).gm.flee(ruse="corner", lead=30, dice=[5])
    assert ("encounter" in room.gm.view, room.ana.view["meeting"].stage) == (False, "pursuit")


@pytest.mark.parametrize("book", ["urfad", "delve"])
def test_the_players_have_each_ruse_once_in_a_chase_and_the_gm_may_grant_it_again(book):
    room = room_of(book)
    chased(room, "intelligent")
    assert room.ana.flee(ruse="treasure", dice=[6]).escaped is False
    room.gm.set_clock(day=2, hour=8)
    assert room.ben.view["meeting"].ruses_tried == ["treasure"]
    with refused("against_rules", "has tried that in this chase"):
        room.ben.flee(ruse="Treasure")
    assert room.ben.flee(ruse="corner" if book == "urfad" else "turning", dice=[6]).escaped is False
    assert room.gm.flee(ruse="treasure", dice=[1]).escaped is True


@pytest.mark.parametrize("after", ["a parting", "a fight"])
def test_a_new_chase_has_every_ruse_again(room, after):
    chased(room, "intelligent")
    room.ana.flee(ruse="treasure", dice=[6])
    if after == "a fight":
        fight(room).gm.flee()
    else:
        room.gm.end_meeting()
        room.gm.start_meeting(creatures=["orc"], surprised="nobody", distance=30, dice=[1, 1])
        room.gm.pick("pursuit")
    assert room.ana.flee(ruse="treasure", dice=[4]).escaped is True
