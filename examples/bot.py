"""A bot that plays a character. It claims one, attacks on its turns and takes every reaction.

python examples/bot.py ws://localhost:8765 K7QM2XPD
"""

import argparse
import asyncio

from turnkeeper_client import Dismissed, Prompt, Refused, Table, TurnkeeperError, join

WEAKEST_FIRST = ["near death", "bloodied", "hurt", "unhurt"]


def choose(prompt: Prompt) -> str:
    return prompt.choices[0].id if prompt.kind == "reaction" else prompt.default


def may(table: Table, me: str, do: str) -> bool:
    """The server lists what each creature may do now, so a bot needs no rules of its own."""
    encounter = table.view.encounter
    return encounter is not None and me in encounter.acting and do in table.view.you.creatures.get(me, ())


def best_target(table: Table, me: str) -> str | None:
    """One that is in reach, and then the worst hurt. A player is told a foe's health only as a word."""
    creatures, encounter = table.view.creatures, table.view.encounter
    fighting = {id: creatures[id] for id in (encounter.order if encounter else ())}
    foes = [id for id, each in fighting.items() if each.side != creatures[me].side and each.health in WEAKEST_FIRST]
    return min(
        foes, key=lambda id: (me not in creatures[id].engaged, WEAKEST_FIRST.index(creatures[id].health)), default=None
    )


async def take_turn(table: Table, me: str) -> None:
    attacks = table.view.sheets[me].attacks
    while attacks and may(table, me, "attack") and (target := best_target(table, me)):
        try:
            await table.attack(me, target, attacks[0].name)
        except Refused as refusal:
            print(f"No attack: {refusal.message}", flush=True)
            break
        await table.until(lambda: not table.view.prompts)
    if "end_turn" in table.view.you.commands:
        try:
            await table.end_turn()
        except Refused:  # The GM was quicker.
            await table.sync()


async def get_a_character(table: Table) -> str:
    """The one that the GM gives it, or else the first that is free."""

    def free() -> list[str]:
        return [id for id, each in table.view.creatures.items() if each.pc and each.owner is None]

    while True:
        await table.until(lambda: table.view.you.creatures or free())
        if table.view.you.creatures:
            return next(iter(table.view.you.creatures))
        try:
            await table.claim(free()[0])
        except Refused:
            await asyncio.sleep(0.1)  # Someone else was quicker.


async def play(server: str, room: str, name: str) -> None:
    async with join(server, room, name=name) as table:
        table.on_prompt()(choose)
        me = await get_a_character(table)
        print(f"{name} has a character.", flush=True)
        while True:
            await table.until(lambda: "end_turn" in table.view.you.commands and me in table.view.sheets)
            await take_turn(table, me)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A bot that plays a character.")
    parser.add_argument("server")
    parser.add_argument("room")
    parser.add_argument("--name", default="Bot")
    try:
        asyncio.run(play(**vars(parser.parse_args())))
    except (Dismissed, KeyboardInterrupt):
        pass
    except TurnkeeperError as error:
        raise SystemExit(str(error)) from None
