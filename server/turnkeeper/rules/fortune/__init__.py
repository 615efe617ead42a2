"""`fortune`: d20 rules with Luck and Doom, individual initiative, a grid, and journeys in legs."""

from turnkeeper.engine.rulebook import Lendable, Rulebook
from turnkeeper.rules import shared
from turnkeeper.rules.shared import encounter, journeys, maps, reach, scenes, turn_order

from . import (
    actions,
    attack,
    campaign,
    checks,
    concentration,
    contests,
    cover,
    doom,
    dying,
    falling,
    grapples,
    initiative,
    journey,
    leg,
    luck,
    manoeuvres,
    movement,
    reactions,
    readied,
    routes,
    spells,
    stride,
)
from .figures import FIGURES
from .tables import BESTIARY, conditions, tables

_FIGHT = (
    encounter,
    reach,
    maps,
    readied,
    turn_order,
    checks,
    contests,
    luck,
    doom,
    initiative,
    actions,
    attack,
    spells,
    manoeuvres,
    grapples,
    movement,
    stride,
    routes,
    cover,
    concentration,
    reactions,
    falling,
    dying,
)

_TRAVEL = Lendable(
    (journeys.chapter, journey.chapter, leg.chapter),
    (tables,),
    needs={"fortune checks": "rolls skills against a DC, with Luck on offer"},
)

FORTUNE = Rulebook(
    name="fortune",
    title="Fortune: d20 fights and journeys",
    chapters=(*shared.CHAPTERS, scenes.with_maps, *(module.chapter for module in _FIGHT), *campaign.CHAPTERS),
    figures=FIGURES,
    files=(tables, conditions, campaign.FILE),
    procedures={"travel": _TRAVEL},
    offers=frozenset({"fortune checks"}),
    bestiary=BESTIARY,
)
