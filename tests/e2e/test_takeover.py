"""Several servers on one PostgreSQL: one hosts each session, and another when that one goes."""

import json
import signal
import subprocess
from contextlib import closing, contextmanager

import pytest

from harness.bot import Bot
from harness.monitor import Monitor
from harness.postgres import Cluster, client_environment, fleet_key
from harness.process import BIN
from harness.server import Server
from harness.waiting import until
from harness.worlds import pickup

TOKEN = "t" * 32


def serve(rig, *flags):
    world = rig.folder / "field"
    if not world.exists():
        rig.field(pickup("MoneySmall", 1.5, activationflag=1),
                  pickup("MoneySmall", -3, activationflag=2))
    return rig.serve(world, *flags)


def join_at(rig, server, name):
    bot = rig.spawn(Bot, name, [
        BIN / "springberry-bot", "--connect", server.invite(), "--name", name, "--reconnect",
        "--identity", f"{name}.identity", "--script", "-"])
    bot.expect("joined")
    return bot


def peer_at(rig, server, name, **fields):
    rig.server = server
    peer = rig.peer()
    peer.ask_to_join(name, token=TOKEN, **fields)
    return peer


def admin(rig, *words, status=0):
    done = rig.run("springberry", "admin", "--socket", "admin.sock", *words, status=status)
    return done.stdout + done.stderr


def owners(postgres):
    return postgres.psql("SELECT session, address FROM fleet_owner JOIN fleet_server"
                         " ON id = server ORDER BY session")


def coins(postgres):
    return int(postgres.value("SELECT count(*) FROM ledger"))


@contextmanager
def transaction(postgres, statement):
    """Stays open, with the locks of a statement that prints nothing."""
    with subprocess.Popen([postgres.cluster.bin / "psql", "-XAtq", postgres.url], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env=client_environment()) as shell:
        shell.stdin.write(f"BEGIN; {statement}; SELECT 'locked';\n")
        shell.stdin.flush()
        assert shell.stdout.readline() == "locked\n"
        yield


def test_every_spelling_of_a_session_leads_to_its_owner(rig, postgres):
    first = serve(rig, "--advertise-url", "https://game.example/s/first/")
    second = serve(rig, "--monitor", "0")
    ada = join_at(rig, first, "ada")

    refused = peer_at(rig, second, "old", session="PARTY").expect("refused")
    assert first.address in refused["text"]
    sent_on = peer_at(rig, second, "new", features=["redirect"]).expect("refused")
    assert (sent_on["reason"], sent_on["address"], sent_on["url"]) == (
        "elsewhere", first.address, "https://game.example/s/first")
    bob = join_at(rig, second, "bob")
    ada.expect("player_joined", player="bob")
    assert owners(postgres) == [f"party|{first.address}"]
    monitor = Monitor(second)
    until(lambda: monitor.metrics()["fleet_redirects_total"] == 3, "the redirects are counted")
    ada.leave()
    bob.leave()


def test_a_session_that_everyone_has_left_is_free(rig, postgres):
    first, second = serve(rig), serve(rig)
    ada = join_at(rig, first, "ada")
    ada.do("walk 3 0")
    ada.leave()
    until(lambda: owners(postgres) == [], "the session is released")
    ada = join_at(rig, second, "ada")
    assert owners(postgres) == [f"party|{second.address}"]
    ada.do("walk -6 0")
    until(lambda: coins(postgres) == 2, "both coins are saved")
    ada.leave()


def test_servers_that_are_asked_at_once_agree(rig, postgres):
    servers = [serve(rig), serve(rig)]
    peers = []
    for server in servers:
        rig.server = server
        peers += [rig.peer() for _ in range(6)]
    for number, peer in enumerate(peers):
        peer.ask_to_join(f"p{number}", session=f"{'nN'[number // 6]}ew{number % 6}")
    until(lambda: all(peer.seen("joined") or peer.seen("refused") for peer in peers), "answers")
    assert [len(peers[i].seen("joined") + peers[i + 6].seen("joined")) for i in range(6)] == [1] * 6
    assert postgres.value("SELECT count(*) FROM sessions") == "6"


