"""One server on PostgreSQL, while the database fails in the ways that databases do."""

from contextlib import ExitStack, closing

import pytest

from harness.monitor import Monitor
from harness.postgres import USER, Cluster
from harness.waiting import until
from harness.worlds import FIRST_STEPS

BOOKS = "SELECT (SELECT amount FROM money), sum(change), count(*) FROM ledger WHERE kind = 'money'"


@pytest.fixture
def clusters(rig):
    """Makes clusters that outlast the rig's servers."""
    with ExitStack() as stack:
        yield lambda primary=None: stack.enter_context(closing(Cluster(primary)))
        rig.close()


def serve_on_either(rig, *hosts):
    folders = ",".join(str(host.folder) for host in hosts)
    rig.db_url = f"postgresql://{USER}@/postgres?host={folders}&port=5432"
    server = rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")
    return server, ada


def test_play_goes_on_after_the_standby_is_promoted(rig, clusters):
    primary = clusters()
    standby = clusters(primary)
    primary.configure("synchronous_standby_names", "*")
    _, ada = serve_on_either(rig, standby, primary)
    before = primary.admin.value(BOOKS)

    primary.stop()
    ada.expect("notice", code="storage_failing")
    standby.promote()
    assert standby.admin.value(BOOKS) == before == "5|5|1"
    ada.start("walk 8 0")
    ada.expect("collected")
    money, changes, rows = standby.admin.value(BOOKS).split("|")
    assert (money, rows) == (changes, "2")


def test_nothing_is_built_on_commits_that_the_database_lost(rig, clusters):
    primary = clusters()
    standby = clusters(primary)
    server, ada = serve_on_either(rig, primary, standby)
    until(lambda: standby.admin.psql("SELECT to_regclass('ledger')") == ["ledger"]
          and standby.admin.value(BOOKS) == "5|5|1", "the standby has the first coin")
    standby.stop()
    ada.do("walk 8 0")
    ada.expect("collected")
    primary.stop()
    standby.start()
    standby.promote()

    rig.join("bob")  # a new login is a write
    until(lambda: server.stderr.count("'ada' joined") == 2, "ada is back")
    assert "it has lost commits" in server.stderr
    assert standby.admin.value(BOOKS) == "5|5|1"
    ada.do("walk 8 0")
    ada.expect("collected")
    money, changes, rows = standby.admin.value(BOOKS).split("|")
    assert (money, rows) == (changes, "2")


@pytest.mark.parametrize("place", ["url", "environment"])
def test_a_password_logs_in_and_is_shown_nowhere(rig, cluster, postgres, monkeypatch, place):
    role = f"host_{postgres.name}"
    postgres.psql(f"CREATE ROLE {role} LOGIN PASSWORD 'hunter2';"
                  f"ALTER DATABASE {postgres.name} OWNER TO {role}")
    rules = cluster.data / "pg_hba.conf"
    rules.write_text(f"local all {role} scram-sha-256\n{rules.read_text()}")
    postgres.psql("SELECT pg_reload_conf()")
    monkeypatch.setenv("PGPASSWORD", "hunter2" if place == "environment" else "wrong")
    login = f"{role}:hunter2" if place == "url" else role
    rig.db_url = postgres.url.replace(f"{USER}@", f"{login}@")
    server = rig.serve(FIRST_STEPS, "--monitor", "127.0.0.1:0")
    monitor = Monitor(server)
    rig.join("ada")
    shown = monitor.ask("/metrics").text + monitor.ask("/status.json").text
    server.stop()
    assert postgres.psql("SELECT player FROM players") == ["ada"]
    assert "hunter2" not in shown + server.stdout + server.stderr
