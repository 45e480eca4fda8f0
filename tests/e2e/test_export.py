"""Moving a session between servers as JSON."""

import json
import subprocess

import pytest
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
    assert "tokens derive" in save(rig, "import", export, "--session", "other").stderr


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


def test_faults_are_named_and_nothing_is_imported(rig, export):
    good = json.loads(export.read_text())
    money = {"type": "money", "amount": 1}
    for change, complaint in [
        ({"format": "other"}, "not a session"),
        ({"version": 2}, "newer Springberry"),
        ({"name": "two\nlines"}, "name: error"),
        ({"frame": 1.5}, "frame: error"),
        ({"pasword_hash": "x"}, "would be lost"),
        ({"records": [money, money]}, "records[1]: error: repeats"),
        ({"records": [{**money, "amount": -1}]}, "records[0].amount"),
        ({"records": [{"type": "hat"}]}, "records[0].type"),
        ({"logins": [{"player": "ada", "token_hash": "00"}]}, "logins[0].token_hash"),
    ]:
        export.write_text(json.dumps({**good, **change}))
        assert complaint in save(rig, "import", export, status=1).stderr
    assert not rig.db.exists()
