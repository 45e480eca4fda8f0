"""`springberry prove` as a command: its verdicts, words, files and exit status."""

import json
import os
import pty
import re
import signal
import subprocess
import xml.etree.ElementTree as xml

import pytest

from harness.process import BIN, ROOT
from harness.worlds import pickup

SVG = "{http://www.w3.org/2000/svg}"
JUDGE = {"type": "npc", "name": "Judge", "position": [0, 0, 3], "says": "|checkhas,pebble,no|"
         "Is that for me?|prompt,map,0,2,no,yes,@No,@Take it|"}
LINES = {"no": "Bring me a pebble.", "yes": "|removeitem,0,pebble||flag,1,true|Thanks.",
         "secret": "Nobody says this."}
# The rules allow it, so it cannot be proved impossible, but no search lasts that long.
PATIENCE = [{"type": "npc", "position": [0, 0, 2], "says": "|addvar,1,1|Again."},
            {"type": "npc", "position": [0, 0, -2], "says": "|addvar,1,-1|Less."}]
FAR_OFF = "FLAGVAR 1 1000000"


def write_yard(rig, *entities, name="Yard", goal="FLAG 1"):
    world = rig.field(*entities)
    for file, changes in (
            ("world.json", {"goal": goal} if goal else {}),
            ("maps/field.json", {"name": name, "lines": LINES,
                                 "solids": [{"min": [-6, -1, -6], "max": [6, 0, 6]}]})):
        (world / file).write_text(json.dumps({**json.loads((world / file).read_text()), **changes}))
    return world


@pytest.fixture
def yard(rig):
    return write_yard(rig, JUDGE, pickup("pebble", 4),
                      {"type": "item", "item": "MoneyBig", "position": [-4, 30, 2], "fixed": True})


def words(rig, world, *flags, status=0):
    """A small budget will do for these worlds, and a later --frames replaces it."""
    return rig.run("springberry", "prove", world, "--frames", "30000", *flags, status=status)


def prove(rig, world, *flags, status=0):
    return json.loads(words(rig, world, "--json", *flags, status=status).stdout)


def replay(rig, recording):
    """The state at its end."""
    ran = rig.run("springberry", "replay", recording)
    assert ran.stderr == ""
    last = re.search(r"matches from frame 0 to (\d+)", ran.stdout)[1]
    return json.loads(rig.run("springberry", "replay", recording, "--state-at", last).stdout)


def flags_of(state):
    return [record["slot"] for record in state["save"] if record["type"] == "flag"]


def test_a_finishable_world_comes_with_a_recording_and_a_walkthrough(rig, yard):
    proof = prove(rig, yard, "--no-traps")
    assert (proof["verdict"], proof["players"], proof["traps"]) == ("finishable", 1, [])
    assert flags_of(replay(rig, proof["recording"])) == [1]
    told = "\n".join(step["text"] for step in proof["walkthrough"])
    assert re.search(r'start in Yard.*pick up Pebble.*talk to Judge; answer "Take it"; '
                     r"hand over Pebble; flag 1 is set$", told, re.S), told


def test_it_lists_and_draws_what_it_never_reached(rig, yard):
    proof = prove(rig, yard, "--no-traps", "--thorough")
    assert [(miss["kind"], miss["id"], miss.get("position")) for miss in proof["unreached"]] == [
        ("pickup", "MoneyBig", [-4, 30, 2]), ("line", "secret", None)]
    (picture,) = proof["pictures"]
    drawing = xml.parse(rig.folder / picture["path"])
    (missed,) = drawing.findall(SVG + "circle[@class='missed']")
    steps = drawing.findall(SVG + "circle[@class='step']")
    assert len(steps) == len(proof["walkthrough"])
    assert float(missed.get("cx")) < float(steps[0].get("cx")), "it is west of the start"
    assert float(missed.get("cy")) < float(steps[0].get("cy")), "and north"
    assert all(drawing.find(f"{SVG}path[@class='{part}']").get("d") for part in ("went", "route"))


def test_the_words_end_with_the_verdict_and_never_rule_out_traps(rig, yard):
    ran = words(rig, yard)
    assert re.search(r"^ +2\. +0:\d\d  \w", ran.stdout, re.M)
    assert re.search(r"Finishable: 1 player reached FLAG 1 .*\n.*there may be some\.$", ran.stdout)
    assert ran.stderr == ""


def test_an_impossible_world_comes_with_reasons(rig, yard):
    proof = prove(rig, yard, "--goal", "FLAG 2", status=1)
    assert (proof["verdict"], proof["recording"]) == ("impossible", None)
    assert "flag 2" in proof["reasons"][0]["text"].lower()
    told = words(rig, yard, "--goal", "FLAG 2", status=1).stdout
    assert told.startswith("Impossible") and proof["reasons"][0]["text"] in told


def test_an_undecided_world_says_how_far_it_got(rig):
    world = write_yard(rig, *PATIENCE, goal=FAR_OFF)
    proof = prove(rig, world, status=1)
    assert (proof["verdict"], proof["recording"]) == ("undecided", None)
    assert replay(rig, proof["furthest"])["frame"] == proof["route_frames"]


