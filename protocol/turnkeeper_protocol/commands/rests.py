"""Commands of a rest."""

from typing import Annotated, Literal

from msgspec import Meta

from ..values import Bonus, Count, CreatureId, Name
from .base import Command, Judged
from .campaign import Party


class Rest(Judged, frozen=True):
    """Take a rest. What is left out is asked of every resting creature's owner at once."""

    do = "rest"
    kind: Literal["short", "long"]
    creatures: Party | None = None
    minutes: Annotated[int, Meta(ge=1, le=10_000, description="By default, the least that it takes.")] | None = None
    dc: Annotated[Bonus, Meta(description="Of the rest actions.")] | None = None
    actions: (
        Annotated[dict[CreatureId, Name], Meta(max_length=50, description="Each one's rest action, or 'sleep'.")] | None
    ) = None
    spend: (
        Annotated[dict[CreatureId, Count], Meta(max_length=50, description="The most hit dice that each spends.")]
        | None
    ) = None
    fed: Annotated[bool, Meta(description="Whether they eat and drink, without touching the provisions.")] | None = None
    force: Annotated[bool, Meta(description="It also serves those whom the rules would deny it.")] = False
    hold: Annotated[bool, Meta(description="Stay in camp until `end_rest`, so that something can happen.")] = False


class EndRest(Command, frozen=True):
    """End a rest that was held open."""

    do = "end_rest"
    broken: Annotated[bool, Meta(description="It was cut short, and does nobody any good.")] = False
