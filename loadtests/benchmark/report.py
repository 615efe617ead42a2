"""Holds the figures against the targets, and draws them."""

import statistics
from collections.abc import Iterator

from .play import Figures
from .servers import FLOOR, NODE_PEERS, OURS, PEERS, PYTHON_PEER

Results = dict[str, dict[str, list[Figures]]]
"""By row and by server, the figures of each round."""


def _rounds(results: Results, row: str, server: str, figure: str) -> list[float]:
    return [each[figure] for each in results[row][server]]


def medians(results: Results) -> Iterator[str]:
    for row, servers in results.items():
        for server, rounds in servers.items():
            yield line(row, server, {name: statistics.median(each[name] for each in rounds) for name in rounds[0]})


def line(row: str, server: str, figures: Figures) -> str:
    numbers = [f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f} {name}" for name, value in figures.items()]
    return f"{row}, {server}: {', '.join(numbers)}"


def verdicts(results: Results) -> Iterator[str]:
    """A target is left out if a server or a row that it needs was not run."""

    def of(row: str, figure: str, *servers: str) -> float:
        return min(statistics.median(_rounds(results, row, server, figure)) for server in servers or [OURS])

    def node() -> float:
        return of("attack", "server µs", *NODE_PEERS)

    targets = [
        ("attack", "server µs", "the best Node peer", node),
        ("attack", "server µs", "a fifth of python-socketio", lambda: of("attack", "server µs", PYTHON_PEER) / 5),
        ("chat line", "server µs", "two thirds of the best Node peer's attack", lambda: node() * 2 / 3),
        ("free roll", "server µs", "two thirds of the best Node peer's attack", lambda: node() * 2 / 3),
        ("paced attack", "p99 ms", "the best peer", lambda: of("paced attack", "p99 ms", *PEERS)),
        ("memory", "connection KB", "the target", lambda: 20),
        *[(f"10 times the {what}", "times", "the target", lambda: 1.3) for what in ("creatures", "rooms", "history")],
        ("spectators", "µs a receiver", "6 seats", lambda: of("spectators", "µs a receiver at 6 seats")),
    ]
    for row, figure, against, bound in targets:
        try:
            ours, most = of(row, figure), bound()
        except KeyError:
            continue
        yield f"{'met   ' if ours <= most else 'MISSED'} {row}: {ours:.2f} {figure}, against {most:.2f} for {against}"


def plot(results: Results) -> str:
    """An SVG of each server's CPU for a command: a bar for the median round, and a dot for every round."""
    bars = [
        (f"{server}: {row}", server in (*PEERS, FLOOR), _rounds(results, row, server, "server µs"))
        for row in ("attack", "chat line", "free roll")
        for server in results.get(row, ())
    ]
    bars.sort(key=lambda bar: statistics.median(bar[2]))
    left, step, height = 250, 28, 28 * len(bars) + 76
    scale = 440 / max(value for *_, values in bars for value in values)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="760" height="{height}" fill="white"/>',
        '<text x="12" y="24" font-weight="bold">Server CPU for one command, at saturation. Shorter is better.</text>',
        f'<text x="12" y="{height - 12}" fill="#555">A bar is the median, and a dot is one round. '
        "The grey servers have toy rules, or none.</text>",
    ]
    for n, (label, peer, values) in enumerate(bars):
        y, median = 42 + n * step, statistics.median(values)
        colour = "#a8adb4" if peer else "#3b7dd8"
        parts += [
            f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{label}</text>',
            f'<rect x="{left}" y="{y}" width="{median * scale:.1f}" height="20" fill="{colour}"/>',
            *[f'<circle cx="{left + value * scale:.1f}" cy="{y + 10}" r="2"/>' for value in values],
            f'<text x="{left + max(values) * scale + 8:.1f}" y="{y + 14}">{median:,.0f} µs</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
