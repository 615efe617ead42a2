import json

import pytest

from scripts.generate import ROOT, files
from tests.support.sockets import http_get


def test_no_generated_file_is_stale():
    stale = sorted(files.stale())
    assert not stale, f"Run `make generate`, and commit {', '.join(stale)}"


@pytest.mark.parametrize("name", ["schema.json", "asyncapi.json"])
async def test_the_server_serves_the_protocols_documents(server, name):
    status, body = await http_get(f"{server.http}/{name}")
    assert (status, json.loads(body)) == (200, json.loads((ROOT / "protocol" / name).read_bytes()))
