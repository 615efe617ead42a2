"""What a seat's view holds, by key. `KEYS` at the end lists them."""

from typing import Literal

from msgspec import Struct

from .sheets import AttackSpec, Size, Trait
from .values import Role, Standing, Status


class View(Struct, frozen=True, gc=False):
    """An entity as one audience sees it."""


class Options(View, frozen=True):
    prompt_seconds: float = 0
    real_dice: bool = False
    threat_check_per_failure: bool = False


class RoomView(View, frozen=True):
    name: str
    rulebook: str
    options: Options
    locked: bool
    paused: bool


class SeatView(View, frozen=True):
    name: str
    role: Role
    real_dice: bool


class You(View, frozen=True):
    """What this seat may do now. A command that is not listed would be refused."""

    seat: str
    role: Role
    commands: tuple[str, ...]
    creatures: dict[str, tuple[str, ...]]
    """For each of a player's creatures, the commands that it may take. Empty for a GM, who acts for anyone."""


class ClockView(View, frozen=True):
    seconds: int
    """Game time since midnight before the first day."""
    text: str


class SessionView(View, frozen=True):
    number: int
    open: bool


class TimelineView(View, frozen=True):
    """What `undo` and `redo` would act on. Only a GM has it."""

    undo: str | None
    redo: str | None


class ConditionView(View, frozen=True):
    name: str
    effect: str
    """What it does, in words."""
    ends: str | None
    """When it ends, in words; null if it lasts until it is removed."""
    ends_at: int | None
    """The clock's `seconds` at which it ends, if it hangs on the clock."""


class TurnLeft(View, frozen=True):
    """What a creature has left of its turn."""

    action: bool
    attacks: int
    """Attacks left of an Attack action that it has begun."""
    bonus_action: bool
    interaction: bool
    reaction: bool
    movement: int


class CreatureGlimpse(View, frozen=True):
    """A creature as seen by a seat that may not see its numbers."""

    name: str
    side: str
    pc: bool
    owner: str | None
    health: str
    status: Status
    conditions: tuple[ConditionView, ...]
    engaged: tuple[str, ...]
    """The creatures within its reach."""


class CreatureView(CreatureGlimpse, frozen=True):
    hidden: bool
    hp: int
    max_hp: int
    temp_hp: int
    ac: int
    exhaustion: int
    death_successes: int
    death_failures: int
    left: TurnLeft
    standing: dict[str, Standing]
    """Its standing answer for each kind of prompt that has one."""


class SheetView(View, frozen=True):
    level: int
    size: Size
    speed: int
    other_speeds: dict[str, int]
    senses: dict[str, int]
    abilities: dict[str, int]
    checks: dict[str, int]
    """The bonus for every ability and skill that `check` takes."""
    saves: dict[str, int]
    """The bonus for everything that `save` takes."""
    skills: dict[str, int]
    """The skill bonuses that were given outright."""
    proficient: tuple[str, ...]
    initiative_bonus: int
    attacks: tuple[AttackSpec, ...]
    attacks_per_action: int
    bonus_actions: tuple[str, ...]
    resistances: tuple[str, ...]
    vulnerabilities: tuple[str, ...]
    immunities: tuple[str, ...]
    condition_immunities: tuple[str, ...]
    death_saves: bool
    traits: tuple[Trait, ...]


class EncounterView(View, frozen=True):
    round: int
    """0 while initiative is being rolled."""
    order: tuple[str, ...]
    acting: tuple[str, ...]
    active: str | None
    turn: str
    initiative: dict[str, int]
    """Totals, for the creatures whose numbers this seat may see."""
    waiting_for_gm: bool


class Choice(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    label: str
    detail: str | None = None


class PromptView(View, frozen=True):
    kind: str
    creature: str | None
    seat: str | None
    """Who is asked; null for the GM."""
    text: str
    choices: tuple[Choice, ...]
    more_choices: tuple[Choice, ...]
    """Unusual answers that are accepted too, for a frontend to fold away."""
    default: str
    deadline: int | None
    dice: tuple[int, ...]
    """For the kind `dice`: the sides of each die whose face the answer should bring."""


class WaitingView(View, frozen=True):
    """A prompt as seen by the seats that are not asked."""

    kind: Literal["waiting"]
    seat: str | None
    text: str
    deadline: int | None


class RoleCheck(View, frozen=True):
    """One role's part in the leg that is being travelled, or in the last one."""

    skill: str | None = None
    total: int | None = None
    success: bool | None = None


class Trouble(View, frozen=True):
    """A bad thing that waits for the GM to tell or veto it."""

    id: str
    roll: int
    name: str
    text: str


class JourneyView(View, frozen=True):
    kind: str
    status: Literal["travelling", "arrived"]
    destination: str | None
    distance: str
    cost: int
    legs_left: int
    legs_done: int
    supplies: int
    discount: int
    """Supplies that come off the cost of the next leg."""
    threat: int
    dc: int
    roles: dict[str, str | None]
    checks: dict[str, RoleCheck]
    troubles: tuple[Trouble, ...]
    """Always empty for players."""


KEYS: dict[str, tuple[type[View], ...]] = {
    "room": (RoomView,),
    "you": (You,),
    "seat/ID": (SeatView,),
    "clock": (ClockView,),
    "session": (SessionView,),
    "timeline": (TimelineView,),
    "creature/ID": (CreatureView, CreatureGlimpse),
    "sheet/ID": (SheetView,),
    "encounter": (EncounterView,),
    "prompt/ID": (PromptView, WaitingView),
    "journey": (JourneyView,),
}
