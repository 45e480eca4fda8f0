"""Deleting, renaming and rolling back, through `admin` and `save`; expiry; limits on creation."""

import json
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from harness.monitor import Monitor
from harness.peer import PROTOCOL
from harness.process import BIN, Process
from harness.rig import Rig
from harness.waiting import until
from harness.worlds import FIRST_STEPS
from springberry import Client, Disconnected, events, token_for

MONTH = 31 * 24 * 60 * 60
STROLL = "walk -1 0"  # so that leaving has something to save
VIEWS = ["money", "flags", "players", "stacks", "bans"]


def admin(rig, *words, status=0):
    return rig.run("springberry", "admin", "--db", rig.db, *words, status=status)


def save(rig, verb, *words, status=0):
    return rig.run("springberry", "save", verb, "--db", rig.db, *words, status=status)


def edit(rig, script):
    with closing(sqlite3.connect(rig.db)) as database:
        database.executescript(script)


def rows(rig, session):
    return {view: rig.sql(f"select * from {view} where session = ?", session) for view in VIEWS}


def names(rig):
    return sorted(name for (name,) in rig.sql("select session from sessions"))


def exports(rig):
    return sorted(rig.folder.glob("save.db.exports/*"))


def settle(rig):
    until(lambda: "no sessions" in admin(rig, "sessions").stdout, "everyone is saved")


def assert_ledger_adds_up(rig):
    held = rig.sql("select session, item, sum(count) from stacks group by 1, 2")
    assert held == rig.sql("select session, item, sum(change) from ledger where kind = 'item'"
                           " group by 1, 2 having sum(change)")


def returns(rig, player, session, *, as_player=None, to_session=None, identity=None):
    bot = rig.bot(player, session, identity)
    bot.expect("joined", player=as_player or player, session=to_session or session)
    bot.leave()
    settle(rig)


