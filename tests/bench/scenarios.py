"""One run of each scenario, as named figures."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import worlds
from harness.postgres import Postgres, fleet_key
from programs import (LOAD_CORE, SERVER_CORE, Child, Figures, InvalidRun, Server, expect_line,
                      read_report, serving, started)
from replicated import database_cost, replicated_database

SEATS = 4
MOST_PLAYERS = 4000
WARM_SECONDS = 2
WEB_LINK = ("--web", "127.0.0.1:0")
SNAPSHOTS = {"snapshots_per_player_per_second": 19.0}
WALKING = SNAPSHOTS | {
    "commands_per_player_per_second": 57.0, "units_walked_per_player_per_second": 3.0}
FLOOR_WORK = SNAPSHOTS | {"inputs_per_player_per_second": 28.5}


@dataclass(frozen=True)
class Bench:
    programs: Path
    folder: Path  # empty, for this run alone
    seconds: int

    @property
    def load_seconds(self) -> int:
        """The load outlasts the measurement, so that nobody leaves during it."""
        return WARM_SECONDS + self.seconds + 1


def percent_within(counted: Figures, histogram: str, bound: str) -> float:
    return 100 * counted[f'{histogram}_bucket{{le="{bound}"}}'] / counted[f"{histogram}_count"]


def observe(server: Server, bench: Bench, load: Child, players: int, work: Figures) -> Figures:
    """A running load's report, what the server's metrics counted meanwhile, and its CPU."""
    time.sleep(WARM_SECONDS)
    before, began, cpu_before = server.metrics(), time.monotonic(), server.cpu_ms()
    time.sleep(bench.seconds)
    cpu, seconds, after = server.cpu_ms(), time.monotonic() - began, server.metrics()
    report = read_report(load, "the load", work, bench.seconds)
    counted = {name: value - before.get(name, 0) for name, value in after.items()}
    return report | counted | {"cpu": (cpu - cpu_before) / seconds / players}


def watch(server: Server, bench: Bench, sessions: int, seats: int, *flags: str,
          work: Figures = WALKING) -> Figures:
    with server.load(sessions, seats, bench.load_seconds, *flags) as load:
        return observe(server, bench, load, sessions * seats, work)


def timeliness(run: Figures) -> Figures:
    ticks, skipped = run["ticks_total"], run["skipped_ticks_total"]
    return {
        "tick_rate": 60 * ticks / (ticks + skipped),
        "ticks_in_time": percent_within(run, "tick_duration_seconds", "0.0167"),
        "ticks_on_time": 100 * (ticks - run["late_ticks_total"]) / (ticks + skipped),
    }


def full_house(bench: Bench) -> Figures:
    """Workload W with as many players as a server takes. Falling behind is what it looks for, so
    the work done is among its figures, instead of making the run invalid."""
    with serving(bench.programs, worlds.YARD, bench.folder / "w.db", *WEB_LINK,
                 "--max-players", MOST_PLAYERS) as server:
        with started(LOAD_CORE, bench.programs / "walking-crowd", server.port,
                     MOST_PLAYERS // SEATS, bench.load_seconds) as load:
            expect_line(load, "running")
            run = observe(server, bench, load, MOST_PLAYERS, work={})
        return run | timeliness(run) | {
            "memory": server.mib("VmHWM"),
            "received": run["received_datagrams_total"] / MOST_PLAYERS * 60
            / (run["ticks_total"] + run["skipped_ticks_total"])}


def workload_w(bench: Bench, sessions: int) -> Figures:
    with serving(bench.programs, worlds.YARD, bench.folder / "w.db", *WEB_LINK) as server:
        run = watch(server, bench, sessions, SEATS)
        memory = server.mib("VmHWM")
    players = sessions * SEATS
    with started(SERVER_CORE, bench.programs / "enet-floor", players, bench.seconds) as bare:
        floor = read_report(bare, "bare ENet", FLOOR_WORK, bench.seconds)
    return timeliness(run) | {
        "cpu": run["cpu"],
        "floor_cpu": floor["cpu_ms_per_player_per_second"],
        "ratio": run["cpu"] / floor["cpu_ms_per_player_per_second"],
        "payload": run["payload_bytes_per_player_per_second"],
        "memory": memory,
        "delivered": 100 * run["snapshots"] / run["snapshots_due"],
    }


def collecting(bench: Bench, postgres: Postgres | None = None) -> Figures:
    world = worlds.coin_trails(bench.folder / "trails", WARM_SECONDS + bench.seconds + 20)
    database: Path | str = postgres.url if postgres else bench.folder / "coins.db"
    key = ("--key", fleet_key(bench.folder / "key")) if postgres else ()
    with serving(bench.programs, world, database, *key) as server:
        run = watch(server, bench, 100, SEATS, "--straight")
        cost = database_cost(postgres) if postgres else {}
    if run["collected_per_player_per_second"] < 0.95:
        raise InvalidRun(f"the players collected too seldom: {run}")
    return cost | {
        "told_in_time": percent_within(run, "gate_wait_seconds", "0.05"),
        "told_mean": 1000 * run["gate_wait_seconds_sum"] / run["gate_wait_seconds_count"],
        "late_ticks": run["late_ticks_total"],
        "commits": run["commit_duration_seconds_count"] / bench.seconds,
        "commit_mean":
            1000 * run["commit_duration_seconds_sum"] / run["commit_duration_seconds_count"],
    }


def collecting_on_postgres(bench: Bench) -> Figures:
    with replicated_database() as database:
        return collecting(bench, database)


def join_seconds(server: Server, folder: Path) -> float:
    """From starting a bot to its first answered step."""
    began = time.monotonic()
    bot = subprocess.run(
        [server.programs / "springberry-bot", "--connect", server.address, "--session", "copy-9000",
         "--name", "newcomer", "--identity", folder / "identity", "--script", "-"],
        input="where\n", capture_output=True, text=True, timeout=60)
    if "where" not in [json.loads(line)["event"] for line in bot.stdout.splitlines()]:
        raise InvalidRun(f"the bot did not join: {bot.stderr}")
    return time.monotonic() - began


def large(bench: Bench) -> Figures:
    """Sessions of 16 on W's map, and then on the large one with 10,000 sessions saved."""
    database = bench.folder / "large.db"
    with serving(bench.programs, worlds.YARD, database) as server:
        small = watch(server, bench, 25, 16)
    worlds.multiply_session(database, 10_000)
    world = worlds.large_yard(bench.folder / "large", items=5000, solids=2000)
    with serving(bench.programs, world, database) as server:
        join = join_seconds(server, bench.folder)
        big = watch(server, bench, 25, 16)
        skipped = server.metrics()["skipped_ticks_total"]
    return {"cpu": big["cpu"], "small_cpu": small["cpu"], "growth": big["cpu"] / small["cpu"],
            "start": server.start_seconds, "join": join, "skipped": skipped}


def soak(bench: Bench, minutes: int) -> Figures:
    """Waves of 400 players, each in sessions of its own, that stay for 5 seconds."""
    end = time.monotonic() + 60 * minutes
    samples: list[float] = []
    with serving(bench.programs, worlds.YARD, bench.folder / "soak.db") as server:
        while time.monotonic() < end:
            with server.load(100, SEATS, 5, "--prefix", f"wave{len(samples)}") as load:
                read_report(load, "the load", {}, 5)
            samples.append(server.mib("VmRSS"))
    early = samples[len(samples) // 5]
    return {"joins": 400 * len(samples), "early_memory": early, "late_memory": samples[-1],
            "creep": samples[-1] - early}
