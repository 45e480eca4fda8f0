"""400 players who stand still, beside the same players walking on workload W."""

import shutil
from pathlib import Path

import worlds
from programs import Figures, InvalidRun, serving
from scenarios import SEATS, WEB_LINK, Bench, watch

SESSIONS = 100
PRESENT = {"commands_per_player_per_second": 50.0, "snapshots_per_player_per_second": 1.9}
COASTING = {"snapshots_per_player_per_second": 3.8}


def stand(bench: Bench, world: Path, work: Figures) -> Figures:
    """The server's CPU and datagrams, for each player and second."""
    database = bench.folder / f"still-{world.name}.db"
    with serving(bench.programs, world, database, *WEB_LINK) as server:
        run = watch(server, bench, SESSIONS, SEATS, "--still", work=work)
    if run["ticks_total"] < 57 * bench.seconds:
        raise InvalidRun(f"the server ran {run['ticks_total']} ticks in {bench.seconds} s")
    datagrams = sum(count for name, count in run.items() if "datagrams" in name)
    return {"cpu": run["cpu"], "datagrams": datagrams / (bench.seconds * SESSIONS * SEATS)}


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
