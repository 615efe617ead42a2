"""Pings every connection, which keeps proxies from closing it, and drops those that have stopped answering.

The library has a task and two timers for each connection. At a human pace there are more pings than commands, so here
one task does it for all.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Iterator

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

PING_SECONDS = 20
MOST_UNANSWERED = 3
GROUPS = 100
_PING = b"\x89\x00"


class PingedConnection(ServerConnection):
    unanswered = 0

    def acknowledge_pings(self, data: bytes) -> None:
        self.unanswered = 0


class Heartbeat:
    def __init__(self, seconds: float = PING_SECONDS) -> None:
        self._pause = seconds / GROUPS
        self._groups = deque[set[PingedConnection]](set() for _ in range(GROUPS))
        """The first is due next."""

    @contextlib.contextmanager
    def watching(self, connection: PingedConnection) -> Iterator[None]:
        group = self._groups[-1]
        group.add(connection)
        try:
            yield
        finally:
            group.remove(connection)

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(self._pause)
            self._groups.rotate(-1)
            for connection in self._groups[-1]:
                if connection.unanswered >= MOST_UNANSWERED:
                    connection.transport.abort()
                    continue
                connection.unanswered += 1
                if connection.protocol.state is State.OPEN and not connection.transport.is_closing():
                    connection.transport.write(_PING)
