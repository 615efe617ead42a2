"""What a creature is made from. Distances are in the rulebook's own unit: squares, under `fortune`."""

from typing import Annotated, Literal

from msgspec import Meta

from .values import Amount, Bonus, Count, DiceText, Name, Names, Prose, Strict

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Score = Annotated[int, Meta(ge=0, le=100)]
Bonuses = Annotated[dict[Name, Bonus], Meta(max_length=50)]
Distances = Annotated[dict[Name, Count], Meta(max_length=10)]


class ExtraDamage(Strict, frozen=True):
    damage: DiceText
    damage_type: Name | None = None


class AttackSpec(Strict, frozen=True):
    """An attack is melee unless it has a `range`. With both `range` and `reach` it can be either."""

    name: Name
    to_hit: Bonus
    damage: DiceText
    damage_type: Name | None = None
    extra: Annotated[tuple[ExtraDamage, ...], Meta(max_length=5)] = ()
    reach: Count | None = None
    range: Count | None = None
    long_range: Count | None = None
    properties: Annotated[Names, Meta(description="Such as magical or silvered.")] = ()
    notes: Prose = ""

    @property
    def melee(self) -> bool:
        return self.range is None or self.reach is not None

    @property
    def damages(self) -> list[tuple[str, str | None]]:
        """The dice and the type of each damage that a hit deals."""
        return [(self.damage, self.damage_type), *[(each.damage, each.damage_type) for each in self.extra]]


class Trait(Strict, frozen=True):
    """Text on a sheet that the server does not act on."""

    name: Name
    text: Prose


Defences = Annotated[Names, Meta(description="Damage types, such as 'fire' or 'slashing unless magical or silvered'.")]


class SheetFields(Strict, frozen=True, kw_only=True):
    """The figures that seldom change. Each may be left out."""

    level: Annotated[int, Meta(ge=0, le=100)] | None = None
    size: Size | None = None
    speed: Count | None = None
    other_speeds: Distances | None = None
    senses: Distances | None = None
    abilities: dict[Ability, Score] | None = None
    skills: Annotated[Bonuses, Meta(description="Whole bonuses, by skill.")] | None = None
    saves: Annotated[Bonuses, Meta(description="Whole bonuses, by ability.")] | None = None
    proficient: Annotated[Names, Meta(description="Skills, and abilities for saves, that add proficiency.")] | None = (
        None
    )
    initiative_bonus: Annotated[Bonus, Meta(description="The whole bonus, in place of the usual one.")] | None = None
    attacks: Annotated[tuple[AttackSpec, ...], Meta(max_length=30)] | None = None
    attacks_per_action: Annotated[int, Meta(ge=1, le=20)] | None = None
    bonus_actions: Annotated[Names, Meta(description="Actions that it may take as a bonus action.")] | None = None
    resistances: Defences | None = None
    vulnerabilities: Defences | None = None
    immunities: Defences | None = None
    condition_immunities: Names | None = None
    death_saves: Annotated[bool, Meta(description="At 0 hit points it is dying, as a PC is.")] | None = None
    traits: Annotated[tuple[Trait, ...], Meta(max_length=60)] | None = None


class StatBlock(SheetFields, frozen=True, kw_only=True):
    """A creature in a bestiary."""

    name: Name
    hp: Amount
    ac: Bonus
    pc: bool = False
    summary: Annotated[str, Meta(max_length=200)] = ""
