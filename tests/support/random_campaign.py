"""Random play's commands for life between fights."""

ACTIVITIES = ["brewing", "crime", "training", "treating wounds", "work"]


def commands(play, actor, anyone, plain):
    pick, number, secret, chance = play.random.choice, play.random.randint, play.secret, play.chance

    def one(kind):
        ids = sorted(key.partition("/")[2] for key in play.room.gm.view if key.startswith(f"{kind}/"))
        return {kind: pick(ids or ["none"])}

    def add_trap():
        """Whatever its secret figures, it is found, is not disarmed, and hits."""
        figures = {"find_dc": secret(-50, -60), "disarm_dc": secret(500, 600), "to_hit": secret(100, 200)}
        return {"name": "Pit", "severity": "setback", "note": secret("Wire", "Plate"), "near": chance(0.7), **figures}

    def add_npc():
        hidden_things = {"note": secret("Spy", "Thief"), "goal": secret("Gold", "Fame")}
        return {"name": "Oda", "hidden": chance(0.5), **hidden_things}

    def start_project():
        terms = {"target": 15, "days": 1, "cost": "0"} if chance(0.3) else {}
        return {"creature": actor(), "activity": pick(ACTIVITIES), "subject": "Rope", "repeat": chance(0.3), **terms}

    def rest():
        return {"kind": pick(["short", "long"]), "hold": chance(0.2), "force": chance(0.7)}

    def meals():
        return {"creatures": [pick(plain)], "food": pick(["full", "none"]), "water": pick(["full", "half"])}

    def expose():
        return {"hazard": pick(["extreme cold", "gale", "downpour"]), "creatures": [pick(plain)], "over": chance(0.3)}

    def gain_coin():
        creature = actor()
        return {"creatures": [creature], "amount": secret("70", "90") if creature in play.secretive else "30"}

    return {
        "rest": rest,
        "count_meals": meals,
        "expose": expose,
        "gain_coin": gain_coin,
        "add_trap": add_trap,
        "add_npc": add_npc,
        "start_project": start_project,
        "end_rest": lambda: {"broken": chance(0.3)},
        "edit_campaign": lambda: {"provisions": number(0, 40), "in_dungeon": chance(0.5)},
        "edit_upkeep": lambda: {"creature": actor(), "load": pick([0, 0, 150])},
        "pay_coin": lambda: {"creatures": [actor()], "amount": "5 sp", "to": anyone()},
        "find_traps": lambda: {"creatures": [actor()], "passive": chance(0.3)},
        "disarm_trap": lambda: {"creature": actor(), **one("trap")},
        "spring_trap": lambda: {"targets": [pick(plain)], **one("trap")},
        "converse": lambda: {"aim": "win_over", "creature": anyone(), **one("npc")},
        "enter_settlement": lambda: {"kind": pick(["rural", "city"])},
        "pass_downtime": lambda: {"days": number(1, 3)},
        "edit_project": lambda: {"active": chance(0.7), **one("project")},
        **{do: lambda: one("project") for do in ("add_complication", "settle_complication", "end_project")},
    }
