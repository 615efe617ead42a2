"""A pytest plugin that gives a bot's tests a real server. It needs the `turnkeeper` package beside the SDK."""

import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterator

import pytest

from . import blocking

__all__ = ["turnkeeper_gm", "turnkeeper_url"]

STOP_SECONDS = 30


@pytest.fixture(scope="session")
def turnkeeper_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """The address of a server on this computer, with an empty store and no rate limits."""
    if importlib.util.find_spec("turnkeeper") is None:
        pytest.fail("This fixture runs a real server. Install Turnkeeper itself, not only its SDK.", pytrace=False)
    folder = tmp_path_factory.mktemp("turnkeeper")
    command = [sys.executable, "-m", "turnkeeper", "serve", "--port=0", "--no-rate-limits", f"--data={folder / 'data'}"]
    # The developer's own settings could point the tests at a real store.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNKEEPER_")}
    log = folder / "server.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment) as server,
    ):
        try:
            address = next(filter(None, (re.search(rb"(ws://\S+)/ws", line) for line in server.stdout or ())), None)
            if address is None:
                pytest.fail(f"The server did not start: {log.read_text(errors='replace')}", pytrace=False)
            yield address[1].decode()
        finally:
            server.terminate()
            try:
                server.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()


@pytest.fixture
def turnkeeper_gm(turnkeeper_url: str) -> Iterator[blocking.Table]:
    """The GM's blocking table in a new room. A bot joins it with `turnkeeper_url` and `turnkeeper_gm.room`."""
    with blocking.host(turnkeeper_url, "Test") as gm:
        yield gm
