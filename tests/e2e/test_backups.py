"""Backing up a save, putting a backup back, and shortening the ledger."""

import signal
import sqlite3
from contextlib import closing

import pytest

from harness.waiting import until
from harness.worlds import FIRST_STEPS


def save(rig, command, *arguments, status=0):
    return rig.run("springberry", "save", command, "--db", rig.db, *arguments, status=status)


def money_in(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("select sum(amount) from money").fetchone()[0]


def earn(rig, session="party"):
    ada = rig.join("ada", session)
    ada.do("walk 4 0")
    ada.expect("collected", player="ada")


def test_play_goes_on_from_a_backup_restored_after_a_crash(rig):
    server = rig.serve()
    earn(rig)
    backup = rig.folder / "copy.db"
    save(rig, "backup", backup)
    save(rig, "backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    earn(rig, "later")
    assert "in use" in save(rig, "restore", backup, status=1).stderr
    server.signal(signal.SIGKILL)
    server.wait()

    kept = save(rig, "restore", backup).stdout.split()[-1]
    assert money_in(rig.folder / kept) == 10
    rig.serve()
    assert rig.sql("select * from money") == [("party", 5)]
    rig.bot("ada", identity="stranger").expect("refused", reason="name_taken")
    rig.join("ada")
    earn(rig, "later")
    assert money_in(rig.db) == 10


@pytest.mark.parametrize("old, restored", [(0o600, 0o600), (0o640, 0o640), (0o444, 0o640)])
def test_a_restored_save_stays_open_to_its_group_but_not_to_others(rig, old, restored):
    rig.serve().stop()
    save(rig, "backup", "copy.db")
    rig.db.chmod(old)
    save(rig, "restore", "copy.db")
    assert rig.db.stat().st_mode & 0o777 == restored


def test_the_operator_is_told_that_the_key_is_in_no_backup(rig):
    first = rig.serve(FIRST_STEPS, "--backup-dir", "backups")
    key = first.invite().partition("#")[2]
    first.stop()
    assert f"made the server's key, {rig.db}.key" in first.stderr
    assert f"backups do not hold the server's key: keep a copy of {rig.db}.key" in first.stderr
    assert "NEW key" not in first.stderr
    assert f"{rig.db}.key" in save(rig, "backup", "copy.db").stdout
    assert save(rig, "restore", "copy.db").stderr == ""

    rig.db = rig.folder / "elsewhere.db"
    assert f"there is no {rig.db}.key" in save(rig, "restore", "copy.db").stderr
    keyless = rig.serve(FIRST_STEPS, "--log-level", "warning")
    keyless.stop()
    assert f"made a NEW key, {rig.db}.key" in keyless.stderr

    (rig.folder / "save.db.key").replace(f"{rig.db}.key")
    mended = rig.serve()
    assert mended.invite().endswith(key)
    mended.stop()
    assert ".key" not in mended.stderr


def test_a_backup_replaces_nothing_but_a_backup(rig):
    rig.serve()
    earn(rig)
    (rig.folder / "notes").write_text("mine")
    (rig.folder / "link").symlink_to(rig.db)
    for name in ["save.db", "save.db-wal", "save.db-journal", "save.db.lock", "link", "notes", "."]:
        assert "choose another name" in save(rig, "backup", name, status=1).stderr
    assert (rig.folder / "notes").read_text() == "mine"
    assert rig.money() == 5


def test_a_damaged_backup_is_refused_and_a_damaged_save_replaced(rig):
    server = rig.serve()
    earn(rig)
    server.stop()
    save(rig, "backup", "good")
    good, before = (rig.folder / "good").read_bytes(), rig.db.read_bytes()
    (rig.folder / "bad").write_bytes(good[:4096] + b"\xff" * 4096 + good[8192:])
    assert "damaged" in save(rig, "restore", "bad", status=1).stderr
    assert rig.db.read_bytes() == before
    rig.db.write_bytes(b"ruined")
    save(rig, "restore", "good")
    assert rig.money() == 5


def test_an_idle_server_backs_up_and_removes_only_its_own_old_backups(rig):
    rig.serve().stop()
    folder = rig.folder / "backups"
    folder.mkdir()
    old = [folder / f"save.db.2001010{day}-000000.backup" for day in (1, 2, 3)]
    others = [folder / "by-hand", folder / "other.db.20010101-000000.backup"]
    for path in old[1:] + others:
        save(rig, "backup", path)
    old[0].write_text("not a backup")
    rig.run("/usr/bin/touch", "-d", "2001-01-03", old[2])
    server = rig.serve(FIRST_STEPS, "--backup-dir", folder, "--backup-keep", "2")
    until(lambda: "backed up to" in server.stderr, "a backup is made")
    assert [path.exists() for path in old + others] == [True, False, True, True, True]
    assert len(list(folder.iterdir())) == 5


def test_old_ledger_rows_fold_into_totals(rig):
    server = rig.serve()
    earn(rig)
    server.stop()
    with closing(sqlite3.connect(rig.db)) as database, database:
        database.executemany(
            "insert into saved_ledger (session, frame, time, player, kind, change, reason)"
            " values (1, 0, 1000, ?, 'money', ?, 'script')", [("ada", 1), (None, -1)] * 400)
    rig.serve(FIRST_STEPS, "--ledger-days", "30")
    until(lambda: rig.sql("select count(*) from ledger") == [(3,)], "the ledger is folded")
    assert rig.sql("select player, change, reason from ledger order by id") == [
        ("ada", 5, "pickup"), ("ada", 400, "carried_forward"), (None, -400, "carried_forward")]
