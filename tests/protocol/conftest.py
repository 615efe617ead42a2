import asyncio

import pytest

from scripts.generate.games import play_all


@pytest.fixture(scope="session")
def games():
    """The recordings' games, played now on real sockets."""
    return asyncio.run(play_all())
