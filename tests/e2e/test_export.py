"""Moving a session between servers as JSON."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from harness.memory import needs_limits, springberry_within
from harness.process import BIN


def save(rig, command, *arguments, status=0):
    return rig.run("springberry", "save", command, "--db", rig.db, *arguments, status=status)


@pytest.fixture
def export(rig):
    """A played session's export, with the rig moved on to a database that does not exist yet."""
    server = rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected", player="ada")
    server.stop()
    save(rig, "export", "party", "--output", "party.json")
    assert "not an export" in save(rig, "export", "party", "--output", rig.db, status=1).stderr
    rig.db = rig.folder / "new.db"
    return rig.folder / "party.json"


def test_a_session_moves_to_a_running_server_with_its_logins(rig, export):
    rig.serve()
    save(rig, "import", export)
    save(rig, "export", "--session", "party", "--output", "again.json")
    assert (rig.folder / "again.json").read_bytes() == export.read_bytes()
    rig.bot("ada", identity="stranger").expect("refused", reason="name_taken")
    assert rig.join("ada").where()[0] == pytest.approx(4, abs=0.5)
    assert rig.money() == 5
    assert "already exists" in save(rig, "import", export, status=1).stderr


@pytest.mark.parametrize("original", [False, True])
def test_logins_fit_a_session_imported_under_another_name(rig, export, original):
    if original:
        save(rig, "import", export)
    save(rig, "import", export, "--session", "other")
    rig.serve()
    rig.bot("ada", "other", "stranger").expect("refused", reason="name_taken")
    assert rig.join("ada", "other").where()[0] == pytest.approx(4, abs=0.5)


def test_an_export_may_have_bare_keys_and_comments(rig, export):
    good = export.read_text()
    export.write_text("# it's mine\n" + re.sub(r'"(\w+)":', r'\1: # "}] \n', good))
    save(rig, "import", export)
    assert save(rig, "export", "party").stdout == good.rstrip("\n")


def test_a_piped_export_makes_a_database(rig, export):
    subprocess.run([BIN / "springberry", "save", "import", "--db", rig.db, "-"], check=True,
                   input=b"\xef\xbb\xbf" + export.read_bytes().replace(b"\n", b"\r\n"))
    assert json.loads(save(rig, "export", "party").stdout) == json.loads(export.read_text())


def test_the_password_and_bans_travel_with_a_session(rig, export):
    ban = {"player": "eve", "reason": "rude", "time": 1700000000}
    locked = {**json.loads(export.read_text()), "bans": [ban],
              "password_hash": "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$aGFzaGhhc2hoYXNoaGFzaA"}
    export.write_text(json.dumps(locked))
    save(rig, "import", export)
    assert json.loads(save(rig, "export", "party").stdout) == locked


def test_imported_bans_are_listed_and_lifted_before_anyone_joins(rig, export):
    def admin(*words, status=0):
        return rig.run("springberry", "admin", "--db", rig.db, *words, status=status)

    bans = [{"player": name, "reason": "rude", "time": 1700000000} for name in ("eve", "mal")]
    export.write_text(json.dumps({**json.loads(export.read_text()), "bans": bans}))
    rig.serve()
    save(rig, "import", export)
    admin("unban", "party", "eve")
    assert "no such ban" in admin("unban", "party", "eve", status=1).stderr
    assert [ban["player"] for ban in json.loads(admin("bans", "--json").stdout)["bans"]] == ["mal"]
    rig.join("eve")
    rig.bot("mal").expect("refused", reason="banned")


def test_an_owed_event_travels_and_is_shown(rig, export):
    session = json.loads(export.read_text())
    (ada,) = [record for record in session["records"] if record["type"] == "player"]
    assert "owed_event" not in ada
    ada["owed_event"] = "12"
    export.write_text(json.dumps(session))
    save(rig, "import", export)
    assert json.loads(save(rig, "export", "party").stdout) == session
    assert ", owed event 12" in save(rig, "show", "party").stdout
    shown = json.loads(save(rig, "show", "party", "--json").stdout)
    assert shown["players"][0]["owed_event"] == "12"


