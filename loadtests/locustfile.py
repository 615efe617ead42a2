"""Tables that play. One Locust user is a room: a GM and five players on six sockets, and twelve creatures.

A command's response time runs from its sending until the last of the room's clients has its update.

    locust -f loadtests/locustfile.py --host ws://127.0.0.1:8765 Evening
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import time
from pathlib import Path
from typing import Any

import gevent
import psutil
from gevent.lock import Semaphore
from locust import User, events, task
from locust.env import Environment

from loadtests.party import FIGHTER, MONSTERS, PLAYERS
from loadtests.seat import Seat

LONGEST_PAUSE = 30
"""A table answers the server's pings only when it plays."""

latencies: list[float] = []
_numbers = itertools.count()
_seating = Semaphore(20)
"""Tables sit down a few at a time, unless they play without pause: then the last would wait long behind the first."""


@events.init_command_line_parser.add_listener
def _add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--pause", type=float, default=-1, help="mean seconds between a table's commands; -1 for the scenario's own")
    add("--scatter", action="store_true", default=False, help="spread each table over the nodes in --host")
    add("--spectators", type=int, default=500, help="for each table of Crowd")
    add("--storm-every", type=float, default=10, help="seconds, for Storm")
    add("--host-key", default="", env_var="TURNKEEPER_HOST_KEY", is_secret=True, help="if making a room takes one")


class Table(User):
    abstract = True
    pause = 0.0
    seated = 0

    def on_start(self) -> None:
        self.options = self.environment.parsed_options
        self.pause = self.pause if self.options.pause < 0 else self.options.pause
        self.seats: list[Seat] = []

    @task
    def carry_on(self) -> None:
        """After a fault nobody knows where the game stands, so the table reports it and starts another."""
        try:
            if not self.seats:
                with _seating if self.pause else contextlib.nullcontext():
                    self.sit_down()
                Table.seated += 1
            self.play_on()
        except (OSError, RuntimeError) as error:
            events.request.fire(request_type="WS", name="table", response_time=None, response_length=0, exception=error)
            self.on_stop()
            gevent.sleep(random.uniform(1, 3))

    def on_stop(self) -> None:
        while self.seats:
            self.seats.pop().close()

    def sit_down(self) -> None:
        assert self.host is not None
        nodes = self.host.split(",")
        first = next(_numbers) % len(nodes)
        self._nodes = itertools.cycle(nodes[first:] + nodes[:first] if self.options.scatter else [nodes[first]])
        self.gm = Seat(next(self._nodes), {"type": "create", "name": "Load", "host_key": self.options.host_key or None})
        self.seats.append(self.gm)
        self.owners: dict[str, Seat] = {}
        for player in [self.join(f"P{n}", "player") for n in range(PLAYERS)]:
            [id] = player.command("add_creature", name="Hero", **FIGHTER).result["ids"]
            self.owners[id] = player
        self.heroes = list(self.owners)
        self.monsters: list[str] = []
        self.add_monsters(MONSTERS)

    def add_monsters(self, count: int) -> None:
        self.monsters += self.gm.command("add_creature", name="Orc", count=count, **FIGHTER).result["ids"]
        self.owners |= dict.fromkeys(self.monsters, self.gm)

    def join(self, name: str, role: str) -> Seat:
        self.seats.append(Seat(next(self._nodes), {"type": "join", "room": self.gm.room, "name": name, "role": role}))
        return self.seats[-1]

    def play_on(self) -> None:
        raise NotImplementedError

    def play(self, seat: Seat, do: str, **args: Any) -> None:
        gevent.sleep(min(random.expovariate(1 / self.pause), LONGEST_PAUSE) if self.pause else 0)
        began = time.perf_counter()
        self.all_hear(seat, do, **args)
        _report(do, began)

    def all_hear(self, seat: Seat, do: str, **args: Any) -> None:
        seq = seat.command(do, **args).seq
        for each in self.seats:
            each.catch_up(seq)

    def attack(self, attacker: str) -> str:
        target = random.choice(self.heroes if attacker in self.monsters else self.monsters)
        self.play(self.owners[attacker], "attack", attacker=attacker, target=target, attack="Sword")
        self.answer_prompts()
        return target

    def answer_prompts(self) -> None:
        while keys := [key for key in self.gm.patched if key.startswith("prompt/")]:
            prompt = self.gm.entity(keys[0])
            choice = prompt["choices"][0]["id"] if prompt["kind"] == "reaction" else prompt["default"]
            asked = next((seat for seat in self.seats if seat.id == prompt["seat"]), self.gm)
            self.play(asked, "answer", prompt=keys[0].removeprefix("prompt/"), choice=choice)

    def take_a_turn(self) -> None:
        if "encounter" not in self.gm.patched:
            self.play(self.gm, "start_encounter")
            self.answer_prompts()
        active = self.gm.entity("encounter")["active"]
        seat = self.owners[active]
        target = self.attack(active)
        if random.random() < 0.2:
            self.play(seat, "move", creature=active, leave=[target])
            self.answer_prompts()
        if random.random() < 0.2:
            self.play(seat, "say", text="Is that all you have?")
        self.play(seat, "end_turn")


def _report(name: str, began: float) -> None:
    milliseconds = (time.perf_counter() - began) * 1000
    if "LOAD_REPORT" in os.environ:
        latencies.append(milliseconds)
    events.request.fire(request_type="WS", name=name, response_time=milliseconds, response_length=0)


