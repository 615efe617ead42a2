import pytest

from tests.support.room import SWORD, refused

ATTACK = {"attacker": "ana", "target": "ogre", "attack": "Sword"}


@pytest.fixture
def allowed(room):
    room.gm.set_options(options={"real_dice": True})
    return room


def test_faces_are_used_before_the_servers_dice_and_marked(room):
    room.gm.attack(**ATTACK, faces=[15], dice=[4])
    assert room.ben.last("attacked").roll.dice == [{"sides": 20, "face": 15, "entered": True}]
    assert room.ben.last("damaged").rolls[0].dice == [{"sides": 8, "face": 4}]


def test_faces_left_at_the_end_are_dropped(room):
    room.gm.attack(**ATTACK, faces=[2, 8, 8])
    assert room.gm.roll(expr="d8", dice=[1]).total == 1


@pytest.mark.parametrize("faces", [[21], [0], [-1], [15, 9]])
def test_a_face_that_the_die_lacks_is_refused(room, faces):
    with refused("bad_dice"):
        room.gm.attack(**ATTACK, faces=faces)


def test_a_player_needs_the_rooms_leave(room):
    with refused("forbidden"):
        room.ana.roll(expr="d20", faces=[20])
    room.gm.set_options(options={"real_dice": True})
    assert room.ana.roll(expr="d20", faces=[20]).total == 20


def test_a_players_faces_serve_only_her_own_open_rolls(allowed):
    result = allowed.ana.contest(
        creature="ana", skill="str", opponent="ogre", opponent_skill="str", faces=[5, 1], dice=[9]
    )
    assert result.winner == "ogre"
    allowed.ana.check(creatures=["ana"], skill="str", secret=True, faces=[20], dice=[3])
    assert allowed.gm.last("checked").roll.total == 3


def test_a_bad_damage_face_is_refused_on_a_miss_too_so_that_it_cannot_probe_an_ac(allowed):
    for d20 in (2, 19):
        with refused("bad_dice"):
            allowed.ana.attack(**ATTACK, faces=[d20, 99])


def test_faces_stay_with_a_paused_procedure_ahead_of_the_answers(room):
    room.gm.move(creature="ogre", engage=["ana"])
    room.gm.move(creature="ogre", leave=["ana"], faces=[15])
    room.gm.pick("Sword", faces=[4])
    assert room.gm["ogre"].hp == 13


def test_a_bad_face_from_before_a_pause_does_not_block_the_answer(room):
    room.gm.move(creature="ogre", engage=["ana"])
    room.gm.move(creature="ogre", leave=["ana"], faces=[15, 15])
    room.ana.pick("Sword", dice=[4])
    assert (room.gm["ogre"].hp, room.gm.last("dice_dropped").seq) == (13, room.state.seq)


def test_a_seat_that_rolls_real_dice_is_asked_for_each_roll(allowed):
    allowed.gm.edit_creature(creature="ana", attacks=[SWORD | {"damage": "2d6", "extra": [{"damage": "1d4"}]}])
    allowed.ana.edit_seat(real_dice=True)
    allowed.ana.attack(**ATTACK, advantage=True)
    assert (allowed.ana.prompt.kind, allowed.ana.prompt.dice) == ("dice", [20, 20])
    with refused("bad_dice"):
        allowed.ana.pick("enter")
    allowed.ana.pick("enter", faces=[3, 15])
    assert allowed.ana.prompt.dice == [6, 6, 4]
    allowed.ana.pick("enter", faces=[6])
    allowed.ana.pick("roll", dice=[1, 2])
    assert (allowed.gm["ogre"].hp, allowed.gm.prompts) == (11, [])


def test_the_fight_starts_when_every_seat_has_entered_its_initiative(allowed):
    for sitter in (allowed.ana, allowed.ben):
        sitter.edit_seat(real_dice=True)
    allowed.gm.start_encounter(dice=[10])
    allowed.ben.pick("enter", faces=[19])
    assert allowed.turn == (0, None)
    allowed.ana.pick("enter", faces=[2])
    assert (allowed.turn, allowed.gm.view["encounter"].order) == ((1, "ben"), ["ben", "ogre", "ana"])


def test_a_check_that_waits_for_dice_does_not_hold_up_the_fight(allowed):
    allowed.ana.edit_seat(real_dice=True)
    allowed.fight("ben", "ogre")
    allowed.gm.check(creatures=["ana"], skill="perception")
    allowed.ben.end_turn()
    assert (allowed.turn, allowed.ana.prompt.kind) == ((1, "ogre"), "dice")


@pytest.mark.parametrize(("sneaking", "rolled_first", "rolled_after"), [([], [10], [15]), (["ana"], [], [15, 10])])
def test_the_server_rolls_an_initiative_that_is_cancelled(allowed, sneaking, rolled_first, rolled_after):
    allowed.gm.edit_creature(creature="ana", luck=2)
    allowed.ana.set_standing(creature="ana", kind="luck", answer="ask")
    allowed.ana.edit_seat(real_dice=True)
    allowed.gm.start_encounter(creatures=["ana", "ogre"], sneaking=sneaking, dice=rolled_first)
    allowed.gm.cancel(dice=rolled_after)
    assert (allowed.gm.view["encounter"].initiative, allowed.gm.prompts) == ({"ana": 15, "ogre": 10}, [])


def test_like_monsters_still_roll_when_the_one_that_was_to_roll_for_them_is_removed(allowed):
    first, second = allowed.gm.add_creature(name="Rat", count=2).ids
    allowed.gm.edit_seat(real_dice=True)
    allowed.gm.start_encounter(creatures=[first, second])
    allowed.gm.remove_creature(creature=first)
    allowed.gm.pick("enter", faces=[12])
    assert allowed.gm.view["encounter"].initiative == {second: 12}
