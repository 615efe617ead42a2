"""A spell with a `to_hit` is an attack, by the rules of the room's book."""

import pytest

from tests.support.old_school import room_of
from tests.support.room import refused

BOLT = {"name": "Bolt", "to_hit": 3, "damage": "1d6", "range": 60}
WEB = {"name": "Web", "to_hit": 3, "effect": {"name": "restrained"}, "innate": True}


def caster(spell, book="vagabond"):
    """The orc is in leather, so +3 hits it from a 9."""
    return room_of(book, ana={"spells": [spell]}, orc={"ac": 12 if book == "vagabond" else 8})


def cast(room, *dice, targets=("orc",), **more):
    [spell] = room.ana.view["sheet/ana"].spells
    return room.ana.cast(creature="ana", spell=spell.name, targets=targets, dice=dice, **more)


@pytest.mark.parametrize("book", ["vagabond", "urfad"])
def test_it_deals_its_damage_only_on_a_hit(book):
    room = caster(BOLT, book)
    assert (cast(room, 8).outcome, room.gm["orc"].hp) == ("miss", 20)
    assert (cast(room, 7, 4, bonus=2).outcome, room.gm["orc"].hp, room.gm["orc"].engaged) == ("hit", 16, [])


@pytest.mark.parametrize(("face", "conditions"), [(8, []), (9, ["restrained"])])
def test_it_has_its_effect_only_on_a_hit(face, conditions):
    room = caster(WEB)
    cast(room, face)
    assert room.gm.conditions("orc") == conditions


def test_it_needs_a_target_and_a_touch_engages():
    room = caster(WEB | {"range": 5})
    with refused("bad_request", "needs a target"):
        cast(room, targets=[])
    cast(room, 2)
    assert room.gm["orc"].engaged == ["ana"]


def test_each_ray_is_an_attack_and_there_are_no_more_targets_than_rays():
    room = caster(BOLT | {"rays": 2})
    cast(room, 9, 1, 9, 2)
    assert room.gm["orc"].hp == 17
    with refused("against_rules", "2 rays, and 3 targets"):
        cast(room, targets=["orc", "ben", "orc"])


@pytest.mark.parametrize("spell", [BOLT, WEB], ids=["spell", "power"])
def test_its_fumble_breaks_no_weapon(spell):
    room = caster(spell)
    cast(room, 1, 1)
    assert room.gm.conditions("ana") == []


def test_one_who_cannot_attack_cannot_cast_it():
    room = caster(BOLT, "urfad")
    room.gm.add_condition(targets=["ana"], name="stunned")
    with refused("against_rules", "cannot attack"):
        cast(room)


def test_a_caster_that_is_among_its_own_targets_is_named_with_them():
    room = caster({"name": "Balm", "healing": "1d4"})
    cast(room, 2, targets=("ana", "ben"))
    assert room.ben.last("spell_cast").targets == ["ana", "ben"]
