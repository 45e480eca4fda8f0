"""Mutes, bans that end, ranges and the chat log, on both stores and across a fleet."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import datetime

import pytest

from harness.waiting import until
from harness.web import WEB, WebPeer
from harness.worlds import FIRST_STEPS

TOKEN = "0123456789abcdef" * 2
DAY = 24 * 60 * 60


class Site:
    """A server behind a proxy, so that its players can come from any address."""

    def __init__(self, rig, *flags):
        self.rig = rig
        self.target = ["--db", rig.db]
        if rig.db_url:
            self.target = ["--socket", f"{len(rig.processes)}.sock"]
            flags = (*flags, "--admin-socket", self.target[1], "--export-dir", "exports")
        self.server = rig.serve(FIRST_STEPS, *WEB, "--web-proxy", "127.0.0.1", *flags)

    def admin(self, *words, status=0):
        done = self.rig.run("springberry", "admin", *self.target, *words, status=status)
        return done.stdout + done.stderr

    def listed(self, kind):
        return json.loads(self.admin(kind, "--json"))[kind]

    def peer(self, address):
        return WebPeer(self.server.web_url(), header=[f"X-Forwarded-For: {address}"])

    def join(self, player, address="192.0.2.1", **fields):
        peer = self.peer(address)
        peer.join(player, token=TOKEN, **fields)
        return peer

    def refusal(self, player, address="192.0.2.1", **fields):
        peer = self.peer(address)
        with suppress(OSError):
            peer.ask_to_join(player, token=TOKEN, **fields)
        return peer.parting()


class File:
    def __init__(self, rig):
        self.rig = rig

    def psql(self, query):
        with closing(sqlite3.connect(self.rig.db, timeout=30, isolation_level=None)) as database:
            return ["|".join("" if value is None else str(value) for value in row)
                    for row in database.execute(query)]


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, rig):
    return File(rig) if request.param == "sqlite" else request.getfixturevalue("postgres")


def says(peer, text="hello"):
    peer.send("chat", text=text)
    return peer.events.take(lambda event: event["type"] in ("chat", "declined"), "an answer")


def seconds_between(row):
    first, last = (datetime.fromisoformat(row[key]) for key in ("time", "until"))
    return (last - first).total_seconds()


def test_a_muted_player_plays_on_unheard(rig, store):
    site = Site(rig, "--chat-log-days", "1")
    ada, bo = site.join("ada"), site.join("bo")
    assert "muted 'ada' until 2" in site.admin("mute", "party", "ADA", "--for", "2h", "too", "loud")
    declined = says(ada, "unheard")
    assert declined["reason"] == "muted" and "more minutes" in declined["text"]
    assert says(bo, "heard")["text"] == ada.expect("chat")["text"] == "heard"
    assert store.psql("SELECT text FROM chat") == ["heard"]
    assert store.psql("SELECT session, player, reason FROM mutes") == ["party|ada|too loud"]
    assert site.listed("bans") == store.psql("SELECT * FROM bans") == []
    assert [seconds_between(row) for row in site.listed("mutes")] == [pytest.approx(7200, abs=1)]
    site.server.stop()

    site = Site(rig)
    site.admin("ban", "party", "ada")
    site.admin("unban", "party", "ada")
    site.admin("rename", "party", "ada", "eve")
    site.admin("rename", "party", "glade")
    eve = site.join("eve", session="glade")
    assert says(eve)["reason"] == "muted"
    site.admin("unmute", "glade", "Eve")
    assert says(eve)["type"] == "chat"
    assert "no such mute" in site.admin("unmute", "glade", "eve", status=1)


def test_a_ban_ends_by_itself(rig, store):
    site = Site(rig)
    ada = site.join("ada")
    site.admin("ban", "party", "ada", "--for", "7d", "cool", "off")
    for parting in (ada.parting(), site.refusal("ada")):
        assert parting["reason"] == "banned"
        assert " until 2" in parting["text"] and parting["text"].endswith(" UTC: cool off")
    assert store.psql("SELECT player FROM bans WHERE until > time") == ["ada"]

    site.admin("ban", "party", "ada", "--for", "1s")
    until(lambda: not site.listed("bans"), "the ban has ended")
    site.join("ada")
    assert store.psql("SELECT * FROM bans") == []
    assert "no such ban" in site.admin("unban", "party", "ada", status=1)
    assert store.psql("SELECT * FROM saved_ban") == []
    assert "30m" in site.admin("ban", "party", "ada", "--for", "30", status=2)


def test_a_range_is_banned_or_muted_as_one(rig, store):
    site = Site(rig)
    inside, outside = site.join("ada", "203.0.113.255"), site.join("bo", "203.0.114.0")
    assert "203.0.113.0/24" in site.admin("ban", "--address", "203.0.113.7/24")
    assert inside.parting()["reason"] == "banned"
    assert says(outside)["type"] == "chat"
    site.admin("ban", "--address", "2001:db8:7::/48")
    site.admin("mute", "--address", "203.0.114.0/23")
    assert says(outside)["text"] == "The operator has muted you."
    assert "widest" in site.admin("ban", "--address", "203.0.113.0/2", status=1)
    site.server.stop()

    site = Site(rig)
    assert site.refusal("cy", "2001:db8:7:ffff::1")["reason"] == "banned"
    site.join("cy", "2001:db8:8::1")
    assert "one of 203.0.113.0/24" in site.admin("unban", "--address", "203.0.113.9", status=1)
    site.admin("unban", "--address", "203.0.113.0/24")
    site.join("ada", "203.0.113.255")


def test_chat_is_kept_only_if_asked_and_only_for_its_time(rig, store):
    lines = ["'); DROP TABLE saved_chat; --", "¿qué? :text $1 %s", "last"]
    site = Site(rig, "--chat-log-days", "30")
    ada = site.join("ada")
    assert "30 days" in ada.expect("notice", code="chat_logged")["text"]
    assert says(ada, " ")["reason"] == "empty"
    for line in lines:
        says(ada, line)
    assert store.psql("SELECT session, player, text FROM chat ORDER BY id") == [
        f"party|ada|{line}" for line in lines]
    for kept in store.psql("SELECT until - time FROM saved_chat"):
        assert int(kept) == pytest.approx(30 * DAY, abs=1)
    site.server.stop()

    store.psql("UPDATE saved_chat SET until = 1 WHERE text <> 'last'")
    assert store.psql("SELECT text FROM chat") == ["last"]
    store.psql("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)"
               " INSERT INTO saved_chat (session, player, text, time, until)"
               " SELECT id, 'ada', 'old', 0, i FROM saved_session, n")
    site = Site(rig)
    ada = site.join("ada")
    says(ada, "off the record")
    assert not [event for event in ada.events.all() if event["type"] == "notice"]
    until(lambda: store.psql("SELECT text FROM saved_chat") == ["last"], "old lines are deleted")
    site.admin("delete", "party", "ada")
    assert store.psql("SELECT text FROM saved_chat") == []


def test_a_rollback_leaves_the_chat_log_as_it_is(rig):
    site = Site(rig, "--chat-log-days", "1")
    ada = site.join("ada")
    says(ada, "before")
    rig.run("springberry", "save", "backup", "--db", rig.db, "backup.db")
    says(ada, "after")
    site.admin("rollback", "party", rig.folder / "backup.db")
    assert rig.sql("SELECT text FROM chat ORDER BY id") == [("before",), ("after",)]


def test_mutes_and_ends_move_with_a_session_but_chat_stays(rig):
    site = Site(rig, "--chat-log-days", "1")
    says(site.join("ada"), "a secret")
    site.admin("mute", "party", "ada", "--for", "1d")
    site.admin("ban", "party", "ada", "--for", "2d")
    site.admin("mute", "party", "bo")
    before = [site.listed(kind) for kind in ("bans", "mutes")]
    rig.run("springberry", "save", "export", "--db", rig.db, "party", "--output", "party.json")
    exported = (rig.folder / "party.json").read_text()
    assert json.loads(exported)["version"] == 2 and "a secret" not in exported

    rig.db = rig.folder / "new.db"
    site = Site(rig)
    rig.run("springberry", "save", "import", "--db", rig.db, "party.json")
    assert site.refusal("ada")["reason"] == "banned"
    assert says(site.join("bo"))["reason"] == "muted"
    assert [site.listed(kind) for kind in ("bans", "mutes")] == before

    endless = json.loads(exported)
    endless["mutes"][0]["until"] = 10 ** 15
    (rig.folder / "endless.json").write_text(json.dumps(endless))
    refused = rig.run("springberry", "save", "import", "--db", "third.db", "endless.json", status=1)
    assert "mutes[0].until" in refused.stderr


def test_bans_and_mutes_reach_players_on_another_server(rig, postgres):
    here, there = Site(rig), Site(rig)
    ada, bo, cy = there.join("ada"), there.join("bo"), there.join("cy", "203.0.113.7")
    here.admin("mute", "party", "ADA")
    here.admin("ban", "party", "bo", "--for", "1h", "rude")
    here.admin("ban", "--address", "203.0.113.0/24")
    assert bo.parting()["text"].endswith("UTC: rude")
    assert cy.parting()["reason"] == "banned"
    assert says(ada)["reason"] == "muted"
    here.admin("unmute", "party", "ada")
    until(lambda: says(ada)["type"] == "chat", "the mute is lifted")


def test_an_idle_server_goes_by_the_latest_bans(rig, postgres):
    here = Site(rig)
    here.admin("ban", "--address", "203.0.113.0/24")
    lenient, strict = Site(rig), Site(rig)
    here.admin("unban", "--address", "203.0.113.0/24")
    here.admin("ban", "--address", "198.51.100.0/24")
    lenient.join("ada", "203.0.113.7", session="glade")
    assert strict.refusal("bo", "198.51.100.7", session="marsh")["reason"] == "banned"
