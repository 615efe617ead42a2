"""What was declared with a roll is told to the GM, who needs it to make the roll again."""

import pytest

from tests.support import old_school
from tests.support.room import SWORD

KNIFE = SWORD | {"name": "Knife", "reach": 1, "range": 4, "properties": ["light"]}


def told_only_to_the_gm(room, type):
    for sitter in (room.ana, room.ben):
        assert "declared" not in sitter.last(type)
    return room.gm.last(type).get("declared")


@pytest.mark.parametrize("target", ["ogre", "ben"])
@pytest.mark.parametrize(
    "declared",
    [
        {},
        {"ranged": True},
        {"distance": 0},
        {"cover": "none"},
        {"off_hand": True},
        {"extras": ["Smite"]},
        {"extra_damage": "1d6"},
    ],
)
def test_an_attack(room, target, declared):
    room.gm.edit_creature(creature="ana", attacks=[KNIFE], extra_damage=[{"name": "Smite", "damage": "1d8"}])
    room.ana.attack(attacker="ana", target=target, attack="Knife", dice=[2], **declared)
    assert told_only_to_the_gm(room, "attacked") == (declared or None)


@pytest.mark.parametrize(
    ("book", "attack", "declared"),
    [
        ("urfad", "Blade", {}),
        ("urfad", "Blade", {"behind": True, "distance": 5}),
        ("vagabond", "Mace", {"paired": "Dagger", "cover_penalty": 3}),
        ("vagabond", "Whip", {"entangle": True, "cover": "half"}),
    ],
)
def test_an_old_school_attack(book, attack, declared):
    room = old_school.room_of(book, ana={"weapons": ["mace", "dagger", "whip"]} if book == "vagabond" else {})
    room.gm.attack(attacker="ana", target="orc", attack=attack, dice=[2], outcome="miss", **declared)
    assert told_only_to_the_gm(room, "attacked") == (declared or None)


@pytest.mark.parametrize(
    ("do", "args", "declared"),
    [
        ("check", {"skill": "persuasion"}, {}),
        ("check", {"skill": "persuasion"}, {"toward": "lurker"}),
        ("check", {"skill": "perception"}, {"sense": "hearing"}),
        ("save", {"ability": "dex"}, {}),
        ("save", {"ability": "dex"}, {"cover": "half"}),
    ],
)
def test_a_check_or_a_save(room, do, args, declared):
    room.add("lurker", hidden=True)
    room.gm.do(do, creatures=["ana"], dice=[10], **args, **declared)
    assert told_only_to_the_gm(room, "checked") == (declared or None)


def test_an_old_school_check():
    room = old_school.room_of("urfad")
    room.ana.check(creatures=["ana"], skill="wis", sense="sight", dice=[10])
    assert told_only_to_the_gm(room, "checked") == {"sense": "sight"}


def test_it_outlasts_an_offer_of_luck(room):
    room.ana.set_standing(creature="ana", kind="luck", answer="ask")
    room.gm.edit_creature(creature="ana", luck=1)
    room.ana.attack(attacker="ana", target="ogre", attack="Sword", extra_damage="1d6", dice=[2])
    room.ana.pick("0")
    assert told_only_to_the_gm(room, "attacked") == {"extra_damage": "1d6"}
