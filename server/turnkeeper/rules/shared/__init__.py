"""What every rulebook has, whatever its dice."""

from . import bestiary, clock, conditions, counters, creatures, durations, scenes, seats, table

CHAPTERS = tuple(
    module.chapter for module in (seats, table, bestiary, creatures, clock, conditions, durations, counters, scenes)
)
