import pytest

from tests.support.maps import drawn
from tests.support.room import CLUB, Room, refused


@pytest.fixture
def crypt(room):
    scene = room.gm.add_scene(name="The crypt", notes="The lid is trapped").id
    room.gm.set_map(scene=scene, width=4, height=2)
    room.gm.paint(scene=scene, squares=[[3, 1]], ground="wall")
    room.add("wight", scene=scene, at=[3, 0], attacks=[CLUB])
    return scene


def test_a_prepared_scene_sends_players_nothing_and_stays_out_of_a_fight(room, crypt):
    assert not any(word in str(room.ana.frames).lower() for word in ("crypt", "wight", "map/", crypt))
    room.gm.start_encounter(initiative={"ana": 3, "ben": 2, "ogre": 1})
    assert room.gm.view["encounter"].order == ["ana", "ben", "ogre"]


def test_opening_shows_its_map_and_creatures_but_never_its_notes(room, crypt):
    room.gm.open_scene(scene=crypt, at=[0, 0])
    assert (room.ana.view["stage"].name, room.ana.view[f"map/{crypt}"].ground) == ("The crypt", ["....", "...#"])
    assert (room.ana["wight"].at, room.ana["ana"].at, room.ana["ben"].at) == ([3, 0], [0, 0], [1, 0])
    assert "trapped" not in str(room.ana.frames)


def test_closing_puts_it_away_as_it_is(room, crypt):
    room.gm.open_scene(scene=crypt, at=[0, 0])
    room.fight("wight", "ana")
    room.gm.damage(targets=["wight"], amount=5)
    room.gm.close_scene()
    assert ("creature/wight" in room.ana.view, room.ana["ana"].at, room.turn) == (False, None, (1, "ana"))
    room.gm.open_scene(scene=crypt)
    assert (room.gm["wight"].hp, room.ana["wight"].at) == (15, [3, 0])


def test_removing_takes_its_creatures_and_can_be_undone(room, crypt):
    before = room.gm.view
    room.gm.remove_scene(scene=crypt)
    assert not [key for key in room.gm.view if "wight" in key or crypt in key]
    room.gm.undo()
    assert {**room.gm.view, "timeline": 0, "you": 0} == {**before, "timeline": 0, "you": 0}


def test_what_fog_covers_is_not_sent_until_it_lifts():
    room = drawn("A.???")
    frames = len(room.ana.frames)
    room.gm.paint(squares=[[3, 0]], ground="wall", light="dim")
    room.gm.add_creature(id="ghoul", name="Ghoul", at=[4, 0])
    assert len(room.ana.frames) == frames
    key = f"map/{room.ana.view['stage'].scene}"
    assert room.ana.view[key].ground == ["..???"]
    room.gm.paint(corners=[[2, 0], [4, 0]], fog=False)
    assert (room.ana.view[key].ground, room.ana["ghoul"].at) == (["...#."], [4, 0])


def test_a_creature_is_seen_only_on_the_squares_outside_the_fog():
    room = drawn("A..G??")
    room.gm.move(creature="goblin", to=[5, 0])
    assert ("creature/goblin" in room.ana.view, room.ana.last("moved").text) == (False, "Goblin moves out of sight.")
    room.gm.move(creature="goblin", to=[2, 0])
    assert room.ana.last("moved").path == [[3, 0], [2, 0]]


@pytest.mark.parametrize("change", [{"do": "remove_map"}, {"do": "set_map", "width": 2, "height": 1}])
def test_taking_away_the_map_does_not_show_what_was_under_its_fog(change):
    room = drawn("A.?")
    room.gm.add_creature(id="ghoul", name="Ghoul", at=[2, 0])
    room.gm.do(change.pop("do"), **change)
    assert "ghoul" not in str(room.ana.frames).lower()


def test_a_player_may_bring_her_creature_onto_the_map_and_no_more(room):
    room.gm.set_map(width=3, height=3)
    room.ana.place(creature="ana", at=[1, 1])
    with refused("forbidden", "Use move"):
        room.ana.place(creature="ana", at=[0, 0])
    with refused("bad_request", "off the map, which is 3 by 3"):
        room.ana.move(creature="ana", to=[3, 0])


@pytest.mark.parametrize("reveal", [False, True])
def test_a_hidden_attacker_has_advantage_and_an_option_reveals_it(reveal):
    room = Room(reveal_attackers=reveal)
    room.add("ana", owner=room.ana)
    room.add("imp", hidden=True, attacks=[CLUB])
    assert room.gm.attack(attacker="imp", target="ana", attack="Club", dice=[2, 15, 1]).outcome == "hit"
    assert ("creature/imp" in room.ana.view) == reveal
