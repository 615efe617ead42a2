"""Each measure starts a fresh server, and yields rows of figures under their names."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from loadtests.party import MONSTERS, PLAYERS

from .dialects import Turnkeeper
from .play import Figures, attack, chat, empty_rooms, for_each, open_room, roll, seat_players, seated
from .servers import OURS, running

Rows = AsyncIterator[tuple[str, Figures]]
SEATS = 1 + PLAYERS


@dataclass(frozen=True)
class Plan:
    rooms: int = 200
    rounds: int = 3
    seconds: float = 3
    warm_up: float = 3
    rate: float = 1000
    connections: int = 10_000
    spectators: int = 500


async def speed(name: str, plan: Plan) -> Rows:
    with running(name) as server:
        async with seated(server, plan.rooms) as play:
            await play.measure(attack, plan.warm_up)
            yield "attack", await play.measure(attack, plan.seconds)
            yield "paced attack", await play.measure(attack, plan.seconds, rate=plan.rate)
            if name == OURS:
                yield "chat line", await play.measure(chat, plan.seconds / 2)
                yield "free roll", await play.measure(roll, plan.seconds / 2)


async def memory(name: str, plan: Plan) -> Rows:
    """The rooms come first, each with its GM alone, so that what the players add is their connections and seats."""
    with running(name) as server:
        async with empty_rooms(server, -(-plan.connections // SEATS)) as rooms:
            sizes = [server.process.memory_info().rss]
            for step in (open_room, seat_players):
                await for_each(rooms, step)
                sizes.append(server.process.memory_info().rss)
            idle, with_rooms, full = [size / 1024 for size in sizes]
            connection = (full - with_rooms) / (len(rooms) * PLAYERS)
            room = (with_rooms - idle) / len(rooms) - connection
            yield "memory", {"connection KB": connection, "room KB": room, "in all MB": full / 1024}


async def growth(name: str, plan: Plan) -> Rows:
    """Each row has the usual size beside it, measured moments before, since a machine's speed drifts."""

    async def bystanders(room: Turnkeeper) -> None:
        await room.add("Ally", 9 * PLAYERS, pc=True, side="party")
        for _ in range(9):
            await room.add("Goblin", MONSTERS)

    async def attacks(rooms: int, more: Callable[[Turnkeeper], Awaitable[None]] | None = None) -> Figures:
        with running(name) as server:
            async with seated(server, rooms, more) as play:
                await play.measure(attack, plan.warm_up * rooms / plan.rooms)  # As many attacks for each room.
                return await play.measure(attack, plan.seconds)

    usual = await attacks(plan.rooms)
    yield "10 times the creatures", _beside(usual, await attacks(plan.rooms, bystanders))
    yield "10 times the rooms", _beside(usual, await attacks(10 * plan.rooms))


async def history(name: str, plan: Plan) -> Rows:
    """In a quarter of the rooms, whose logs grow four times as fast."""
    with running(name) as server:
        async with seated(server, rooms := max(plan.rooms // 4, 1)) as play:
            await play.measure(attack, plan.warm_up / 3)
            young = await play.measure(attack, plan.seconds / 2)
            entries = server.entries()
            while server.entries() < 10 * entries:
                await play.measure(attack, plan.seconds / 2)
            old = await play.measure(attack, plan.seconds / 2)
            yield "10 times the history", _beside(young, old) | {"entries a room": server.entries() / rooms}


async def crowd(name: str, plan: Plan) -> Rows:
    async def spectators(room: Turnkeeper) -> None:
        for n in range(plan.spectators):
            await room.sit_down(f"S{n}", "spectator")

    with running(name) as server:
        async with seated(server, plan.rooms) as play:
            await play.measure(attack, plan.warm_up)
            table = (await play.measure(attack, plan.seconds))["server µs"]
    with running(name) as server:
        async with seated(server, 2, spectators) as play:
            watched = (await play.measure(attack, plan.seconds))["server µs"]
    figures = {"µs a receiver": watched / (SEATS + plan.spectators), "µs a receiver at 6 seats": table / SEATS}
    yield "spectators", figures | {"server µs": watched}


def _beside(usual: Figures, grown: Figures) -> Figures:
    own, redis = grown["server µs"], grown["Redis µs"]
    return {"server µs": own, "usual µs": usual["server µs"], "times": own / usual["server µs"], "Redis µs": redis}