def is_refused(rig, player, session, reason, identity=None):
    bot = rig.bot(player, session, identity)
    refusal = bot.expect("refused", reason=reason)
    assert bot.wait() == 1
    return refusal["text"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The folder of a save in which ada and bob have played `party`, and cy `other`."""
    with closing(Rig(tmp_path_factory.mktemp("played"))) as rig:
        rig.serve()
        for bot in [rig.join("ada"), rig.join("bob"), rig.join("cy", "other")]:
            bot.leave()
        gifts = [("party", "ada", "2"), ("party", "bob", "1"), ("other", "cy", "3")]
        for session, player, count in gifts:
            admin(rig, "give", session, player, "crisp_leaf", count)
            admin(rig, "give", session, "--money", count)
        admin(rig, "ban", "party", "eve")
    return rig.folder


@pytest.fixture
def parties(rig, played):
    shutil.copytree(played, rig.folder, dirs_exist_ok=True)
    rig.serve()


@pytest.fixture(params=["admin", "save"])
def door(request, rig, parties):
    """Runs a command through one of the two doors, and leaves a server running."""
    def offline(*words, status=0):
        rig.server.stop()
        process = save(rig, *words, status=status)
        rig.serve()
        return process

    return offline if request.param == "save" else lambda *words, **how: admin(rig, *words, **how)


def test_a_deleted_session_leaves_an_export_that_brings_it_back(rig, door):
    before, other = rows(rig, "party"), rows(rig, "other")
    said = door("delete", "party").stdout
    (export,) = exports(rig)
    assert str(export) in said and stat.S_IMODE(export.stat().st_mode) == 0o600
    assert names(rig) == ["other"] and rows(rig, "other") == other
    assert rig.sql("pragma foreign_key_check") == []

    returns(rig, "eve", "party")
    returns(rig, "ada", "party", identity="stranger")
    assert rig.money() == 0 and rows(rig, "party")["stacks"] == []

    door("delete", "party")
    assert len(exports(rig)) == 2
    save(rig, "import", export)
    assert rows(rig, "party") == before
    returns(rig, "ada", "party")


def test_a_deleted_player_takes_only_what_they_carried(rig, door):
    rig.server.stop()
    edit(rig, """
        insert into saved_stack values (1, 'ada', 'bag', 9, 'sack', 1, null, 0, 'bag/1'),
            (1, '', 'bag/1', 0, 'sack', 1, null, 0, 'bag/2'),
            (1, '', 'bag/2', 0, 'pebble', 4, null, 0, null),
            (1, '', 'storage', 0, 'pebble', 5, null, 0, null);
        insert into saved_ledger (session, frame, time, kind, item, change, reason)
            values (1, 0, 0, 'item', 'sack', 2, 'pickup'),
                (1, 0, 0, 'item', 'pebble', 9, 'pickup')""")
    rig.serve()
    door("delete", "Party", "ADA")
    assert rig.sql("select player, item, count from stacks where session = 'party' order by 1") == [
        (None, "pebble", 5), ("bob", "crisp_leaf", 1)]
    assert rig.sql("select player from players where session = 'party'") == [("bob",)]
    assert rig.money() == 3
    assert_ledger_adds_up(rig)
    assert "ada" in [login["player"] for login in json.loads(exports(rig)[0].read_text())["logins"]]
    returns(rig, "bob", "party")
    returns(rig, "ada", "party", identity="stranger")


def test_logins_and_bans_outlast_renames(rig, door):
    door("rename", "party", "friends")
    door("rename", "friends", "ada", "Ada Lovelace")
    door("rename", "friends", "club")
    assert names(rig) == ["club", "other"] and rig.money("club") == 3
    assert rig.sql("select player, count from inventory where session = 'club' order by 1") == [
        ("Ada Lovelace", 2), ("bob", 1)]
    assert ("ada",) not in rig.sql("select player from ledger")

    returns(rig, "ada", "party", as_player="Ada Lovelace", to_session="club")
    returns(rig, "bob", "party", to_session="club")
    returns(rig, "ada", "club", as_player="Ada Lovelace")
    returns(rig, "Ada Lovelace", "club", identity="ada")
    returns(rig, "dee", "club")
    is_refused(rig, "ada", "party", "name_taken", identity="stranger")
    is_refused(rig, "Ada Lovelace", "club", "name_taken", identity="stranger")
    is_refused(rig, "eve", "party", "banned")
    assert names(rig) == ["club", "other"]

    door("rename", "club", "party")
    door("rename", "party", "Ada Lovelace", "ada")
    returns(rig, "ada", "party")


def test_the_python_client_follows_a_rename(rig, parties):
    admin(rig, "rename", "party", "club")
    identity = rig.folder / "ada.identity"
    token = token_for(identity, "club", "ada")
    with Client(rig.server.address, "club", "ada", token, identity=identity) as client:
        until(lambda: any(isinstance(event, events.Joined) for event in client.step()), "it joins")


def test_claimed_names_that_fail_are_tried_once_and_make_no_session(rig, parties):
    rig.server.stop()
    edit(rig, "update saved_login set typed_session = 'elsewhere', token_hash = zeroblob(32)")
    rig.serve()
    is_refused(rig, "ada", "party", "name_taken")
    identity = rig.folder / "ada.identity"
    token = token_for(identity, "party", "ada")
    with Client(rig.server.address, "party", "ada", token, identity=identity) as client:
        with pytest.raises(Disconnected):
            until(lambda: client.step() is None, "it is refused")
    assert "elsewhere" not in names(rig)


def test_a_renamed_session_moves_with_its_logins(rig, parties):
    admin(rig, "rename", "party", "club")
    admin(rig, "rename", "club", "ada", "Vi")
    admin(rig, "delete", "club")
    save(rig, "import", exports(rig)[0])
    returns(rig, "ada", "party", as_player="Vi", to_session="club")


def test_a_wrong_command_changes_nothing(rig, door):
    door("rename", "other", "another")
    door("rename", "party", "bob", "rob")
    (rig.folder / "junk").write_text("not a save" * 100)
    save(rig, "export", "party", "--output", "party.json")
    before = rows(rig, "party")
    for words, complaint in [
            (["delete", "prty"], "no session"),
            (["delete", "other"], "renamed to 'another'"),
            (["delete", "party", "nobody"], "no player"),
            (["rename", "party", "ANOTHER"], "belongs to the session 'another'"),
            (["rename", "party", "other"], "belongs to the session 'another'"),
            (["rename", "party", "ada", "R\u200bob"], "belongs to the player 'rob'"),
            (["rename", "party", "ada", "bob"], "belongs to the player 'rob'"),
            (["rename", "party", "ada", "\u3164"], "visible"),
            (["rollback", "party", "junk"], "junk: not an SQLite database"),
            (["rollback", "party", "party.json"], "`save import`"),
            (["rollback", "party", "save.db"], "the save itself"),
            (["rollback", "party", "missing"], "missing")]:
        assert complaint in door(*words, status=1).stderr
    assert rows(rig, "party") == before and exports(rig) == []


def test_a_former_name_is_not_given_to_a_new_session(rig, parties):
    save(rig, "export", "other", "--output", "other.json")
    admin(rig, "rename", "party", "club")
    admin(rig, "create", "party", status=1)
    save(rig, "import", "other.json", "--session", "party", status=1)
    assert names(rig) == ["club", "other"]


def test_nothing_is_deleted_without_its_export(rig, door):
    (rig.folder / "save.db.exports").write_text("in the way")
    assert "no export could be left" in door("delete", "party", status=1).stderr
    returns(rig, "ada", "party")
    assert rig.money() == 3


def test_one_party_is_rolled_back(rig, door):
    save(rig, "backup", "then.db")
    then = rows(rig, "party")
    ledger = "select frame, kind, change from ledger where session = 'party'"
    ledger_then = rig.sql(ledger + " order by id")
    for session, player in [("party", "ada"), ("other", "cy")]:
        admin(rig, "give", session, "--money", "50")
        admin(rig, "give", session, player, "crisp_leaf")
        admin(rig, "set-flag", session, "7")
    returns(rig, "dee", "party")
    other = rows(rig, "other")

    door("rollback", "party", "then.db")
    assert rows(rig, "party") == then and rig.sql(ledger + " order by id") == ledger_then
    assert rows(rig, "other") == other
    assert {"type": "money", "amount": 53} in json.loads(exports(rig)[0].read_text())["records"]
    returns(rig, "ada", "party")
    is_refused(rig, "dee", "party", "name_taken", identity="stranger")


def test_a_rollback_sends_a_player_away_who_returns_to_the_past(rig, parties):
    save(rig, "backup", "then.db")
    then, ada = rows(rig, "party"), rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")
    admin(rig, "rollback", "party", "then.db")
    assert "rolling this session back" in ada.expect("goodbye")["text"]
    assert rows(rig, "party") == then
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")
    assert rig.money() == 8


def test_a_rollback_keeps_todays_names_and_bans(rig, door):
    save(rig, "backup", "then.db")
    admin(rig, "delete", "party", "bob")
    admin(rig, "rename", "party", "ada", "bob")
    admin(rig, "rename", "party", "club")
    admin(rig, "ban", "club", "mallory")
    door("rollback", "club", "then.db")
    assert rig.sql("select player, count from inventory where session = 'club'") == [("bob", 2)]
    assert_ledger_adds_up(rig)
    returns(rig, "ada", "party", as_player="bob", to_session="club")
    is_refused(rig, "mallory", "club", "banned")


def test_a_rollback_revives_a_session_but_gives_no_party_anothers(rig, door):
    save(rig, "backup", "then.db")
    edit(rig, "attach '%s' as b; update b.saved_session set created = 1" % (rig.folder / "then.db"))
    then = rows(rig, "party")
    assert "another party's" in door("rollback", "party", "then.db", status=1).stderr
    door("delete", "party")
    door("rollback", "party", "then.db")
    assert rows(rig, "party") == then
    returns(rig, "ada", "party")


def test_a_rollback_reads_the_first_releases_backup(rig):
    released = Path(__file__).parents[1] / "released/f94d80e/save.db"
    shutil.copy(released, rig.db)
    shutil.copy(released, rig.folder / "then.db")
    rig.serve()
    ((session,),) = rig.sql("select session from money order by amount desc limit 1")
    then = rows(rig, session)
    admin(rig, "give", session, "--money", "-1")
    admin(rig, "rollback", session, "then.db")
    assert rows(rig, session) == then


def test_only_the_amended_party_is_sent_away_and_is_saved_first(rig, parties):
    ada, cy = rig.join("ada"), rig.join("cy", "other")
    admin(rig, "rename", "party", "other", status=1)
    admin(rig, "delete", "party", "nobody", status=1)
    ada.do(STROLL)

    with rig.database_locked():
        command = rig.spawn(Process, "admin", [BIN / "springberry", "admin", "--db", rig.db,
                                               "delete", "party"])
        until(lambda: "cannot save" in rig.server.stderr, "the deletion waits")
        assert json.loads(admin(rig, "status", "--json").stdout)["state"] == "serving"
        assert exports(rig) == []
    assert command.wait() == 0
    assert ada.wait() == 1
    cy.do("sync")
    assert names(rig) == ["other"] and len(exports(rig)) == 1


def test_a_server_that_stops_during_a_deletion_keeps_the_session(rig, parties):
    ada = rig.join("ada")
    ada.do(STROLL)
    with rig.database_locked():
        command = rig.spawn(Process, "admin", [BIN / "springberry", "admin", "--db", rig.db,
                                               "delete", "party"])
        until(lambda: "cannot save" in rig.server.stderr, "the deletion waits")
        rig.server.signal(signal.SIGTERM)
        assert command.wait() == 1 and "shutting down" in command.stderr
    assert rig.server.wait() == 0
    ada.wait()
    assert names(rig) == ["other", "party"]


def test_save_neither_writes_under_a_server_nor_makes_a_save(rig):
    save(rig, "delete", "party", status=1)
    assert not rig.db.exists()
    rig.serve()
    assert "springberry admin delete" in save(rig, "delete", "party", status=1).stderr


def test_a_sessions_name_is_no_path(rig):
    rig.serve()
    admin(rig, "create", "../-x")
    admin(rig, "delete", "../-x")
    assert [path.name[:6] for path in exports(rig)] == ["____x-"]


def test_idle_sessions_expire_only_when_asked(rig, parties):
    admin(rig, "create", "old")
    rig.server.stop()
    edit(rig, f"update saved_session set saved = saved - {MONTH}, visited = visited - {MONTH}")
    rig.serve()
    returns(rig, "cy", "other")
    rig.server.stop()
    assert names(rig) == ["old", "other", "party"]

    rig.serve(FIRST_STEPS, "--expire-days", "30")
    until(lambda: rig.server.stderr.count("and expired") == 2, "both have expired")
    assert names(rig) == ["other"]

    # Having been imported counts as use. "stale" shows when the survey is over.
    save(rig, "import", exports(rig)[1])
    admin(rig, "create", "stale")
    rig.server.stop()
    edit(rig, "update saved_session set saved = 1, visited = 1 where name = 'stale'")
    rig.serve(FIRST_STEPS, "--expire-days", "30")
    until(lambda: "'stale'" in rig.server.stderr, "it has expired")
    settle(rig)
    assert names(rig) == ["other", "party"]


def create_from(rig, address, session):
    """The reason for which it is refused, or None."""
    peer = rig.bare_peer(address)
    peer.connect()
    peer.send_commands(peer.request("join", protocol=PROTOCOL, session=session, player="ada",
                                    token="t" * 32))
    until(lambda: peer.read().seen("joined") or peer.seen("refused"), "the join is answered")
    return next((refusal["reason"] for refusal in peer.seen("refused")), None)


def test_an_address_creates_only_so_many_sessions(rig):
    rig.serve(FIRST_STEPS, "--create-rate", "2")
    assert [create_from(rig, "127.0.0.2", name) for name in "abca"] == [
        None, None, "too_many_sessions", None]
    assert create_from(rig, "127.0.0.3", "c") is None
    assert [create_from(rig, "127.0.0.1", name) for name in "def"] == [None] * 3


def test_the_limit_is_announced_and_a_deletion_makes_room(rig):
    flags = ["--max-sessions", "10", "--monitor", "127.0.0.1:0"]
    rig.serve(FIRST_STEPS, *flags)
    for number in range(8):
        admin(rig, "create", f"s{number}")
    assert "max-sessions" not in rig.server.stderr
    returns(rig, "ada", "ninth")
    until(lambda: "9 of the 10 sessions" in rig.server.stderr, "the warning")

    rig.server.stop()
    monitor = Monitor(rig.serve(FIRST_STEPS, *flags))
    until(lambda: "9 of the 10 sessions" in rig.server.stderr, "the warning at the start")
    assert [monitor.metrics()[name] for name in ("saved_sessions", "max_sessions")] == [9, 10]
    returns(rig, "ada", "tenth")
    is_refused(rig, "ada", "more", "too_many_sessions")
    admin(rig, "delete", "s0")
    until(lambda: monitor.metrics()["saved_sessions"] == 9, "the metric follows")
    returns(rig, "ada", "more")


@pytest.mark.parametrize("playing", [False, True])
def test_a_former_name_leads_the_operator_to_its_owner(rig, parties, playing):
    admin(rig, "rename", "party", "ada", "Vi")
    if playing:
        ada = rig.bot("ada", "party")
        ada.expect("joined", player="Vi")
    admin(rig, "give", "party", "ADA", "crisp_leaf")
    assert rig.sql("select count from inventory where player = 'Vi'") == [(3,)]

    assert "banned 'Vi'" in admin(rig, "ban", "party", "Ada").stdout
    if playing:
        ada.expect("goodbye", reason="banned")
    is_refused(rig, "ada", "party", "banned")
    is_refused(rig, "Vi", "party", "banned", identity="ada")
    admin(rig, "unban", "party", "ada")
    returns(rig, "ada", "party", as_player="Vi")


def test_a_rename_does_not_put_a_player_under_anothers_ban(rig, door):
    assert "'Eve' is banned" in door("rename", "party", "ada", "Eve", status=1).stderr
    returns(rig, "ada", "party")
    admin(rig, "ban", "party", "bob")
    door("rename", "party", "bob", "Bob")
    is_refused(rig, "bob", "party", "banned")


def test_a_deleted_session_is_revived_by_any_spelling(rig, door):
    save(rig, "backup", "then.db")
    then = rows(rig, "party")
    door("delete", "party")
    door("rollback", "PARTY", "then.db")
    assert names(rig) == ["other", "party"] and rows(rig, "party") == then
