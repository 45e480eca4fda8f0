"""A primary and a synchronous standby, which both sync their disks."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harness.postgres import Cluster, Postgres
from harness.waiting import until
from programs import Figures


@contextmanager
def replicated_database() -> Iterator[Postgres]:
    with closing(Cluster()) as primary:
        primary.configure("fsync", "on")
        with closing(Cluster(primary)):
            primary.configure("synchronous_standby_names", "*")
            until(lambda: primary.admin.psql("SELECT sync_state FROM pg_stat_replication")
                  == ["sync"], "the standby is synchronous")
            yield primary.admin


def database_cost(database: Postgres) -> Figures:
    """Of the one server that is connected, since it started: joins and heartbeats count too."""
    pids = database.psql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
                         " AND backend_type = 'client backend'")
    senders = database.psql("SELECT pid FROM pg_stat_replication")
    cpu_ns = sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
                 for pid in pids + senders)
    pickups = int(database.value("SELECT count(*) FROM ledger"))
    return {"connections": len(pids), "database_cpu": cpu_ns / 1e6 / pickups}
