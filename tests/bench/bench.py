"""Runs workload W on the server and on bare ENet in turn, and compares them with the targets."""

import argparse
import json
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SERVER_CORE, LOAD_CORE = 0, 1
SEATS = 4
WARM_SECONDS = 2
PATIENCE_SECONDS = 60

TARGET_RATIO = 1.4
TARGET_PAYLOAD = 1450
TARGET_MIB, TARGET_MIB_PLAYERS = 25, 400

# A run that did less work than this would look cheaper than it is.
SNAPSHOTS = {"snapshots_per_player_per_second": 19.0}
SERVER_WORK = SNAPSHOTS | {
    "commands_per_player_per_second": 57.0,
    "units_walked_per_player_per_second": 3.0,
}
FLOOR_WORK = SNAPSHOTS | {"inputs_per_player_per_second": 28.5}


class InvalidRun(Exception):
    """The workload did not run as specified, so its figures mean nothing."""


@dataclass(frozen=True)
class Run:
    cpu: float
    floor_cpu: float
    payload: float
    snapshots: float
    resident_mib: float


@contextmanager
def started(core: int, *command: object) -> Iterator[subprocess.Popen[bytes]]:
    pinned = ["taskset", "--cpu-list", str(core), *map(str, command)]
    # Unbuffered, so that select() sees every line that has not been read.
    with subprocess.Popen(pinned, stdout=subprocess.PIPE, bufsize=0) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def expect_line(process: subprocess.Popen[bytes], start: str, seconds: int = 0) -> str:
    assert process.stdout
    ready, _, _ = select.select([process.stdout], [], [], seconds + PATIENCE_SECONDS)
    line: str = process.stdout.readline().decode().strip() if ready else ""
    if not line.startswith(start):
        raise InvalidRun(f"expected a line that starts with {start!r}, but got {line or 'none'}")
    return line


def read_report(
    process: subprocess.Popen[bytes], who: str, work: dict[str, float], seconds: int
) -> dict[str, float]:
    report: dict[str, float] = json.loads(expect_line(process, "{", seconds))
    if process.wait(PATIENCE_SECONDS) != 0:
        raise InvalidRun(f"{who} failed: {report}")
    for name, least in work.items():
        if report[name] < least:
            raise InvalidRun(f"{who}: {name} is {report[name]}, below {least}. Is a core busy?")
    return report


def cpu_ms(pid: int) -> float:
    """User and system time of all the process's threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def peak_resident_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def measure_floor(programs: Path, players: int, seconds: int) -> float:
    with started(SERVER_CORE, programs / "enet-floor", players, seconds) as floor:
        return read_report(floor, "bare ENet", FLOOR_WORK, seconds)["cpu_ms_per_player_per_second"]


def measure(programs: Path, sessions: int, seconds: int) -> Run:
    players = sessions * SEATS
    with tempfile.TemporaryDirectory() as folder, started(
        SERVER_CORE, programs / "springberry", "serve", "--world", HERE / "world",
        "--db", Path(folder) / "bench.db", "--listen", "127.0.0.1:0",
        "--max-players", players, "--log-level", "warning",
    ) as server:
        address = expect_line(server, "listening on ").split()[-1]
        # The load outlasts the measurement, so that nobody leaves during it.
        with started(
            LOAD_CORE, programs / "springberry-bot", "load", "--connect", address,
            "--sessions", sessions, "--players", SEATS, "--seconds", WARM_SECONDS + seconds + 1,
        ) as load:
            expect_line(load, "running")
            time.sleep(WARM_SECONDS)
            began, cpu_before = time.monotonic(), cpu_ms(server.pid)
            time.sleep(seconds)
            cpu = (cpu_ms(server.pid) - cpu_before) / (time.monotonic() - began) / players
            report = read_report(load, "the load", SERVER_WORK, seconds)
        resident_mib = peak_resident_mib(server.pid)
    return Run(
        cpu=cpu,
        floor_cpu=measure_floor(programs, players, seconds),
        payload=report["payload_bytes_per_player_per_second"],
        snapshots=report["snapshots_per_player_per_second"],
        resident_mib=resident_mib,
    )


def print_table(runs: list[Run], players: int) -> None:
    def row(name: str, values: list[float], digits: int, target: float | None = None) -> None:
        median = statistics.median(values)
        spread = f"({min(values):.{digits}f} to {max(values):.{digits}f})"
        verdict = f"at most {target}: {'met' if median <= target else 'MISSED'}" if target else ""
        print(f"{name:<34}{median:>9.{digits}f}  {spread:<20}{verdict}".rstrip())

    memory_target = TARGET_MIB if players == TARGET_MIB_PLAYERS else None
    print(f"Workload W with {players} players: median (range) of {len(runs)}")
    row("Springberry CPU, ms/s per player", [run.cpu for run in runs], 3)
    row("Bare ENet CPU, ms/s per player", [run.floor_cpu for run in runs], 3)
    row("Ratio", [run.cpu / run.floor_cpu for run in runs], 2, TARGET_RATIO)
    row("Payload, B/s per player", [run.payload for run in runs], 0, TARGET_PAYLOAD)
    row("Peak resident memory, MiB", [run.resident_mib for run in runs], 1, memory_target)
    row("Snapshots a second per player", [run.snapshots for run in runs], 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run.sh", description=__doc__)
    parser.add_argument("--sessions", type=int, default=100, help="of 4 players (default 100)")
    parser.add_argument("--seconds", type=int, default=10, help="measured per run (default 10)")
    parser.add_argument("--runs", type=int, default=3, help="of each server (default 3)")
    parser.add_argument("--bin", type=Path, default=HERE.parents[1] / "build" / "bin",
                        help="the folder of the programs (default build/bin)")
    options = parser.parse_args()
    for name, most in (("sessions", 1000), ("seconds", 3600), ("runs", 99)):
        if not 1 <= getattr(options, name) <= most:
            parser.error(f"--{name} must be from 1 to {most}")
    if sys.platform != "linux" or not {SERVER_CORE, LOAD_CORE} <= os.sched_getaffinity(0):
        sys.exit("The benchmark needs Linux, and cores 0 and 1.")

    runs = []
    for number in range(1, options.runs + 1):
        print(f"Run {number} of {options.runs}", file=sys.stderr)
        try:
            runs.append(measure(options.bin, options.sessions, options.seconds))
        except (InvalidRun, OSError, subprocess.TimeoutExpired) as error:
            sys.exit(f"Run {number} is not valid: {error}")
    print_table(runs, options.sessions * SEATS)


if __name__ == "__main__":
    main()
