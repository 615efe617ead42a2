"""A journey."""

from turnkeeper_protocol import entities as view

from ..entities import Journey, Overland
from ..sight import Eyes
from ..state import Table
from .base import seen_among, shows


def _overland(table: Table, journey: Journey, way: Overland, eyes: Eyes) -> view.OverlandView:
    return view.OverlandView(
        kind="overland",
        status="arrived" if journey.arrived else "travelling",
        destination=journey.destination,
        by=way.by,
        miles_left=way.miles_left,
        miles_done=way.miles_done,
        legs_done=journey.legs_done,
        terrain=way.terrain,
        sight_miles=way.sight_miles,
        days_without_rest=way.hours_without_rest // 24,
        must_rest=way.must_rest,
        creatures=seen_among(table, way.creatures, eyes),
        mounts={
            rider: mount for rider, mount in way.mounts.items() if len(seen_among(table, (rider, mount), eyes)) == 2
        },
        table=way.table if eyes.gm else None,
    )


@shows(Journey)
def _journey(table: Table, journey: Journey, eyes: Eyes) -> view.JourneyView | view.OverlandView:
    if journey.overland:
        return _overland(table, journey, journey.overland, eyes)
    checks = {}
    for role, part in journey.parts.items():
        roller = table.creature_by(part.roller)
        skill = part.skill if eyes.gm or eyes.sees(roller) else None
        checks[role] = view.RoleCheck(skill, part.total if eyes.gm or eyes.knows(roller) else None, part.success)
    return view.JourneyView(
        kind=journey.kind,
        status="travelling" if journey.legs_left else "arrived",
        destination=journey.destination,
        distance=journey.distance,
        cost=journey.cost,
        legs_left=journey.legs_left,
        legs_done=journey.legs_done,
        supplies=journey.supplies,
        discount=journey.discount,
        threat=journey.threat,
        dc=journey.dc,
        roles={role: id if eyes.sees(table.creature_by(id)) else None for role, id in journey.roles.items()},
        checks=checks,
        troubles=journey.troubles if eyes.gm else (),
    )
