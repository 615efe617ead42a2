"""Puts a node on a port."""

import asyncio
import contextlib
import gc
import logging
import os
import socket
import time
from collections.abc import AsyncIterator, Collection, Sequence

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import NegotiationError
from websockets.typing import Subprotocol

from turnkeeper_protocol.codec import CODECS
from turnkeeper_protocol.values import MAX_FRAME_BYTES

from turnkeeper.engine.game import Chance
from turnkeeper.rooms.expiry import keep_sweeping
from turnkeeper.rooms.node import Node
from turnkeeper.rules import load_installed
from turnkeeper.store.base import Store

from .callers import address_of
from .connection import Connection
from .heartbeat import Heartbeat, PingedConnection
from .http import Routes
from .limits import Limits
from .metrics import Metrics
from .pacing import PacedConnection
from .settings import DEFAULTS, Settings

FINISH_SECONDS = 8
CLOSED_BEFORE_COLLECTING = 200

log = logging.getLogger(__name__)

# At its lower levels the library logs whole frames, tokens and all, and a traceback for every port scan.
_library_log = logging.getLogger(f"{__name__}.websockets")
_library_log.setLevel(logging.CRITICAL)


class CannotListen(Exception):
    """The message is one line for the operator."""


def _choose_subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    known = [name for name in offered if name in CODECS]
    if offered and not known:
        raise NegotiationError(f"this server speaks {' and '.join(CODECS)}")
    return known[0] if known else None


def bind(host: str, port: int) -> socket.socket:
    """Taken before the store is opened, so that a port which is in use costs nothing. Raises `CannotListen`."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "there is no such host"
        raise CannotListen(f"Cannot listen on {host}:{port}: {reason}. Try another --host or --port.") from None


@contextlib.asynccontextmanager
async def serving(
    store: Store,
    listener: socket.socket,
    settings: Settings = DEFAULTS,
    *,
    rate_limits: bool = True,
    chance: Chance | None = None,
) -> AsyncIterator[Node]:
    """On the way out it drains: it fails its health check, finishes the commands in hand, and sends clients away."""
    load_installed()
    limits = Limits(settings, enabled=rate_limits)
    connections: set[Connection] = set()
    heartbeat = Heartbeat()
    closed = 0

    async def handle(client: ServerConnection) -> None:
        nonlocal closed
        assert isinstance(client, PingedConnection) and client.request and client.response
        connection = Connection(client, node, limits, metrics)
        connections.add(connection)
        try:
            if not server.is_serving():
                connection.send_elsewhere()
            address = address_of(client, settings)
            if isinstance(client, PacedConnection):
                client.account = limits.reading, address
            client.request.headers.clear()  # The library would keep these kilobytes for as long as the connection.
            client.response.headers.clear()
            with heartbeat.watching(client):
                await connection.serve(address)
        finally:
            connections.remove(connection)
            # The library's closed connections are cycles, and too old for any but a full collection. That walks all
            # the open ones, so it waits until as many have closed.
            closed += 1
            if closed > max(CLOSED_BEFORE_COLLECTING, len(connections)) and server.is_serving():
                closed = 0
                gc.collect()

    async with Node(store, chance, round(settings.max_room_mb * 2**20)) as node:
        metrics = Metrics(node, limits, settings.metrics_file)
        routes = Routes(store, metrics, listener, settings)
        server = await serve(
            handle,
            sock=listener,
            backlog=2048,
            create_connection=PacedConnection if rate_limits else PingedConnection,
            process_request=routes,
            select_subprotocol=_choose_subprotocol,
            compression=None,  # It would cost 45 KB a connection and nearly double the CPU.
            max_size=MAX_FRAME_BYTES,
            max_queue=4,
            ping_interval=None,
            close_timeout=2,
            server_header=None,
            logger=_library_log,
        )
        chores = [asyncio.create_task(metrics.watch_the_loop()), asyncio.create_task(heartbeat.beat())]
        if settings.expire_days:
            chores.append(asyncio.create_task(keep_sweeping(node, settings.expire_days * 86_400)))
        try:
            yield node
            log.info("Draining", extra={"connections": len(connections)})
            routes.draining = True
            await asyncio.sleep(settings.drain_seconds)
        finally:
            for chore in chores:
                chore.cancel()
            server.server.close()  # First, or a client that is sent away could come straight back here.
            for connection in connections:
                connection.send_elsewhere()
            server.close(close_connections=False)
            await _finish(server, connections)


async def _finish(server: Server, connections: Collection[Connection]) -> None:
    """A browser opens spare sockets that say nothing. They get a moment, and those with a seat all that they need."""
    closed = asyncio.create_task(server.wait_closed())
    deadline = time.monotonic() + FINISH_SECONDS
    while not (await asyncio.wait([closed], timeout=0.2))[0] and connections and time.monotonic() < deadline:
        pass
    closed.cancel()
    for handler in server.handler_tasks:
        handler.cancel()
