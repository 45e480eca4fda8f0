"""PostgreSQL clusters of the tests' own, which listen only on a socket in a private folder."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pytest

from harness.process import Argument
from harness.waiting import DEADLINE, until

USER = "springberry"

# No test cuts the power, so nothing needs to reach the disk.
SETTINGS = """
listen_addresses = ''
fsync = off
shared_buffers = 16MB
autovacuum = off
"""


def programs() -> Path:
    """The folder of the newest PostgreSQL, which CI must have and others may do without."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"),
                   key=lambda path: float(path.parts[-3]))
    if not found and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    assert found, "PostgreSQL is not installed"
    return found[-1].parent


def fleet_key(path: Path) -> Path:
    """Makes the key, unless it is there, that a server on PostgreSQL will not make for itself."""
    if not path.exists():
        path.touch(0o600)
        path.write_text(os.urandom(32).hex() + "\n")
    return path


def client_environment() -> dict[str, str]:
    """Without the variables that would send libpq to the developer's own server."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PG")}


class Postgres:
    """One database."""

    def __init__(self, cluster: "Cluster", name: str) -> None:
        self.cluster = cluster
        self.name = name
        self.url = f"postgresql://{USER}@/{name}?host={cluster.folder}&port=5432"

    def psql(self, query: str) -> list[str]:
        """The lines that psql prints, with "|" between columns as in the sqlite3 shell."""
        done = subprocess.run(
            [self.cluster.bin / "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", query, self.url],
            capture_output=True, text=True, timeout=DEADLINE, env=client_environment())
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def value(self, query: str) -> str:
        [line] = self.psql(query)
        return line


class Cluster:
    """A running server: a new one, or a standby of `primary`. Close it."""

    def __init__(self, primary: "Cluster | None" = None) -> None:
        self.bin = programs()
        self.folder = Path(tempfile.mkdtemp(prefix="springberry-pg-"))
        self.data = self.folder / "data"
        self.socket = self.folder / ".s.PGSQL.5432"
        self.admin = Postgres(self, "postgres")
        self._databases = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._how: dict[str, Any] = {"cwd": self.folder, "env": client_environment()}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        try:
            self._create(primary)
            self.start()
        except BaseException:
            self.close()
            raise

    def _run(self, program: str, *arguments: str | Path) -> None:
        done = subprocess.run([self.bin / program, *arguments], capture_output=True, text=True,
                              timeout=DEADLINE, **self._how)
        assert done.returncode == 0, done.stderr

    def _create(self, primary: "Cluster | None") -> None:
        if primary:
            self._run("pg_basebackup", "-D", self.data, "-R", "--no-sync", "--checkpoint=fast",
                      "-d", primary.admin.url)
            return
        self._run("initdb", "-D", self.data, "-U", USER, "--auth=trust", "--no-sync",
                  "--encoding=UTF8", "--locale=C")
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(SETTINGS)

    def _ready(self) -> bool:
        assert self._process and self._process.poll() is None, self.log()
        status = self.data / "postmaster.pid"
        return status.exists() and status.read_text().split()[-1:] in (["ready"], ["standby"])

    def _spawn(self, command: list[Argument], **how: Any) -> None:
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **how)

    def _launch(self, command: list[Argument]) -> None:
        self._spawn(command, **self._how)

    def start(self) -> None:
        (self.data / "postmaster.pid").unlink(missing_ok=True)  # a killed one's says "ready"
        self._launch([self.bin / "postgres", "-D", self.data, "-k", self.folder, "-p", "5432"])
        until(self._ready, "PostgreSQL is ready")

    def stop(self) -> None:
        """At once, as in a crash."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(DEADLINE)
            self._process = None

    def promote(self) -> None:
        self.admin.psql("SELECT pg_promote()")

    def configure(self, setting: str, value: str) -> None:
        self.admin.psql(f"ALTER SYSTEM SET {setting} = '{value}'")
        self.admin.psql("SELECT pg_reload_conf()")
        until(lambda: self.admin.value(f"SHOW {setting}") == value, f"{setting} is {value}")

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def new_database(self) -> Postgres:
        self._databases += 1
        name = f"game{self._databases}"
        self.admin.psql(f"CREATE DATABASE {name}")
        return Postgres(self, name)

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)
