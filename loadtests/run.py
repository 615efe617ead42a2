"""Starts a Redis and a server on loopback, has Locust's tables play against them, and prints the figures."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.processes import RedisProcess, ServerProcess

ROOT = Path(__file__).parents[1]


def measure(scenario: str, rooms: int, seconds: float, rate: float, *, fsync: bool = False) -> dict[str, float]:
    durability = ("--appendonly", "yes", "--appendfsync", "always") if fsync else ()
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisProcess(folder, *durability) as redis,
        ServerProcess(folder, "--redis", redis.url, "--no-rate-limits") as server,
    ):
        report = Path(folder) / "report.json"
        settings = {
            "PYTHONPATH": ROOT,
            "LOAD_REPORT": report,
            "LOAD_SECONDS": seconds,
            "LOAD_PAUSE": rooms / rate if rate else 0,
            "LOAD_SERVER_PID": server.process.pid,
            "LOAD_REDIS_PID": redis.process.pid,
        }
        locust = [sys.executable, "-m", "locust", "-f", str(ROOT / "loadtests" / "locustfile.py"), "--headless"]
        locust += ["--host", server.url, "--users", str(rooms), "--spawn-rate", "100", "--loglevel", "ERROR"]
        locust += ["--run-time", str(int(seconds) + 120), "--only-summary", scenario]
        environment = os.environ | {name: str(value) for name, value in settings.items()}
        result = subprocess.run(locust, env=environment, capture_output=True, text=True)
        if result.returncode or not report.exists():
            raise SystemExit(f"The tables did not play cleanly:\n{result.stderr[-3000:]}")
        figures: dict[str, float] = json.loads(report.read_text())
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["Attacks", "Fight"], help="Attacks, Fight or Grid")
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--rate", type=float, default=0, help="commands a second in all; 0 for as fast as possible")
    parser.add_argument("--fsync", action="store_true", help="have Redis sync every write to disk")
    options = parser.parse_args()
    for scenario in options.scenarios:
        figures = measure(scenario, options.rooms, options.seconds, options.rate, fsync=options.fsync)
        print(f"{scenario}: " + ", ".join(f"{value:,.1f} {name}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
