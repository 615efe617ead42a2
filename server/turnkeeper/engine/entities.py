"""What a room is made of, as it is stored. Seats never get these: `views.py` lists what each may see of them.

Stored data outlives code. A field may be added with a default; any other change needs a new `log.FORMAT`.
"""

from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from turnkeeper_protocol.commands import BadThingRow, Boost
from turnkeeper_protocol.entities import Choice, Options, Trouble
from turnkeeper_protocol.sheets import AttackSpec, Size, Trait
from turnkeeper_protocol.values import Outcome, Role, Standing, Status


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """A piece of an entity."""


class Entity(Part, frozen=True):
    """One that a room has at most one of."""

    prefix: ClassVar[str]

    @property
    def key(self) -> str:
        return self.prefix

    def restored(self, current: Self) -> Self:
        """This former value as an undo puts it back, keeping whatever of `current` an undo leaves alone."""
        return self


class Member(Entity, frozen=True):
    """One of many of its kind."""

    id: str

    @property
    def key(self) -> str:
        return f"{self.prefix}/{self.id}"


class Room(Entity, frozen=True):
    prefix = "room"
    name: str
    rulebook: str
    options: Options
    locked: bool = False
    paused: bool = False

    def restored(self, current: Self) -> Self:
        return replace(self, locked=current.locked, paused=current.paused)


class Seat(Member, frozen=True):
    prefix = "seat"
    name: str
    role: Role
    token_hash: str
    first_token_hash: str
    """Tells a repeated `create` or `join` from a new one, even after the token was replaced."""
    real_dice: bool = False


class Clock(Entity, frozen=True):
    prefix = "clock"
    seconds: int
    unseen: int = 0
    """Seconds of a round that only hidden creatures have begun. The players' clock lags by these."""


class Session(Entity, frozen=True):
    prefix = "session"
    number: int
    open: bool


class Mark(Part, frozen=True):
    entry: int
    """The log entry whose former values are to be put back."""
    of: int
    """The entry whose events that marks. The two differ after a redo."""
    label: str


class Timeline(Entity, frozen=True):
    """The tops of the undo and redo stacks. The rest of each is in the former values of this entity, in the log."""

    prefix = "timeline"
    changed: int = 0
    undo: Mark | None = None
    redo: Mark | None = None


class Condition(Part, frozen=True):
    name: str
    until: Literal["start_of_turn", "end_of_turn", "clock", "long_rest"] | None = None
    of: str | None = None
    turns: int = 0
    """Turns of `of` that are still to start before it can end."""
    at: int = 0
    source: str | None = None
    cause: str | None = None
    """The rule that put it there and will take it off."""
    boosts: tuple[Boost, ...] = ()
    note: str | None = None


class Spent(Part, frozen=True):
    """What a creature has used since its turn last started."""

    action: bool = False
    attacks_left: int = 0
    bonus_action: bool = False
    interaction: bool = False
    reaction: bool = False
    moved: int = 0
    dashes: int = 0


class Creature(Member, frozen=True):
    prefix = "creature"
    name: str
    kind: str
    """Its name without a number. Creatures of one kind are "like monsters"."""
    side: str
    added: int
    hp: int
    max_hp: int
    ac: int
    pc: bool = False
    hidden: bool = False
    owner: str | None = None
    temp_hp: int = 0
    status: Status = "up"
    exhaustion: int = 0
    death_successes: int = 0
    death_failures: int = 0
    wakes_at: int | None = None
    conditions: tuple[Condition, ...] = ()
    engaged: tuple[str, ...] = ()
    spent: Spent = Spent()
    standing: dict[str, Standing] = {}

    def restored(self, current: Self) -> Self:
        return replace(self, owner=current.owner, standing=current.standing)


class Sheet(Member, frozen=True):
    """The figures of the creature with the same id that seldom change."""

    prefix = "sheet"
    level: int = 1
    size: Size = "medium"
    speed: int = 0
    other_speeds: dict[str, int] = {}
    senses: dict[str, int] = {}
    abilities: dict[str, int] = {}
    skills: dict[str, int] = {}
    saves: dict[str, int] = {}
    proficient: tuple[str, ...] = ()
    initiative_bonus: int | None = None
    attacks: tuple[AttackSpec, ...] = ()
    attacks_per_action: int = 1
    bonus_actions: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    death_saves: bool = False
    traits: tuple[Trait, ...] = ()


class Marker(Part, frozen=True):
    round: int
    turn: str
    active: str | None = None
    acting: tuple[str, ...] = ()


class Encounter(Entity, frozen=True):
    prefix = "encounter"
    began: int
    marker: Marker
    shown: Marker
    """The latest turn that the whole table could see."""
    order: tuple[str, ...] = ()
    initiative: dict[str, int] = {}


class RolePart(Part, frozen=True):
    skill: str | None = None
    row: str | None = None
    roller: str | None = None
    total: int | None = None
    success: bool | None = None


class Journey(Entity, frozen=True):
    prefix = "journey"
    kind: str
    distance: str
    legs_left: int
    roles: dict[str, str | None]
    destination: str | None = None
    cost: int = 0
    legs_done: int = 0
    minutes_per_leg: int = 0
    supplies: int = 0
    discount: int = 0
    threat: int = 0
    dc: int = 0
    parts: dict[str, RolePart] = {}
    bad_things: tuple[BadThingRow, ...] = ()
    troubles: tuple[Trouble, ...] = ()


class Face(Part, frozen=True):
    """A face rolled at the table."""

    value: int
    seat: str | None = None
    """The player who entered it. A GM's face has none, and serves any roll."""
    carried: bool = False


class Ruling(Part, frozen=True):
    """A command's overrides."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: int = 0
    outcome: Outcome | None = None


class Strand(Part, frozen=True):
    """A stack of packed steps, the next one last. It waits for a prompt, or for the strands that it split into."""

    parent: int | None
    steps: tuple[bytes, ...]


class Procedure(Member, frozen=True):
    """A command that has stopped to ask."""

    prefix = "procedure"
    holds: bool
    """Whether the fight or journey waits for it."""
    strands: dict[int, Strand]
    faces: tuple[Face, ...] = ()
    tally: dict[str, int] = {}
    rulings: dict[str, Ruling] = {}


class Prompt(Member, frozen=True):
    prefix = "prompt"
    shown_id: str
    """The id that clients know. It changes when an undo reopens the prompt; `id` stays, for older undos to find."""
    procedure: str
    strand: int
    question: bytes
    kind: str
    text: str
    choices: tuple[Choice, ...]
    default: str
    creature: str | None = None
    for_gm: bool = False
    more_choices: tuple[Choice, ...] = ()
    dice: tuple[int, ...] = ()
    seat: str | None = None
    deadline: int | None = None
    untimed: bool = False

    def restored(self, current: Self) -> Self:
        return replace(
            self, shown_id=current.shown_id, seat=current.seat, deadline=current.deadline, untimed=current.untimed
        )


KINDS: dict[str, type[Entity]] = {
    kind.prefix: kind
    for kind in (Room, Seat, Clock, Session, Timeline, Creature, Sheet, Encounter, Journey, Procedure, Prompt)
}
