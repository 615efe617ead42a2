"""Puts a node on a port."""

import contextlib
import logging
import os
import socket
from collections.abc import AsyncIterator, Sequence

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import NegotiationError
from websockets.typing import Subprotocol

from turnkeeper_protocol.codec import CODECS
from turnkeeper_protocol.values import MAX_FRAME_BYTES

from turnkeeper.engine.game import Chance
from turnkeeper.rooms.node import Node
from turnkeeper.store.base import Store

from .connection import Connection
from .http import Routes
from .limits import Limits
from .metrics import Metrics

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
    store: Store, listener: socket.socket, *, rate_limits: bool = True, chance: Chance | None = None
) -> AsyncIterator[Node]:
    limits = Limits(enabled=rate_limits)
    async with Node(store, chance) as node:
        metrics = Metrics(node)
        async with serve(
            lambda client: Connection(client, node, limits, metrics).serve(),
            sock=listener,
            backlog=2048,
            process_request=Routes(store, metrics, listener),
            select_subprotocol=_choose_subprotocol,
            compression=None,  # It would cost 45 KB a connection and nearly double the CPU.
            max_size=MAX_FRAME_BYTES,
            ping_timeout=60,
            close_timeout=2,
            server_header=None,
            logger=_library_log,
        ):
            yield node
