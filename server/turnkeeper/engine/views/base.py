"""Finds each kind of entity's view, and the words that several of them use."""

from collections.abc import Callable
from typing import Any, TypeVar

from turnkeeper_protocol import entities as view

from ..entities import Entity, Prompt
from ..sight import Eyes
from ..state import Table

WAITING_FOR_GM = "The table is waiting for the GM."

Show = Callable[[Table, Any, Eyes], view.View | None]
S = TypeVar("S", bound=Show)
_VIEWS: dict[type[Entity], Show] = {}


def shows(kind: type[Entity]) -> Callable[[S], S]:
    """Make a function the view of a kind of entity. A kind without one is seen by nobody."""

    def register(show: S) -> S:
        _VIEWS[kind] = show
        return show

    return register


def view_of(table: Table, entity: Entity, eyes: Eyes) -> view.View | None:
    show = _VIEWS.get(type(entity))
    return show(table, entity, eyes) if show else None


def key_shown(entity: Entity) -> str:
    return f"prompt/{entity.shown_id}" if type(entity) is Prompt else entity.key


def time_in_words(seconds: int) -> str:
    return f"Day {seconds // 86_400 + 1}, {seconds // 3600 % 24:02}:{seconds // 60 % 60:02}"


def waiting_for(table: Table, prompt: Prompt, eyes: Eyes) -> tuple[str | None, str]:
    """The seat that a prompt waits for as far as this audience may know, and a sentence that says so."""
    seat = table.seat_by(prompt.seat)
    if seat is None or not eyes.sees(table.creature_by(prompt.creature)):
        return None, WAITING_FOR_GM
    return seat.id, f"The table is waiting for {seat.name}."


def seen_among(table: Table, ids: tuple[str, ...], eyes: Eyes) -> tuple[str, ...]:
    if eyes.gm or not ids:
        return ids
    sees, get = eyes.sees, table.get
    return tuple([id for id in ids if sees(get("creature/" + id))])
