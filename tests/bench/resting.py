"""400 players who stand still, beside the same players walking on workload W."""

import shutil
import time
from pathlib import Path

import worlds
from programs import Figures, InvalidRun, read_report, serving
from scenarios import SEATS, WARM_SECONDS, WEB_LINK, Bench, watch

SESSIONS = 100
PRESENT = {"commands_per_player_per_second": 50.0, "snapshots_per_player_per_second": 1.9}
COASTING = {"snapshots_per_player_per_second": 3.8}


def stand(bench: Bench, world: Path, work: Figures) -> Figures:
    """The server's CPU and datagrams, for each player and second."""
    database = bench.folder / f"still-{world.name}.db"
    with serving(bench.programs, world, database, *WEB_LINK) as server:
        with server.load(SESSIONS, SEATS, WARM_SECONDS + bench.seconds + 1, "--still") as load:
            time.sleep(WARM_SECONDS)
            before, began, cpu_before = server.metrics(), time.monotonic(), server.cpu_ms()
            time.sleep(bench.seconds)
            cpu, seconds, after = server.cpu_ms(), time.monotonic() - began, server.metrics()
            read_report(load, "the load", work, bench.seconds)
    counted = {name: value - before.get(name, 0) for name, value in after.items()}
    if counted["ticks_total"] < 57 * seconds:
        raise InvalidRun(f"the server ran {counted['ticks_total']} ticks in {seconds:.1f} s")
    share = 1 / (seconds * SESSIONS * SEATS)
    datagrams = sum(count for name, count in counted.items() if "datagrams" in name)
    return {"cpu": (cpu - cpu_before) * share, "datagrams": datagrams * share}


def resting(bench: Bench) -> Figures:
    with serving(bench.programs, worlds.YARD, bench.folder / "w.db", *WEB_LINK) as server:
        walking = watch(server, bench, SESSIONS, SEATS)["cpu"]
    among_actors = stand(bench, worlds.YARD, PRESENT | COASTING)
    without_actors = shutil.copytree(
        worlds.YARD, bench.folder / "calm", ignore=shutil.ignore_patterns("yard"))
    calm = stand(bench, without_actors, PRESENT)
    return {
        "walking_cpu": walking,
        "ratio": among_actors["cpu"] / walking, "datagrams": among_actors["datagrams"],
        "calm_ratio": calm["cpu"] / walking, "calm_datagrams": calm["datagrams"]}
