"""A live room compares each new view with one that it kept. The other tests' rooms are read afresh for each command."""

import pytest

from tests.support import room
from tests.support.random_play import RandomPlay
from turnkeeper.engine.news import News
from turnkeeper.engine.state import State
from turnkeeper.rules import RULEBOOKS


@pytest.mark.parametrize("book", ["fortune", "vagabond"])
def test_kept_views_give_the_same_patches_as_fresh_ones(book, monkeypatch):
    play = RandomPlay(7, book=RULEBOOKS[book])
    start = play.room.state
    live = State(start.written, {key: start.get(key) for key in start.keys()}, start.seq)  # noqa: SIM118
    reused = 0

    def compared(state, changes, told, privy):
        nonlocal reused
        reused += len(live.shown.keys() & changes.keys())
        fresh, kept = News(state, changes, told, privy), News(live, changes, told, privy)
        for eyes in {fresh.audience(sitter.seat) for sitter in play.room.sitters}:
            assert kept.share(eyes) == fresh.share(eyes)
        kept.apply(state.seq + 1)
        return fresh

    monkeypatch.setattr(room, "News", compared)
    for _ in range(200):
        play.step()
    assert reused > 20
