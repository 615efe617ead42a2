import pytest

from tests.support.room import BOW, CLUB, SWORD, Room


@pytest.fixture
def room():
    """Ana, Ben and an ogre, each with 20 hit points and AC 12."""
    room = Room()
    room.add("ana", owner=room.ana, attacks=[SWORD, BOW])
    room.add("ben", owner=room.ben, attacks=[SWORD])
    room.add("ogre", attacks=[CLUB])
    return room
