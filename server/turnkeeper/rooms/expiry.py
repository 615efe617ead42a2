"""Deletes the rooms that nobody has played in for as long as the operator allows."""

import asyncio
import contextlib
import logging

from turnkeeper.store.base import Unavailable

from .node import Node

SWEEP_SECONDS = 3600
FIRST_SWEEP_SECONDS = 60
"""Long enough for clients to come back after a restart."""

log = logging.getLogger(__name__)


async def sweep(node: Node, idle_seconds: float) -> None:
    """Every node may do this at once. The head check spares a room that is written to meanwhile."""
    store = node.store
    for room in await store.rooms():
        if room.written > store.now() - idle_seconds * 1000 or room.code in node.rooms:
            continue
        if not (await store.pulse({room.code: []}))[room.code].online and await store.delete(room.code, room.head):
            log.info("An idle room has expired", extra={"room": room.code})


async def keep_sweeping(node: Node, idle_seconds: float) -> None:
    await asyncio.sleep(min(FIRST_SWEEP_SECONDS, idle_seconds))
    while True:
        with contextlib.suppress(Unavailable):
            await sweep(node, idle_seconds)
        await asyncio.sleep(min(SWEEP_SECONDS, max(idle_seconds / 2, 1)))
