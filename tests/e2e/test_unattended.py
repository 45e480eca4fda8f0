"""A server that nobody watches: its signals, its pipes, its backups and its memory."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from datetime import datetime

import pytest

from harness.install import output_of
from harness.memory import needs_limits, springberry_within
from harness.monitor import Monitor
from harness.process import BIN, ROOT
from harness.server import Server
from harness.waiting import DEADLINE, until
from harness.worlds import FIRST_STEPS, pickup


def admin(rig, *words, status=0):
    done = rig.run("springberry", "admin", "--db", rig.db, *words, "--json", status=status)
    return json.loads(done.stdout)


def start(rig, before, world=FIRST_STEPS, *flags):
    rig.server = rig.spawn(Server, "the server", [*before, *rig.serve_command(world), *flags])
    return rig.server


@pytest.fixture
def stallable(rig):
    """What to put before a server whose reading of the world is to wait for a file to go."""
    shim = rig.folder / "stalling_folders.so"
    output_of("cc", "-D_GNU_SOURCE", "-shared", "-fPIC", ROOT / "tests/e2e/stalling_folders.c",
              "-o", shim)
    options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return ["env", f"LD_PRELOAD={shim}", f"ASAN_OPTIONS={options}"]


def test_a_hangup_during_the_start_reloads_once_it_is_over(rig, stallable):
    (rig.folder / "stall").touch()
    server = start(rig, stallable)
    until((rig.folder / "stalled").exists, "the world is being read")
    server.signal(signal.SIGHUP)
    (rig.folder / "stall").unlink()
    server.wait_until_ready()
    until(lambda: "reloaded" in server.stderr, "the hangup is heeded")


def test_a_stop_does_not_wait_for_a_slow_reload(rig, stallable):
    server = start(rig, stallable)
    server.wait_until_ready()
    ada = rig.join("ada")
    (rig.folder / "stall").touch()
    server.signal(signal.SIGHUP)
    until((rig.folder / "stalled").exists, "the world is being read")
    server.stop()
    ada.expect("goodbye", reason="shutdown")
    assert "stopped with everything saved" in server.stderr


@pytest.mark.parametrize("ever_read", [True, False])
def test_a_full_pipe_holds_up_neither_the_start_nor_the_stop(rig, ever_read):
    def answers():
        return subprocess.run([BIN / "springberry", "admin", "--db", rig.db, "status"],
                              capture_output=True, timeout=DEADLINE, check=False).returncode == 0

    world = rig.field(pickup("pebble", 3, worth_a_warning=True))
    reading, writing = os.pipe2(os.O_NONBLOCK)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b"\n" * 4096)
    os.set_blocking(reading, True)
    os.set_blocking(writing, True)
    with open(reading) as pipe, subprocess.Popen(
            rig.serve_command(world), stdout=writing, stderr=writing) as server:
        os.close(writing)
        try:
            until(answers, "the server answers")
            server.terminate()
            if ever_read:
                printed = pipe.read()
                assert "listening on" in printed and "worth_a_warning" in printed
            assert server.wait(DEADLINE) == 0
        finally:
            server.kill()


def backup_reports(rig, monitor):
    """The times of the last good and failed backups, on which all three reports must agree."""
    status, metrics, page = admin(rig, "status"), monitor.metrics(), monitor.status()["backups"]
    times = [datetime.fromisoformat(status[key]).timestamp() if key in status else 0
             for key in ("last_backup", "failed_backup")]
    assert times == [page["last_good"], page["last_failed"]]
    assert times == [metrics[f"backup_last_{end}_time_seconds"] for end in ("success", "failure")]
    assert page["failing"] == (status["backups"] == "failing")
    assert metrics["backups_scheduled"] == 1
    return times


def test_the_last_good_and_failed_backups_are_shown(rig):
    monitor = Monitor(rig.serve(FIRST_STEPS, "--monitor", "0"))
    assert admin(rig, "status")["backups"] == "off"
    assert monitor.status()["backups"] is None and monitor.metrics()["backups_scheduled"] == 0
    rig.server.stop()

    flags = ["--monitor", "0", "--backup-dir", "backups"]
    began = int(time.time())
    monitor = Monitor(rig.serve(FIRST_STEPS, *flags))
    until(lambda: monitor.status()["backups"]["last_good"], "a backup is made")
    good, failed = backup_reports(rig, monitor)
    assert good >= began and failed == 0
    rig.server.stop()

    (backup,) = (rig.folder / "backups").iterdir()
    backup = backup.rename(backup.with_name("save.db.19700112-134640.backup"))
    os.utime(backup, (1_000_000, 1_000_000))
    now = int(time.time())
    for second in range(now, now + 300):  # folders take every name that the next could have
        backup.with_name(time.strftime("save.db.%Y%m%d-%H%M%S.backup", time.gmtime(second))).mkdir()
    monitor = Monitor(rig.serve(FIRST_STEPS, *flags))
    until(lambda: monitor.metrics()["backup_failures_total"] == 1, "the backup fails")
    good, failed = backup_reports(rig, monitor)
    assert good == 1_000_000 and failed >= now
    status = admin(rig, "status")
    assert status["backups"] == "failing" and "backups/save.db" in status["backup_error"]


def add_crowded_map(world, entities=5000):
    content = json.loads((world / "maps" / "field.json").read_text())
    pebbles = [pickup("pebble", 10 + n % 100, 10 + n // 100) for n in range(entities)]
    (world / "maps" / "crowd.json").write_text(json.dumps({**content, "entities": pebbles}))
    return world


def fill(rig, most):
    """Joins a session each until one is refused, and returns those who got in."""
    peers = []
    while len(peers) < most:
        peer = rig.peer()
        peer.ask_to_join("ada", session=f"s{len(peers)}", token="t" * 32)
        answer = peer.events.take(lambda event: event["type"] in ("joined", "refused"), "an answer")
        if answer["type"] == "refused":
            assert answer["reason"] == "server_full"
            return peers
        peers.append(peer)
    raise AssertionError("nobody was refused")


def test_joins_past_the_memory_budget_are_refused_until_someone_leaves(rig):
    server = rig.serve(add_crowded_map(rig.field()), "--session-memory", "16", "--monitor", "0")
    monitor = Monitor(server)
    peers = fill(rig, 16)
    assert len(peers) > 1
    until(lambda: monitor.metrics()['refusals_total{reason="server_full"}'] == 1, "it is counted")
    metrics = monitor.metrics()
    assert 8 << 20 < metrics["session_memory_reserved_bytes"] <= 16 << 20
    assert metrics["session_memory_limit_bytes"] == 16 << 20
    until(lambda: "--session-memory" in server.stderr, "the operator is told")

    rig.bot("bo", "s0").expect("refused", reason="server_full")
    rig.peer().join("Ada", session="s0", token="t" * 32)
    admin(rig, "kick", "s1", "ada")
    until(lambda: admin(rig, "status")["sessions"] < len(peers), "the session is unloaded")
    rig.join("bo", "another")


@needs_limits
@pytest.mark.parametrize("resource", ["as", "data"])
def test_under_a_memory_limit_everyone_admitted_can_enter_the_largest_map(rig, resource):
    _, *arguments = rig.serve_command(add_crowded_map(rig.field()))
    rig.server = rig.spawn(Server, "the server", [*springberry_within(128, resource), *arguments])
    rig.server.wait_until_ready()
    peers = fill(rig, 60)
    assert len(peers) > 5
    for number, peer in enumerate(peers):
        admin(rig, "teleport", f"s{number}", "ada", "crowd")
        until(lambda: len(peer.seen("map")) == 2, "the map arrives")
    assert admin(rig, "reload")["ok"]
    assert admin(rig, "status")["players"] == len(peers)


def test_a_reload_that_the_sessions_would_outgrow_is_refused(rig):
    world = rig.field()
    rig.serve(world, "--session-memory", "6")
    bots = [rig.join("ada", f"s{number}") for number in range(3)]
    add_crowded_map(world)
    assert "--session-memory" in admin(rig, "reload", status=1)["faults"][0]["cause"]
    admin(rig, "teleport", "s0", "ada", "crowd", status=1)
    for bot in bots[1:]:
        bot.leave()
    until(lambda: admin(rig, "status")["sessions"] == 1, "their sessions are unloaded")
    admin(rig, "reload")
    admin(rig, "teleport", "s0", "ada", "crowd")
    rig.bot("bo", "late").expect("refused", reason="server_full")
