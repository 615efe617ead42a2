"""What each seat is sent: its whole view, and its share of a change.

Views are filtered first and compared afterwards, so a change that a seat cannot see sends that seat nothing.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from turnkeeper_protocol.entities import View, You

from .entities import Clock, Creature, Encounter, Entity, Prompt, Scene, Seat, Sheet, Stage, Timeline
from .permission import menu
from .sight import GM, TABLE, Eyes, Told, events_seen, eyes_of, is_open
from .state import Draft, State, Table
from .views import key_shown, view_of

Patch = dict[str, View | None]
_KEPT = (Creature, Encounter, Timeline)
"""These change often, so each view is kept to compare the next one with."""
_standing = attrgetter("hidden", "pc", "owner", "name", "side")
"""What other entities' views depend on, of a creature."""


def whole_view(table: Table, seat: Seat | None) -> dict[str, View]:
    """For no seat, what a spectator sees."""
    eyes = eyes_of(seat) if seat else TABLE
    entities = [table.get(key) for key in sorted(table.keys())]
    view = {key_shown(entity): seen for entity in entities if (seen := view_of(table, entity, eyes)) is not None}
    if seat:
        view["you"] = menu(table, seat)
    return view


def privy_seats(table: Table) -> set[str]:
    """The seats that know a creature which the table does not."""
    return {creature.owner for creature in table.all(Creature) if creature.owner and not is_open(creature)}


def _for_guards(creature: Creature) -> tuple[object, ...]:
    """What the commands that a creature may take depend on."""
    return (
        creature.spent,
        creature.conditions,
        creature.exhaustion,
        creature.used,
        creature.readied,
        creature.at is None,
    )


class News:
    """One change, as each audience gets it. Made before the change is applied to the state."""

    seats_changed = False
    _all_menus_changed = False
    _recast = False

    def __init__(self, state: State, changes: Mapping[str, Entity | None], told: list[Told], privy: set[str]) -> None:
        self._before = state
        self._changes = changes
        self._told = told
        self._shares: dict[Eyes, tuple[list[Any], Patch]] = {}
        self._shown: dict[str, dict[Eyes, View | None]] = {}
        self._keys = [*changes]
        self._insiders = privy.copy()
        self._menus_changed: set[str | None] = set()
        self.privy = privy
        """The `privy_seats` after the change."""
        self.gms_apart = bool(changes)
        """Whether the GMs' share may differ from the table's."""
        for versions in told:
            if versions.table is not True:
                self.gms_apart = True
            if versions.seats:
                self._insiders.update(versions.seats)
        self._after: Table = Draft(state, changes) if changes else state
        for key in changes:
            self._weigh(state.get(key), changes[key])
        if self._after.book is not state.book:
            self._keys = sorted(state.keys() | changes.keys())
        if self._recast:
            self.privy = privy_seats(self._after)
            self._insiders |= self.privy
        self.uniform = not (self._insiders or self._menus_changed or self._all_menus_changed)
        """No seat has a share of its own or a new menu: there is the GMs' share, and the table's."""

    def apply(self, seq: int) -> None:
        """Make the change to the state."""
        state, shown = self._before, self._before.shown
        state.seq = seq
        if self._changes:
            for key in self._keys:
                shown.pop(key, None)
            shown.update(self._shown)
            state.apply(self._changes, seq)
            state.shown = shown

    def _weigh(self, old: Entity | None, new: Entity | None) -> None:
        """Note who is privy to this change, and which other views and menus it may alter."""
        if type(old) is Creature and type(new) is Creature:
            if _standing(old) != _standing(new):
                self._keys = sorted(self._before.keys() | self._changes.keys())
                self._recast = self._all_menus_changed = True
            elif old.status != new.status:
                self._all_menus_changed = True
            elif new.owner and _for_guards(old) != _for_guards(new):
                self._menus_changed.add(new.owner)
        elif type(old) is Timeline and type(new) is Timeline:
            if (old.undo is None, old.redo is None) != (new.undo is None, new.redo is None):
                self._all_menus_changed = True
        elif isinstance(old, Encounter) and isinstance(new, Encounter) and old.order == new.order:
            self._menus_changed.update(self._after.creature(id).owner for id in old.marker.acting + new.marker.acting)
        elif not isinstance(either := new or old, Clock):
            self._all_menus_changed = True
            self._recast |= isinstance(either, Creature)
            if isinstance(either, Seat):
                self.seats_changed = True
                prompts = self._before.by_kind(Prompt)  # The table is told whom it is waiting for, by name.
                self._keys += prompts
                self._insiders.update(prompt.seat for prompt in prompts.values() if prompt.seat)
            if isinstance(either, Sheet):
                self._keys.append(f"creature/{either.id}")
            elif isinstance(either, Scene):
                self._keys.append("stage")
            elif isinstance(either, Stage):
                self._keys += [f"map/{each.scene}" for each in (old, new) if isinstance(each, Stage)]
            self._insiders.update(each.seat for each in (old, new) if isinstance(each, Prompt) and each.seat)

    def audience(self, seat: Seat) -> Eyes:
        """Seats with equal audiences get the same share."""
        if seat.id in self._insiders:
            return eyes_of(seat)
        return GM if self.gms_apart and seat.role == "gm" else TABLE

    def share(self, eyes: Eyes) -> tuple[list[Any], Patch]:
        """The events and the patch for an audience."""
        share = self._shares.get(eyes)
        if share is None:
            share = self._shares[eyes] = events_seen(self._told, eyes), self._patch(eyes) if self._keys else {}
        return share

    def menu(self, seat: Seat, last: You) -> You | None:
        """The seat's new `you` entity, if it differs from the last."""
        if not (self._all_menus_changed or seat.id in self._menus_changed):
            return None
        new = menu(self._after, seat)
        return None if new == last else new

    def _patch(self, eyes: Eyes) -> Patch:
        before, after = self._before, self._after
        patch: Patch = {}
        for key in self._keys:
            old, new = before.get(key), after.get(key)
            kept = before.shown.get(key)
            was = kept[eyes] if kept and eyes in kept else old and view_of(before, old, eyes)
            now = new and view_of(after, new, eyes)
            if type(new) in _KEPT:
                self._shown.setdefault(key, {})[eyes] = now
            if was != now:
                patch[key_shown(new or old)] = now
        return patch
