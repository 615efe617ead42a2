import collections

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnkeeper_protocol.errors import Refusal
from turnkeeper_protocol.rolls import Die

from tests.support.room import Room, refused
from turnkeeper.engine import dice, notation
from turnkeeper.rooms.chance import SystemChance


@pytest.mark.parametrize(
    ("text", "faces", "total", "read_as", "label"),
    [
        ("d20", [7], 7, "1d20", None),
        ("1D20 + 5", [7], 12, "1d20+5", None),
        ("/r d20", [7], 7, "1d20", None),
        ("/roll 2d6", [1, 2], 3, "2d6", None),
        ("1d20+-1", [7], 6, "1d20-1", None),
        ("2d6+1d4+3", [1, 6, 4], 14, "2d6+1d4+3", None),
        ("1d20 − 2", [7], 5, "1d20-2", None),
        ("d%", [100], 100, "1d100", None),
        ("2d20kh", [3, 18], 18, "2d20kh1", None),
        ("2d20kl1", [3, 18], 3, "2d20kl1", None),
        ("4d6k3", [1, 4, 4, 6], 14, "4d6kh3", None),
        ("4d6dl1", [4, 4, 4, 6], 14, "4d6kh3", None),
        ("4d6d1", [6, 2, 5, 3], 14, "4d6kh3", None),
        ("4d6dh1", [6, 2, 5, 3], 10, "4d6kl3", None),
        ("d20+5 adv", [3, 18], 23, "2d20kh1+5", None),
        ("d20 dis", [3, 18], 3, "2d20kl1", None),
        ("d20 adv dis", [3], 3, "1d20", None),
        ("d20+2 stealth with advantage", [3, 9], 11, "2d20kh1+2", "stealth"),
        ("3d6!", [6, 2, 3, 6, 1], 18, "3d6!", None),
        ("2d6ro<=2", [2, 5, 1], 6, "2d6ro<=2", None),
        ("1d8rr1", [1, 1, 4], 4, "1d8rr1", None),
        ("3d6x10", [1, 2, 3], 60, "3d6*10", None),
        ("3d6 × 10", [1, 2, 3], 60, "3d6*10", None),
        ("3d6*10", [1, 2, 3], 60, "3d6*10", None),
        ("(8d6)/2", [1] * 7 + [2], 4, "8d6/2", None),
        ("(1d6+2)*2", [3], 10, "(1d6+2)*2", None),
        ("10-(1d4-1)", [3], 8, "10-(1d4-1)", None),
        ("1d8[fire]", [5], 5, "1d8", "fire"),
        ("1d20+6 dex save", [7], 13, "1d20+6", "dex save"),
        ("d20 # note, adv 1d6", [7], 7, "1d20", "note, adv 1d6"),
        ("d20 xylophone", [7], 7, "1d20", "xylophone"),
    ],
)
def test_dice_as_people_type_them(text, faces, total, read_as, label):
    room = Room()
    assert room.ana.roll(expr=text, dice=faces).total == total
    roll = room.ben.last("rolled").roll
    assert (roll.expr, roll.get("label"), [die.face for die in roll.dice]) == (read_as, label, faces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6 1d20", "left over"),
        ("1d6 fire + 2", "left over"),
        ("1d6 fire d4", "left over"),
        ("1d6 + ", "at the end"),
        ("1d6.5", "left over"),
        ("2d6kx", "'x'"),
        ("fireball", "expected dice"),
        ("0d6", "from 1 to 200"),
        ("201d6", "from 1 to 200"),
        ("150d6+150d6", "at most 200"),
        ("d0", "sides"),
        ("d1001", "sides"),
        ("d1!", "for ever"),
        ("d6rr<=6", "for ever"),
        ("2d6k3", "keep"),
        ("d6/0", "divide"),
        ("6/(d2-1)", "divide"),
        ("(d6", "bracket"),
        ("(" * 50 + "1" + ")" * 50, "deep"),
        ("999999*999999", "could pass"),
        ("2d6 adv", "d20"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused_with_the_cause(text, cause):
    with refused("bad_request", cause):
        notation.read(text)


def test_endless_explosions_stop():
    total, thrown = dice.roll(notation.read("1d2!"), lambda sides: Die(sides, 2))
    assert (total, len(thrown)) == (402, 201)


PIECES = ["d", "1", "2", "6", "20", "0", "%", "+", "-", "*", "/", "(", ")", "k", "kl", "!", "ro", "rr", "<", " ", "adv"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*PIECES, "d6", "3d8", "[a]", "٣"]), max_size=10).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_rolls_the_same_as_its_reading(text):
    try:
        expression = notation.read(text)
    except Refusal:
        return

    def rolled(each):
        return dice.roll(each, lambda sides: Die(sides, (sides + 1) // 2))

    assert rolled(expression) == rolled(notation.read(expression.text))


def test_the_systems_dice_show_every_face_about_equally():
    chance = SystemChance()
    counts = collections.Counter(chance.die(6) for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_300 < count < 10_700 for count in counts.values())  # More than seven standard deviations.
