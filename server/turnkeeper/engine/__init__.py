"""The referee's machinery, without any rulebook. It has no I/O, clock or random source of its own.

(state, seat, command, dice, now) -> changed entities + events, or a refusal
"""
