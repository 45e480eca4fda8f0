"""`springberry admin`, reloading and the log, against the real server."""

import json
import os
import signal
import socket
import stat
import subprocess
import time

import pytest

from harness.process import BIN, Process
from harness.waiting import DEADLINE
from harness.worlds import FIRST_STEPS, pickup
from springberry import Client, events, token_for


def admin(rig, *words, status=0):
    return rig.run("springberry", "admin", "--db", rig.db, *words, status=status)


def ask(rig, *words, status=0):
    return json.loads(admin(rig, *words, "--json", status=status).stdout)


def connect(rig):
    client = socket.socket(socket.AF_UNIX)
    client.settimeout(DEADLINE)
    folder = os.open(rig.folder, os.O_PATH)
    client.connect(f"/proc/self/fd/{folder}/save.db.sock")
    os.close(folder)
    return client


def begin(rig, request):
    client = connect(rig)
    client.sendall(request)
    client.shutdown(socket.SHUT_WR)
    return client


def send(rig, request):
    with begin(rig, request) as client:
        return client.recv(65536)


def play(client, done):
    seen, give_up = [], time.monotonic() + DEADLINE
    while not done(seen):
        assert time.monotonic() < give_up, seen
        seen += client.step()
    return seen


def leave(rig, bot):
    bot.leave()
    give_up = time.monotonic() + DEADLINE
    while ask(rig, "sessions")["sessions"]:
        assert time.monotonic() < give_up


@pytest.mark.parametrize("name", ["save.db", "deep" * 40 + "/" + "long" * 40 + ".db"])
def test_the_socket_is_private_and_lasts_as_long_as_the_server(rig, name):
    rig.db = rig.folder / name
    rig.db.parent.mkdir(exist_ok=True)
    path = rig.db.with_name(rig.db.name + ".sock")
    assert "no server holds" in admin(rig, "status", status=1).stderr
    rig.serve().kill()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "no server holds" in ask(rig, "status", status=1)["error"]

    server = rig.serve()
    (rig.folder / "link").symlink_to(rig.db)
    rig.db = rig.folder / "link"
    assert ask(rig, "status")["address"] == server.address
    server.stop()
    assert not path.exists()


def test_silent_and_wrong_clients_hold_nobody_up(rig):
    rig.serve()
    silent = [connect(rig) for _ in range(40)]
    assert ask(rig, "status")["state"] == "serving"
    assert b"up to 4096 bytes" in send(rig, b"x" * 4097)
    assert b"cut short" in send(rig, b"status")
    assert b"\x1b" not in send(rig, b"\x1b[2J\0")
    for client in silent:
        client.close()


@pytest.mark.parametrize("words, complaint", [
    ([], "missing COMMAND"),
    (["staus"], "did you mean 'status'"),
    (["status", "now"], "unexpected argument 'now'"),
    (["status", "--money", "3"], "unexpected --money"),
    (["set", "flag", "party"], "missing SLOT"),
    (["give", "party", "ada", "x", "0"], "COUNT must be a whole number from 1"),
    (["teleport", "party", "ada", "field", "1", "nan", "2"], "Y must be a number"),
    (["say", "a\nb"], "printable"),
])
def test_a_wrong_command_is_explained(rig, words, complaint):
    assert complaint in admin(rig, *words, status=2).stderr


def test_players_are_listed_told_and_closed_by_session(rig):
    rig.serve(rig.field())
    ada, bob = rig.join('a"da'), rig.join("bob", "other")
    assert [(row["session"], row["player"]) for row in ask(rig, "players")["players"]] == [
        ("party", 'a"da'), ("other", "bob")]
    assert "bob" not in admin(rig, "players", "party").stdout
    admin(rig, "say", "--session", "party", "back", "soon")
    ada.expect("notice", text="back soon")

    admin(rig, "close", "session", "party")
    assert ada.wait() == 1
    bob.do("sync")
    assert bob.seen("notice") == []
    assert [row["session"] for row in ask(rig, "sessions")["sessions"]] == ["other"]


