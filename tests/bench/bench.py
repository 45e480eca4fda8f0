"""Measures the server beside bare ENet, and prints each figure beside its target."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import footprint
import game
import resting
import joining
import scenarios
import sockets
from plot import bar_chart
from programs import LOAD_CORE, SERVER_CORE, Figures, InvalidRun


@dataclass(frozen=True)
class Row:
    figure: str
    label: str
    digits: int
    at_most: float | None = None
    at_least: float | None = None

    def verdict(self, value: float) -> str:
        if self.at_most is not None:
            return f"at most {self.at_most}: {'met' if value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            return f"at least {self.at_least}: {'met' if value >= self.at_least else 'MISSED'}"
        return ""


@dataclass(frozen=True)
class Scenario:
    title: str
    run: Callable[[scenarios.Bench], Figures]
    rows: list[Row]


TICK_RATE = Row("tick_rate", "Ticks a second", 1, at_least=60)
TICKS_IN_TIME = Row("ticks_in_time", "Ticks done within 16.7 ms, %", 2, at_least=99)


def workload_w(players: int, ratio: float, memory: int) -> Scenario:
    return Scenario(
        f"Workload W, {players:,} players",
        lambda bench: scenarios.workload_w(bench, players // scenarios.SEATS), [
            Row("cpu", "Springberry CPU, ms/s per player", 3),
            Row("floor_cpu", "Bare ENet CPU, ms/s per player", 3),
            Row("ratio", "Ratio", 2, at_most=ratio),
            Row("payload", "Payload, B/s per player", 0, at_most=700),
            Row("memory", "Peak resident memory, MiB", 1, at_most=memory),
            TICK_RATE,
            TICKS_IN_TIME,
            Row("delivered", "Snapshots delivered, %", 2, at_least=99.9)])


def over_websockets(scheme: str, cipher: str) -> Scenario:
    return Scenario(
        f"Workload W, 400 players, over WebSockets with {cipher}",
        lambda bench: sockets.workload_w(bench, scheme), [
            Row("cpu", "CPU, ms/s per player", 3),
            Row("payload", "Payload, B/s per player", 0),
            Row("memory", "Peak resident memory, MiB", 1),
            TICKS_IN_TIME,
            Row("delivered", "Snapshots delivered, %", 2, at_least=99.9)])


AGAINST_RIVAL = [Row("cpu", "CPU", 3, at_most=0.35), Row("memory", "Memory", 3, at_most=0.25)]


def page(bench: scenarios.Bench) -> Figures:
    try:  # Only this scenario needs the Python client's libraries.
        from page_speed import page_speed
    except ImportError as error:
        raise InvalidRun(f"the Python client cannot be loaded: {error}") from error
    return page_speed(bench)


COLLECTING = [
    Row("told_in_time", "Saved and told within 50 ms, %", 2, at_least=99),
    Row("told_mean", "Mean, ms", 1),
    Row("late_ticks", "Late ticks", 0, at_most=0),
    Row("commits", "Commits a second", 0),
    Row("commit_mean", "Mean commit, ms", 1)]

SCENARIOS = {
    "400": workload_w(400, ratio=1.05, memory=20),
    "2000": workload_w(2000, ratio=0.95, memory=100),
    "4000": Scenario("Workload W, 4,000 players on one core", scenarios.full_house, [
        Row("cpu", "Springberry CPU, ms/s per player", 3),
        Row("memory", "Peak resident memory, MiB", 1),
        TICK_RATE,
        TICKS_IN_TIME,
        Row("ticks_on_time", "Ticks neither late nor skipped, %", 2, at_least=99),
        Row("received", "Datagrams from each, a second", 1, at_least=28.5),
        Row("snapshots_per_player_per_second", "Snapshots to each, a second", 1, at_least=19),
        Row("units_walked_per_player_per_second", "Units each walks a second", 1, at_least=3)]),
    "resting": Scenario("400 players who stand still", resting.resting, [
        Row("walking_cpu", "CPU on W, ms/s per player", 3),
        Row("ratio", "Share of it, as W's actors walk", 2, at_most=0.4),
        Row("datagrams", "Datagrams a second per player", 1),
        Row("calm_ratio", "Share of it, where nothing moves", 2, at_most=0.4),
        Row("calm_datagrams", "Datagrams a second per player", 1)]),
    "ws": over_websockets("ws", "the game's cipher"),
    "wss": over_websockets("wss", "the game's cipher and TLS"),
    "game": Scenario("400 players who play the demo", game.beside_w, [
        Row("cpu", "CPU, ms/s per player", 3),
        Row("w_cpu", "CPU on W, ms/s per player", 3),
        Row("ratio", "Ratio", 2),
        Row("payload", "Payload, B/s per player", 0),
        Row("memory", "Peak resident memory, MiB", 1),
        TICKS_IN_TIME,
        Row("commits", "Commits a second", 0),
        Row("seconds", "Seconds played", 0),
        Row("boxes", "Text boxes shown", 0),
        Row("collected", "Pickups", 0),
        Row("crafted", "Things crafted", 0),
        Row("maps", "Changes of map", 0)]),
    "collecting": Scenario("400 players each collecting once a second", scenarios.collecting,
                           COLLECTING),
    "postgres": Scenario("Collecting, on PostgreSQL", scenarios.collecting_on_postgres, [
        *COLLECTING,
        Row("connections", "Connections", 0),
        Row("database_cpu", "Primary's CPU, ms per pickup", 2)]),
    "large": Scenario("5,000 items, 2,000 solids, parties of 16, 10,000 saves", scenarios.large, [
        Row("cpu", "CPU, ms/s per player", 3),
        Row("small_cpu", "The same parties on W's map", 3),
        Row("growth", "Ratio", 2),
        Row("start", "Start-up, s", 2, at_most=1),
        Row("join", "Joining, s", 2, at_most=1),
        Row("skipped", "Ticks skipped while 400 join", 0, at_most=0)]),
    "memory": Scenario("160 sessions on the large map", footprint.session_memory, [
        Row("each", "Memory for each session, MiB", 2, at_most=0.3),
        Row("memory", "Resident memory, MiB", 1)]),
    "joins": Scenario("400 players join the large map at once", joining.joins, [
        Row("bytes", "Sent to each, kB", 1, at_most=70),
        Row("cached_bytes", "Sent to each who has it cached, kB", 1, at_most=7),
        Row("sent_seconds", "Until all have received it, s", 2, at_most=2),
        Row("seconds", "Until 400 whole clients play, s", 2, at_most=2),
        Row("cached_seconds", "The same with it cached, s", 2)]),
    "reload": Scenario("The large map is reloaded under 400 players", joining.reload, [
        Row("seconds", "The reload, s", 1),
        Row("late_ticks", "Late or skipped ticks", 0, at_most=0),
        Row("dropped", "Players dropped", 0, at_most=0)]),
    "page": Scenario("The page on the demo, at 10 Mbit/s and 50 ms", page, [
        Row("walking", "From the link to walking, s", 2, at_most=2),
        Row("emulated", "Without the added round trips", 2),
        Row("fetched", "Fetched by then, kB", 0),
        Row("script", "Script, ms a frame", 2, at_most=4),
        Row("thread", "Whole main thread, ms a frame", 2),
        Row("frame_rate", "Frames a second, without a GPU", 1)]),
    "soak": Scenario("Ten minutes of joins and leaves", lambda bench: scenarios.soak(bench, 10), [
        Row("joins", "Joins", 0),
        Row("early_memory", "Resident after 2 minutes, MiB", 1),
        Row("late_memory", "Resident after 10 minutes, MiB", 1),
        Row("creep", "Growth, MiB", 1, at_most=1)]),
}


def measure(name: str, options: argparse.Namespace) -> Figures:
    """Prints a scenario's table and returns its medians."""
    scenario = SCENARIOS[name]
    runs = []
    for _ in range(1 if name == "soak" else options.runs):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(scenario.run(scenarios.Bench(options.bin, Path(folder), options.seconds)))
    medians = {figure: statistics.median(run[figure] for run in runs) for figure in runs[0]}
    print(f"\n{scenario.title}: median (range) of {len(runs)}")
    for row in scenario.rows:
        values = [run[row.figure] for run in runs]
        spread = f"({min(values):.{row.digits}f} to {max(values):.{row.digits}f})"
        print(f"  {row.label:<34}{medians[row.figure]:>9.{row.digits}f}  {spread:<21}"
              f"{row.verdict(medians[row.figure])}".rstrip(), flush=True)
    return medians