def test_a_fleet_refuses_a_server_with_another_key(rig, postgres):
    first = serve(rig)
    command = [*rig.serve_command(), "--key", fleet_key(rig.folder / "other.key")]
    stranger = rig.spawn(Server, "the stranger", command)
    assert stranger.wait() == 1
    assert f"the server at {first.address} has another key" in stranger.stderr
    first.stop()
    serve(rig, "--key", rig.folder / "other.key")


def test_a_mistyped_key_is_refused_and_leaves_nothing(rig, postgres):
    refused = rig.run(*rig.serve_command(), "--key", "flet.key", status=2)
    assert "--key flet.key: No such file or directory" in refused.stderr
    assert not list(rig.folder.glob("*.key*"))
    assert postgres.value("SELECT to_regclass('fleet_server') IS NULL") == "t"


@pytest.mark.parametrize("how", ["drain", "SIGTERM"])
def test_a_server_that_stops_hands_its_players_over(rig, postgres, how):
    first = serve(rig, *(["--admin-socket", "admin.sock"] if how == "drain" else []))
    ada, bob = join_at(rig, first, "ada"), join_at(rig, first, "bob")
    ada.do("walk 3 0")
    where = ada.where()
    second = serve(rig)
    if how == "drain":
        assert "handed its sessions to another" in admin(rig, "drain")
    else:
        first.signal(signal.SIGTERM)
    assert first.wait() == 0
    for bot in ada, bob:
        bot.expect("joined")
    assert owners(postgres) == [f"party|{second.address}"]
    assert postgres.psql("SELECT address FROM fleet_server") == [second.address]
    assert ada.where() == pytest.approx(where, abs=0.1) and coins(postgres) == 1
    ada.leave()
    bob.leave()


def test_a_killed_servers_session_is_taken_over(rig, postgres):
    first, second = serve(rig), serve(rig)
    ada = peer_at(rig, first, "ada")
    ada.expect("joined")
    ada.steer(100, 0, 12)
    until(lambda: coins(postgres) == 1, "the coin is saved")
    # As a write of the first server's would be that no timeout ends.
    with transaction(postgres, """DO $$ BEGIN
            PERFORM pg_advisory_xact_lock_shared(1396835001, (server & 2147483647)::int)
            FROM fleet_owner FOR KEY SHARE; END $$"""):
        first.kill()
        until(lambda: postgres.psql(
            f"SELECT 1 FROM fleet_server WHERE address = '{first.address}'"
            " AND heartbeat > now() - interval '2.5 s'") == [], "the first server is overdue")
        peer_at(rig, second, "ada").expect("joined")  # it waits, and is not sent to the dead
    assert owners(postgres) == [f"party|{second.address}"] and coins(postgres) == 1


def test_a_server_frozen_in_a_transaction_neither_blocks_nor_saves_nor_tells(rig, postgres):
    first, second = serve(rig, "--monitor", "0"), serve(rig)
    ada = peer_at(rig, first, "ada", features=["redirect"])
    ada.expect("joined")
    with transaction(postgres, "LOCK saved_ledger IN SHARE MODE"):
        ada.steer(100, 0, 12)
        until(lambda: postgres.psql("SELECT 1 FROM pg_locks WHERE NOT granted AND database ="
                                    " (SELECT oid FROM pg_database WHERE datname ="
                                    " current_database())"), "the pickup waits")
        first.signal(signal.SIGSTOP)
    try:
        until(lambda: owners(postgres) == [], "the session is free")
        peer_at(rig, second, "bob").expect("joined")
        saved = coins(postgres)
    finally:
        first.signal(signal.SIGCONT)

    monitor = Monitor(first)
    until(lambda: monitor.metrics()["fleet_lost_sessions_total"] == 1, "the loss is noticed")
    until(lambda: monitor.ask("/readyz").status == 200, "the server is back in the fleet")
    assert peer_at(rig, first, "cy", features=["redirect"]).expect("refused")["address"] == (
        second.address)
    assert coins(postgres) == saved and ada.seen("collected") == []