class Evening(Table):
    """Fights, journeys and talk, with their prompts, at a brisk human pace."""

    pause = 5

    def play_on(self) -> None:
        random.choice([self.fight, self.fight, self.travel, self.talk])()

    def fight(self) -> None:
        for _ in range(random.randint(12, 36)):
            self.take_a_turn()
        self.play(self.gm, "end_encounter")

    def travel(self) -> None:
        roles = dict(zip(("trailblazer", "scout", "quartermaster"), random.sample(self.heroes, 3), strict=True))
        self.play(self.gm, "start_journey", distance="far", roles=roles, supplies=20)
        for _ in range(3):
            if self.gm.entity("journey")["legs_left"]:
                self.play(self.gm, "travel_leg")
                self.answer_prompts()
        self.play(self.gm, "end_journey")

    def talk(self) -> None:
        for _ in range(10):
            self.play(random.choice(self.seats), "say", text="I ask the innkeeper about the old mill.")
            self.play(random.choice(self.seats), "roll", expr="1d20+3")


class Storm(Table):
    """Every client of every table drops at the same moment and comes straight back. It times the last of the six."""

    def play_on(self) -> None:
        self.all_hear(self.gm, "say", text="Is everyone here?")
        gevent.sleep(-time.time() % self.options.storm_every)
        began = time.perf_counter()
        for seat in self.seats:
            seat.close()
        gevent.joinall([gevent.spawn(seat.resume) for seat in self.seats], raise_error=True)
        _report("resume", began)


class Crowd(Table):
    """A fight with hundreds of spectators."""

    pause = 0.2

    def sit_down(self) -> None:
        super().sit_down()
        for n in range(self.options.spectators):
            self.join(f"S{n}", "spectator")
        self.all_hear(self.gm, "say", text="Welcome, everyone.")

    def play_on(self) -> None:
        self.take_a_turn()


class Attacks(Table):
    """Nothing but attacks and their offers of Luck, by players and the GM alike, outside initiative."""

    def play_on(self) -> None:
        self.attack(random.choice(self.heroes + self.monsters))


class Fight(Table):
    """Turns in initiative: an attack, now and then a retreat under an opportunity attack or a word, and End turn."""

    def play_on(self) -> None:
        self.take_a_turn()


class Grid(Table):
    """Moves of up to six squares, by fifty creatures on a 60 by 60 map of pillars and rubble."""

    def sit_down(self) -> None:
        super().sit_down()
        self.add_monsters(50 - PLAYERS - MONSTERS)
        squares = [(x, y) for x in range(60) for y in range(60)]
        pillars = [(x, y) for x, y in squares if x % 5 in (1, 2) and y % 4 == 1]
        self.floor = set(squares) - set(pillars)
        self.gm.command("set_map", width=60, height=60)
        self.gm.command("paint", squares=pillars, ground="wall")
        self.gm.command("paint", squares=random.sample(sorted(self.floor), 400), ground="difficult")
        self.at = dict(zip(self.owners, random.sample(sorted(self.floor), len(self.owners)), strict=True))
        for id, square in self.at.items():
            self.gm.command("place", creature=id, at=square)

    def play_on(self) -> None:
        id = random.choice(self.heroes + self.monsters)
        x, y = self.at[id]
        to = x + random.randint(-6, 6), y + random.randint(-6, 6)
        if to in self.floor and to not in self.at.values():
            self.at[id] = to
            self.play(self.gm, "move", creature=id, to=to)
            self.answer_prompts()


def _measure(environment: Environment, report: Path) -> None:
    """For `run.py`: once every table is seated and warm, measure one window, and stop."""
    processes = {
        name: [psutil.Process(int(pid)) for pid in os.environ[f"LOAD_{name.upper()}_PIDS"].split()]
        for name in ("server", "redis")
    }

    def cpu() -> dict[str, float]:
        return {name: sum(sum(each.cpu_times()[:2]) for each in group) for name, group in processes.items()}

    assert environment.parsed_options and environment.runner
    while Table.seated < environment.parsed_options.num_users and not environment.stats.num_failures:
        gevent.sleep(0.1)
    gevent.sleep(float(os.environ["LOAD_WARM_UP"]))
    latencies.clear()
    began, before = time.perf_counter(), cpu()
    gevent.sleep(float(os.environ["LOAD_SECONDS"]))
    seconds, after, ordered = time.perf_counter() - began, cpu(), sorted(latencies)
    if ordered:
        figures = {
            "commands a second": len(ordered) / seconds,
            "p50 ms": ordered[len(ordered) // 2],
            "p99 ms": ordered[len(ordered) * 99 // 100],
            **{f"{name} µs a command": (after[name] - before[name]) / len(ordered) * 1e6 for name in processes},
            **{f"{name} % of a core": (after[name] - before[name]) / seconds * 100 for name in processes},
            **{f"{name} MB": sum(each.memory_info().rss for each in processes[name]) / 2**20 for name in processes},
        }
        report.write_text(json.dumps(figures))
    environment.runner.quit()


@events.test_start.add_listener
def _start_measuring(environment: Environment, **_: Any) -> None:
    if report := os.environ.get("LOAD_REPORT"):
        gevent.spawn(_measure, environment, Path(report))
