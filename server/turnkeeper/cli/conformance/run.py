"""Runs the checks, and prints a line for each."""

import msgspec
from websockets.exceptions import WebSocketException

from ..links import read_server
from ..terminal import printable
from .checks import CHECKS, Check, Trial, deleting, silence
from .probe import Fault


async def _fault_in(check: Check, trial: Trial) -> str | None:
    try:
        async with trial.connections:
            await check(trial)
    except Fault as fault:
        return str(fault)
    except (OSError, WebSocketException) as error:
        return f"The connection failed: {str(error) or type(error).__name__}"
    except (msgspec.DecodeError, LookupError, TypeError, ValueError, AttributeError) as error:
        return f"An answer is not in the form that the spec gives: {error!r}"
    return None


async def check_server(address: str, host_key: str | None, *, patience: float, idle: float) -> None:
    """Raises `Fault`, with the first reason, unless every check passes."""
    trial = Trial(read_server(address), host_key, patience, idle)
    checks, faults = [*CHECKS, *[silence] * bool(idle), deleting], []
    for check in checks:
        fault = await _fault_in(check, trial)
        print(
            f"FAILED  {check.__doc__}\n        {printable(fault)}" if fault else f"ok      {check.__doc__}", flush=True
        )
        faults += [fault] if fault else []
        if not trial.as_gm:
            raise Fault(f"No room could be made on {trial.server}. {fault}")
    if faults:
        raise Fault(f"{len(faults)} of {len(checks)} checks failed. The first: {faults[0]}")
    print(f"All {len(checks)} checks passed.")
