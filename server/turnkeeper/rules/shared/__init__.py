"""What every rulebook has, whatever its dice."""

from . import clock, conditions, counters, creatures, durations, importing, scenes, seats, table

CHAPTERS = tuple(
    module.chapter for module in (seats, table, importing, creatures, clock, conditions, durations, counters, scenes)
)
