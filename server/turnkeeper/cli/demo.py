"""`turnkeeper demo`: a GM and four players, each on its own socket, with a server of their own."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from turnkeeper_client import Record, Table, host, join
from turnkeeper_protocol.errors import ErrorCode, Refusal

from turnkeeper.gateway.server import bind, serving
from turnkeeper.importers import read_file
from turnkeeper.store.opening import open_store

from .terminal import printable

PLAYERS = {"Ana": "Brom", "Ben": "Wren", "Caro": "Isolde", "Dev": "Taviel"}
MAX_ROUNDS = 12
MAX_LEGS = 12
_STYLES = {
    "turn_started": "bold",
    "leg_travelled": "bold",
    "said": "italic",
    "damaged": "red",
    "status_changed": "bold red",
    "bad_thing": "magenta",
    "initiative": "dim",
    "moved": "dim",
}
_HEADINGS = ("journey_started", "encounter_started", "encounter_ended")


def _choose_foes(monsters: bytes | None) -> list[tuple[str, int]]:
    """Three small ones and a leader."""
    if monsters is None:
        return [("Goblin", 3), ("Bugbear", 1)]
    fighters = [each for each in read_file(monsters).creatures if any(hit.melee for hit in each.figures.attacks or ())]
    if not fighters:
        raise Refusal(ErrorCode.BAD_REQUEST, "No monster in the file has a melee attack, and the demo needs one.")
    small = min(fighters, key=lambda block: (block.name != "Goblin", abs((block.figures.hp or 0) - 7)))
    leader = min(fighters, key=lambda block: (block.name != "Bugbear", abs((block.figures.hp or 0) - 27)))
    return [(small.name, 3), (leader.name, 1)]


class Demo:
    def __init__(self, gm: Table, players: list[Table], pause: float) -> None:
        self.gm = gm
        self.players = players
        self.pause = pause
        self.console = Console(highlight=False, soft_wrap=True)
        self.printed = 0

    def creature(self, id: str) -> Record:
        return self.gm.view[f"creature/{id}"]

    def seat_of(self, id: str) -> Table:
        return next((table for table in self.players if table.seat == self.creature(id).owner), self.gm)

    async def show(self) -> None:
        """Wait until every seat is level with the GM, and print what has happened as the GM sees it."""
        for table in (self.gm, *self.players):
            await table.sync()
        for event in (await self.gm.history(after=self.printed, limit=1000)).events:
            self.printed = event.seq
            if event.type in _HEADINGS:
                self.console.print(Text(f"\n== {printable(event.text)}", "bold cyan"))
            else:
                indent = "" if event.type in ("turn_started", "leg_travelled") else "  "
                self.console.print(Text(indent + printable(event.text), _STYLES.get(event.type, "")))
            await asyncio.sleep(self.pause)

    async def settle(self) -> None:
        """Have each open prompt answered by the seat that it asks."""
        await self.show()
        while prompts := self.gm.all("prompt"):
            id, prompt = next(iter(prompts.items()))
            table = next((each for each in self.players if each.seat == prompt.seat), self.gm)
            choice = (
                prompt.choices[0]
                if prompt.kind == "reaction"
                else next(c for c in prompt.choices if c.id == prompt.default)
            )
            name = self.gm.view[f"seat/{table.seat}"].name
            self.console.print(Text(printable(f"  ? {name} is asked: {prompt.text} > {choice.label}"), "yellow"))
            await asyncio.sleep(self.pause)
            await table.answer(id, choice.id)
            await self.show()

    async def travel(self) -> None:
        await self.gm.travel_leg()
        await self.settle()
        for trouble in self.gm.view["journey"].troubles:
            await self.gm.settle_trouble(trouble.id)
        await self.show()

    def standing(self, *, pc: bool) -> list[str]:
        order: list[str] = self.gm.view["encounter"].order
        return [id for id in order if self.creature(id).pc == pc and self.creature(id).status == "up"]

    async def take_turn(self, id: str, *, reckless: bool) -> None:
        table, me = self.seat_of(id), self.creature(id)
        enemies = self.standing(pc=not me.pc)
        target = min(enemies, key=lambda enemy: (enemy not in me.engaged, self.creature(enemy).hp))
        attack = self.gm.view[f"sheet/{id}"].attacks[0]
        if reckless and len(enemies) > 1:
            in_the_way = next(enemy for enemy in enemies if enemy != target)
            await table.move(id, engage=(in_the_way,), squares=1)
            await table.move(id, leave=(in_the_way,), engage=(target,), squares=1)
            await self.settle()
        elif target not in me.engaged and "range" not in attack:
            await table.move(id, engage=(target,))
        if self.creature(id).status == "up":
            await table.attack(id, target, attack.name)
        await self.settle()

    async def fight(self, foes: list[tuple[str, int]]) -> None:
        lurkers = [
            id
            for name, count in foes
            for id in (await self.gm.add_creature(bestiary=name, count=count, hidden=True)).ids
        ]
        await self.gm.say("The road narrows between two banks. Something rustles.")
        for id in lurkers:
            await self.gm.edit_creature(id, hidden=False)
        await self.gm.start_encounter()
        await self.settle()
        rushed: set[bool] = set()
        while self.standing(pc=True) and self.standing(pc=False) and self.gm.view["encounter"].round <= MAX_ROUNDS:
            id = self.gm.view["encounter"].active
            if self.creature(id).status == "up":
                # The first of each side runs past an enemy, and pays for it.
                await self.take_turn(id, reckless=self.creature(id).pc not in rushed)
                rushed.add(self.creature(id).pc)
            if self.standing(pc=True) and self.standing(pc=False):
                await self.seat_of(id).end_turn()
                await self.settle()
        await self.gm.end_encounter()

    async def play(self, foes: list[tuple[str, int]]) -> None:
        party = {creature.name: id for id, creature in self.gm.all("creature").items()}
        for table, character in zip(self.players, PLAYERS.values(), strict=True):
            await table.claim(party[character])
        roles = {"trailblazer": party["Taviel"], "scout": party["Wren"], "quartermaster": party["Brom"]}
        await self.gm.start_journey("far", dict(roles), threat=2, destination="Harrow Ford")
        await self.travel()
        await self.fight(foes)
        if fallen := tuple(id for id in party.values() if self.creature(id).status in ("dying", "stable")):
            await self.gm.heal(fallen, 5)
        for _ in range(MAX_LEGS):
            if self.gm.view["journey"].status == "travelling":
                await self.travel()
        await self.show()


async def run_demo(monsters: bytes | None, *, pause: float) -> None:
    foes = _choose_foes(monsters)
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="turnkeeper-"))
        listener = stack.enter_context(bind("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        store = await stack.enter_async_context(open_store(None, Path(folder)))
        await stack.enter_async_context(serving(store, listener, rate_limits=False))
        gm = await stack.enter_async_context(host(url, "The Sunken Road", sample_party=True))
        players = [await stack.enter_async_context(join(url, gm.room, name=name)) for name in PLAYERS]
        print(f"Room {gm.room} on {url}, kept in {store.description}. This is the GM's log.", flush=True)
        if monsters:
            await gm.import_creatures(monsters)
        await Demo(gm, players, pause).play(foes)
