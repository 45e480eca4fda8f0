"""Starting the server, the load and the floor on their cores, and reading their figures."""

import json
import re
import select
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SERVER_CORE, LOAD_CORE = 0, 1
PATIENCE_SECONDS = 120

Figures = dict[str, float]
Child = subprocess.Popen[bytes]


class InvalidRun(Exception):
    """The workload did not run as specified, so its figures mean nothing."""


@contextmanager
def started(core: int, *command: object) -> Iterator[Child]:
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


def expect_line(process: Child, start: str, seconds: float = 0) -> str:
    """The next line that starts so."""
    assert process.stdout
    while select.select([process.stdout], [], [], seconds + PATIENCE_SECONDS)[0]:
        line: str = process.stdout.readline().decode()
        if line.startswith(start):
            return line.strip()
        if not line:
            break
    raise InvalidRun(f"{process.args!r} printed no line that starts with {start!r}")


def read_report(process: Child, who: str, work: Figures, seconds: float) -> Figures:
    """A run that did less than `work` would look cheaper than it is."""
    report: Figures = json.loads(expect_line(process, "{", seconds))
    if process.wait(PATIENCE_SECONDS) != 0:
        raise InvalidRun(f"{who} failed: {report}")
    for name, least in work.items():
        if report[name] < least:
            raise InvalidRun(f"{who}: {name} is {report[name]}, below {least}. Is a core busy?")
    return report


@dataclass(frozen=True)
class Server:
    programs: Path
    pid: int
    address: str
    monitor: str
    start_seconds: float
    web: str = ""  # HOST:PORT, with --web
    driver: tuple[str, str] = ("springberry-bot", "load")  # the load's program and first word

    @property
    def port(self) -> str:
        return self.address.rpartition(":")[2]

    def cpu_ms(self) -> float:
        """User and system time of all its threads."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def mib(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024

    def metrics(self) -> Figures:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.monitor}/metrics", timeout=PATIENCE_SECONDS) as page:
            rows = re.findall(r"^springberry_(\S+) (\S+)$", page.read().decode(), re.M)
        return {name: float(value) for name, value in rows}

    @contextmanager
    def load(self, sessions: int, seats: int, seconds: int, *flags: object) -> Iterator[Child]:
        """Yields once all have joined."""
        with started(
            LOAD_CORE, self.programs / self.driver[0], self.driver[1], "--connect", self.address,
            "--sessions", sessions, "--players", seats, "--seconds", seconds, *flags,
        ) as load:
            expect_line(load, "running")
            yield load


@contextmanager
def serving(programs: Path, world: Path, database: Path | str, *flags: object) -> Iterator[Server]:
    began = time.monotonic()
    with started(
        SERVER_CORE, programs / "springberry", "serve", "--world", world, "--db", database,
        "--listen", "127.0.0.1:0", "--monitor", "127.0.0.1:0", "--log-level", "warning", *flags,
    ) as process:
        address = expect_line(process, "listening on ").split()[-1]
        ready = time.monotonic()
        web = expect_line(process, "web on ").partition("://")[2] if "--web" in flags else ""
        monitor = expect_line(process, "monitoring on ").split()[-1]
        yield Server(programs, process.pid, address, monitor, ready - began, web)
