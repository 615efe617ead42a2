"""Tables that play. One Locust user is a room: a GM and five players on six sockets, and twelve creatures.

A command's response time runs from its sending until the last of the six has its update.

    locust -f loadtests/locustfile.py --host ws://127.0.0.1:8765 Fight
"""

import json
import os
import random
import time
from pathlib import Path
from typing import Any

import gevent
import psutil
from locust import User, events, task
from locust.env import Environment

from loadtests.seat import Seat

PLAYERS, MONSTERS = 5, 7
SWORD = {"name": "Sword", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}
FIGHTER = {"hp": 1_000_000, "ac": 13, "attacks": [SWORD]}
PAUSE = float(os.environ.get("LOAD_PAUSE", "0"))
"""Mean seconds between one table's commands."""

latencies: list[float] = []


class Table(User):
    abstract = True
    seated = 0

    def on_start(self) -> None:
        assert self.host is not None
        self.gm = Seat(self.host, {"type": "create", "name": "Load"})
        room = self.gm.room
        self.seats = [
            self.gm,
            *[Seat(self.host, {"type": "join", "room": room, "name": f"P{n}"}) for n in range(PLAYERS)],
        ]
        self.owners: dict[str, Seat] = {}
        for player in self.seats[1:]:
            [id] = player.command("add_creature", name="Hero", **FIGHTER).result["ids"]
            self.owners[id] = player
        self.monsters = self.gm.command("add_creature", name="Orc", count=MONSTERS, **FIGHTER).result["ids"]
        self.heroes = list(self.owners)
        self.owners |= dict.fromkeys(self.monsters, self.gm)
        Table.seated += 1

    def on_stop(self) -> None:
        for seat in self.seats:
            seat.close()

    def play(self, seat: Seat, do: str, **args: Any) -> None:
        gevent.sleep(random.expovariate(1 / PAUSE) if PAUSE else 0)
        began = time.perf_counter()
        seq = seat.command(do, **args).seq
        for each in self.seats:
            each.catch_up(seq)
        latencies.append((time.perf_counter() - began) * 1000)
        events.request.fire(request_type="WS", name=do, response_time=latencies[-1], response_length=0)

    def attack(self, attacker: str) -> str:
        target = random.choice(self.heroes if attacker in self.monsters else self.monsters)
        self.play(self.owners[attacker], "attack", attacker=attacker, target=target, attack="Sword")
        return target

    def answer_prompts(self) -> None:
        while keys := [key for key in self.gm.patched if key.startswith("prompt/")]:
            prompt = self.gm.entity(keys[0])
            choice = prompt["choices"][0]["id"] if prompt["kind"] == "reaction" else prompt["default"]
            self.play(self.owners[prompt["creature"]], "answer", prompt=keys[0].removeprefix("prompt/"), choice=choice)


class Attacks(Table):
    """Nothing but attacks, by players and the GM alike, outside initiative."""

    @task
    def trade_blows(self) -> None:
        self.attack(random.choice(self.heroes + self.monsters))
        self.answer_prompts()


class Fight(Table):
    """Turns in initiative: an attack, now and then a retreat under an opportunity attack or a word, and End turn."""

    @task
    def take_a_turn(self) -> None:
        if "encounter" not in self.gm.patched:
            self.play(self.gm, "start_encounter")
            self.answer_prompts()
        active = self.gm.entity("encounter")["active"]
        seat = self.owners[active]
        target = self.attack(active)
        self.answer_prompts()
        if random.random() < 0.2:
            self.play(seat, "move", creature=active, leave=[target])
            self.answer_prompts()
        if random.random() < 0.2:
            self.play(seat, "say", text="Is that all you have?")
        self.play(seat, "end_turn")


class Grid(Table):
    """Moves of up to six squares, by fifty creatures on a 60 by 60 map of pillars and rubble."""

    def on_start(self) -> None:
        super().on_start()
        self.monsters += self.gm.command("add_creature", name="Orc", count=50 - PLAYERS - MONSTERS, **FIGHTER).result[
            "ids"
        ]
        self.owners |= dict.fromkeys(self.monsters, self.gm)
        squares = [(x, y) for x in range(60) for y in range(60)]
        pillars = [(x, y) for x, y in squares if x % 5 in (1, 2) and y % 4 == 1]
        self.floor = set(squares) - set(pillars)
        self.gm.command("set_map", width=60, height=60)
        self.gm.command("paint", squares=pillars, ground="wall")
        self.gm.command("paint", squares=random.sample(sorted(self.floor), 400), ground="difficult")
        self.at = dict(zip(self.owners, random.sample(sorted(self.floor), len(self.owners)), strict=True))
        for id, square in self.at.items():
            self.gm.command("place", creature=id, at=square)

    @task
    def move(self) -> None:
        id = random.choice(self.heroes + self.monsters)
        x, y = self.at[id]
        to = x + random.randint(-6, 6), y + random.randint(-6, 6)
        if to in self.floor and to not in self.at.values():
            self.at[id] = to
            self.play(self.gm, "move", creature=id, to=to)
            self.answer_prompts()


def _measure(environment: Environment, report: Path) -> None:
    """For `run.py`: once every table is seated and warm, measure one window, and stop."""
    processes = {name: psutil.Process(int(os.environ[f"LOAD_{name.upper()}_PID"])) for name in ("server", "redis")}

    def cpu() -> dict[str, float]:
        return {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}

    assert environment.parsed_options and environment.runner
    while Table.seated < environment.parsed_options.num_users:
        gevent.sleep(0.1)
    gevent.sleep(2)
    latencies.clear()
    began, before = time.perf_counter(), cpu()
    gevent.sleep(float(os.environ["LOAD_SECONDS"]))
    seconds, after, ordered = time.perf_counter() - began, cpu(), sorted(latencies)
    figures = {
        "commands a second": len(ordered) / seconds,
        "p50 ms": ordered[len(ordered) // 2],
        "p99 ms": ordered[len(ordered) * 99 // 100],
        **{f"{name} µs a command": (after[name] - before[name]) / len(ordered) * 1e6 for name in processes},
    }
    report.write_text(json.dumps(figures))
    environment.runner.quit()


@events.test_start.add_listener
def _start_measuring(environment: Environment, **_: Any) -> None:
    if report := os.environ.get("LOAD_REPORT"):
        gevent.spawn(_measure, environment, Path(report))