def test_a_server_cut_off_from_the_database_sends_its_players_on(rig, postgres):
    second = serve(rig)
    cable = postgres.cluster.folder / f"cable-{postgres.name}"
    cable.symlink_to(postgres.cluster.folder)
    rig.db_url = (postgres.url.replace(str(postgres.cluster.folder), str(cable))
                  + "&application_name=first")
    first = serve(rig, "--monitor", "0")
    ada = join_at(rig, first, "ada")
    cable.unlink()
    postgres.psql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                  " WHERE application_name = 'first'")
    ada.do("walk 3 0")
    ada.expect("joined")
    assert owners(postgres) == [f"party|{second.address}"]
    assert peer_at(rig, first, "bob").expect("refused")["address"] == second.address

    cable.symlink_to(postgres.cluster.folder)
    monitor = Monitor(first)
    until(lambda: monitor.ask("/readyz").status == 200, "the server is back in the fleet")
    until(lambda: monitor.metrics()["store_backlog_jobs"] == 0, "its old writes are tried")
    assert coins(postgres) == len(ada.seen("collected"))
    peer_at(rig, first, "cy", session="other").expect("joined")
    ada.leave()


def test_a_write_under_an_old_epoch_is_neither_saved_nor_told(rig, postgres):
    """The lease is sound throughout, so only the check in the transaction stands in the way."""
    ada = peer_at(rig, serve(rig), "ada", features=["redirect"])
    ada.expect("joined")
    postgres.psql("UPDATE fleet_owner SET epoch = DEFAULT")
    ada.steer(100, 0, 12)
    assert ada.parting_reason() == "elsewhere"
    assert coins(postgres) == 0 and ada.seen("collected") == []

    ada = peer_at(rig, rig.server, "ada")
    ada.expect("joined")
    ada.steer(100, 0, 12)
    ada.expect("collected")
    assert coins(postgres) == 1


def test_the_operator_is_told_which_server_has_a_session(rig, postgres):
    first = serve(rig)
    serve(rig, "--admin-socket", "admin.sock")
    ada = join_at(rig, first, "ada")
    commands = [("reset", "party", "ada"), ("set-flag", "party", "7", "on")]
    for words in commands:
        assert first.address in admin(rig, *words, status=1)
    for words in [("kick", "party", "ada"), ("say", "--session", "party", "hi"),
                  ("players", "PARTY"), ("close", "party")]:
        assert f"the server at {first.address} is hosting it" in admin(rig, *words, status=1)
    scope = f"on this server of the fleet only; also run `springberry admin` at {first.address}"
    until(lambda: scope in admin(rig, "players"), "it knows of the other server")
    assert scope in admin(rig, "say", "hi")
    assert json.loads(admin(rig, "sessions", "--json")) == {"sessions": [], "scope": scope}
    ada.leave()
    until(lambda: owners(postgres) == [], "the session is released")
    assert admin(rig, "players", "party") == "no players"
    for words in commands:
        admin(rig, *words)
    until(lambda: owners(postgres) == [], "the session is released again")


def test_an_outage_longer_than_the_lease_moves_nobody(rig):
    with closing(Cluster()) as cluster:
        postgres = cluster.new_database()
        rig.db_url = postgres.url
        second, first = serve(rig), serve(rig, "--monitor", "0")
        monitor = Monitor(first)
        ada = peer_at(rig, first, "ada")
        ada.expect("joined")
        cluster.stop()
        ada.steer(100, 0, 12)
        ada.expect("notice", code="storage_failing")
        until(lambda: monitor.metrics()["fleet_lease_held"] == 0, "the lease lapses")
        assert monitor.ask("/readyz").status == 503 and ada.seen("collected") == []

        cluster.start()
        ada.expect("collected")
        ada.expect("notice", code="storage_recovered")
        assert owners(postgres) == [f"party|{first.address}"] and coins(postgres) == 1
        first.stop()
        second.stop()


def test_a_server_is_reached_where_the_operator_says(rig, postgres):
    server = serve(rig, "--advertise-address", "localhost", "--web", "127.0.0.1:0")
    ports = [address.rpartition(":")[2] for address in (server.address, server.web_url())]
    assert postgres.psql("SELECT address, url FROM fleet_server") == [
        f"localhost:{ports[0]}|http://localhost:{ports[1]}"]
    for flag, value in ("address", "localhost:0"), ("url", "localhost/s/ash"):
        refused = rig.run(*rig.serve_command(), f"--advertise-{flag}", value, status=2)
        assert f"advertise-{flag} takes" in refused.stderr
