"""A server that cannot start says why and changes nothing."""

import os
import socket
import sqlite3
from contextlib import closing

import pytest

from harness.process import Process
from harness.worlds import pickup


def refusal(rig, command):
    """Returns the complaint of a start that must fail with the database as it was."""
    def contents():
        return rig.db.read_bytes() if rig.db.exists() else None

    before = contents()
    server = rig.spawn(Process, "the refused server", command)
    assert server.wait() == 1
    assert "listening" not in server.stdout
    assert contents() == before
    return server.stderr


def make_save(rig):
    server = rig.serve()
    rig.join("ada").leave()
    server.stop()


def execute(rig, script):
    with closing(sqlite3.connect(rig.db)) as database:
        database.executescript(script)


def not_a_database(rig):
    rig.db.write_text("Things to buy: acorns, string.\n" * 40)


def truncated(rig):
    make_save(rig)
    os.truncate(rig.db, rig.db.stat().st_size // 2 + 100)


def overwritten(rig):
    make_save(rig)
    with rig.db.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xa5" * 8192)


def foreign(rig):
    execute(rig, "create table recipes(name); insert into recipes values ('soup')")


def newer(rig):
    make_save(rig)
    execute(rig, "pragma user_version = 9999")


@pytest.mark.parametrize("prepare, cause", [
    (not_a_database, "not a"),
    (truncated, "damaged"),
    (overwritten, "damaged"),
    (foreign, "not a Springberry"),
    (newer, "newer"),
])
def test_an_unusable_database(rig, prepare, cause):
    prepare(rig)
    complaint = refusal(rig, rig.serve_command())
    assert rig.db.name in complaint and cause in complaint


def test_a_read_only_database(rig):
    make_save(rig)
    rig.db.chmod(0o444)
    # Root may write to any file until it gives that right up.
    humbled = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    complaint = refusal(rig, humbled + rig.serve_command())
    assert rig.db.name in complaint and "read-only" in complaint


def test_a_database_in_a_missing_folder(rig):
    rig.db = rig.folder / "nowhere" / "save.db"
    assert "nowhere" in refusal(rig, rig.serve_command())


@pytest.mark.parametrize("through_link", [False, True], ids=["same path", "symbolic link"])
def test_a_second_server_on_one_database(rig, through_link):
    rig.serve()
    ada = rig.join("ada")
    if through_link:
        (rig.folder / "link.db").symlink_to(rig.db)
        rig.db = rig.folder / "link.db"
    complaint = refusal(rig, rig.serve_command())
    assert rig.db.name in complaint and "another" in complaint
    ada.do("walk 4 0")
    ada.expect("collected")


def test_a_busy_port(rig):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{holder.getsockname()[1]}"
        complaint = refusal(rig, rig.serve_command(listen=address))
    assert address in complaint and "in use" in complaint


def test_a_broken_world_has_every_fault_listed(rig):
    world = rig.field(
        pickup("no_such_item", 1),
        pickup("pebble", 2, activationflag=99999),
        {"type": "trampoline", "position": [3, 0, 0]})
    (world / "maps" / "torn.json").write_text('{"solids": [')
    check = rig.run("springberry", "check", world, status=1)
    for report in (refusal(rig, rig.serve_command(world)), check.stdout + check.stderr):
        for fault in ("field.json", "no_such_item", "activationflag", "trampoline", "torn.json"):
            assert fault in report
