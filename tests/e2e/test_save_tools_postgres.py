"""The `save` commands, `admin` and a server's upkeep, with the save in PostgreSQL."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from harness.postgres import fleet_key
from harness.waiting import until
from harness.worlds import FIRST_STEPS, pickup

SECRET = "hunter2hunter2"
AWKWARD = "O'Neil \\ \"é\" :name $1 🫐"


def save(rig, *words, status=0):
    return rig.run("springberry", "save", *words, status=status)


def admin(rig, *words, status=0):
    return rig.run("springberry", "admin", *words, status=status)


def tables(path):
    """Every row of every table but the one that tells of the last server."""
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute(
            "select name from sqlite_schema where type = 'table' and name glob 'saved_*'"
            " and name <> 'saved_writer'")]
        return {name: sorted(database.execute(f"select * from {name}"), key=repr)
                for name in names}


def edit(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def fill_every_table(path):
    """Goes by the schema, so that a new table or column is covered too."""
    fixed = {"session": 7, "kind": "flag", "token_hash": bytes(range(32)), "address": "",
             "time": 2**40, "until": 2**41}
    with closing(sqlite3.connect(path)) as database, database:
        for table in tables(path):
            row = {name: fixed.get(name, 1 if kind == "INTEGER" else f"{name} {AWKWARD}")
                   for _, name, kind, *_ in database.execute(f"pragma table_info({table})")}
            row |= {"saved_session": {"id": 7}, "saved_ban": {"session": "x"}}.get(table, {})
            database.execute(f"insert into {table} ({', '.join(row)})"
                             f" values ({', '.join('?' * len(row))})", list(row.values()))
        database.executemany(  # more than one fetch holds
            "insert into saved_ledger (id, session, frame, time, kind, change, reason)"
            " values (?, 7, 1, 1, 'money', ?, '')", [(3 * n, -n) for n in range(1, 4500)])


def serve(rig, *flags):
    world = rig.folder / "field"
    if not world.exists():
        rig.field(pickup("MoneySmall", 1.5, activationflag=1),
                  pickup("MoneySmall", -3, activationflag=2))
    return rig.serve(world, *flags)


def collect(rig, step, session="party"):
    bot = rig.join("ada", session)
    bot.do(step)
    bot.expect("collected")
    return bot


def leave(bot, postgres):
    bot.leave()
    until(lambda: postgres.value("SELECT count(*) FROM fleet_owner") == "0", "it is released")


def test_a_copy_there_and_back_loses_nothing(rig, cluster):
    rig.serve().stop()
    edit(rig.db, "delete from saved_slot_label")
    fill_every_table(rig.db)
    before = tables(rig.db)
    assert len(before) > 15 and all(before.values())
    postgres = cluster.new_database()

    assert "sessions 1" in save(rig, "copy", rig.db, postgres.url).stdout
    save(rig, "copy", postgres.url, "back.db")
    save(rig, "backup", "--db", postgres.url, "monday.db")
    for name in ["save.db", "back.db", "monday.db"]:
        assert tables(rig.folder / name) == before
    assert [path.name for path in rig.folder.glob("monday*")] == ["monday.db"]
    save(rig, "restore", "--db", "restored.db", "monday.db")

    assert "already holds" in save(rig, "copy", rig.db, postgres.url, status=1).stderr
    assert "already holds" in save(rig, "copy", postgres.url, "back.db", status=1).stderr
    assert tables(rig.folder / "back.db") == before


@pytest.mark.parametrize("text, why", [("x'ff'", "UTF8"), ("x'610062'", "NUL")])
def test_a_copy_that_cannot_be_exact_leaves_nothing(rig, cluster, text, why):
    rig.serve().stop()
    edit(rig.db, "delete from saved_slot_label")
    fill_every_table(rig.db)
    edit(rig.db, f"update saved_flagstring set text = cast({text} as text)")
    postgres = cluster.new_database()
    assert why in save(rig, "copy", rig.db, postgres.url, status=1).stderr
    assert postgres.value("SELECT count(*) FROM sessions") == "0"


def test_players_go_on_after_a_move_that_waits_for_the_servers_to_stop(rig, cluster):
    postgres = cluster.new_database()
    server = serve(rig)
    collect(rig, "walk 3 0").leave()
    assert "stop it first" in save(rig, "copy", rig.db, postgres.url, status=1).stderr
    server.stop()
    save(rig, "copy", rig.db, postgres.url)

    rig.db_url = postgres.url
    serve(rig, "--key", "save.db.key")
    collect(rig, "walk -6 0").leave()
    rig.join("bo", "another").leave()
    assert postgres.psql("SELECT id FROM ledger ORDER BY id") == ["1", "2"]
    assert "stop it first" in save(rig, "copy", postgres.url, "back.db", status=1).stderr
    assert "stop it first" in save(rig, "copy", rig.db, postgres.url, status=1).stderr


STATE = """
insert into saved_session (id, name, frame, created, saved) values (1, 'party', 50, 1, 2);
insert into saved_login (session, player, token_hash)
    values (1, 'ada', randomblob(32)), (1, 'bo', randomblob(32));
