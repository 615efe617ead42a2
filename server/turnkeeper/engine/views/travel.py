"""A journey."""

from turnkeeper_protocol import entities as view

from ..entities import Journey
from ..sight import Eyes
from ..state import Table
from .base import shows


@shows(Journey)
def _journey(table: Table, journey: Journey, eyes: Eyes) -> view.JourneyView:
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
