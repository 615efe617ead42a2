"""Renews each live room's presence every few seconds, and finds whatever a lost notice should have said."""

import asyncio
import contextlib
import time
from collections.abc import Iterable, Mapping

from turnkeeper.store.base import Store, Unavailable

from .live import LiveRoom

PULSE_SECONDS = 5
LOOKS_A_PERIOD = 50
ROOMS_A_CALL = 200


def due(codes: Iterable[str], since: float, until: float) -> list[str]:
    """The rooms whose moment fell between two times, which are counted in periods.

    Each room has its own moment, since the pulses of all at once would hold commands up. A node that was too busy to
    look takes all that it missed together, so no room's presence waits behind many round trips.
    """
    return [code for code in codes if int(since + (moment := hash(code) % 1000 / 1000)) != int(until + moment)]


async def keep_pulsing(store: Store, rooms: Mapping[str, LiveRoom]) -> None:
    until = time.monotonic() / PULSE_SECONDS
    while True:
        await asyncio.sleep(PULSE_SECONDS / LOOKS_A_PERIOD)
        since, until = until, time.monotonic() / PULSE_SECONDS
        codes = due(rooms, since, until)
        for first in range(0, len(codes), ROOMS_A_CALL):
            await _pulse(store, [rooms[code] for code in codes[first : first + ROOMS_A_CALL] if code in rooms])


async def _pulse(store: Store, rooms: list[LiveRoom]) -> None:
    with contextlib.suppress(Unavailable):
        pulses = await store.pulse({room.code: room.replica.audience.present() for room in rooms})
        for room in rooms:
            if pulse := pulses.get(room.code):
                room.compare(pulse)
