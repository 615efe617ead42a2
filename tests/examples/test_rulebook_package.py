import subprocess
import sys

import pytest

from turnkeeper_client import Refused, host

from scripts.generate import ROOT
from tests.support.processes import ServerProcess


@pytest.fixture
def site(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path / "site", ROOT / "examples" / "grit"], check=True)
    return tmp_path / "site"


async def test_an_installed_rulebook_is_played_and_house_ruled(redis, tmp_path, site):
    with ServerProcess(tmp_path, "--redis", redis.url, PYTHONPATH=str(site)) as server:
        async with host(server.url, "Test", rulebook="grit") as gm:
            await gm.add_creature(id="ana", name="Ana", hp=10)
            await gm.set_house_rules('grit.price = "1d4+2"')
            await gm.command("gambit", creature="ana", ability="dex", dice=[4, 5])
            await gm.with_dice(3).answer(next(iter(gm.all("prompt"))), "pay")
            assert gm.view["creature/ana"].hp == 5


async def test_a_command_of_another_book_is_refused_with_the_books_that_have_it(server):
    async with host(server.url, "Test") as gm:
        with pytest.raises(Refused, match=r"It is a command of vagabond, urfad, delve\. The room's option 'dungeon'"):
            await gm.explore()
