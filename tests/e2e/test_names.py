"""Spellings of players' and sessions' names: in joins, commands, imports and the log."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from harness.bot import Bot
from harness.clients import KINDS, client_command, expect_joined
from harness.process import Process
from harness.release import built_release
from harness.waiting import until

TOKEN, OTHER_TOKEN = "a" * 32, "b" * 32
SPELLINGS = ["wren", "WREN", "Wr\u200ben", "Ｗｒｅｎ", "Wren\u3164"]


def admin(rig, *words, status=0):
    done = rig.run("springberry", "admin", "--db", rig.db, *words, status=status)
    return done.stdout + done.stderr


def save(rig, command, *words, status=0):
    return rig.run("springberry", "save", command, "--db", rig.db, *words, status=status)


def refusal(rig, player, **fields):
    peer = rig.peer()
    peer.ask_to_join(player, **fields)
    return peer.parting_reason()


def sessions(rig):
    return [row[0] for row in rig.sql("select session from sessions order by 1")]


def test_another_spelling_is_the_owners_and_nobody_elses(rig):
    rig.serve(rig.field())
    rig.peer().join("Wren", token=TOKEN)
    for name in SPELLINGS:
        assert refusal(rig, name, token=OTHER_TOKEN) == "name_taken"
        joined = rig.peer().join(name, session="PARTY", token=TOKEN)
        assert (joined["session"], joined["player"]) == ("party", "Wren")
    assert rig.sql("select session, player from players") == [("party", "Wren")]


@pytest.mark.parametrize("name", ["\u3164", "\u200b", "\u2800"])
def test_an_invisible_name_is_refused(rig, name):
    rig.serve(rig.field())
    assert refusal(rig, name) == refusal(rig, "Wren", session=name) == "bad_name"
    assert "visible" in admin(rig, "create", name, status=1)
    assert sessions(rig) == []


def test_friends_who_spell_a_new_session_differently_meet(rig):
    rig.serve(rig.field())
    peers = {session: rig.peer() for session in ("Moon", "moon", "MOON")}
    with rig.server.frozen():
        for number, (session, peer) in enumerate(peers.items()):
            peer.ask_to_join(f"p{number}", session=session)
    assert [*{peer.expect("joined")["session"] for peer in peers.values()}] == sessions(rig)
    assert len(sessions(rig)) == 1


def test_an_identity_file_opens_its_names_in_any_case(rig):
    rig.serve(rig.field())
    rig.join("Wren", "Moon").leave()
    rig.bot("Zoë", "MOON", "zoe").expect("joined", session="Moon")
    rig.server.stop()
    rig.serve(rig.field())
    rig.bot("wren", "moon", "Wren").expect("joined", player="Wren", session="Moon")
    rig.bot("ZOË", "Moon", "zoe").expect("joined", player="Zoë")
    rig.bot("wren", "moon", "stranger").expect("refused", reason="name_taken")


@pytest.mark.parametrize("kind", KINDS)
def test_each_sample_client_finds_its_claim(rig, kind):
    rig.serve(rig.field())
    for names in (), ("--session", "Party", "--name", "ADA"):
        expect_joined(rig.spawn(Process, kind, client_command(kind, rig.server.address, *names)))
    assert rig.sql("select session, player from players") == [("party", "ada")]


def test_the_first_releases_bot_is_told_what_to_type(rig):
    def old_bot(name):
        return rig.spawn(Bot, name, [
            built_release() / "build/bin/springberry-bot", "--connect", rig.server.address,
            "--session", "party", "--name", name, "--identity", "old.identity", "--script", "-"])

    rig.serve(rig.field())
    old_bot("Wren").expect("joined")
    assert "claimed as 'Wren'" in old_bot("wren").expect("refused", reason="name_taken")["text"]
    rig.bot("wren", identity="old").expect("joined", player="Wren")


def test_a_reset_name_keeps_its_progress_in_another_spelling(rig):
    rig.serve(rig.field())
    wren = rig.join("Wren")
    wren.do("walk 2 3", "wait 10")
    wren.leave()
    admin(rig, "reset", "PARTY", "wren")
    heir = rig.bot("WREN", identity="new")
    heir.expect("joined", player="Wren")
    assert heir.where() == pytest.approx([2, 0, 3], abs=0.2)
    rig.bot("Wren", identity="new").expect("joined", player="Wren")


def test_twins_in_a_save_keep_working(rig):
    rig.serve(rig.field())
    logins = [("Moon", "Wren", TOKEN), ("Moon", "wren", OTHER_TOKEN), ("Moon", "\u3164", TOKEN),
              ("moon", "Wren", OTHER_TOKEN)]
    with closing(sqlite3.connect(rig.db)) as database, database:
        for session, player, token in logins:
            database.execute("insert or ignore into saved_session (name, frame, created, saved)"
                             " values (?, 0, 0, 0)", [session])
            database.execute(
                "insert into saved_login (session, player, token_hash)"
                " select id, ?, ? from saved_session where name = ?",
                [player, hashlib.blake2b(token.encode(), digest_size=32).digest(), session])
    for session, player, token in logins:
        joined = rig.peer().join(player, session=session, token=token)
        assert (joined["session"], joined["player"]) == (session, player)
    assert "several sessions" in admin(rig, "close", "MOON", status=1)
    assert "several sessions" in save(rig, "show", "MOON", status=1).stderr
    assert "several players" in admin(rig, "reset", "Moon", "WREN", status=1)

    def playing():
        rows = json.loads(admin(rig, "players", "--json"))["players"]
        return {(row["session"], row["player"]) for row in rows}

    admin(rig, "kick", "Moon", "wren")
    assert playing() == {("Moon", "Wren"), ("Moon", "\u3164"), ("moon", "Wren")}
    admin(rig, "ban", "Moon", "wren")
    assert playing() == {("Moon", "\u3164"), ("moon", "Wren")}
    assert rig.peer().join("WREN", session="moon", token=OTHER_TOKEN)["player"] == "Wren"


def test_a_ban_covers_every_spelling(rig):
    rig.serve(rig.field())
    admin(rig, "create", "party")
    assert "nobody has played" in admin(rig, "ban", "Party", "Wren")
    assert {refusal(rig, name, session="PARTY") for name in SPELLINGS} == {"banned"}
    admin(rig, "unban", "PARTY", "wren")
    assert rig.sql("select * from bans") == []
    rig.join("Wren")


def test_commands_take_any_spelling(rig):
    rig.serve(rig.field())
    wren = rig.join("Wren")
    assert "Wren" in admin(rig, "players", "PARTY")
    assert "told 1 player" in admin(rig, "say", "--session", "PARTY", "hello")
    admin(rig, "kick", "PARTY", "wren")
    wren.expect("goodbye", reason="kicked")
    until(lambda: "party" not in admin(rig, "sessions"), "the session is unloaded")
    assert "moved 'Wren'" in admin(rig, "teleport", "PARTY", "wren", "field")
    admin(rig, "give", "PARTY", "--money", "3")
    admin(rig, "password", "PARTY", "hunter2")
    assert "already exists" in admin(rig, "create", "PARTY", status=1)
    assert json.loads(save(rig, "show", "PARTY", "--json").stdout)["session"] == "party"
    assert (sessions(rig), rig.money()) == (["party"], 3)
    assert refusal(rig, "Pip", session="Party") == "wrong_session_password"


def test_a_stopped_save_is_amended_by_any_spelling(rig):
    server = rig.serve(rig.field())
    rig.join("Wren", "Moon")
    server.stop()
    save(rig, "rename", "MOON", "wren", "Robin")
    assert rig.sql("select session, player from players") == [("Moon", "Robin")]
    save(rig, "delete", "moon")
    assert sessions(rig) == []


def test_an_import_makes_no_twin_and_keeps_how_names_were_claimed(rig):
    rig.serve(rig.field())
    admin(rig, "create", "Moon")
    rig.bot("Wren", "MOON").expect("joined")
    export = rig.folder / "moon.json"
    save(rig, "export", "moon", "--output", export)
    twin = save(rig, "import", export, "--session", "Ｍoon", status=1)
    assert '"Moon" already exists' in twin.stderr
    assert "visible" in save(rig, "import", export, "--session", "\u3164", status=2).stderr
    assert sessions(rig) == ["Moon"]

    rig.db = rig.folder / "other.db"
    save(rig, "import", export)
    rig.serve(rig.field())
    rig.join("Wren", "Moon")


def test_no_command_succeeds_on_a_mistyped_session(rig):
    rig.serve(rig.field())
    rig.join("ada")
    for verb, *words in [
            ["ban", "ada"], ["unban", "ada"], ["kick", "ada"], ["reset", "ada"], ["players"],
            ["password", "x"], ["set-flag", "1"], ["give", "--money", "1"], ["close"],
            ["teleport", "ada", "field"], ["say", "hello"]]:
        assert "'praty'" in admin(rig, verb, "--session", "praty", *words, status=1)
    assert (sessions(rig), rig.sql("select * from bans")) == (["party"], [])


def test_a_reason_has_one_limit(rig):
    rig.serve(rig.field())
    rig.join("ada")
    for length in 201, 257:
        assert "at most 200 bytes" in admin(rig, "ban", "party", "ada", "x" * length, status=2)
    admin(rig, "ban", "party", "ada", "x" * 200)


def test_a_name_cannot_pose_as_the_rest_of_a_log_line(rig):
    name = "x' joined from 10.0.0.1\\\u200f"
    server = rig.serve(rig.field(), "--log-format", "json")
    rig.peer().join(name, session="a': 'b")
    admin(rig, "kick", "a': 'b", name)
    server.stop()
    lines = [line for line in map(json.loads, server.stderr.splitlines()) if "player" in line]
    assert [(line["session"], line["player"]) for line in lines] == [("a': 'b", name)] * 3
    address = lines[0]["address"]
    assert address.startswith("127.0.0.1:")
    quoted = r"session 'a\': \'b': 'x\' joined from 10.0.0.1\\"
    assert lines[0]["message"] == f"{quoted}\u200f' joined from {address}"

    server = rig.serve(rig.field())
    rig.peer().join(name + "2", session="a': 'b")
    server.stop()
    assert quoted + r"\u200f2' joined from 127.0.0.1:" in server.stderr
