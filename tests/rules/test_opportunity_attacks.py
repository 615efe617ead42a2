"""Opportunity attacks without a map, and through them how prompts behave."""

import pytest

from tests.support.room import CLUB, refused


@pytest.fixture
def melee(room):
    """The ogre's turn, toe to toe with Ana."""
    room.fight("ogre", "ana", "ben")
    room.gm.move(creature="ogre", engage=["ana"])
    return room


def flee(room, **args):
    room.gm.move(**{"creature": "ogre", "leave": ["ana"]} | args)


def test_walking_into_reach_asks_nothing_and_walking_out_asks_once(melee):
    assert melee.ana.prompts == []
    flee(melee)
    prompt = melee.ana.prompt
    assert (prompt.kind, prompt.creature, prompt.default, prompt.deadline) == ("reaction", "ana", "decline", None)
    assert [choice.id for choice in prompt.choices] == ["Sword", "decline"]
    assert melee.gm["ogre"].engaged == ["ana"]
    melee.ana.pick("Sword", dice=[15, 4])
    assert (melee.gm["ogre"].hp, melee.gm["ogre"].engaged, melee.gm.prompts) == (13, [], [])


def test_a_mover_that_is_dropped_does_not_move(melee):
    melee.gm.edit_creature(creature="ogre", hp=4)
    flee(melee, engage=["ben"])
    melee.ana.pick("Sword", dice=[15, 1])
    assert melee.ben.last("moved").stopped
    assert melee.gm["ben"].engaged == []


def test_declining_keeps_the_reaction(melee):
    flee(melee)
    melee.ana.pick("decline")
    assert (melee.ana["ana"].left.reaction, melee.ana["ana"].engaged) == (True, [])


def test_a_reaction_comes_back_at_the_start_of_its_owners_turn(melee):
    flee(melee)
    melee.ana.pick("Sword", dice=[2])
    melee.gm.move(creature="ogre", engage=["ana"])
    flee(melee)
    assert melee.gm.prompts == []
    melee.gm.end_turn()
    melee.gm.move(creature="ogre", engage=["ana"])
    flee(melee)
    assert melee.ana.prompt.kind == "reaction"


@pytest.mark.parametrize("how", ["teleport", "forced"])
def test_teleporting_and_being_pushed_provoke_nothing(melee, how):
    flee(melee, how=how)
    assert (melee.gm.prompts, melee.gm["ana"].engaged) == ([], [])


@pytest.mark.parametrize(
    ("who", "condition"),
    [("ana", "dazed"), ("ana", "incapacitated"), ("ana", "stunned"), ("ana", "blinded"), ("ogre", "invisible")],
)
def test_no_attack_from_one_who_cannot_react_or_cannot_see(melee, who, condition):
    melee.gm.add_condition(targets=[who], name=condition)
    flee(melee)
    assert melee.gm.prompts == []


@pytest.mark.parametrize("change", [{"hidden": True}, {"side": "party"}])
def test_a_hidden_mover_and_a_friend_provoke_nothing(melee, change):
    melee.gm.edit_creature(creature="ogre", **change)
    flee(melee)
    assert melee.gm.prompts == []


def test_disengaging_lasts_for_the_turn(melee):
    melee.gm.disengage(creature="ogre")
    flee(melee)
    assert (melee.gm.prompts, melee.gm["ogre"].left.action) == ([], False)
    melee.gm.move(creature="ogre", engage=["ana"])
    melee.gm.end_turn()
    flee(melee)
    assert melee.ana.prompt.kind == "reaction"


def test_a_nimble_creature_disengages_with_its_bonus_action(melee):
    melee.gm.edit_creature(creature="ogre", bonus_actions=["Disengage"])
    melee.gm.disengage(creature="ogre")
    assert (melee.gm["ogre"].left.action, melee.gm["ogre"].left.bonus_action) == (True, False)


def test_two_enemies_are_asked_at_once_and_the_second_is_spared_if_the_first_drops_the_mover(melee):
    melee.gm.move(creature="ogre", engage=["ben"])
    flee(melee, leave=["ana", "ben"])
    assert (melee.ana.prompt.creature, melee.ben.prompt.creature) == ("ana", "ben")
    melee.gm.edit_creature(creature="ogre", hp=1)
    melee.ben.pick("Sword", dice=[15, 1])
    assert melee.gm.prompts == []
    assert melee.ana["ana"].left.reaction


