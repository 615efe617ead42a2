"""Rooms of the old-school books."""

from tests.support.room import Room
from turnkeeper.rules import RULEBOOKS

BLADE = {"name": "Blade", "to_hit": 2, "damage": "1d8+1"}
CLAW = {"name": "Claw", "to_hit": 1, "damage": "1d6"}


def room_of(book, ana=None, orc=None, **options):
    """Ana, Ben and an orc, each with 20 hit points and AC 12 on the book's own scale."""
    room = Room(book=RULEBOOKS[book], **options)
    room.add("ana", owner=room.ana, **{"attacks": [BLADE]} | (ana or {}))
    room.add("ben", owner=room.ben, attacks=[BLADE])
    room.add("orc", **{"attacks": [CLAW]} | (orc or {}))
    return room


def declare(room, dice=(), **actions):
    """Answers each open declaration, by default with nothing special. The last answer rolls the `dice`."""
    prompts = room.gm.prompts
    for prompt in prompts:
        room.gm.answer(
            prompt=prompt.id, choice=actions.get(prompt.creature, "fight"), dice=dice * (prompt is prompts[-1])
        )


def fight(room, **actions):
    """The party goes first."""
    room.gm.start_encounter(initiative={"ana": 15, "orc": 5})
    declare(room, **actions)
    return room


def acting(room):
    encounter = room.gm.view["encounter"]
    return encounter.round, encounter.acting


def feature(sitter, id):
    return sitter.view.get(f"feature/{id}")


def minutes(room):
    """Since the room was opened, at eight in the morning."""
    return room.gm.view["clock"].seconds // 60 - 8 * 60
