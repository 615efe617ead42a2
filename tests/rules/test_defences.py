import pytest

from tests.support.room import Room, refused


@pytest.mark.parametrize(
    ("sheet", "amount", "taken"),
    [
        ({"resistances": ["fire", "all"]}, 25, 12),
        ({"vulnerabilities": ["fire"]}, 7, 14),
        ({"resistances": ["fire"], "vulnerabilities": ["fire"]}, 7, 6),
        ({"immunities": ["fire"]}, 25, 0),
        ({"thresholds": {"fire": 10}}, 9, 0),
        ({"thresholds": {"fire": 10}}, 10, 0),
        ({"thresholds": {"all": 10}}, 17, 7),
        ({"thresholds": {"cold": 10}}, 9, 9),
        ({"thresholds": {"fire": 10}, "resistances": ["fire"]}, 17, 3),
    ],
)
def test_threshold_then_resistance_then_vulnerability(room, sheet, amount, taken):
    room.add("door", hp=100, **sheet)
    room.gm.damage(targets=["door"], amount=amount, damage_type="fire")
    assert room.gm["door"].hp == 100 - taken


@pytest.mark.parametrize(
    ("defences", "args", "taken"),
    [
        ({"resistances": ["Fire"]}, {}, 3),
        ({"resistances": ["fire", "all"]}, {}, 3),
        ({"resistances": ["cold"]}, {}, 7),
        ({"vulnerabilities": ["fire"]}, {}, 14),
        ({"resistances": ["fire"], "vulnerabilities": ["fire"]}, {}, 6),
        ({"immunities": ["fire"]}, {}, 0),
        ({"immunities": ["fire unless magical or silvered"]}, {}, 0),
        ({"immunities": ["fire unless magical or silvered"]}, {"properties": ["Silvered"]}, 7),
    ],
)
def test_a_defence_goes_by_type_in_any_letter_case_and_may_have_exceptions(room, defences, args, taken):
    room.gm.edit_creature(creature="ana", **defences)
    room.gm.damage(targets=["ana"], amount=7, damage_type="FIRE", **args)
    assert room.ana["ana"].hp == 20 - taken


def test_an_option_takes_it_all_at_the_threshold():
    room = Room(threshold_takes_all=True)
    room.add("door", hp=100, thresholds={"all": 10})
    room.gm.damage(targets=["door"], amount=9)
    room.gm.damage(targets=["door"], amount=10)
    assert room.gm["door"].hp == 90


def test_25_less_5_resisted_is_10(room):
    room.gm.edit_creature(creature="ana", resistances=["bludgeoning"])
    room.gm.add_condition(targets=["ana"], name="aura", boosts=[{"to": "damage taken", "value": -5}])
    room.gm.damage(targets=["ana"], amount=25, damage_type="bludgeoning")
    assert room.gm["ana"].hp == 10


@pytest.mark.parametrize(("half", "saver"), [(True, 15), (False, 20)])
def test_one_roll_serves_every_target_and_a_save_halves_it(room, half, saver):
    room.gm.damage(targets=["ana", "ogre"], roll="3d6", save="dex", dc=12, half=half, dice=[6, 3, 2, 12, 11])
    assert (room.gm["ana"].hp, room.gm["ogre"].hp) == (saver, 9)


def test_damage_takes_an_amount_or_a_roll(room):
    with refused("bad_request", "either an amount or a roll"):
        room.gm.damage(targets=["ana"])