insert into saved_former_name values (1, '', 'old'), (1, 'ada', 'a');
insert into saved_money values (1, 5);
insert into saved_stack values (1, 'bo', 'bag', 0, 'Sack', 1, null, 0, 'sack1'),
    (1, '', 'sack1', 0, 'Leaf', 3, null, 0, null), (1, 'ada', 'bag', 0, 'Leaf', 1, null, 0, null);
insert into saved_ban (session, player, address, time, mute) values ('party', 'ADA', '', 1, 0),
    ('party', 'ada', '', 1, 0), ('party', 'ada', '', 2, 1), ('club', 'ada', '', 3, 1);
insert into saved_ledger (session, frame, time, player, kind, change, reason)
    values (1, 1, 1, 'ada', 'money', 5, 'pickup');
"""


def test_every_command_does_the_same_on_both_stores(rig, cluster):
    rig.serve().stop()
    edit(rig.db, STATE)
    shutil.copy(rig.db, rig.folder / "monday.db")
    postgres = cluster.new_database()
    save(rig, "copy", rig.db, postgres.url)

    def state(db):
        export = json.loads(save(rig, "export", "--db", db, "club").stdout)
        del export["saved"]
        export["ledger"] = [row | {"time": 0} for row in export["ledger"]]
        return export

    kept = ["--export-dir", "kept"]
    states = []
    for words in [["rename", "party", "club"], ["rename", "club", "ada", "Wren"],
                  ["delete", *kept, "club", "bo"], ["rollback", *kept, "club", "monday.db"]]:
        for db in [rig.db, postgres.url]:
            save(rig, *words, "--db", db)
        assert state(postgres.url) == state(rig.db) not in states
        states.append(state(rig.db))
    assert len(list(rig.folder.glob("kept/*.json"))) == 4

    save(rig, "export", "--db", rig.db, "club", "--output", "club.json")
    assert "exists" in save(rig, "import", "--db", postgres.url, "club.json", status=1).stderr
    assert "--export-dir" in save(rig, "delete", "--db", postgres.url, "club", status=1).stderr
    save(rig, "delete", *kept, "--db", postgres.url, "club")
    assert "no sessions" in save(rig, "show", "--db", postgres.url).stdout
    save(rig, "import", "--db", postgres.url, "club.json")
    assert state(postgres.url) == states[-1]
    assert "club" in save(rig, "list", "--db", postgres.url).stdout


def test_a_hosted_session_is_changed_only_through_its_server(rig, postgres):
    kept = ["--export-dir", "kept"]
    serve(rig, "--admin-socket", "other.sock", *kept)
    owner = serve(rig, *kept)
    leave(collect(rig, "walk 3 0"), postgres)
    save(rig, "backup", "--db", postgres.url, "monday.db")
    collect(rig, "walk -6 0")

    for words in [["delete", *kept, "PARTY"], ["rename", "party", "club"],
                  ["rollback", *kept, "party", "monday.db"]]:
        assert owner.address in save(rig, *words, "--db", postgres.url, status=1).stderr
    assert owner.address in admin(rig, "--socket", "other.sock", "delete", "party", status=1).stderr
    assert postgres.value("SELECT count(*) FROM ledger") == "2"

    admin(rig, "--db", postgres.url, "rollback", "party", "monday.db")
    assert postgres.value("SELECT count(*) FROM ledger") == "1"
    admin(rig, "--socket", "other.sock", "rename", "party", "club")
    leave(collect(rig, "walk -6 0", session="club"), postgres)
    admin(rig, "--socket", "other.sock", "delete", "club")
    assert postgres.value("SELECT count(*) FROM sessions") == "0"


def test_a_second_server_does_not_take_the_admin_socket(rig, postgres):
    for flags in [[], ["--admin-socket", "admin.sock"]]:
        first, second = serve(rig, *flags), serve(rig, *flags)
        until(lambda: "--admin-socket of its own" in second.stderr, "it warns")
        second.stop()
        place = ["--socket", "admin.sock"] if flags else ["--db", postgres.url]
        admin(rig, *place, "sessions")
        first.stop()
        assert "no server" in admin(rig, *place, "sessions", status=1).stderr


def test_servers_fold_the_ledger_and_expire_sessions_side_by_side(rig, postgres):
    serve(rig).stop()
    postgres.psql("""
        INSERT INTO saved_session (id, name, frame, created, saved, visited)
            VALUES (1, 'idle', 1, 1, 1, 1), (2, 'busy', 1, 1, 1, DEFAULT);
        INSERT INTO saved_ledger (session, frame, time, player, kind, change, reason)
            SELECT 2, n, n, CASE WHEN n % 2 = 0 THEN 'ada' END, 'money', n, 'pickup'
            FROM generate_series(1, 600) n""")
    for _ in range(2):
        serve(rig, "--ledger-days", "1", "--expire-days", "1", "--export-dir", "kept")
    until(lambda: postgres.value("SELECT count(*) FROM ledger") == "2", "it is folded")
    assert postgres.psql("SELECT player, change, reason FROM ledger ORDER BY id") == [
        "|90000|carried_forward", "ada|90300|carried_forward"]
    until(lambda: postgres.psql("SELECT session FROM sessions") == ["busy"], "one has expired")
    assert list(rig.folder.glob("kept/idle-*.json"))


def test_no_password_is_shown_and_no_file_is_left(rig, postgres):
    url = rig.db_url = postgres.url.replace("@", f":{SECRET}@") + f"&password={SECRET}"
    missing = url.replace(postgres.name, "missing")
    start = ["springberry", "serve", "--world", FIRST_STEPS, "--listen", "127.0.0.1:0"]
    (rig.folder / "etc").mkdir()
    fleet_key(rig.folder / "etc/fleet.key")
    (rig.folder / "etc/game.conf").write_text(f"db = {missing}\nkey = fleet.key\n")
    assert "does not exist" in rig.run(*start, "--config", "etc/game.conf", status=1).stderr
    for flags, why in [([], "--key"), (["--key", "k", "--backup-dir", "b"], "pg_dump"),
                       (["--key", "k", "--expire-days", "9"], "--export-dir")]:
        assert why in rig.run(*start, "--db", url, *flags, status=2).stderr

    server = rig.serve()
    ada = rig.join("ada")
    assert "--export-dir" in admin(rig, "--db", url, "delete", "party", status=1).stderr
    assert ada.running
    admin(rig, "--db", url, "rollback", "party", url, status=1)
    admin(rig, "--db", missing, "sessions", status=1)
    admin(rig, url, "sessions", status=2)
    ada.leave()
    server.stop()
    left = {path.name for path in rig.folder.iterdir()}
    assert not {name for name in left if name.startswith("postgres") or name.endswith(".sock")}

    save(rig, "backup", "--db", url, "monday.db")
    save(rig, "copy", url, "copy.db")
    save(rig, "rollback", "--db", "copy.db", "party", url)
    assert "save copy" in save(rig, "restore", "--db", url, "monday.db", status=1).stderr
    save(rig, "list", "--db", missing, status=1)
    save(rig, "list", url, status=2)
    for verb in ["backup", "restore", "import"]:
        save(rig, verb, "--db", "copy.db", url, status=2)
    for process in rig.processes:
        assert SECRET not in process.stdout + process.stderr
