"""A load balancer that gives each connection to any node that answers, and can lose an acknowledgement."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator

from .rig import Rig

ACK = b"\xa3ack"
"""The field's name in MessagePack."""


@contextlib.asynccontextmanager
async def balancing(rig: Rig) -> AsyncIterator[str]:
    """Yields its URL."""
    turns = itertools.count()

    async def pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while (data := await reader.read(65_536)) and not writer.is_closing():
                if rig.replies_to_cut and ACK in data:
                    rig.replies_to_cut -= 1
                    break
                writer.write(data)

    async def serve(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        first = next(turns) % len(rig.nodes)
        with contextlib.closing(to_client), contextlib.suppress(asyncio.CancelledError):
            for node in rig.nodes[first:] + rig.nodes[:first]:
                with contextlib.suppress(OSError):
                    from_node, to_node = await asyncio.open_connection("127.0.0.1", node.port)
                    await asyncio.gather(pump(from_client, to_node), pump(from_node, to_client))
                    return

    with contextlib.closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
