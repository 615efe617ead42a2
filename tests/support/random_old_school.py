"""The parts of random play that the old-school books have, and that a room can borrow from them."""

PLACES = ["Hall", "Crypt"]
WEAPONS = ["Sword", "Club", "Polearm", "Longsword", "Whip", "Pummel", "Grapple"]


def set_up(play):
    gm, secret, book = play.room.gm, play.secret, play.room.state.book
    if "level_up" in book.rules:
        arms = {"weapons": ["polearm", "longsword", "whip"], "shield": True, "languages": ["pyrean"]}
        gm.edit_creature(creature="ana", calling="fighter", ancestry="dwarf", **arms)
        gm.edit_creature(creature="ben", calling="wizard", spells=[{"name": "Bolt", "damage": "1d4", "save": "spells"}])
        gm.edit_creature(creature="rat", hit_dice="1", morale=7, shield=True)
        sure = 1 if book.descending_ac else -1
        for id in play.secretive:
            saves = dict.fromkeys(("death", "paralyze", "spells"), sure * secret(100, 200))
            gm.edit_creature(
                creature=id, ac=sure * secret(50, 60), saves=saves, coins=secret(1, 2), loyalty=secret(1, 5)
            )
    if "set_encounter_table" in book.rules:
        rows = [{"low": 1, "high": 2, "name": "Newt", "count": "1d2", "note": secret("Hungry", "Lost")}]
        play.table = gm.set_encounter_table(name=secret("Upper", "Lower"), roll="1d2", rows=rows).id
    if "start_crawl" in book.rules and play.chance(0.7):
        gm.start_crawl(table=play.table)


def fights(play, actor, anyone, plain):
    pick, number = play.random.choice, play.random.randint
    return {
        "attack": lambda: {
            "attacker": actor(),
            "target": anyone(),
            "attack": pick(WEAPONS),
            "behind": play.chance(0.2),
        },
        "save": lambda: {"creatures": [actor(), anyone()], "ability": "death"},
        "cast": lambda: {"creature": actor(), "spell": "Bolt", "targets": [anyone()]},
        "declare": lambda: {"creatures": [anyone()], "action": pick(["defend", "spell", "versatile", "full_retreat"])},
        "wield": lambda: {"creature": actor(), "weapons": [pick(["whip", "polearm"])], "drop": play.chance(0.5)},
        "swim": lambda: {"creatures": [pick(plain)]},
        "fall": lambda: {"targets": [pick(plain)], "feet": 10},
        "carry": lambda: {"creature": actor(), "item": "Sack", "slots": number(0, 15)},
        "award_xp": lambda: {"coins": number(0, 9000)},
        "identify": lambda: {"creature": actor(), "item": "Ring"},
        "say": lambda: {"text": "Hm", "language": "terrun"},
        "level_up": lambda: {"creature": pick(plain), "ability": "dex"},
        "check_morale": dict,
    }


def exploring(play, actor, anyone, plain):
    pick, secret, view = play.random.choice, play.secret, play.room.gm.view

    def feature():
        return pick(sorted(key[8:] for key in view if key.startswith("feature/")) or ["none"])

    def add_feature():
        kind = pick(["door", "secret_door", "trap"])
        own = {"damage": "1d4"} if kind == "trap" else {"state": pick(["closed", "stuck", "locked"]), "noise": "drips"}
        return {
            "kind": kind,
            "name": "it",
            "place": pick(PLACES),
            "notes": secret("Oak", "Iron"),
            "found": play.chance(0.4),
            **own,
        }

    def flee():
        return {"ruse": pick([None, *play.room.state.book.tables.get("ruses", ())])}

    commands = {
        "add_feature": add_feature,
        "flee": flee,
        "start_crawl": lambda: {"table": play.table, "light": pick([None, "candle"])},
        "explore": lambda: {"to": pick([None, *PLACES])},
        "marching_order": lambda: {
            "order": play.random.sample(order := view.get("crawl", {}).get("order") or plain, len(order))
        },
        "crawl_action": lambda: {"creature": pick(plain), "action": pick(["search", "watch"])},
        "light": lambda: {"creature": actor(), "minutes": 15},
        "open_door": lambda: {"creature": pick(plain), "feature": feature(), "how": pick(["try", "force", "pick"])},
        "start_meeting": lambda: pick([{"table": play.table}, {"creatures": [pick(plain)]}]),
        "find_the_way": lambda: {"creature": pick(plain)},
        **{do: lambda: {"creature": actor(), "feature": feature()} for do in ("listen_at", "spike_door")},
        **{do: lambda: {"feature": feature()} for do in ("pass_feature", "remove_feature")},
        **dict.fromkeys(("end_crawl", "end_meeting", "roll_reaction"), dict),
    }
    if "find_the_way" in play.room.state.book.rules:
        commands["start_journey"] = lambda: {"miles": 40, "by": pick(["day", "watch"]), "table": play.table}
        commands["travel_leg"] = lambda: {"forced": play.chance(0.3), "rest": play.chance(0.2)}
    return commands
