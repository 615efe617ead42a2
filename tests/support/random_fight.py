"""The part of random play that is `fortune`'s own in a fight: spells, reactions, manoeuvres and the map."""

from typing import get_args

from turnkeeper_protocol.commands import ManoeuvreKind

SPELLS = [
    {"name": "Blast", "save": "dex", "half": True, "damage": "1d6", "range": 9, "area": {"shape": "burst", "size": 1}},
    {"name": "Rays", "rays": 2, "to_hit": 100, "damage": "1d4", "mana": 1},
    {
        "name": "Hold",
        "save": "wis",
        "concentration": True,
        "effect": {"name": "restrained", "rounds": 3, "save_ends": True},
    },
    {"name": "Cure", "cast": "bonus_action", "healing": "1d8"},
]
REACTIONS = [
    {"name": "Shield", "trigger": "hit", "spell": True, "ac": 5},
    {"name": "Flare", "trigger": "attacked", "disadvantage": True, "counter": "Flares"},
    {"name": "Riposte", "trigger": "damaged", "attack": "Sword", "mana": 1},
    {"name": "Counter", "trigger": "spell_cast", "spell": True, "cancels": True, "mana": 1},
]
COUNTERS = [{"name": "Mana", "max": 9, "resets": "fight"}, {"name": "Flares", "max": 1, "resets": "recharge"}]
WIDTH, HEIGHT = 6, 5
"""Of the part that is played on. Beyond a wall, more lies under fog."""


def set_up(play):
    gm, secret = play.room.gm, play.secret
    gm.edit_creature(creature="ana", spells=SPELLS, reactions=REACTIONS[::2], counters=COUNTERS, luck=2)
    gm.edit_creature(creature="ben", reactions=REACTIONS[1::2], counters=COUNTERS, luck=1)
    gm.edit_creature(creature="rat", spells=SPELLS, reactions=REACTIONS, counters=COUNTERS, other_speeds={"fly": 6})
    for id in ("ana", "ben"):
        gm.set_standing(creature=id, kind="luck", answer="ask")
    for id in play.secretive:
        gm.edit_creature(
            creature=id,
            size="large" if id == "giant" else "medium",
            saves=dict.fromkeys(("dex", "wis", "con"), secret(100, 200)),
            skills=dict.fromkeys(("insight", "intimidation", "stealth"), secret(100, 200)),
            spells=[each | {"dc": secret(500, 600), "mana": 0} for each in SPELLS],
            counters=[{"name": "Flares", "max": secret(2, 3), "resets": "turn"}],
        )
    play.scene = gm.add_scene(name="Cellar", notes=secret("Gold", "Rats")).id
    gm.set_map(scene=play.scene, width=WIDTH + 3, height=HEIGHT)
    gm.paint(scene=play.scene, corners=[[WIDTH, 0], [WIDTH + 1, HEIGHT - 1]], ground="wall")
    gm.paint(
        scene=play.scene, corners=[[WIDTH + 2, 0], [WIDTH + 2, HEIGHT - 1]], fog=True, ground=secret("water", "wall")
    )
    if play.chance(0.6):
        gm.open_scene(scene=play.scene, at=[1, 1])
        for id in ("rat", *play.secretive):
            gm.place(creature=id, at=square(play))


def square(play):
    return [play.random.randrange(WIDTH), play.random.randrange(HEIGHT)]


def commands(play, actor, anyone, plain):
    pick, secret = play.random.choice, play.secret

    def cast():
        aim = {"at": square(play)} if play.chance(0.3) else {"targets": [anyone()]}
        return {"creature": actor(), "spell": "Blast" if "at" in aim else pick(SPELLS)["name"], **aim}

    def ready():
        creature = actor()
        deed = pick([{}, {"attack": "Sword"}, {"attack": "Club"}, {"spell": "Rays"}, {"spell": "Blast"}])
        trigger = secret("Dusk", "Dawn") if creature in play.secretive else "Noon"
        return {
            "creature": creature,
            "when": pick(["called", "in_reach", "moves", "attacks", "casts"]),
            "trigger": trigger,
            **deed,
        }

    def paint():
        brushes = [{"ground": each} for each in ("floor", "wall", "difficult", "obstacle", "water", "gap")]
        brushes += [{"fog": True}, {"fog": False}, {"fog": False}, {"light": "darkness"}, {"haze": "heavy"}]
        brush = pick(brushes)
        where = {"squares": [square(play)]} if "ground" in brush else {"corners": [square(play), square(play)]}
        return {"scene": play.scene, **where, **brush}

    def manoeuvre():
        return {"creature": actor(), "kind": pick(get_args(ManoeuvreKind)), "targets": [anyone()], "item": "Bow"}

    on_the_map = {
        "open_scene": lambda: {"scene": play.scene, "at": square(play)},
        "edit_scene": lambda: {"scene": play.scene, "notes": secret("Left", "Right"), "light": pick(["bright", "dim"])},
    }
    return {
        **(on_the_map if "paint" in play.rules else {}),
        "cast": cast,
        "ready": ready,
        "paint": paint,
        "manoeuvre": manoeuvre,
        "help": lambda: {"creature": actor(), "target": anyone(), **pick([{}, {"against": anyone()}])},
        "react": lambda: {"creature": actor(), "target": anyone(), **pick([{}, {"reaction": "Shield"}])},
        "call_reaction": lambda: {"creatures": [anyone(), anyone()], "text": "Now.", "target": anyone()},
        "place": lambda: {"creature": actor(), "at": square(play)},
        "fall": lambda: {"targets": [pick(plain)], "squares": 1},
        "use_counter": lambda: {"creature": actor(), "name": "Flares"},
        "award_luck": lambda: {"targets": [anyone()]},
        "spend_doom": lambda: {"preset": "ill omen", "target": anyone()},
        "search": lambda: {"creature": pick(plain)},
        **{
            do: lambda: {"creature": actor()}
            for do in (
                "dodge",
                "fortify",
                "hide",
                "use_object",
                "drink_potion",
                "drop_prone",
                "clear_eyes",
                "escape_grapple",
                "release_grapple",
            )
        },
        **dict.fromkeys(("close_scene", "award_doom"), dict),
    }
