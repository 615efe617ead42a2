"""What every rulebook has, whatever its dice."""

from . import (
    clock,
    conditions,
    counters,
    creatures,
    damage,
    durations,
    effects,
    importing,
    lingering,
    scenes,
    seats,
    table,
)

_TABLE = (seats, table, importing, creatures, clock, scenes)
_CREATURES = (conditions, durations, counters, damage, effects, lingering)
CHAPTERS = tuple(module.chapter for module in (*_TABLE, *_CREATURES))
