"""The command lines."""

import json
import re

import pytest

from harness.server import Server
from harness.worlds import DEMO, FIRST_STEPS

COMMANDS = [
    "springberry",
    "springberry serve",
    "springberry admin",
    "springberry new",
    "springberry check",
    "springberry prove",
    "springberry schemas",
    "springberry inspect",
    "springberry save",
    "springberry save list",
    "springberry save show",
    "springberry save import-bugfables",
    "springberry-bot",
    "springberry-bot load",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_explains_itself(rig, command):
    words = command.split()
    assert command in rig.run(*words, "--help").stdout
    assert re.search(r"\d+\.\d+\.\d+", rig.run(*words, "--version").stdout)
    assert "--nonsense" in rig.run(*words, "--nonsense", status=2).stderr


@pytest.mark.parametrize("world", [FIRST_STEPS, DEMO], ids=lambda world: world.name)
def test_the_shipped_worlds_have_no_faults(rig, world):
    check = rig.run("springberry", "check", world)
    assert "warning:" not in check.stdout + check.stderr


def test_saves_can_be_read_while_the_server_runs(rig):
    rig.serve()
    ada = rig.join("ada")
    rig.join("bob", "other")
    ada.do("walk 4 0", "walk -4 0")
    ada.read_dialogue()

    def save(*arguments):
        return rig.run("springberry", "save", *arguments, "--db", rig.db).stdout

    assert "party" in save("list") and "other" in save("list")
    listed = json.loads(save("list", "--json"))
    assert {row["session"]: row["money"] for row in listed["sessions"]} == {"party": 5, "other": 0}

    text = save("show", "--session", "party")
    assert "ada" in text and "crisp_leaf" in text and "bob" not in text
    shown = json.loads(save("show", "--session", "party", "--json"))
    assert shown["money"] == 5 and shown["flags"] == [12, 13]


def test_reading_a_save_that_is_not_there_creates_nothing(rig):
    complaint = rig.run("springberry", "save", "list", "--db", rig.db, status=1).stderr
    assert rig.db.name in complaint
    assert list(rig.folder.iterdir()) == []


@pytest.mark.parametrize("closed", ["<&-", "2>&-", "<&- 2>&-"])
def test_a_server_started_without_a_standard_stream_stops_cleanly(rig, closed):
    rig.server = rig.spawn(
        Server, "the server", ["sh", "-c", f'exec "$@" {closed}', "sh", *rig.serve_command()])
    rig.server.wait_until_ready()
    rig.join("ada").leave()
    rig.server.stop()