def compare_with_rival(name: str, rival: Figures, results: dict[str, Figures]) -> None:
    for scheme in [each for each in ("ws", "wss") if each in results]:
        print(f"\n{SCENARIOS[scheme].title}: as a share of {name}'s")
        for row in AGAINST_RIVAL:
            if row.figure in rival:
                share = results[scheme][row.figure] / rival[row.figure]
                print(f"  {row.label:<34}{share:>9.{row.digits}f}  {row.verdict(share)}")
            else:
                print(f"  {row.label:<34}not compared: the rival did not print it")


def measure_rival(program: Path, results: dict[str, Figures]) -> tuple[str, float]:
    """Prints what another server's benchmark does, and returns its bar. Its folder names it."""
    name = program.resolve().parent.name.capitalize()
    run = subprocess.run([program.resolve()], stdout=subprocess.PIPE, text=True)
    print(f"\n{name}: {run.stdout}", end="", flush=True)
    cpu = re.search(r"^CPU ms/s per player +([\d.]+)", run.stdout, re.M)
    if run.returncode != 0 or not cpu:
        raise InvalidRun(f"{program} failed, or printed no line 'CPU ms/s per player NUMBER'")
    rival = {"cpu": float(cpu[1])}
    if memory := re.search(r"^RSS loaded MiB +([\d.]+)", run.stdout, re.M):
        rival["memory"] = float(memory[1])
    compare_with_rival(name, rival, results)
    return f"{name}, 400 players", float(cpu[1])


