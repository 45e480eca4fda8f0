"""Who may join, and under which name."""

import signal

import pytest
from pytest import approx

from harness.worlds import pickup


def test_the_first_login_claims_a_name_for_good(rig):
    server = rig.serve()
    ada = rig.join("ada")
    stranger = rig.bot("ada", identity="stranger")
    stranger.expect("refused", reason="name_taken")
    assert stranger.wait() == 1
    ada.do("walk 0 2")

    server.stop()
    rig.serve()
    rig.bot("ada", identity="stranger").expect("refused", reason="name_taken")
    rig.join("ada")


def test_a_second_login_replaces_the_first_where_it_stood(rig):
    rig.serve()
    first = rig.join("ada")
    first.do("walk 2 3", "wait 10")
    stood = first.where()
    second = rig.join("ada")
    first.expect("goodbye", reason="replaced")
    assert second.where() == approx(stood, abs=0.01)
    second.do("walk 4 0")
    second.expect("collected", player="ada")


def test_the_token_proves_a_name_and_is_kept_nowhere(rig):
    server = rig.serve()
    token = rig.peer().join("ada")["token"]
    without = rig.peer()
    without.ask_to_join("ada")
    assert without.parting_reason() == "name_taken"
    assert "token" not in rig.peer().join("ada", token=token)

    server.stop()
    assert token not in server.stderr
    assert token.lower() not in "".join(rig.shell(".dump")).lower()
    assert token.encode() not in rig.db.read_bytes()


def test_a_full_session_refuses_until_a_seat_is_free(rig):
    rig.serve()
    party = [rig.peer() for _ in range(16)]
    for seat, peer in enumerate(party):
        peer.join(f"player {seat}")
    rig.bot("late").expect("refused", reason="session_full")
    party[3].close()
    party[0].expect("player_left", player="player 3")
    rig.join("late")


@pytest.mark.parametrize("fields, reason", [
    ({"protocol": 999}, "version"),
    ({"player": ""}, "bad_name"),
    ({"player": "x" * 65}, "bad_name"),
    ({"player": "red\x1b[31m"}, "bad_name"),
    ({"session": "two\nlines"}, "bad_name"),
])
def test_a_bad_join_is_refused_by_name_and_saves_nothing(rig, fields, reason):
    server = rig.serve()
    peer = rig.peer()
    peer.send("join", **{"protocol": 1, "session": "party", "player": "ada", **fields})
    assert peer.parting_reason() == reason
    server.stop()
    assert rig.sql("select * from players") == []
    assert "\x1b" not in server.stderr


def test_names_stay_text(rig):
    name, session = "Zoë \"%s\" \\ 🐝", "'); drop table money; --"
    rig.serve()
    bot = rig.join(name, session, identity="zoe")
    bot.do("walk 4 0")
    bot.expect("collected", player=name)
    assert rig.sql("select session, player from ledger") == [(session, name)]
    assert rig.money(session) == 5


def test_a_login_after_a_pulled_cable_leaves_no_twin_and_returns_nothing_spent(rig):
    toll = {"type": "trigger", "position": [8, 0, 0], "activationflag": 1, "says": "|money,-2|"}
    rig.serve(rig.field(pickup("MoneyMedium", 4, activationflag=2), toll))
    first = rig.join("ada")
    first.do("walk 8 0", "sync")
    assert rig.money() == 3

    first.signal(signal.SIGSTOP)
    try:
        second = rig.join("ada")
        second.do("walk 0 0", "walk 8 0", "sync", "inventory")
        watcher = rig.join("bob")
        watcher.do("sync")
    finally:
        first.signal(signal.SIGCONT)
    assert second.expect("inventory")["money"] == rig.money() == 3
    assert [event["player"] for event in watcher.seen("player_joined")] == ["ada"]
