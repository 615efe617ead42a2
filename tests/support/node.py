import functools
import os
import subprocess

import pytest


@functools.cache
def node_with_websocket():
    """Node.js has had a WebSocket since 20.10, and without a flag since 22."""
    version = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout
    number = tuple(int(part) for part in version[1:].split(".")[:2])
    if number < (20, 10):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Node.js {version.strip()} has no WebSocket")
    return ["node", "--no-warnings", *["--experimental-websocket"] * (number < (22, 0))]
