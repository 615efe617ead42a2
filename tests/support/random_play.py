"""Random play. Two games with one seed make the same choices, and `twin` picks which of two secrets each has."""

import random

from tests.support import random_campaign, random_fight, random_old_school
from tests.support.room import BOW, CLUB, SWORD, Room, attempt
from turnkeeper.rules import RULEBOOKS

CONDITIONS = ["prone", "dazed", "stunned", "invisible", "poisoned", "blessed", "burning", "wet", "petrification"]
ROLES = ["trailblazer", "scout", "quartermaster"]


class RandomPlay:
    def __init__(self, seed, twin=None, book=RULEBOOKS["fortune"], **options):
        """The secrets differ only so far that what the table may see comes out the same."""
        self.random = random.Random(seed)
        self.twin = twin
        self.room = room = Room(book=book, seed=seed, prompt_seconds=30, real_dice=True, **options)
        self.rules = room.state.book.rules
        secret = self.secret
        room.add("ana", owner=room.ana, attacks=[SWORD, BOW], attacks_per_action=2)
        room.add("ben", owner=room.ben, attacks=[SWORD], hp=9)
        room.add("pet", owner=room.ben, pc=False, attacks=[CLUB])
        room.add("rat", attacks=[CLUB], hp=6)
        self.lurker = secret("lurker", "shade")
        self.secretive = ("giant", self.lurker)
        for id in self.secretive:
            room.add(
                id,
                hidden=id == self.lurker,
                hp=secret(10_000, 20_000),
                ac=secret(-50, -60),
                initiative_bonus=secret(100, 200) * (-1 if id == "giant" else 1),
                skills={"athletics": secret(100, 200)},
                resistances=secret([], ["slashing"]),
                attacks=[CLUB | {"to_hit": secret(100, 200)}],
                traits=[{"name": "Weakness", "text": secret("Fire", "Song")}],
            )
            room.gm.edit_creature(creature=id, hp=secret(9000, 17_000))
        room.gm.add_condition(targets=["ana"], name=secret("Rot", "Blight"), secret=True, every_minutes=60)
        if "manoeuvre" in self.rules:
            random_fight.set_up(self)
        random_old_school.set_up(self)

    def secret(self, one, other):
        return other if self.twin else one

    def step(self):
        """Play one move, and give the seat, the command and its result or refusal."""
        room, pick = self.room, self.random.choice
        if self.chance(0.03):
            room.wait(31)
            return room.gm, "time_out", {}
        sitter = pick([room.gm, room.gm, room.ana, room.ben])
        commands = {do: draw for do, draw in self.commands(sitter).items() if do in self.rules}
        offered = [do for do in sitter.view["you"].commands if do in commands]
        often = [
            do
            for do in ("answer", "answer", "end_turn", "attack", "move", "travel_leg", "cast", "explore")
            if do in offered
        ]
        do = pick(list(commands) if self.chance(0.15) else often if often and self.chance(0.5) else offered)
        args = {name: value for name, value in commands[do]().items() if name not in self.rules[do].without}
        return sitter, do, attempt(lambda: sitter.do(do, **args))

    def chance(self, odds):
        return self.random.random() < odds

    def commands(self, sitter):
        room, pick, number, secret = self.room, self.random.choice, self.random.randint, self.secret
        everyone = [creature.id for creature in room.state.creatures()] or ["nobody"]
        plain = [id for id in everyone if self.twin is None or id not in self.secretive] or ["nobody"]
        encounter = room.gm.view.get("encounter")

        def anyone():
            return pick(everyone)

        def actor():
            own = list(sitter.view["you"].creatures)
            if own and self.chance(0.9):
                return pick(own)
            return pick(encounter.acting) if encounter and encounter.acting and self.chance(0.7) else anyone()

        def answer():
            prompts = sorted(room.gm.prompts, key=lambda prompt: prompt.id)
            if not prompts:
                return {"prompt": "none", "choice": "none"}
            prompt = pick(prompts)
            choice = pick(prompt.choices * 5 + prompt.more_choices).id
            faces = [number(1, sides) for sides in prompt.dice]
            return {"prompt": prompt.id, "choice": choice, "faces": faces}

        def move():
            mover = actor()
            if "stage" in room.gm.view and self.chance(0.9):
                how = pick([{}] * 6 + [{"how": "jump"}, {"how": "teleport"}, {"by": "fly", "altitude": number(0, 3)}])
                return {"creature": mover, "to": random_fight.square(self), **how}
            near = room.gm.view.get(f"creature/{mover}", {}).get("engaged", [])
            return {"creature": mover, **({"leave": near} if near and self.chance(0.7) else {"engage": [anyone()]})}

        def edit():
            changes = [{"hp": number(0, 20)}, {"hidden": self.chance(0.5)}, {"exhaustion": number(0, 6)}]
            changes += [{"owner": pick([None, room.ana.id])}, {"name": f"Name {number(1, 9)}"}, {"speed": number(0, 9)}]
            changes += [{"pc": self.chance(0.5)}, {"side": pick(["party", "foes"])}, {"status": pick(["up", "stable"])}]
            return {"creature": pick(plain), **pick(changes)}

        def condition():
            time = pick(
                [{"until": pick(["start_of_turn", "end_of_turn"]), "of": anyone()}, {"rounds": 2}, {"minutes": 9}]
            )
            return {"targets": [anyone()], "name": pick(CONDITIONS), **time}

        def order():
            ids = encounter.order if encounter and encounter.order else everyone
            return {"order": self.random.sample(ids, len(ids))}

        def trouble():
            troubles = room.gm.view.get("journey", {}).get("troubles")
            return {"trouble": troubles[0].id if troubles else "none", "veto": True}

        def journey():
            own_table = [
                {"low": 2, "high": 7, "name": secret("Wolves", "Bandits"), "text": secret("Howls.", "Knives.")},
                {"low": 8, "high": 12, "name": "Mud", "text": "Deep.", "legs": 1, "exhaustion": 1},
            ]
            return {
                "distance": "close",
                "roles": {role: pick([None, *plain]) for role in ROLES},
                "bad_things": own_table,
            }

        def contest():
            pair = {"creature": pick(plain), "opponent": anyone()}
            return pair | {"skill": "athletics", "opponent_skill": "athletics"}

        common = {
            **random_fight.commands(self, actor, anyone, plain),
            **random_campaign.commands(self, actor, anyone, plain),
            "answer": answer,
            "move": move,
            "edit_creature": edit,
            "add_condition": condition,
            "reorder": order,
            "settle_trouble": trouble,
            "start_journey": journey,
            "contest": contest,
            "attack": lambda: {"attacker": actor(), "target": anyone(), "attack": pick(["Sword", "Club", "Bow"])},
            "add_creature": lambda: {
                "bestiary": room.state.book.bestiary[4].name,
                "hidden": self.chance(0.5),
                "join": True,
            },
            "remove_creature": lambda: {"creature": anyone() if self.chance(0.4) else "nobody"},
            "damage": lambda: {"targets": [actor(), anyone()], "amount": number(0, 15)},
            "heal": lambda: {"targets": [actor()], "amount": number(0, 15)},
            "grant_temp_hp": lambda: {"targets": [actor()], "amount": number(0, 5)},
            "remove_condition": lambda: {"targets": [actor()], "name": pick(CONDITIONS)},
            "check": lambda: {"creatures": [actor()], "skill": "athletics", "dc": 12, "secret": self.chance(0.3)},
            "save": lambda: {"creatures": [actor(), anyone()], "ability": "dex", "dc": 12},
            "roll": lambda: {"expr": "d20", "secret": True, "faces": [secret(3, 17)] if sitter is room.gm else []},
            "say": lambda: {"text": secret("North", "South") if sitter is room.gm else "Hm", "to": [room.gm.id]},
            "stabilize": lambda: {"creature": actor(), "target": anyone()},
            "spend": lambda: {"creature": actor(), "part": pick(["action", "reaction"])},
            "set_standing": lambda: {
                "creature": actor(),
                "kind": "reaction",
                "answer": pick(["ask", "always", "never"]),
            },
            "edit_seat": lambda: {"real_dice": self.chance(0.4)},
            "pass_time": lambda: {"minutes": number(1, 200)},
            "edit_journey": lambda: {"roles": {pick(ROLES): pick([None, *plain])}, "supplies": number(0, 4)},
            **{do: lambda: {"creature": actor()} for do in ("dash", "disengage", "stand_up", "claim")},
            **{do: lambda: {"creature": anyone()} for do in ("join_encounter", "leave_encounter", "set_turn")},
            **dict.fromkeys(("start_encounter", "end_turn", "end_encounter", "travel_leg", "end_journey"), dict),
            **dict.fromkeys(("undo", "redo", "cancel", "pause", "start_session"), dict),
        }
        old_school = random_old_school.fights(self, actor, anyone, plain) if "level_up" in self.rules else {}
        return common | old_school | random_old_school.exploring(self, actor, anyone, plain)
