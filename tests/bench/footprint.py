"""What one more session on the large map costs in resident memory."""

import time
from contextlib import ExitStack

import worlds
from programs import Figures, InvalidRun, serving
from scenarios import Bench

WAVE, WAVES = 40, 3
LONGEST_SECONDS = 600


def session_memory(bench: Bench) -> Figures:
    """Waves of lone players arrive and stay. The first pays the passing cost of joins."""
    world = worlds.large_yard(bench.folder / "large", items=5000, solids=2000)
    resident = []
    with serving(bench.programs, world, bench.folder / "large.db") as server, ExitStack() as stack:
        loads = []
        for wave in range(1 + WAVES):
            loads.append(stack.enter_context(
                server.load(WAVE, 1, LONGEST_SECONDS, "--prefix", f"wave{wave}")))
            if wave in (0, WAVES):
                time.sleep(bench.seconds / 2)
                resident.append(server.mib("VmRSS"))
        playing = server.metrics()["players"]
        if playing != len(loads) * WAVE or any(load.poll() is not None for load in loads):
            raise InvalidRun(f"only {playing:.0f} players stayed")
    return {"each": (resident[1] - resident[0]) / (WAVES * WAVE), "memory": resident[1]}
