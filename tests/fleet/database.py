"""A primary and its synchronous standby, each on a machine, and what Patroni would do for them."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from fleet.network import Machine
from harness.postgres import USER, Cluster, Postgres
from harness.process import Argument
from harness.waiting import until

SETTINGS = """
synchronous_standby_names = '*'
wal_keep_size = 128MB
wal_retrieve_retry_interval = 200ms
wal_receiver_timeout = 5s
dynamic_shared_memory_type = sysv
"""


def children_of(parent: int) -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == parent:
                found.append(int(stat.parent.name))
    return found


class Node(Cluster):
    """The harness itself talks to it through its socket file, which no partition cuts."""

    def __init__(self, machine: Machine, primary: "Node | None" = None) -> None:
        self.machine = machine
        self._upstream = primary.machine.address if primary else None
        super().__init__(primary)

    def _create(self, primary: Cluster | None) -> None:
        super()._create(primary)
        if primary:
            return
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(SETTINGS)
        with (self.data / "pg_hba.conf").open("a") as access:
            access.write("host all,replication all 10.0.0.0/16 trust\n")

    def _launch(self, command: list[Argument]) -> None:
        command += ["-h", self.machine.address]
        if self._upstream:
            # Set for the standby alone, since it would cut a slow pg_basebackup short.
            command += ["-c", f"primary_conninfo=host={self._upstream} user={USER}"
                              " options='-c wal_sender_timeout=5s'"]
        # Only root may enter the namespace, so the user changes after that.
        become = [f"--setuid={self._how['user']}", f"--setgid={self._how['group']}"]
        self._spawn(self.machine.command(*become, *command), env=self._how["env"])

    def signal_all(self, number: int) -> None:
        assert self._process
        self._process.send_signal(signal.SIGSTOP)  # so that it forks no more
        for pid in (*children_of(self._process.pid), self._process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def kill(self) -> None:
        if self._process:
            self.signal_all(signal.SIGKILL)
            self._process.wait()
            self._process = None

    def stop(self) -> None:
        self.kill()

    def revive(self) -> None:
        if self._process:
            self.signal_all(signal.SIGCONT)
        else:
            self.start()


class Pair:
    def __init__(self, first: Machine, second: Machine) -> None:
        self.machines = [first, second]
        self.url = f"postgresql://{USER}@{first.address},{second.address}/postgres"
        self.primary = Node(first)
        self.standby = Node(second, self.primary)
        self._deposed = False
        self.revive()

    @property
    def sql(self) -> Postgres:
        return self.primary.admin

    def promote(self) -> None:
        """The caller has killed the primary or cut it off."""
        self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        self._deposed = True

    def fence(self) -> None:
        """An old primary must be gone before the network is whole again."""
        if self._deposed:
            self.standby.kill()

    def revive(self) -> None:
        self.primary.revive()
        if self._deposed:
            old, self.standby = self.standby, Node(self.standby.machine, self.primary)
            old.close()
            self._deposed = False
        self.standby.revive()
        until(lambda: "sync" in self.sql.psql("SELECT sync_state FROM pg_stat_replication"),
              "the standby is synchronous")

    def keep_evidence(self, folder: Path) -> None:
        for node in (self.primary, self.standby):
            (folder / f"{node.machine.name}.log").write_text(node.log())
        with suppress(AssertionError, subprocess.TimeoutExpired):  # it may be down
            (folder / "ledger").write_text("\n".join(self.sql.psql("TABLE ledger ORDER BY id")))

    def close(self) -> None:
        self.standby.close()
        self.primary.close()
