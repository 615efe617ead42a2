"""Timed conditions, the clock and game sessions."""

from tests.support.room import refused


def turns_with(room, creature, name):
    """The turns that start while the condition holds."""
    turns = []
    while name in room.gm.conditions(creature):
        turns.append(room.turn)
        room.gm.end_turn()
    return turns


def test_until_the_end_of_the_sources_next_turn_lasts_through_it(room):
    room.fight("ana", "ogre")
    room.gm.add_condition(targets=["ogre"], name="marked", until="end_of_turn", of="ana")
    assert room.ana["ogre"].conditions[0].ends == "at the end of Ana's next turn"
    assert turns_with(room, "ogre", "marked") == [(1, "ana"), (1, "ogre"), (2, "ana")]


def test_an_effect_that_ends_with_the_second_of_a_tie_holds_through_the_first(room):
    room.gm.start_encounter(initiative={"ogre": 20, "ana": 15, "ben": 15})
    room.gm.add_condition(targets=["ogre"], name="marked", until="start_of_turn", of="ben")
    assert turns_with(room, "ogre", "marked") == [(1, "ogre"), (1, "ana")]


def test_rounds_are_counted_from_the_present_turn(room):
    room.fight("ana", "ogre")
    room.gm.end_turn()
    room.gm.add_condition(targets=["ana"], name="hasted", rounds=1)
    assert turns_with(room, "ana", "hasted") == [(1, "ogre"), (2, "ana")]


def test_an_effect_ends_although_the_creature_that_it_hangs_on_is_dead_or_gone(room):
    room.fight("ana", "ben", "ogre")
    room.gm.add_condition(targets=["ana"], name="cursed", until="end_of_turn", of="ogre")
    room.gm.damage(targets=["ogre"], amount=20)
    assert turns_with(room, "ana", "cursed") == [(1, "ana"), (1, "ben")]
    room.gm.add_condition(targets=["ana"], name="cursed", until="end_of_turn", of="ogre")
    room.gm.remove_creature(creature="ogre")
    assert turns_with(room, "ana", "cursed") == [(2, "ana"), (2, "ben")]


def test_the_end_of_a_fight_ends_short_effects_and_not_long_ones(room):
    room.fight("ana", "ogre")
    for name, time in (("short", {"rounds": 10}), ("long", {"rounds": 600}), ("turn", {"until": "start_of_turn"})):
        room.gm.add_condition(targets=["ana"], name=name, **time)
    room.gm.end_encounter()
    assert room.gm.conditions("ana") == ["long"]


def test_a_torch_burns_by_the_clock_and_the_gm_can_change_what_is_left(room):
    def minutes_left():
        [torch] = room.ana["ana"].conditions
        return (torch.ends_at - room.ana.view["clock"].seconds) / 60

    room.ana.add_condition(targets=["ana"], name="Torch", minutes=60)
    room.gm.pass_time(minutes=30)
    assert minutes_left() == 30
    room.gm.add_condition(targets=["ana"], name="torch", minutes=5)
    room.gm.set_clock(day=3, hour=23, minute=58)
    assert minutes_left() == 5
    room.gm.pass_time(minutes=5)
    assert (room.ana.conditions("ana"), room.ana.view["clock"].text) == ([], "Day 4, 00:03")


def test_a_new_room_has_a_session_open(room):
    assert room.ana.view["session"] == {"number": 1, "open": True}
    room.gm.end_session()
    with refused("against_rules"):
        room.gm.end_session()
    room.gm.start_session()
    assert room.ana.view["session"] == {"number": 2, "open": True}
