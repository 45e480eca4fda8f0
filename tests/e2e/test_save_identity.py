"""Told means saved, whatever an operator's slip does to the save's files."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness.monitor import Monitor
from harness.waiting import until
from harness.worlds import FIRST_STEPS


@pytest.fixture(autouse=True)
def own_folder(rig):
    rig.db = rig.folder / "saves" / "save.db"
    rig.db.parent.mkdir()


def beside(db, ending):
    return Path(f"{db}{ending}")


def springberry(rig, *words, status=0):
    return rig.run("springberry", *words, "--db", rig.db, status=status)


def is_saving(rig):
    return json.loads(springberry(rig, "admin", "status", "--json").stdout)["saving"]


def serve_and_earn_five(rig):
    server = rig.serve(FIRST_STEPS, "--monitor", "127.0.0.1:0")
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")
    return server, ada


def assert_next_coin_is_held(ada):
    ada.do("walk 8 0")
    ada.expect("notice", code="storage_failing")
    ada.do("wait 10")
    assert len(ada.seen("collected")) == 1


def crash(rig):
    """Ends the bots too, which would wait for the server."""
    for process in rig.processes:
        process.kill()


def rescued(rig):
    (copy,) = rig.folder.rglob("save.db.rescued-*")
    return copy


def replace(db):
    beside(db, ".new").write_bytes(db.read_bytes())
    beside(db, ".new").replace(db)


SLIPS = {
    "removed": Path.unlink,
    "renamed": lambda db: db.rename(db.with_name("old.db")),
    "replaced": replace,
    "all removed": lambda db: [path.unlink() for path in list(db.parent.iterdir())],
    "folder renamed": lambda db: db.parent.rename(db.parent.with_name("old")),
    "folder removed": lambda db: shutil.rmtree(db.parent),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_lost_save_is_reported_and_rescued(rig, slip):
    server, ada = serve_and_earn_five(rig)
    with server.frozen():
        SLIPS[slip](rig.db)
    assert_next_coin_is_held(ada)
    monitor = Monitor(server)
    until(lambda: monitor.ask("/readyz").status == 503, "the server is not ready")
    assert not is_saving(rig)
    server.log.take(lambda line: f"to {rescued(rig)}" in line, "where the data is")
    crash(rig)

    rig.db.parent.mkdir(exist_ok=True)
    springberry(rig, "save", "restore", rescued(rig))
    rig.serve()
    rig.join("ada")
    assert rig.money() == 5


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
def test_a_removed_log_loses_nothing_even_to_a_kill(rig, ending):
    server, ada = serve_and_earn_five(rig)
    beside(rig.db, ending).unlink()
    assert_next_coin_is_held(ada)
    crash(rig)
    rig.serve()
    assert rig.money() == 5


def test_an_idle_server_notices_and_the_next_start_names_the_rescue(rig):
    server, ada = serve_and_earn_five(rig)
    ada.leave()
    rig.db.unlink()
    until(lambda: not is_saving(rig), "the loss is noticed")
    assert "in use" in springberry(rig, "serve", "--world", FIRST_STEPS, "--listen", "127.0.0.1:0",
                                   status=1).stderr
    assert not rig.db.exists()
    crash(rig)
    server = rig.serve()
    server.stop()
    assert "NEW, empty save" in server.stderr and str(rescued(rig)) in server.stderr


def test_stopping_right_after_the_loss_rescues_and_fails(rig):
    server = rig.serve()
    springberry(rig, "admin", "create", "party")
    rig.db.unlink()
    server.signal(signal.SIGTERM)
    assert server.wait() == 1
    assert "everything saved" not in server.stderr
    rig.db = rescued(rig)
    assert rig.sql("select session from sessions") == [("party",)]


def test_saving_goes_on_once_the_save_is_moved_back(rig):
    server, ada = serve_and_earn_five(rig)
    away = rig.db.rename(rig.db.with_name("away.db"))
    assert_next_coin_is_held(ada)
    away.rename(rig.db)
    ada.expect("notice", code="storage_recovered")
    ada.expect("collected", item="MoneySmall")
    crash(rig)
    assert rig.money() == 6
    assert not list(rig.folder.rglob("*.rescued-*"))


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace], ids=["cp", "mv"])
def test_a_save_put_in_its_place_is_not_mixed_with_the_servers_log(rig, put):
    server = rig.serve()
    springberry(rig, "admin", "create", "earlier")
    server.stop()
    earlier = shutil.copy(rig.db, rig.folder / "earlier.db")
    server = rig.serve()
    springberry(rig, "admin", "create", "later")
    server.stop()

    server, ada = serve_and_earn_five(rig)
    with server.frozen():
        put(earlier, rig.db)
    assert_next_coin_is_held(ada)
    crash(rig)
    assert rig.sql("select session from sessions") == [("earlier",)]
    assert rig.sql("pragma integrity_check") == [("ok",)]


def test_an_emptied_log_is_noticed(rig):
    server, ada = serve_and_earn_five(rig)
    os.truncate(beside(rig.db, "-wal"), 0)
    assert_next_coin_is_held(ada)
    crash(rig)


def test_a_link_that_goes_away_is_noticed(rig):
    rig.db.symlink_to(rig.folder / "real.db")
    server, ada = serve_and_earn_five(rig)
    rig.db.unlink()
    assert_next_coin_is_held(ada)
    assert not is_saving(rig)
    crash(rig)


def test_harmless_handling_is_no_loss(rig):
    _, ada = serve_and_earn_five(rig)
    rig.db.touch()
    beside(rig.db, ".sock").unlink()
    with closing(sqlite3.connect(rig.db)) as database:
        database.execute("pragma wal_checkpoint(truncate)")
    ada.do("walk 8 0")
    ada.expect("collected", item="MoneySmall")
    assert is_saving(rig) and not ada.seen("notice")


def test_a_missing_save_keeps_its_log_and_warns(rig):
    server, _ = serve_and_earn_five(rig)
    crash(rig)
    assert "NEW, empty" not in server.stderr
    log = beside(rig.db, "-wal").read_bytes()
    rig.db.unlink()
    beside(rig.db, ".key").unlink()
    server = rig.serve()
    server.stop()
    (kept,) = rig.db.parent.glob("save.db-wal.orphaned-*")
    assert kept.read_bytes() == log
    assert "NEW, empty save" in server.stderr and str(kept) in server.stderr


@pytest.mark.parametrize("way", ["no lock", "symbolic link", "hard link"])
def test_a_save_has_one_writer_however_it_is_reached(rig, way):
    _, ada = serve_and_earn_five(rig)
    backup, export = rig.folder / "backup.db", rig.folder / "party.json"
    springberry(rig, "save", "backup", backup)
    export.write_text(springberry(rig, "save", "export", "party").stdout)
    first = rig.db
    beside(first, ".lock").unlink()
    if way != "no lock":
        rig.db = rig.folder / "link.db"
        (os.link if way == "hard link" else os.symlink)(first, rig.db)

    assert "in use" in rig.run("springberry", *rig.serve_command()[1:], status=1).stderr
    assert "in use" in springberry(rig, "save", "restore", backup, status=1).stderr
    if way == "hard link":
        assert "in use" in springberry(rig, "save", "import", export, status=1).stderr
    rig.db = first
    ada.do("walk 8 0")
    ada.expect("collected", item="MoneySmall")
    assert rig.money() == 6


@pytest.mark.parametrize("change", ["last_job = last_job + 100", "last_job = 0", "run = run + 1"])
def test_another_writers_commit_is_never_taken_for_our_own(rig, change):
    server, ada = serve_and_earn_five(rig)
    with closing(sqlite3.connect(rig.db, isolation_level=None)) as database:
        database.execute(f"update saved_writer set {change}")
    assert_next_coin_is_held(ada)
    server.log.take(lambda line: "another program has written" in line, "the cause")
    crash(rig)


@pytest.mark.parametrize("ending", ["", "-wal"])
def test_changes_are_refused_with_the_cause_while_saving_fails(rig, ending):
    serve_and_earn_five(rig)
    springberry(rig, "save", "backup", "then.db")
    beside(rig.db, ending).unlink()
    until(lambda: not is_saving(rig), "the loss is noticed")
    cause = json.loads(springberry(rig, "admin", "status", "--json").stdout)["save_error"]
    assert ("-wal" if ending else str(rescued(rig))) in cause
    for command in ["ban party ada", "delete party", "rename party club", "rollback party then.db",
                    "give party --money 1"]:
        assert cause in springberry(rig, "admin", *command.split(), status=1).stderr
    assert not beside(rig.db, ".exports").exists()
    springberry(rig, "admin", "kick", "party", "ada")
    crash(rig)
