"""Initiative, and the parts of a turn."""

import pytest

from tests.support.room import Room, refused


@pytest.fixture
def abc():
    room = Room()
    room.add("a", owner=room.ana)
    room.add("b", owner=room.ben)
    room.add("c")
    room.fight("a", "b", "c")
    return room


def test_initiative_is_d20_plus_dex_with_one_roll_for_like_monsters():
    room = Room()
    room.add("ana", owner=room.ana, abilities={"dex": 16})
    goblins = room.gm.add_creature(bestiary="3 goblins").ids
    room.add("scout", abilities={"dex": 20}, initiative_bonus=-1)
    room.gm.start_encounter(dice=[10, 12, 14])
    assert room.gm.view["encounter"].initiative == {"ana": 13, **dict.fromkeys(goblins, 14), "scout": 13}
    assert room.gm.view["encounter"].order == [*goblins, "ana", "scout"]
    assert room.turn == (1, goblins[0])


def test_a_tie_goes_to_the_pc_and_then_to_whoever_was_added_first():
    room = Room()
    for id, owner in (("z", None), ("y", room.ana), ("x", None), ("w", room.ben)):
        room.add(id, owner=owner)
    room.gm.start_encounter(creatures=list("wxyz"), initiative=dict.fromkeys("wxyz", 15))
    assert room.gm.view["encounter"].order == ["y", "w", "z", "x"]


def test_a_round_takes_six_seconds_and_a_fight_ten_minutes(abc):
    began = abc.gm.view["clock"].seconds
    for _ in range(3):
        abc.gm.end_turn()
    assert (abc.turn, abc.gm.view["clock"].seconds) == ((2, "a"), began + 6)
    abc.gm.end_encounter()
    assert abc.gm.view["clock"].seconds == began + 600
    assert "encounter" not in abc.gm.view


def test_removing_an_earlier_creature_leaves_the_turn_where_it_is(abc):
    abc.gm.end_turn()
    abc.gm.remove_creature(creature="a")
    assert abc.turn == (1, "b")
    abc.gm.end_turn()
    assert abc.turn == (1, "c")


@pytest.mark.parametrize("command", ["remove_creature", "leave_encounter"])
def test_removing_the_last_creature_on_its_turn_starts_the_next_round_once(abc, command):
    abc.gm.set_turn(creature="c")
    abc.gm.do(command, creature="c")
    assert abc.turn == (2, "a")
    assert [event.creature for event in abc.gm.events if event.type == "turn_started" and event.round == 2] == ["a"]


def test_the_dead_are_passed_over_and_the_dying_are_not(abc):
    abc.gm.set_turn(creature="c")
    abc.gm.edit_creature(creature="a", status="dead")
    abc.gm.damage(targets=["b"], amount=20)
    abc.gm.end_turn(dice=[12])
    assert (abc.turn, abc.gm["b"].death_successes) == ((2, "b"), 1)


def test_advancing_ends_with_everyone_dead_or_gone(abc):
    abc.gm.damage(targets=["a", "b", "c"], amount=100)
    abc.gm.end_turn()
    assert abc.turn == (2, None)
    abc.gm.edit_creature(creature="b", hp=5)
    abc.gm.end_turn()
    assert abc.turn == (2, "b")
    for id in "bac":
        abc.gm.remove_creature(creature=id)
    abc.gm.end_turn()
    assert abc.gm.view["encounter"].order == []


def test_a_newcomer_below_acts_this_round_and_one_above_the_next(abc):
    abc.gm.end_turn()
    for id, initiative in (("x", 25), ("y", 1)):
        abc.add(id)
        abc.gm.join_encounter(creature=id, initiative=initiative)
    assert {sitter.view["encounter"].active for sitter in abc.sitters} == {"b"}
    turns = []
    for _ in range(3):
        abc.gm.end_turn()
        turns.append(abc.turn)
    assert turns == [(1, "c"), (1, "y"), (2, "x")]


def test_monsters_added_in_mid_fight_can_join_at_once(abc):
    wolves = abc.gm.add_creature(bestiary="wolves", count=2, join=True, dice=[1]).ids
    assert abc.gm.view["encounter"].order == ["a", "b", "c", *wolves]


def test_the_order_that_the_gm_chose_among_ties_holds():
    room = Room()
    for id in "abcd":
        room.add(id)
    room.gm.start_encounter(creatures=list("abc"), initiative=dict.fromkeys("abc", 15))
    room.gm.reorder(order=list("cab"))
    room.gm.join_encounter(creature="d", initiative=15)
    assert room.gm.welcome()["encounter"].order == list("cabd")
    with refused("bad_request", "order"):
        room.gm.reorder(order=list("cab"))


@pytest.mark.parametrize("first", ["gm", "ana"])
def test_two_presses_of_end_turn_end_one_turn(abc, first):
    turn = abc.ana.view["encounter"].turn
    getattr(abc, first).end_turn(turn=turn)
    for late in (abc.gm, abc.ana):
        with refused("stale"):
            late.end_turn(turn=turn)
    assert abc.turn == (1, "b")


def test_player_cannot_end_another_players_turn(abc):
    with refused("not_your_turn", "It is A's turn."):
        abc.ben.end_turn()
    assert "end_turn" in abc.ana.view["you"].commands
    assert "end_turn" not in abc.ben.view["you"].commands


def test_ownership_is_checked_before_the_turn(abc):
    with refused("forbidden"):
        abc.ben.move(creature="c", turn="old")
    with refused("not_your_turn"):
        abc.ben.move(creature="b")


def test_the_gm_moves_a_monster_on_a_players_turn(abc):
    abc.gm.move(creature="c", engage=["a"], squares=50)
    assert abc.ana["a"].engaged == ["c"]


def test_hit_points_carry_over_to_the_next_fight(abc):
    abc.gm.damage(targets=["a"], amount=13)
    abc.gm.end_encounter()
    abc.fight("a", "c")
    assert (abc.ana["a"].hp, abc.ana["a"].max_hp) == (7, 20)


@pytest.mark.parametrize("part", ["action", "bonus_action", "interaction", "reaction"])
def test_each_part_of_a_turn_is_spent_once_and_comes_back(abc, part):
    abc.ana.spend(creature="a", part=part)
    with refused("against_rules", "left"):
        abc.ana.spend(creature="a", part=part)
    abc.gm.end_turn()
    abc.gm.end_turn()
    assert abc.ana["a"].left[part] is False
    abc.gm.end_turn()
    assert abc.ana["a"].left[part] is True


def test_movement_can_be_split_and_dashing_doubles_it(abc):
    abc.ana.move(creature="a", squares=2)
    with refused("against_rules", "costs 5 squares and A has 4"):
        abc.ana.move(creature="a", squares=5)
    abc.ana.dash(creature="a")
    abc.ana.move(creature="a", squares=10)
    assert abc.ana["a"].left.movement == 0


def test_crawling_costs_double_and_standing_half_the_speed(abc):
    abc.gm.add_condition(targets=["a"], name="prone")
    abc.ana.move(creature="a", squares=1)
    abc.ana.stand_up(creature="a")
    assert (abc.ana["a"].left.movement, abc.ana.conditions("a")) == (1, [])