def test_the_fight_waits_while_talk_and_edits_go_through(melee):
    flee(melee)
    for command, args in (("end_turn", {}), ("move", {"creature": "ben"}), ("end_encounter", {})):
        with refused("waiting_on_prompt", "waiting for Ana"):
            melee.gm.do(command, **args)
    melee.ben.say(text="Hit it!")
    melee.ben.roll(expr="d6", dice=[3])
    melee.gm.edit_creature(creature="ana", attacks=[CLUB])
    assert [choice.id for choice in melee.ana.prompt.choices] == ["Club", "decline"]


def test_the_table_sees_only_whom_it_waits_for_and_only_she_or_the_gm_may_answer(melee):
    flee(melee)
    [waiting] = melee.ben.prompts
    assert (waiting.kind, waiting.seat, "choices" in waiting) == ("waiting", melee.ana.id, False)
    with refused("forbidden"):
        melee.ben.answer(prompt=waiting.id, choice="decline")
    with refused("bad_request", "Sword, decline or Unarmed strike"):
        melee.ana.pick("Bow")
    melee.gm.pick("Sword", advantage=True, dice=[2, 15, 4])
    assert melee.gm["ogre"].hp == 13
    with refused("stale"):
        melee.ana.answer(prompt=waiting.id, choice="decline")


@pytest.mark.parametrize(("removed", "stays"), [("ana", "ogre"), ("ogre", "ana")])
def test_removing_either_creature_closes_the_prompt(melee, removed, stays):
    flee(melee, engage=["ben"])
    melee.gm.remove_creature(creature=removed)
    assert melee.gm.prompts == []
    assert melee.gm[stays].engaged == (["ben"] if stays == "ogre" else [])


def test_cancelling_drops_the_move(melee):
    flee(melee)
    melee.gm.cancel()
    assert (melee.gm.prompts, melee.gm["ogre"].engaged) == ([], ["ana"])
    melee.gm.end_turn()


@pytest.mark.parametrize(("answer", "dice", "hp"), [("always", [15, 4], 13), ("never", [], 20)])
def test_a_standing_answer_is_taken_without_asking(melee, answer, dice, hp):
    melee.ana.set_standing(creature="ana", kind="reaction", answer=answer)
    flee(melee, dice=dice)
    assert (melee.gm.prompts, melee.gm["ogre"].hp) == ([], hp)


def test_a_deadline_takes_the_default_and_undoing_that_reopens_the_prompt_for_good(melee):
    melee.gm.set_options(options={"prompt_seconds": 30})
    flee(melee)
    first = melee.ana.prompt
    assert first.deadline == melee.now + 30_000
    melee.wait(29)
    assert melee.ana.prompt == first
    melee.wait(1)
    assert (melee.ana.prompts, melee.gm["ogre"].engaged) == ([], [])
    melee.gm.undo()
    melee.gm.say(text="Take your time.")
    melee.wait(1000)
    assert melee.ana.prompt.id != first.id
    assert melee.ana.prompt.deadline is None


def test_pausing_stops_the_deadline_and_going_on_starts_it_afresh(melee):
    melee.gm.set_options(options={"prompt_seconds": 30})
    flee(melee)
    melee.gm.pause()
    melee.wait(100)
    assert melee.ana.prompt.deadline is None
    melee.gm.pause(paused=False)
    assert melee.ana.prompt.deadline == melee.now + 30_000


def test_a_prompt_to_the_gm_has_no_deadline_and_follows_its_creature_to_a_new_owner(melee):
    melee.gm.set_options(options={"prompt_seconds": 30})
    melee.gm.move(creature="ana", leave=["ogre"])
    assert (melee.gm.prompt.seat, melee.gm.prompt.deadline) == (None, None)
    melee.gm.edit_creature(creature="ogre", owner=melee.ben.id)
    assert melee.ben.prompt.deadline == melee.now + 30_000


def test_the_table_waits_for_a_seat_by_its_new_name(melee):
    flee(melee)
    melee.ana.edit_seat(name="Isolde")
    assert [prompt.text for prompt in melee.watcher.prompts] == ["The table is waiting for Isolde."]
