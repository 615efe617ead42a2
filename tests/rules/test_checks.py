"""Checks, saves, contests and group checks."""

import pytest

from tests.support.room import refused


@pytest.mark.parametrize(("score", "total"), [(1, 5), (8, 9), (9, 9), (10, 10), (11, 10), (15, 12), (20, 15)])
def test_ability_modifier_rounds_down(room, score, total):
    room.gm.edit_creature(creature="ana", abilities={"str": score})
    assert room.ana.check(creatures=["ana"], skill="Strength", dice=[10]).total == total


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (4, 2), (5, 3), (8, 3), (9, 4), (17, 6)])
def test_proficiency_follows_level(room, level, bonus):
    room.gm.edit_creature(creature="ana", level=level, proficient=["Sleight_of_Hand", "wis"])
    assert room.ana.check(creatures=["ana"], skill="sleight of hand", dice=[10]).total == 10 + bonus
    assert room.ana.save(creatures=["ana"], ability="wis", dice=[10]).total == 10 + bonus
    assert room.ana.check(creatures=["ana"], skill="wis", dice=[10]).total == 10


def test_a_given_skill_is_the_whole_bonus(room):
    room.gm.edit_creature(creature="ana", abilities={"dex": 18}, skills={"Stealth": 5}, saves={"dex": 1})
    assert room.ana.check(creatures=["ana"], skill="stealth", dice=[10]).total == 15
    assert room.ana.save(creatures=["ana"], ability="dexterity", dice=[10]).total == 11
    assert room.ana.view["sheet/ana"].checks["acrobatics"] == 4


@pytest.mark.parametrize(
    ("edge", "dice", "total"),
    [({"advantage": True}, [4, 17], 17), ({"disadvantage": True}, [4, 17], 4), ({"bonus": -3}, [9], 6)],
)
def test_overrides_change_the_roll_and_show_in_its_event(room, edge, dice, total):
    assert room.ana.check(creatures=["ana"], skill="str", dice=dice, **edge).total == total
    assert "declared" in room.ben.last("checked").text


def test_any_advantage_with_any_disadvantage_is_one_die(room):
    room.gm.add_condition(targets=["ana"], name="poisoned")
    room.gm.edit_creature(creature="ana", exhaustion=1)
    assert room.ana.check(creatures=["ana"], skill="str", advantage=True, dice=[9]).total == 9
    assert room.ana.last("checked").roll.disadvantage == ["poisoned", "exhaustion"]


def test_only_the_higher_of_two_bonuses_from_one_source_counts(room):
    for name, value, source in (("lesser", 3, "spell"), ("greater", 5, "spell"), ("kit", 1, "item")):
        room.gm.add_condition(targets=["ana"], name=name, boosts=[{"to": "Medicine", "value": value, "source": source}])
    assert room.ana.check(creatures=["ana"], skill="medicine", dice=[10]).total == 16
    assert room.ana.last("checked").roll.modifiers == [{"source": "greater", "value": 5}, {"source": "kit", "value": 1}]


def test_a_check_meets_its_dc_and_naturals_mean_nothing(room):
    assert room.gm.check(creatures=["ana"], skill="str", dc=12, dice=[12]).success is True
    assert room.gm.check(creatures=["ana"], skill="str", dc=12, dice=[11]).success is False
    assert room.gm.check(creatures=["ana"], skill="str", dc=21, dice=[20]).success is False
    assert room.gm.save(creatures=["ana"], ability="str", dc=1, dice=[1]).success is True


def test_only_the_gm_gives_an_outcome(room):
    assert room.gm.check(creatures=["ana"], skill="str", dc=15, outcome="success", dice=[2]).success is True
    assert room.ana.last("checked").overruled
    with refused("forbidden"):
        room.ana.check(creatures=["ana"], skill="str", outcome="success")


@pytest.mark.parametrize(
    ("dice", "success"), [([10, 9], True), ([9, 9], False), ([10, 9, 9], False), ([10, 10, 9], True)]
)
def test_a_group_passes_if_at_least_half_do(room, dice, success):
    members = ["ana", "ben", "ogre"][: len(dice)]
    assert room.gm.check(creatures=members, skill="stealth", dc=10, group=True, dice=dice).success is success


@pytest.mark.parametrize(("dice", "winner"), [([11, 10], "ana"), ([10, 11], "ogre"), ([10, 10], None)])
def test_a_tied_contest_has_no_winner(room, dice, winner):
    result = room.ana.contest(creature="ana", skill="athletics", opponent="ogre", opponent_skill="str", dice=dice)
    assert result.winner == winner
    assert result.totals == {"ana": dice[0]}


def test_a_secret_check_reaches_only_the_gm(room):
    frames = len(room.ana.frames)
    assert room.ana.check(creatures=["ana"], skill="insight", dc=10, secret=True, group=True, dice=[17]) == {}
    assert len(room.ana.frames) == frames
    assert room.gm.last("checked").roll.total == 17


def test_the_unconscious_fail_strength_and_dexterity_saves(room):
    room.gm.add_condition(targets=["ana"], name="unconscious")
    assert room.gm.save(creatures=["ana"], ability="dex", dc=5, dice=[19]).success is False
    assert room.gm.save(creatures=["ana"], ability="con", dc=5, dice=[19]).success is True


def test_an_unknown_skill_is_refused_with_the_known_ones(room):
    with refused("bad_request", "stealth"):
        room.ana.check(creatures=["ana"], skill="sneaking")


def test_the_gm_can_tell_a_secret_check_from_an_open_one(room):
    for secret in (True, False):
        room.gm.check(creatures=["ana"], skill="insight", dc=10, secret=secret, dice=[17])
        assert ("against DC 10 in secret" in room.gm.last("checked").text) is secret
