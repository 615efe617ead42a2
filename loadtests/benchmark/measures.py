"""Each measure yields its rounds' figures, under the names of a row and a server.

A machine's speed drifts. So servers that are to be compared are all started first, and then take short turns.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass

from loadtests.party import MONSTERS, PLAYERS

from .dialects import Turnkeeper
from .engine_alone import EngineAlone
from .play import Figures, Play, attack, chat, empty_rooms, for_each, open_room, roll, seat_players, seated
from .servers import FLOOR, OURS, running

Rows = AsyncIterator[tuple[str, str, Figures]]
SEATS = 1 + PLAYERS


@dataclass(frozen=True)
class Plan:
    rooms: int = 200
    rounds: int = 9
    seconds: float = 2
    warm_up: int = 40
    """Commands for each room."""
    rate: float = 1000
    connections: int = 10_000
    spectators: int = 500


class _Servers(contextlib.AsyncExitStack):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan

    async def warm(self, name: str, rooms: int, more: Callable[[Turnkeeper], Awaitable[None]] | None = None) -> Play:
        play = await self.enter_async_context(seated(self.enter_context(running(name)), rooms, more))
        await play.until(chat if name == FLOOR else attack, rooms * self._plan.warm_up)
        return play


async def speed(names: Sequence[str], plan: Plan) -> Rows:
    engine = EngineAlone(plan.rooms)
    engine.measure(plan.seconds)
    async with _Servers(plan) as servers:
        plays = {name: await servers.warm(name, plan.rooms) for name in names}
        floor, ours = plays.pop(FLOOR, None), plays.get(OURS)
        for _ in range(plan.rounds):
            for name, play in plays.items():
                yield "attack", name, await play.measure(attack, plan.seconds)
            if floor:
                yield "chat line", FLOOR, await floor.measure(chat, plan.seconds / 2)
            if ours:
                yield "chat line", OURS, await ours.measure(chat, plan.seconds / 2)
                yield "free roll", OURS, await ours.measure(roll, plan.seconds / 2)
                yield "attack on the engine alone", OURS, engine.measure(plan.seconds / 2)
            for name, play in plays.items():
                yield "paced attack", name, await play.measure(attack, plan.seconds, rate=plan.rate)


async def memory(names: Sequence[str], plan: Plan) -> Rows:
    """The rooms come first, each with its GM alone, so that what the players add is their connections and seats."""
    for name in names:
        with running(name) as server:
            async with empty_rooms(server, -(-plan.connections // SEATS)) as rooms:
                sizes = [server.process.memory_info().rss]
                for step in (open_room, seat_players):
                    await for_each(rooms, step)
                    sizes.append(server.process.memory_info().rss)
                idle, with_rooms, full = [size / 1024 for size in sizes]
                connection = (full - with_rooms) / (len(rooms) * PLAYERS)
                room = (with_rooms - idle) / len(rooms) - connection
                yield "memory", name, {"connection KB": connection, "room KB": room, "in all MB": full / 1024}


async def growth(_: Sequence[str], plan: Plan) -> Rows:
    async def bystanders(room: Turnkeeper) -> None:
        await room.add("Ally", 9 * PLAYERS, pc=True, side="party")
        for _ in range(9):
            await room.add("Goblin", MONSTERS)

    async with _Servers(plan) as servers:
        usual = await servers.warm(OURS, plan.rooms)
        grown = {
            "10 times the creatures": await servers.warm(OURS, plan.rooms, bystanders),
            "10 times the rooms": await servers.warm(OURS, 10 * plan.rooms),
        }
        for row in [*grown] * plan.rounds:
            yield row, OURS, await _beside(usual, grown[row], plan.seconds)


async def history(_: Sequence[str], plan: Plan) -> Rows:
    """In a quarter of the rooms, whose logs grow four times as fast. Each round has a fresh server to compare with."""
    rooms = max(plan.rooms // 4, 1)
    async with _Servers(plan) as servers:
        old = await servers.warm(OURS, rooms)
        for _round in range(plan.rounds):
            async with _Servers(plan) as others:
                young = await others.warm(OURS, rooms)
                await old.until(attack, 10 * young.server.entries() - old.server.entries())
                figures = {"entries a room": old.server.entries() / rooms, "against": young.server.entries() / rooms}
                yield "10 times the history", OURS, await _beside(young, old, plan.seconds / 2) | figures


async def crowd(_: Sequence[str], plan: Plan) -> Rows:
    async def spectators(room: Turnkeeper) -> None:
        for n in range(plan.spectators):
            await room.sit_down(f"S{n}", "spectator")

    async with _Servers(plan) as servers:
        tables, watched = await servers.warm(OURS, plan.rooms), await servers.warm(OURS, 2, spectators)
        for _round in range(plan.rounds):
            both = await _beside(tables, watched, plan.seconds / 2)
            each = both["server µs"] / (SEATS + plan.spectators)
            yield "spectators", OURS, {"µs a receiver": each, "µs a receiver at 6 seats": both["usual µs"] / SEATS}


async def _beside(usual: Play, grown: Play, seconds: float) -> Figures:
    before, after = [await play.measure(attack, seconds) for play in (usual, grown)]
    own, others = after["server µs"], before["server µs"]
    return {"server µs": own, "usual µs": others, "times": own / others, "Redis µs": after["Redis µs"]}
