"""The views and the manual's queries give the same answers in psql as in the sqlite3 shell."""

import re
import sqlite3
from contextlib import closing

from harness.process import ROOT

ROWS = """
INSERT INTO saved_session (id, name, frame, created, saved) VALUES
    (1, 'friends', 7300, 1740853800, 4102444800), (2, 'mine', 0, 0, 1), (3, 'theirs', 9, 2, 3);
INSERT INTO saved_money VALUES (1, 2147483647), (3, 4);
INSERT INTO saved_blackout VALUES (1);
INSERT INTO saved_flag VALUES (1, 31), (1, 2), (3, 2);
INSERT INTO saved_regionalflag VALUES (1, 4, 5);
INSERT INTO saved_crystalbfflag VALUES (2, 7);
INSERT INTO saved_flagvar VALUES (1, 3, -8);
INSERT INTO saved_flagstring VALUES (1, 0, 'it''s é');
INSERT INTO saved_named VALUES
    (1, 'flag', 0, 'gate', 1), (1, 'regionalflag', 6, 'lamp', 1), (1, 'variable', 0, 'score', 9);
DELETE FROM saved_slot_label;
INSERT INTO saved_slot_label VALUES
    ('flag', 31, 'met'), ('regionalflag', 5, 'lit'), ('berry', 7, 'high'), ('variable', 3, 'debt');
INSERT INTO saved_player VALUES
    (1, 'Vi', 'field', -1, 'moth', 5400, -1200, 1, 0, 0, 0, 0, 0, 0, 5, 7, 10, 7361, NULL),
    (1, 'bo', NULL, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL);
INSERT INTO saved_stack VALUES
    (1, 'Vi', 'bag', 0, 'leaf', 2147483647, NULL, 0, NULL),
    (1, 'Vi', 'bag', 1, 'leaf', 2, NULL, 0, NULL), (1, 'bo', 'bag', 0, 'sack', 1, NULL, 0, 'in'),
    (1, '', 'field/chest', 0, 'axe', 1, 'iron', 30, NULL);
INSERT INTO saved_object VALUES
    (1, 'field', 'chest', 'chest', 1, 0, 0), (1, 'field', 'tree', 'oak', 0, 3, 7400);
INSERT INTO saved_ground VALUES
    (1, 'field', 1, 'leaf', 2, NULL, 0, 0, -1, NULL, 100, 200, -300, 0, 0, 0, -1, 0);
INSERT INTO saved_latch VALUES (1, 'rule', '', 'dawn'), (1, 'switch', 'field', 'lever');
INSERT INTO saved_timer VALUES (1, 'race', 100, 7350), (1, 'over', 60, 5);
INSERT INTO saved_ban (session, player, address, reason, time) VALUES
    ('friends', 'Wasp', '', 'rude', 86400), ('', '', '192.0.2.1', NULL, 5);
INSERT INTO saved_ban (session, player, address, mute, time, until) VALUES
    ('friends', 'bo', '', 1, 5, 4102444800), ('friends', 'Vi', '', 1, 5, 6);
INSERT INTO saved_chat VALUES (1, 1, 'Vi', 'hello', 5, 4102444800), (2, 1, 'Vi', 'gone', 5, 6);
INSERT INTO saved_ledger VALUES (1, 1, 60, 1740853801, 'Vi', 'money', NULL, NULL, 7, 'pickup'),
    (2, 1, 61, 1740853802, NULL, 'item', 'leaf', 'bag', -1, 'script');
"""


def cell(text):
    """PostgreSQL prints 1.500 where SQLite prints 1.5."""
    return str(float(text)) if re.fullmatch(r"-?\d+\.\d+", text) else text


def table(lines, query):
    rows = [[cell(text) for text in line.split("|")] for line in lines]
    return rows if "ORDER BY" in query else sorted(rows)


def fill_both(rig, postgres):
    rig.serve().stop()
    postgres.psql(ROWS)
    rig.db_url = None
    rig.serve().stop()
    with closing(sqlite3.connect(rig.db)) as database:
        database.executescript(ROWS)


def test_both_stores_give_the_same_answers(rig, postgres):
    fill_both(rig, postgres)
    views = rig.shell("SELECT name FROM sqlite_schema WHERE type = 'view'")
    assert len(views) >= 19
    for view in views:
        assert rig.shell(f"SELECT name FROM pragma_table_info('{view}')") == postgres.psql(
            f"SELECT attname FROM pg_attribute WHERE attrelid = '{view}'::regclass ORDER BY attnum")

    manual = [query for page in ("saves.md", "bugfables.md") for query in re.findall(
        r"^```sql\n(.*?)^```", (ROOT / "docs/host" / page).read_text("utf-8"), re.M | re.S)]
    assert len(manual) >= 12
    for query in manual + [f"SELECT * FROM {view}" for view in views]:
        expected = table(rig.shell(query), query)
        assert expected, f"add to ROWS something for {query}"
        assert table(postgres.psql(query), query) == expected, query

    assert postgres.psql("SELECT * FROM sessions WHERE saved > now()") == [
        "friends|7300|2|1|2025-03-01 18:30:00|2100-01-01 00:00:00"]


def test_editing_a_session_in_psql_leaves_nothing_stale(rig, postgres):
    rig.serve().stop()
    postgres.psql(ROWS + "UPDATE saved_session SET folded = name")
    postgres.psql("UPDATE saved_session SET name = 'ours' WHERE name = 'mine'")
    assert postgres.psql("SELECT name FROM saved_session WHERE folded IS NULL") == ["ours"]
    postgres.psql("DELETE FROM saved_session WHERE name = 'friends'")
    assert postgres.psql("SELECT address FROM bans") == ["192.0.2.1"]
    assert postgres.psql("SELECT session, slot FROM saved_flag") == ["3|2"]


def test_a_databases_own_date_style_does_not_reach_the_commands(rig, postgres):
    fill_both(rig, postgres)
    postgres.psql(f"ALTER DATABASE {postgres.name} SET DateStyle = 'German';"
                  f"ALTER DATABASE {postgres.name} SET TimeZone = 'Asia/Tokyo'")
    expected = rig.run("springberry", "save", "list", "--db", rig.db).stdout
    assert "2100-01-01 00:00" in expected
    assert rig.run("springberry", "save", "list", "--db", postgres.url).stdout == expected
