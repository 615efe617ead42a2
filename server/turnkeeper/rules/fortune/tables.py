"""The rulebook's data files, as checked types."""

import tomllib
from typing import Annotated

from msgspec import Meta

from turnkeeper_protocol.commands import BadThingRow, ManoeuvreKind
from turnkeeper_protocol.sheets import Boost, EffectSpec, Size, StatBlock
from turnkeeper_protocol.values import Cover, DiceText, Strict

from turnkeeper.engine.data import DataFile, Natural, Positive, Term, packaged, read_bestiary, rolled_on
from turnkeeper.engine.rulebook import ConditionRule

Role = Annotated[str, Meta(pattern="^(trailblazer|scout|quartermaster)$")]


class Effect(Strict, frozen=True):
    legs: int = 0
    threat: int = 0
    supplies: int = 0
    discount: int = 0


class SkillRow(Strict, frozen=True):
    success: Effect
    failure: Effect


class Distance(Strict, frozen=True):
    legs: Positive
    supplies: int
    cost: int


class Travel(Strict, frozen=True):
    dc: int
    threat_dc: int
    minutes_per_leg: Natural
    distances: dict[str, Distance]
    roles: dict[Role, dict[str, SkillRow]]
    bad_things: Annotated[tuple[BadThingRow, ...], rolled_on("2d6")]


class Exhaustion(Strict, frozen=True):
    checks: int
    half_speed: int
    attacks_and_saves: int
    half_hit_points: int
    no_speed: int
    death: Positive


class Luck(Strict, frozen=True):
    most: Positive
    reset: DiceText


class DoomPreset(Strict, frozen=True):
    tokens: Natural
    text: str
    boosts: tuple[Boost, ...] = ()


class Doom(Strict, frozen=True):
    opening: Natural
    usual_party: int
    pcs_per_token: Positive
    high_level: int
    presets: dict[str, DoomPreset]


class Manoeuvre(Strict, frozen=True):
    verb: str
    rolls: str
    """`attack`, or a skill."""
    against: Annotated[tuple[str, ...], Meta(min_length=1)]
    """`ac`, `item`, or the skills of which the target uses its best."""
    larger: int | None = None
    """By how many sizes the target may be larger."""
    within: int | None = None
    """For one that reaches several creatures."""
    damage_type: str | None = None
    effect: EffectSpec | None = None


class Falling(Strict, frozen=True):
    die: Positive
    most_dice: Positive
    beyond: Natural
    squares_a_turn: Positive


class Carrying(Strict, frozen=True):
    kg_per_strength: int
    drag_times: int
    percent_by_size: dict[Size, int]


class Jumping(Strict, frozen=True):
    run_up: int
    landing_dc: int
    height_cm: int
    cm_per_modifier: int
    cm_per_square: Positive


class Tables(Strict, frozen=True):
    round_seconds: Positive
    shortest_fight_minutes: Natural
    death_save_dc: int
    stabilize_dc: int
    hours_to_wake: DiceText
    blank: StatBlock
    damage_types: tuple[str, ...]
    exhaustion: Exhaustion
    travel: Travel
    concentration_dc: int
    help_bonus: int
    item_ac: int
    armour_breaks: Positive
    social_skills: tuple[str, ...]
    features: dict[str, str]
    potions: dict[str, DiceText]
    cover: dict[Cover, int]
    luck: Luck
    doom: Doom
    falling: Falling
    carrying: Carrying
    jumping: Jumping
    manoeuvres: dict[ManoeuvreKind, Manoeuvre]


def _menus(figures: Tables) -> dict[str, object]:
    return {
        "abilities": ABILITIES,
        "skills": SKILLS,
        "damage_types": figures.damage_types,
        "features": figures.features,
        "potions": figures.potions,
        "manoeuvres": figures.manoeuvres,
        "doom_presets": figures.doom.presets,
        "distances": figures.travel.distances,
        "roles": list(figures.travel.roles),
        "standing": {
            "luck": "Offers of Luck",
            "reaction": "Opportunity attacks",
            "when attacked": "Reactions when attacked",
            "when hit": "Reactions when hit",
            "when damaged": "Reactions when damaged",
            "when a spell is cast": "Reactions when a spell is cast",
            "readied action": "Readied actions",
            "extra_damage": "Extra damage that costs something",
            "travel_skill": "Travel skill",
            "supplies": "Supplies",
        },
    }


tables = DataFile("fortune", Tables, packaged(__package__, "tables.toml"), _menus)
conditions = DataFile("conditions", dict[Term, ConditionRule], packaged(__package__, "conditions.toml"))
BESTIARY = read_bestiary(packaged(__package__, "bestiary.toml"))

# What every sheet is made of, and so not for house rules to change. A sheet can have further skills of its own.
_NAMES = tomllib.loads(packaged(__package__, "skills.toml"))
ABILITIES: dict[str, str] = _NAMES["abilities"]
SKILLS: dict[str, str] = _NAMES["skills"]
