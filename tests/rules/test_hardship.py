"""Hunger, thirst, breath, carrying and hazards."""

import pytest

from tests.support.room import BOW, SWORD, Room


@pytest.fixture
def room():
    room = Room()
    room.add("ana", owner=room.ana, abilities={"con": 14, "str": 12}, attacks=[SWORD, BOW])
    return room


def exhaustion(room):
    return room.ana["ana"].exhaustion


@pytest.mark.parametrize(("con", "food", "days"), [(14, "none", 5), (3, "none", 1), (10, "half", 7)])
def test_hunger_exhausts_after_three_days_and_con(room, con, food, days):
    room.gm.edit_creature(creature="ana", abilities={"con": con})
    room.gm.count_meals(food=food, days=days)
    assert exhaustion(room) == 0
    room.gm.count_meals(food=food)
    assert exhaustion(room) == 1


def test_a_full_meal_starts_the_count_again(room):
    room.gm.count_meals(food="none", days=7)
    room.gm.count_meals()
    room.gm.count_meals(food="none", days=5)
    assert (exhaustion(room), room.ana.view["upkeep/ana"].days_hungry) == (2, 5)


def test_half_water_is_a_save_and_none_is_exhaustion_twice_over_for_the_exhausted(room):
    room.gm.count_meals(water="half", dice=[13])
    assert exhaustion(room) == 0
    room.gm.count_meals(water="half", dice=[12])
    assert exhaustion(room) == 1
    room.gm.count_meals(water="none")
    assert exhaustion(room) == 3
    room.gm.count_meals(water="none", days=5)
    assert (exhaustion(room), room.gm["ana"].status) == (6, "dead")
    last = room.ana.last("exhaustion_changed")
    assert (last.exhaustion, last.text) == (6, "Ana gains 1 level of exhaustion from thirst.")


def test_con_2_holds_its_breath_three_minutes_then_has_two_rounds(room):
    room.ana.add_condition(targets=["ana"], name="holding breath")
    room.gm.set_clock(day=4)
    room.gm.pass_time(seconds=179)
    assert room.gm.conditions("ana") == ["holding breath"]
    room.gm.pass_time(seconds=12)
    assert (room.gm.conditions("ana"), room.gm["ana"].hp) == (["choking"], 20)
    room.gm.pass_time(seconds=1)
    assert (room.gm["ana"].status, room.gm["ana"].hp) == ("dying", 0)


def test_anyone_has_thirty_seconds_of_breath_and_a_monster_dies_of_the_lack(room):
    room.add("rat", abilities={"con": 2})
    room.gm.add_condition(targets=["rat"], name="holding breath")
    room.gm.pass_time(seconds=35)
    assert room.gm["rat"].status == "up"
    room.gm.pass_time(seconds=1)
    assert room.gm["rat"].status == "dead"


def test_in_a_fight_it_drops_as_its_third_turn_starts_and_recovers_only_with_air(room):
    room.add("eel")
    room.fight("eel", "ana")
    room.gm.add_condition(targets=["ana"], name="choking")
    for _ in range(4):
        room.gm.end_turn()
    assert room.gm["ana"].status == "up"
    room.gm.end_turn()
    room.gm.heal(targets=["ana"], amount=5)
    room.gm.stabilize(creature="eel", target="ana", dice=[20])
    room.gm.end_turn()
    room.gm.end_turn(dice=[20])
    assert (room.gm["ana"].status, room.gm["ana"].hp) == ("dying", 0)
    room.gm.remove_condition(targets=["ana"], name="suffocating")
    room.gm.heal(targets=["ana"], amount=5)
    assert room.gm["ana"].hp == 5


@pytest.mark.parametrize(
    ("size", "load", "speed"),
    [
        ("medium", 120, 6),
        ("medium", 121, 1),
        ("medium", 240, 1),
        ("medium", 241, 0),
        ("small", 61, 1),
        ("huge", 480, 6),
    ],
)
def test_strength_12_carries_120_kg_and_drags_twice_that(room, size, load, speed):
    room.ana.edit_upkeep(creature="ana", load=load)
    room.ana.edit_creature(creature="ana", size=size)
    assert room.ana["ana"].left.movement == speed


@pytest.mark.parametrize("hazard", ["extreme cold", "extreme heat"])
def test_cold_and_heat_call_for_a_harder_save_each_hour(room, hazard):
    room.gm.expose(hazard=hazard)
    room.gm.pass_time(minutes=59)
    room.gm.pass_time(minutes=61, dice=[8, 8])
    room.gm.pass_time(hours=1, dice=[10])
    saves = [(event.dc, event.success) for event in room.gm.events if event.type == "checked"]
    assert (saves, exhaustion(room)) == ([(10, True), (11, False), (12, True)], 1)
    room.gm.expose(hazard=hazard, over=True)
    room.gm.pass_time(hours=5)


def test_gale_spoils_shots_and_blows_small_creatures_over(room):
    room.add("imp", size="small")
    room.gm.expose(hazard="gale")
    room.fight("ana", "imp")
    room.ana.attack(attacker="ana", target="imp", attack="Bow", distance=5, dice=[19, 2])
    assert room.ana.last("attacked").roll.disadvantage == ["gale"]
    room.gm.attack(attacker="ana", target="imp", attack="Sword", dice=[2])
    room.gm.end_turn(dice=[10])
    assert room.gm.conditions("imp") == ["gale", "prone"]


def test_downpour_puts_out_flames_and_obscures(room):
    room.gm.add_condition(targets=["ana"], name="burning")
    room.gm.expose(hazard="downpour")
    assert room.gm.conditions("ana") == ["downpour"]
    assert room.ana.check(creatures=["ana"], skill="perception", dice=[18, 4]).total == 4
