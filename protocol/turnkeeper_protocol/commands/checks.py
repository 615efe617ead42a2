"""Checks, saves and contests, and the Luck and Doom that bend them."""

from typing import Annotated, Literal

from msgspec import Meta

from ..values import Bonus, Cover, CreatureId, Line, Name, Targets
from .base import Command, Judged


class Check(Judged, frozen=True):
    """Have creatures make an ability or skill check. As a `group` they pass if at least half do."""

    do = "check"
    creatures: Targets
    skill: Annotated[Name, Meta(description="A skill or an ability.")]
    dc: Bonus | None = None
    group: bool = False
    sense: Annotated[Literal["sight", "hearing"], Meta(description="What the check relies on.")] | None = None
    toward: Annotated[CreatureId, Meta(description="Whom a social check is meant for.")] | None = None
    secret: Annotated[bool, Meta(description="Only the GM sees the roll.")] = False


class Save(Judged, frozen=True):
    """Have creatures make a saving throw."""

    do = "save"
    creatures: Targets
    ability: Name
    dc: Bonus | None = None
    cover: Cover | None = None
    secret: Annotated[bool, Meta(description="Only the GM sees the roll.")] = False


class Contest(Judged, frozen=True):
    """Set one creature's check against another's. Overrides are for the first. Gives `winner`, null on a tie."""

    do = "contest"
    creature: CreatureId
    skill: Name
    opponent: CreatureId
    opponent_skill: Name


class AwardLuck(Command, frozen=True):
    """Give each target a point of Luck. One that has the most it can hold rolls for a new figure."""

    do = "award_luck"
    targets: Targets


class AwardDoom(Command, frozen=True):
    """Add to the GM's Doom. A negative number corrects the pool downwards."""

    do = "award_doom"
    tokens: Bonus = 1
    reason: Line | None = None


class SpendDoom(Command, frozen=True):
    """Spend Doom at any time, for a `reason` that the table hears, or on a `preset` of the rulebook's tables."""

    do = "spend_doom"
    tokens: Annotated[int, Meta(ge=1, le=1000)] | None = None
    reason: Line | None = None
    preset: Name | None = None
    target: Annotated[CreatureId, Meta(description="For a preset that changes a creature's next roll.")] | None = None
