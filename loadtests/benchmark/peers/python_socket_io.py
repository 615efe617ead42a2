"""The python-socketio peer, on aiohttp and uvloop, with the same toy rules and frames as the Socket.IO one."""

import asyncio
import json
import os
import random
from dataclasses import dataclass, field

import socketio
import uvloop
from aiohttp import web
from redis.asyncio import Redis

HP = 1_000_000

server = socketio.AsyncServer(async_mode="aiohttp", transports=["websocket"])
redis = Redis.from_url(os.environ["REDIS_URL"])
dice = random.SystemRandom()
unwritten: asyncio.Queue[tuple[str, str, asyncio.Future[None]]] = asyncio.Queue()


@dataclass
class Creature:
    name: str
    owner: str | None
    hp: int = HP
    ac: int = 13


def _creatures() -> dict[str, Creature]:
    return {f"c{n}": Creature(f"Hero {n}", f"P{n}") if n < 5 else Creature(f"Orc {n}", None) for n in range(12)}


@dataclass
class Game:
    code: str
    gm: str = ""
    seq: int = 0
    creatures: dict[str, Creature] = field(default_factory=_creatures)


games: dict[str, Game] = {}
seats: dict[str, tuple[Game, str]] = {}


async def write_in_pipelines() -> None:
    while True:
        batch = [await unwritten.get(), *[unwritten.get_nowait() for _ in range(unwritten.qsize())]]
        pipeline = redis.pipeline(transaction=False)
        for key, entry, _ in batch:
            pipeline.xadd(key, {"e": entry})
        await pipeline.execute()
        for *_, written in batch:
            written.set_result(None)


@server.event
async def connect(sid: str, _: object, auth: dict[str, str]) -> None:
    room, seat = auth["room"], auth["seat"]
    game = games.get(room) or games.setdefault(room, Game(room))
    seats[sid] = game, seat
    if seat == "GM":
        game.gm = sid
    else:
        await server.enter_room(sid, room)


@server.event
async def attack(sid: str, command: dict[str, str]) -> dict[str, object] | None:
    game, seat = seats[sid]
    attacker, target = game.creatures.get(command["attacker"]), game.creatures.get(command["target"])
    if not attacker or not target or command["attack"] != "Sword" or seat not in ("GM", attacker.owner):
        return await server.disconnect(sid)
    roll = dice.randint(1, 20) + 5
    damage = dice.randint(1, 8) + 3 if roll >= target.ac else 0
    hp = target.hp = max(target.hp - damage, 0)
    game.seq += 1
    text = f"{attacker.name} attacks {target.name} with Sword: {'a hit' if damage else 'a miss'}."
    blow = {"seq": game.seq, "attacker": command["attacker"], "target": command["target"], "text": text}
    blow |= {"roll": roll, "damage": damage}
    entry, written = blow | {"hp": hp}, asyncio.get_running_loop().create_future()
    unwritten.put_nowait((f"log:{game.code}", json.dumps(entry), written))
    await written
    health = "unhurt" if hp == HP else "hurt" if hp * 2 > HP else "bloodied"
    for_players, for_gm = entry if target.owner else blow | {"health": health}, entry | {"ac": target.ac}
    await server.emit("update", for_players, room=game.code, skip_sid=sid)
    if seat == "GM":
        return for_gm
    await server.emit("update", for_gm, to=game.gm)
    return for_players


async def main() -> None:
    app = web.Application()
    server.attach(app)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", int(os.environ["PORT"]), backlog=2048).start()
    await write_in_pipelines()


if __name__ == "__main__":
    uvloop.run(main())
