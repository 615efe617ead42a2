"""What every rulebook has, whatever its dice."""

from . import bestiary, clock, conditions, creatures, seats, table

CHAPTERS = (seats.chapter, table.chapter, bestiary.chapter, creatures.chapter, clock.chapter, conditions.chapter)
