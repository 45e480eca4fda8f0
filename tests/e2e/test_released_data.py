"""Whatever the first release stored still opens whole. tests/released/README.md lists it."""

import json
import shutil
from collections import Counter

import pytest

from harness.bot import Bot
from harness.process import BIN
from harness.release import STORED
from harness.replay import replay_everywhere

WORLD = STORED / "world"
VIEWS = json.loads((STORED / "views.json").read_text())
SECRETS = {"ada": "a1", "bob": "b2", "cyn": "c3", "dee": "d4"}
PLAYERS = [dict(zip(VIEWS["players"]["columns"], row)) for row in VIEWS["players"]["rows"]]
IMPORT_RENEWS = {"ledger.id"}  # which numbers the rows of a whole database


@pytest.fixture
def rig(rig):
    for name, secret in SECRETS.items():
        (rig.folder / f"{name}.identity").touch(0o600)
        (rig.folder / f"{name}.identity").write_text(secret * 32 + "\n")
    return rig


@pytest.fixture
def old_save(rig):
    shutil.copyfile(STORED / "save.db", rig.db)


def save(rig, command, *arguments):
    return rig.run("springberry", "save", command, "--db", rig.db, *arguments)


def assert_released_rows(rig, only=None, ignored=()):
    """Views may have gained columns, so this asks for the released ones by name."""
    for view, released in VIEWS.items():
        columns = [name for name in released["columns"] if f"{view}.{name}" not in ignored]
        rows = [dict(zip(released["columns"], row)) for row in released["rows"]]
        wanted = [tuple(row[name] for name in columns)
                  for row in rows if only in (None, row["session"])]
        assert Counter(rig.sql(f"select {', '.join(columns)} from {view}")) == Counter(wanted), view


def assert_resumes(rig, saved):
    name, session = saved["player"], saved["session"]
    rig.bot(name, session, identity="stranger").expect("refused", reason="name_taken")
    joined = rig.bot(name, session).expect("joined", player=name, map=saved["map"])
    assert joined["position"] == pytest.approx([saved[axis] for axis in "xyz"], abs=0.05)


def test_the_world_passes_check(rig):
    rig.run("springberry", "check", WORLD)


@pytest.mark.parametrize("name", ["lamp", "yard", "house"])
def test_a_recording_replays(rig, name):
    replay_everywhere(rig, STORED / f"{name}.sbrec", "--world", WORLD)


def test_the_save_shows_its_rows_under_a_server_and_after_it(rig, old_save):
    for _ in range(2):  # the first start may migrate it
        server = rig.serve(WORLD)
        assert_released_rows(rig)
        server.stop()
        assert_released_rows(rig)


def test_the_save_commands_read_it_before_any_server_has(rig, old_save):
    listed = save(rig, "list").stdout
    assert all(row[0] in listed for row in VIEWS["sessions"]["rows"])
    assert "cyn" in save(rig, "show", "--session", "yard").stdout
    save(rig, "export", "yard", "--output", "yard.json")
    assert_released_rows(rig)

    rig.db = rig.folder / "new.db"
    save(rig, "import", "yard.json")
    assert_released_rows(rig, only="yard", ignored=IMPORT_RENEWS)


def test_every_login_resumes_where_it_was_saved(rig, old_save):
    rig.serve(WORLD)
    for saved in PLAYERS:
        assert_resumes(rig, saved)


def test_the_password_and_the_ban_hold(rig, old_save):
    def join_locked(password):
        (rig.folder / "password").write_text(password)
        return rig.spawn(Bot, "ada", [
            BIN / "springberry-bot", "--connect", rig.server.address, "--session", "locked",
            "--name", "ada", "--identity", "ada.identity", "--password-file", "password",
            "--script", "-"])

    rig.serve(WORLD)
    rig.bot("ada", "locked").expect("refused", reason="wrong_session_password")
    join_locked("hunter one").expect("refused", reason="wrong_session_password")
    join_locked("hunter two").expect("joined", session="locked")
    rig.bot("eve", "lamp").expect("refused", reason="banned")


def test_the_export_imports_with_its_login(rig):
    save(rig, "import", STORED / "yard.export.json")
    assert_released_rows(rig, only="yard", ignored=IMPORT_RENEWS)
    rig.serve(WORLD)
    assert_resumes(rig, next(saved for saved in PLAYERS if saved["session"] == "yard"))
