"""Turnkeeper and three peers, in turn, on the same work. See docs/performance.md."""
