"""Attacks against armour class."""

import pytest

from tests.support.room import SWORD, refused


def swing(room, dice, seat=None, **args):
    return (
        (seat or room.ana).attack(**{"attacker": "ana", "target": "ogre", "attack": "Sword"} | args, dice=dice).outcome
    )


def test_an_attack_hits_when_it_meets_the_ac(room):
    assert swing(room, [6]) == "miss"
    assert swing(room, [7, 4]) == "hit"
    assert room.gm["ogre"].hp == 13
    assert "encounter" not in room.gm.view


def test_a_natural_20_hits_and_a_natural_1_misses(room):
    assert swing(room, [1], bonus=50) == "miss"
    room.gm.edit_creature(creature="ogre", ac=40)
    assert swing(room, [20, 1]) == "critical"


@pytest.mark.parametrize(
    ("damage", "dice", "dealt"), [("1d4+3", [2], 9), ("2d6+1", [1, 3], 17), ("1d4+1d6", [1, 2], 13), ("5", [], 5)]
)
def test_a_critical_is_the_maximum_plus_a_roll_with_modifiers_once(room, damage, dice, dealt):
    room.gm.edit_creature(creature="ana", attacks=[SWORD | {"damage": damage}])
    swing(room, [20, *dice])
    assert room.gm["ogre"].hp == 20 - dealt


def test_damage_is_never_below_zero(room):
    room.gm.edit_creature(creature="ana", attacks=[SWORD | {"damage": "1d4-3"}])
    room.gm.edit_creature(creature="ogre", hp=10)
    swing(room, [15, 1])
    assert room.gm["ogre"].hp == 10


def test_each_damage_type_meets_its_own_defence(room):
    room.gm.edit_creature(creature="ana", attacks=[SWORD | {"extra": [{"damage": "1d6", "damage_type": "Fire"}]}])
    room.gm.edit_creature(creature="ogre", resistances=["fire"])
    swing(room, [15, 2, 5])
    assert room.gm["ogre"].hp == 20 - 5 - 2


def test_one_action_is_one_attack_unless_the_sheet_has_more(room):
    room.gm.edit_creature(creature="ben", attacks_per_action=2)
    room.fight("ana", "ben", "ogre")
    swing(room, [2])
    with refused("against_rules", "no action left"):
        swing(room, [])
    assert "attack" not in room.ana.view["you"].creatures["ana"]
    swing(room, [2], room.gm)
    room.ana.end_turn()
    swing(room, [2], room.ben, attacker="ben")
    with refused("against_rules"):
        room.ben.dash(creature="ben")
    swing(room, [2], room.ben, attacker="ben")
    with refused("against_rules"):
        swing(room, [], room.ben, attacker="ben")


def test_an_action_spent_on_something_else_leaves_no_attack(room):
    room.gm.edit_creature(creature="ana", attacks_per_action=2)
    room.fight("ana", "ogre")
    room.ana.dash(creature="ana")
    with refused("against_rules"):
        swing(room, [])


def test_a_melee_attack_engages_and_a_ranged_one_does_not(room):
    swing(room, [2], attack="bow")
    assert room.gm["ogre"].engaged == []
    swing(room, [2])
    assert (room.gm["ogre"].engaged, room.gm["ana"].engaged) == (["ana"], ["ogre"])


@pytest.mark.parametrize(("outcome", "dice", "hp"), [("hit", [1, 4], 13), ("miss", [20], 20), ("critical", [2, 4], 5)])
def test_the_gm_overrules_an_attack(room, outcome, dice, hp):
    assert swing(room, dice, room.gm, outcome=outcome) == outcome
    assert room.gm["ogre"].hp == hp


def test_the_prone_are_easier_to_hit_up_close_and_harder_from_afar(room):
    room.gm.add_condition(targets=["ogre"], name="prone")
    assert swing(room, [2, 19], attack="Bow") == "miss"
    assert swing(room, [2, 19, 1]) == "hit"


def test_the_dazed_lose_their_dex_bonus_to_ac(room):
    room.gm.edit_creature(creature="ogre", abilities={"dex": 14})
    room.gm.add_condition(targets=["ogre"], name="dazed")
    assert swing(room, [4]) == "miss"
    assert swing(room, [5, 1]) == "hit"


def test_an_attack_that_the_creature_lacks_is_refused_with_those_it_has(room):
    with refused("not_found", "Sword, Bow and Unarmed strike"):
        swing(room, [], attack="Axe")


@pytest.mark.parametrize("attacks", [[SWORD | {"damage": "lots"}], [SWORD, SWORD], [SWORD | {"name": "Decline"}]])
def test_an_attack_that_could_not_be_used_is_refused_when_it_is_written(room, attacks):
    with refused("bad_request", "args.attacks["):
        room.add("bad", attacks=attacks)
