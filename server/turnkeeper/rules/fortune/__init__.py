"""`fortune`: d20 rules with individual initiative, and journeys in legs."""

from turnkeeper.engine.rulebook import Rulebook
from turnkeeper.rules import shared
from turnkeeper.rules.shared import encounter, reach, turn_order

from . import actions, attack, checks, damage, dying, initiative, journey, leg, movement
from .figures import FIGURES
from .tables import BESTIARY, CONDITIONS, TABLES

_OWN = (encounter, reach, turn_order, checks, initiative, actions, attack, movement, damage, dying, journey, leg)

FORTUNE = Rulebook(
    name="fortune",
    title="Fortune: d20 fights and journeys",
    chapters=(*shared.CHAPTERS, *(module.chapter for module in _OWN)),
    figures=FIGURES,
    round_seconds=TABLES.round_seconds,
    blank=TABLES.blank,
    conditions=CONDITIONS,
    bestiary=BESTIARY,
    tables={
        "abilities": TABLES.abilities,
        "skills": TABLES.skills,
        "damage_types": TABLES.damage_types,
        "conditions": {name: rule.effect for name, rule in CONDITIONS.items()},
        "distances": TABLES.travel.distances,
        "roles": list(TABLES.travel.roles),
        "standing": {"reaction": "Opportunity attacks", "travel_skill": "Travel skill", "supplies": "Supplies"},
    },
)