def own_bars(results: dict[str, Figures]) -> list[tuple[str, float]]:
    return [
        (f"{who}, {int(name):,} players", figures[figure])
        for name, figures in results.items() if "floor_cpu" in figures
        for who, figure in (("Springberry", "cpu"), ("Bare ENet", "floor_cpu"))]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run.sh", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO",
                        help=f"of {', '.join(SCENARIOS)} (default: all but soak)")
    parser.add_argument("--seconds", type=int, default=10, help="measured per run (default 10)")
    parser.add_argument("--runs", type=int, default=3, help="of each scenario (default 3)")
    parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build" / "bin",
                        help="the folder of the programs (default build/bin)")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw workload W's CPU there")
    parser.add_argument("--rival", type=Path, metavar="PROGRAM",
                        help="another server's benchmark, such as Colyseus's, to run afterwards")
    options = parser.parse_args()
    for name, most in (("seconds", 120), ("runs", 99)):
        if not 1 <= getattr(options, name) <= most:
            parser.error(f"--{name} must be from 1 to {most}")
    for name in set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {name!r}; choose from {', '.join(SCENARIOS)}")
    return options


def main() -> int:
    options = parse_options()
    if sys.platform != "linux" or not {SERVER_CORE, LOAD_CORE} <= os.sched_getaffinity(0):
        sys.exit("The benchmark needs Linux, and cores 0 and 1.")
    names = options.scenarios or [name for name in SCENARIOS if name != "soak"]
    results = {}
    for name in names:
        try:
            results[name] = measure(name, options)
        except (InvalidRun, OSError, subprocess.TimeoutExpired) as error:
            print(f"\n{SCENARIOS[name].title}: not a valid run: {error}", flush=True)
    try:
        rivals = [measure_rival(options.rival, results)] if options.rival else []
    except (InvalidRun, OSError) as error:
        sys.exit(f"The rival's run is not valid: {error}")
    bars = rivals + own_bars(results)
    if options.plot and bars:
        options.plot.write_text(bar_chart("CPU on workload W, in ms/s per player", bars))
    return 0 if len(results) == len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