def save_within(rig, mebibytes, command, *arguments, status=0):
    done = subprocess.run(
        [*springberry_within(mebibytes), "save", command, "--db", rig.db, *arguments],
        cwd=rig.folder, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done


@needs_limits
def test_a_long_ledger_moves_whole_in_little_memory(rig, export):
    save(rig, "import", export)
    with closing(sqlite3.connect(rig.db)) as database, database:
        database.executemany(
            "insert into saved_ledger (session, frame, time, player, kind, change, reason)"
            " values (1, 0, 1000, 'ada', 'money', ?, 'script')",
            [(row % 7 - 2,) for row in range(200_001)])
    totals = "select count(*), sum(change), sum(id * change) from ledger"
    before = rig.sql(totals)
    save_within(rig, 12, "export", "party", "--output", "long.json")
    assert (rig.folder / "long.json").stat().st_size > 16 << 20
    rig.db = rig.folder / "third.db"
    assert "ledger rows 200002" in save_within(rig, 12, "import", "long.json").stdout
    assert rig.sql(totals) == before


@needs_limits
def test_a_shortage_of_memory_is_reported_as_that(rig, export):
    session = json.loads(export.read_text())
    stacks = [{"item": "a", "count": 1}] * 30000
    session["records"].append({"type": "container", "container": "storage", "stacks": stacks})
    export.write_text(json.dumps(session))
    for mebibytes in (2, 4, 8, 16):
        complaint = save_within(rig, mebibytes, "import", export, status=1).stderr
        assert "out of memory" in complaint and "not a session" not in complaint
    assert not rig.db.exists()
    save(rig, "import", export)


def test_an_export_imports_however_a_tool_or_a_person_rewrote_it(rig, export):
    session = json.loads(export.read_text())
    session["ledger"] += [{**session["ledger"][0], "reason": "🍓" * n + '"]},'} for n in range(400)]
    plain = json.dumps(session, indent=1, ensure_ascii=False)
    for number, content in enumerate([
        json.dumps(session, sort_keys=True, indent="\t").encode(),
        json.dumps(dict(reversed(session.items())), separators=(",", ":")).encode(),
        plain.encode("utf-16"),
        json.dumps({**session, "logins": session["logins"][0]}).encode(),
        ("// mine\n" + plain.replace(",\n", ", /* ] */\n").replace("\n ]", ", // }\n ]")).encode(),
    ]):
        export.write_bytes(content)
        rig.db = rig.folder / f"{number}.db"
        save(rig, "import", export)
        save(rig, "export", "party", "--output", export)
        assert json.loads(export.read_text()) == session


def test_broken_json_is_placed_and_nothing_is_imported(rig, export):
    good = export.read_text()
    for content, complaint in [
        ("", "not a session"),
        ("[]", "not a session"),
        (good[:-3], "cut short"),
        (good[:-20], "cut short"),
        (good + "{}", "more follows"),
        (good.replace('"version": 2,', '"version": 2'), "line 4, column 3: error: expected a"),
        (good.replace('"change"', '"time": 1, "change"'), "ledger[0]: error: the key"),
        (good.replace('"bans"', '"ledger": [], "bans"'), "twice"),
        (good.replace('"pickup"', '"' + "x" * (5 << 20) + '"'), "4 MiB"),
    ]:
        export.write_text(content)
        assert complaint in save(rig, "import", export, status=1).stderr
    assert not rig.db.exists()


def test_what_could_not_be_imported_is_not_exported(rig, export):
    save(rig, "import", export)
    before = export.read_bytes()
    with closing(sqlite3.connect(rig.db)) as database, database:
        database.execute("update saved_ledger set frame = 1e14")
    assert "ledger[0].frame" in save(rig, "export", "party", "--output", export, status=1).stderr
    assert save(rig, "export", "party", status=1).stdout == ""
    assert export.read_bytes() == before
    assert not list(rig.folder.glob("*.partial*"))


def test_faults_are_named_and_nothing_is_imported(rig, export):
    good = json.loads(export.read_text())
    money = {"type": "money", "amount": 1}
    for change, complaint in [
        ({"format": "other"}, "not a session"),
        ({"version": 3}, "newer Springberry"),
        ({"name": "two\nlines"}, "name: error"),
        ({"frame": 1.5}, "frame: error"),
        ({"pasword_hash": "x"}, "would be lost"),
        ({"records": [money, money]}, "records[1]: error: repeats"),
        ({"records": [{**money, "amount": -1}]}, "records[0].amount"),
        ({"ledger": None}, '"ledger" is missing'),
        ({"ledger": 5}, "ledger: error"),
        ({"ledger": [None]}, "ledger[0]: error"),
        ({"ledger": [{**good["ledger"][0], "itme": "x"}]}, "ledger[0].itme"),
        ({"records": [{"type": "hat"}]}, "records[0].type"),
        ({"bans": [{"player": "eve", "reason": "x" * 201, "time": 1}]}, "bans[0].reason"),
        ({"bans": [{"player": "eve", "reason": "\x1b[2J", "time": 1}]}, "bans[0].reason"),
        ({"logins": [{"player": "ada", "token_hash": "00"}]}, "logins[0].token_hash"),
    ]:
        export.write_text(json.dumps({**good, **change}))
        assert complaint in save(rig, "import", export, status=1).stderr
    assert not rig.db.exists()
