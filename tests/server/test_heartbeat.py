import asyncio

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from turnkeeper.gateway.heartbeat import Heartbeat, PingedConnection


async def test_a_client_that_stops_answering_pings_is_dropped_and_one_that_answers_is_kept():
    heartbeat, dropped = Heartbeat(seconds=0.1), asyncio.Queue()

    async def handle(connection):
        with heartbeat.watching(connection):
            await connection.wait_closed()
        dropped.put_nowait((connection.request.path, connection.unanswered))

    async with serve(handle, "127.0.0.1", 0, create_connection=PingedConnection, ping_interval=None) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with connect(f"{url}/awake", proxy=None) as awake, connect(f"{url}/asleep", proxy=None) as asleep:
            asleep.transport.pause_reading()
            beating = asyncio.create_task(heartbeat.beat())
            assert await dropped.get() == ("/asleep", 3)
            await (await awake.ping())
            beating.cancel()
            asleep.transport.resume_reading()