def test_a_trap_comes_with_a_recording_and_fails_the_run(rig):
    thief = {"type": "npc", "name": "Moss", "position": [-3, 0, 0],
             "says": "|checkhas,pebble,no||removeitem,0,pebble||money,5|Sold."}
    world = write_yard(rig, JUDGE, thief, pickup("pebble", 4, activationflag=3))
    proof = prove(rig, world, status=1)
    assert proof["verdict"] == "finishable"
    (trap,) = [trap for trap in proof["traps"] if "Moss" in trap["cause"]]
    assert flags_of(replay(rig, trap["recording"])) == [3]
    assert any("talk to Moss" in step["text"] for step in trap["walkthrough"])
    drawing = xml.parse(rig.folder / proof["pictures"][0]["path"])
    assert trap["cause"] in [
        title.text for title in drawing.findall(f"{SVG}circle[@class='trap']/{SVG}title")]

    prove(rig, world, "--no-traps")
    assert not (rig.folder / trap["recording"]).exists(), "the last proof's files are replaced"


def test_threads_change_nothing(rig, yard):
    results = []
    for threads in ("1", "3"):
        proof = prove(rig, yard, "--no-traps", "--seed", "7", "--threads", threads)
        results.append((proof, [file.read_bytes() for file in sorted(rig.folder.glob("proof/*"))]))
    assert results[0] == results[1]


def test_a_worlds_words_stay_words(rig):
    name = "<script>&\"'</script>"
    world = write_yard(rig, {"type": "npc", "name": name, "position": [0, 0, 2],
                             "says": "Well?|prompt,map,0,1,won,@\x1b[2J|"}, name=name)
    field = json.loads((world / "maps/field.json").read_text())
    field["lines"] = {"won": "|flag,1,true|Yes."}
    (world / "maps/field.json").write_text(json.dumps(field))
    told = words(rig, world, "--no-traps").stdout
    assert name in told and "[2J" in told and "\x1b" not in told
    drawing = xml.parse(rig.folder / "proof/map-field.svg")
    assert [text.text for text in drawing.iter(SVG + "text")].count(name) == 2
    assert not list(drawing.iter(SVG + "script"))


def test_a_terminal_shows_progress_and_ctrl_c_keeps_what_there_is(rig):
    world = write_yard(rig, *PATIENCE, goal=FAR_OFF)
    screen, terminal = pty.openpty()
    with subprocess.Popen([BIN / "springberry", "prove", world, "--json", "--threads", "1"],
                          cwd=rig.folder, stdout=subprocess.PIPE, stderr=terminal,
                          env={**os.environ, "TERM": "xterm"}) as child:
        os.close(terminal)
        try:
            shown = b""
            while b"maps" not in shown:
                shown += os.read(screen, 1000)
            child.send_signal(signal.SIGINT)
            proof = json.loads(child.communicate(timeout=60)[0])
        finally:
            child.kill()
            os.close(screen)
    assert b"Seeking the goal" in shown
    assert (child.returncode, proof["verdict"], proof["interrupted"]) == (1, "undecided", True)
    replay(rig, proof["furthest"])


@pytest.mark.parametrize("flags, status, cause", [
    ([], 1, "has no goal"),
    (["--goal", "FLAG wno"], 1, "--goal: error"),
    (["--goal", "HAS_ITEM pebbel"], 1, "pebble"),
    (["--goal", "PRESSED nowhere"], 1, "nowhere"),
    (["--goal", " "], 1, "empty"),
    (["--frames", "0"], 2, "--frames must be"),
    (["--seed", "x"], 2, "--seed must be"),
    (["--players", "17"], 2, "from 1 to 16"),
    (["--goal", "FLAG 1", "--out", "field/world.json"], 1, "Not a directory"),
])
def test_a_bad_call_is_refused_before_anything_is_written(rig, flags, status, cause):
    ran = rig.run("springberry", "prove", write_yard(rig, goal=None), *flags, status=status)
    assert cause in ran.stderr and ran.stdout == ""
    assert not (rig.folder / "proof").exists()


def test_it_replaces_no_file_but_its_own(rig, yard):
    mine = rig.folder / "proof/map-field.svg"
    mine.parent.mkdir()
    mine.write_text("<svg/>")
    assert "map-field.svg" in rig.run("springberry", "prove", yard, status=1).stderr
    assert mine.read_text() == "<svg/>"


def test_the_manual_lists_every_flag_and_key(rig, yard):
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/make/prove.md").read_text(), re.M)
    listed = set(re.findall(r"`([\w-]+)", " ".join(rows)))
    usage = rig.run("springberry", "prove", "--help").stdout
    flags = set(re.findall(r"^  (--[\w-]+)", usage, re.M))
    keys = set(prove(rig, yard, "--goal", "FLAG 2", status=1))
    assert (flags | keys) - listed == {"--help", "--version"}
