"""The bot's own promises: scripts, identity files and exit statuses."""

import json

import pytest


def play(rig, script, status=0, options=()):
    (rig.folder / "steps.txt").write_bytes(script)
    return rig.run(
        "springberry-bot", "--connect", rig.server.address, "--session", "party", "--name", "Ada",
        "--identity", rig.folder / "ada", "--script", rig.folder / "steps.txt", *options,
        status=status)


def events(bot, *names):
    lines = map(json.loads, bot.stdout.splitlines())
    return [line for line in lines if not names or line["event"] in names]


def test_a_script_reads_as_people_save_it(rig):
    rig.serve(rig.field())
    bot = play(rig, b"\xef\xbb\xbf# Title\r\n\r\n\tWALK 1.5, -2 // there\r\nWait\xc2\xa02\rwhere")
    assert events(bot)[0]["event"] == "joined"
    assert [(step["step"], step["line"]) for step in events(bot, "step")] == [
        ("walk", 3), ("wait", 4), ("where", 5)]
    assert events(bot, "where")[0]["position"] == pytest.approx([1.5, 0, -2], abs=0.02)


def test_every_fault_of_a_script_is_listed_before_joining(rig):
    rig.serve(rig.field())
    bot = play(rig, b"jump\nwlak 1 2\nwalk 1\nwait 1.5\nwalk nan 0\njump 2\n" + b"x" * 5000, 2)
    causes = ["2: unknown step 'wlak'", "3: Z is missing", "4: FRAMES", "5: X of",
              "6: unexpected '2'", "7: the line is longer"]
    for line, cause in zip(bot.stderr.splitlines(), causes, strict=True):
        assert f"steps.txt:{cause}" in line
    assert rig.sql("select * from players") == []


def test_a_step_that_cannot_finish_says_what_it_waited_for(rig):
    rig.serve(rig.field())
    bot = play(rig, b"\nconfirm\n", 1, ["--timeout", "3"])
    assert "steps.txt:2: confirm: timed out after 3 s waiting for a text box" in bot.stderr
    assert [error["reason"] for error in events(bot, "error")] == ["timeout"]


def test_an_identity_is_private_lasting_and_never_overwritten(rig):
    rig.serve(rig.field())
    identity = rig.folder / "ada"
    assert "token" not in play(rig, b"").stdout
    assert identity.stat().st_mode & 0o777 == 0o600

    identity.write_bytes(b"\xef\xbb\xbf" + identity.read_bytes().replace(b"\n", b"\r\n").upper())
    play(rig, b"")

    identity.write_text("my notes")
    assert "not an identity file" in play(rig, b"", 1).stderr
    assert identity.read_text() == "my notes"


def test_a_walk_ends_at_a_hazard_and_the_next_one_goes_on(rig):
    rig.serve(rig.field({"type": "hazard", "hazard": "water", "position": [3, 0, 0]}))
    bot = play(rig, b"walk 6 0\nwalk 0 2\n")
    assert [line["outcome"] for line in events(bot, "step")] == ["hazard", "arrived"]