@pytest.mark.parametrize("present", [True, False])
def test_orders_are_saved_with_their_ledger_rows(rig, present):
    rig.serve()
    ada = rig.join("ada")
    where = ask(rig, "players")["players"][0]["map"]
    if not present:
        leave(rig, ada)
    admin(rig, "set", "flag", "party", "41")
    admin(rig, "give", "party", "--money", "30")
    admin(rig, "give", "party", "--money", "-5")
    admin(rig, "give", "party", "ada", "crisp_leaf", "2")
    admin(rig, "teleport", "party", "ada", where, "-1.5", "0", "1")
    for words in (["give", "party", "--money", "999"],
                  ["give", "party", "ada", "crisp_leaf", "99999"],
                  ["give", "party", "ada", "nothing"], ["give", "party", "eve", "crisp_leaf"],
                  ["teleport", "party", "ada", "nowhere"], ["set-flag", "party", "750"],
                  ["set-flag", "typo", "1"]):
        assert not ask(rig, *words, status=1)["ok"]
    rig.server.kill()
    ada.kill()

    assert rig.sql("select session, slot from flags") == [("party", 41)]
    assert rig.money() == 25
    assert rig.sql("select kind, item, change from ledger where reason = 'admin' order by id") == [
        ("flag", "41", 0), ("money", None, 30), ("money", None, -5), ("item", "crisp_leaf", 2),
        ("teleport", where, 0)]
    rig.serve()
    assert rig.join("ada").where() == [-1.5, 0, 1]


def test_an_order_is_answered_only_once_it_is_durable(rig):
    rig.serve(rig.field())
    ada = rig.join("ada")
    with rig.database_locked():
        giving = rig.spawn(Process, "admin", [
            BIN / "springberry", "admin", "--db", rig.db, "give", "party", "--money", "7"])
        ada.expect("notice", code="storage_failing")
        assert giving.running and not ask(rig, "status")["saving"]
    assert giving.wait() == 0
    assert rig.money() == 7


def test_a_rollback_is_waited_for_however_long_it_takes(rig):
    rig.serve(rig.field())
    admin(rig, "create", "party")
    admin(rig, "create", "other")
    rig.run("springberry", "save", "backup", "--db", rig.db, "monday.db")
    admin(rig, "give", "party", "--money", "7")
    with rig.database_locked():
        older = begin(rig, b"rollback\0other\0" + bytes(rig.folder / "monday.db") + b"\0")
        rolling = rig.spawn(Process, "admin", [
            BIN / "springberry", "admin", "--db", rig.db, "--json", "rollback", "party",
            "monday.db"])
        rolling.log.take(lambda line: "Still waiting" in line, "saying that it waits")
    with older:
        assert older.recv(1) == b"0"  # the released client takes the first byte for the status
    assert rolling.wait() == 0 and json.loads(rolling.stdout)["ok"]
    assert rig.money() == 0


def test_commands_that_wait_for_the_disk_leave_room_for_status_and_drain(rig):
    rig.serve(rig.field())
    ada = rig.join("ada")
    with rig.database_locked():
        waiting = [begin(rig, b"give\0party\0--money\0" b"7\0")]
        ada.expect("notice", code="storage_failing")
        waiting += [begin(rig, b"close\0party\0") for _ in range(15)]
        assert not ask(rig, "status")["saving"]
        assert "16 commands are waiting" in admin(rig, "close", "party", status=1).stderr
        assert "draining" in admin(rig, "drain").stdout
    for client in waiting:
        with client:
            assert client.recv(1) == b"0"
    assert rig.money() == 7


def test_access_commands_reach_the_server(rig):
    rig.serve(rig.field())
    ada = rig.join("ada")
    admin(rig, "ban", "party", "ada", "too", "loud")
    assert ada.wait() == 1
    assert [ban["reason"] for ban in ask(rig, "bans")["bans"]] == ["too loud"]
    admin(rig, "unban", "party", "ada")
    admin(rig, "reset", "party", "ada")
    ada = rig.join("ada", identity="new")
    admin(rig, "kick", "party", "ada")
    assert ada.wait() == 1
    admin(rig, "create", "club")
    subprocess.run([BIN / "springberry", "admin", "--db", rig.db, "password", "club", "-"],
                   input=b"hunter2\n", check=True, timeout=DEADLINE)
    assert rig.bot("bob", "club").wait() == 1
    admin(rig, "password", "club", "")
    rig.join("bob", "club")
    assert "hunter2" not in rig.server.stderr


