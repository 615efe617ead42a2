"""Life between fights: rests, upkeep, traps, NPCs and downtime. Sums of money are in copper."""

from typing import Literal

from turnkeeper_protocol.commands import ActivitySpec, Attitude, Benefit, TrapStatus
from turnkeeper_protocol.sheets import EffectSpec

from .base import Entity, Member, Part


class CampaignState(Entity, frozen=True):
    prefix = "campaign"
    provisions: int | None = None
    in_dungeon: bool = False


class Upkeep(Member, frozen=True):
    """The figures of the creature with the same id that matter only between fights."""

    prefix = "upkeep"
    purse: int = 0
    lifestyle: str | None = None
    free_days: int = 0
    """Days of downtime for which an employer still keeps it."""
    hit_dice_spent: int = 0
    slept_at: int | None = None
    """When its last long rest ended."""
    half_days_hungry: int = 0
    thirsty: bool = False
    load: int = 0
    days_trained: dict[str, int] = {}


class Boon(Part, frozen=True):
    """A rest action that succeeded, whose good comes when the rest ends."""

    action: str
    maker: str
    option: str | None = None
    """What its maker chose, such as the potion, or the weapon."""
    recipient: str | None = None


class Camp(Entity, frozen=True):
    """A rest that is under way."""

    prefix = "rest"
    kind: Literal["short", "long"]
    dc: int
    ends_at: int
    creatures: tuple[str, ...]
    fed: tuple[str, ...] = ()
    status: Literal["settling", "held", "ending"] = "settling"
    actions: dict[str, str] = {}
    results: dict[str, bool] = {}
    boons: tuple[Boon, ...] = ()
    spend: dict[str, int] = {}


class Trap(Member, frozen=True):
    prefix = "trap"
    name: str
    severity: str
    dc: int
    to_hit: int
    damage: str
    find_dc: int | None = None
    disarm_dc: int | None = None
    save: str | None = None
    half: bool = True
    damage_type: str | None = None
    effect: EffectSpec | None = None
    magical: bool = False
    near: bool = True
    found: bool = False
    status: TrapStatus = "armed"
    note: str | None = None

    @property
    def to_find(self) -> int:
        return self.dc if self.find_dc is None else self.find_dc

    @property
    def to_disarm(self) -> int:
        return self.dc if self.disarm_dc is None else self.disarm_dc


class Npc(Member, frozen=True):
    prefix = "npc"
    name: str
    attitude: Attitude = "neutral"
    goal: str | None = None
    goal_known: bool = False
    hidden: bool = False
    guarded: bool = False
    note: str | None = None


class Settlement(Entity, frozen=True):
    prefix = "settlement"
    kind: str
    name: str | None = None
    living_percent: int = 100
    daily_tax: int = 0
    offers: tuple[str, ...] = ()


class Activity(Member, frozen=True):
    """One that the GM added."""

    prefix = "activity"
    spec: ActivitySpec


class Stint(Part, frozen=True):
    """One phase of a project. Its figures are None until the GM gives them."""

    skill: str
    target: int | None = None
    days: int | None = None
    cost: int | None = None
    progress: int = 0


class Project(Member, frozen=True):
    """It has its own copy of its activity, which the GM may change or remove."""

    prefix = "project"
    creature: str
    activity: ActivitySpec
    stints: tuple[Stint, ...]
    grade: str | None = None
    benefit: Benefit | None = None
    subject: str | None = None
    status: Literal["active", "aside", "done", "failed"] = "active"
    phase: int = 0
    days_worked: int = 0
    days_banked: int = 0
    materials: int = 0
    repeat: bool = False
    reward: int = 0
    drain: int = 0
    complications: int = 0

    @property
    def label(self) -> str:
        detail = self.subject or self.grade
        return f"{self.activity.name} ({detail})" if detail else self.activity.name

    @property
    def stint(self) -> Stint:
        return self.stints[self.phase]

    @property
    def is_over(self) -> bool:
        return self.status in ("done", "failed")

    @property
    def needs_terms(self) -> bool:
        return not self.is_over and None in (self.stint.target, self.stint.days, self.stint.cost)
