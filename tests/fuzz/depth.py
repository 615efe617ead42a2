"""`make test` fuzzes briefly, the same way each time. `make fuzz` sets FUZZ_TIMES: so many times more, and afresh."""

import os
import random

from hypothesis import HealthCheck, settings

TIMES = int(os.environ.get("FUZZ_TIMES", "0"))


def examples(count):
    return settings(max_examples=count * (TIMES or 1), derandomize=not TIMES, suppress_health_check=list(HealthCheck))


def seeds(count):
    return random.sample(range(10**9), count * TIMES) if TIMES else range(count)