def test_a_failure_names_its_session_once(rig):
    rig.serve(rig.field())
    rig.join("ada")
    for words, error in [
        ("kick party eve", "session 'party': 'eve' is not playing"),
        ("reset party eve", "session 'party': nobody has claimed the name 'eve'"),
        ("create party", "session 'party': it already exists"),
        ("password typo moss", "session 'typo': there is no session of that name"),
    ]:
        assert ask(rig, *words.split(), status=1)["error"] == error


def test_a_reload_keeps_players_and_a_broken_world_changes_nothing(rig):
    world = rig.field(pickup("MoneySmall", 2))
    rig.serve(world, "--record", rig.folder / "recordings")
    ada = rig.join("ada")
    ada.do("walk 2 0", "wait 30", "sync")
    rig.field(pickup("MoneyMedium", 5))
    admin(rig, "reload")
    ada.expect("notice", code="reloaded")

    good = (world / "world.json").read_text()
    (world / "world.json").write_text("{")
    assert "world.json" in ask(rig, "reload", status=1)["faults"][0]["file"]
    (world / "world.json").write_text(good)
    ada.do("walk 5 0", "wait 30", "sync")
    assert rig.money() == 6
    assert len(ada.seen("joined")) == 1
    ada.leave()
    rig.server.stop()
    assert "world.json" in rig.server.stderr
    rig.run("springberry", "replay", max(
        (path for path in (rig.folder / "recordings").rglob("*") if path.is_file()),
        key=lambda path: path.stat().st_mtime_ns))


def test_sighup_gives_the_python_client_a_new_visit(rig):
    rig.serve(rig.field())
    rig.join("ada")
    token = token_for(rig.folder / "pia.identity", "party", "pia")
    with Client(rig.server.address, "party", "pia", token) as pia:
        play(pia, lambda _: pia.world.ready)
        before = pia.world.body
        rig.server.signal(signal.SIGHUP)
        seen = play(pia, lambda _: pia.world.ready and pia.world.body.visit > before.visit)
        assert pia.world.body.command >= before.command
        assert list(pia.world.partners.values()) == ["ada"]
        assert not any(isinstance(event, events.PlayerJoined) for event in seen)


def test_a_drain_refuses_joins_and_ends_when_empty(rig):
    rig.serve(rig.field())
    ada = rig.join("ada")
    admin(rig, "drain")
    assert rig.bot("bob").wait() == 1
    assert ask(rig, "status")["state"] == "draining"
    ada.leave()
    assert rig.server.wait() == 0


def test_a_drain_ends_when_its_time_is_up(rig):
    rig.serve(rig.field())
    ada = rig.join("ada")
    admin(rig, "drain", "--timeout", "1")
    assert rig.server.wait() == 0
    ada.kill()


def test_a_blocked_json_log_drops_lines_and_says_so(rig):
    command = [*rig.serve_command(FIRST_STEPS), "--log-format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            for _ in range(4000):
                assert send(rig, b"say\0" + b'"' * 256 + b"\0").startswith(b"0")
        finally:
            server.terminate()
        lines = [json.loads(line) for line in server.communicate(timeout=DEADLINE)[1].splitlines()]
    assert set(lines[0]) == {"time", "level", "message"}
    assert any("lines dropped" in line["message"] for line in lines)


def test_a_reload_finishes_an_open_dialogue_and_gives_its_item_once(rig):
    rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0", "walk -4 0")
    ada.expect("dialogue")
    admin(rig, "reload")
    ada.expect("dialogue_end")
    ada.do("walk 0 0", "walk -4 0", "sync")
    assert rig.sql("select sum(change) from ledger where kind <> 'money'") == [(1,)]
