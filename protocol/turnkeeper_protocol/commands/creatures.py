"""Commands that make and change creatures, in a fight or out of one."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from ..sheets import SheetFields
from ..values import Amount, Bonus, Count, CreatureId, Line, Name, Names, NewId, SeatId, Status, Strict, Targets
from .base import Command, Judged


class CreatureFields(SheetFields, frozen=True, kw_only=True):
    side: Name | None = None
    pc: bool | None = None
    hidden: bool | None = None
    hp: Amount | None = None
    ac: Bonus | None = None


class AddCreature(CreatureFields, Command, frozen=True):
    """Add a creature by name, or from the bestiary with any figures changed. Gives `ids`."""

    do = "add_creature"
    name: Name | None = None
    bestiary: Annotated[Name, Meta(description="An entry's id or name. '4 goblins' gives the count too.")] | None = None
    count: Annotated[int, Meta(ge=1, le=100)] | None = None
    id: NewId | None = None
    owner: SeatId | None = None
    join: Annotated[bool, Meta(description="Roll it into the fight that is under way.")] = False


class EditCreature(CreatureFields, Command, frozen=True):
    """Change a creature. `hp` is its current figure. A null `owner` hands it to the GM."""

    do = "edit_creature"
    creature: CreatureId
    name: Name | None = None
    owner: SeatId | UnsetType | None = UNSET
    max_hp: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    temp_hp: Amount | None = None
    status: Status | None = None
    exhaustion: Annotated[int, Meta(ge=0, le=100)] | None = None
    death_successes: Annotated[int, Meta(ge=0, le=2)] | None = None
    death_failures: Annotated[int, Meta(ge=0, le=2)] | None = None


class RemoveCreature(Command, frozen=True):
    """Take a creature out of the room."""

    do = "remove_creature"
    creature: CreatureId


class Claim(Command, frozen=True):
    """Take a player character that no seat has."""

    do = "claim"
    creature: CreatureId


class Damage(Command, frozen=True):
    """Deal damage to each target, through its defences and temporary hit points."""

    do = "damage"
    targets: Targets
    amount: Amount
    damage_type: Name | None = None
    properties: Annotated[Names, Meta(description="Such as magical or silvered.")] = ()
    critical: bool = False


class Heal(Command, frozen=True):
    """Give hit points back to each target."""

    do = "heal"
    targets: Targets
    amount: Amount


class GrantTempHp(Command, frozen=True):
    """Give temporary hit points. A larger pool is kept, unless `replace` says otherwise."""

    do = "grant_temp_hp"
    targets: Targets
    amount: Amount
    replace: bool = False


class Boost(Strict, frozen=True):
    """A change to rolls that comes with a condition. Of two bonuses from one `source`, the higher counts."""

    to: Annotated[Name, Meta(description="attack, damage, ac, check, save, initiative, a skill, or 'dex save'.")]
    value: Bonus = 0
    advantage: bool = False
    disadvantage: bool = False
    source: Annotated[Name, Meta(description="Such as spell or item. By default, the condition itself.")] | None = None


class AddCondition(Command, frozen=True):
    """Put a condition on each target: one of the rulebook's, or any words. Adding it again sets a new duration."""

    do = "add_condition"
    targets: Targets
    name: Name
    until: Literal["start_of_turn", "end_of_turn", "long_rest"] | None = None
    of: Annotated[CreatureId, Meta(description="Whose turn ends it. By default, the target's.")] | None = None
    turns: Annotated[Count, Meta(description="1 is the next turn, and 0 the one under way.")] = 1
    rounds: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    source: CreatureId | None = None
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=10)] = ()
    note: Line | None = None


class RemoveCondition(Command, frozen=True):
    """End a condition on each target."""

    do = "remove_condition"
    targets: Targets
    name: Name


class Check(Judged, frozen=True):
    """Have creatures make an ability or skill check. As a `group` they pass if at least half do."""

    do = "check"
    creatures: Targets
    skill: Annotated[Name, Meta(description="A skill or an ability.")]
    dc: Bonus | None = None
    group: bool = False
    secret: Annotated[bool, Meta(description="Only the GM sees the roll.")] = False


class Save(Judged, frozen=True):
    """Have creatures make a saving throw."""

    do = "save"
    creatures: Targets
    ability: Name
    dc: Bonus | None = None
    secret: Annotated[bool, Meta(description="Only the GM sees the roll.")] = False


class Contest(Judged, frozen=True):
    """Set one creature's check against another's. Overrides are for the first. Gives `winner`, null on a tie."""

    do = "contest"
    creature: CreatureId
    skill: Name
    opponent: CreatureId
    opponent_skill: Name
