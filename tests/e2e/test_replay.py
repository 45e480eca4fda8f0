"""`serve --record` and `springberry replay`."""

import json
import re
import signal

import pytest
from harness.process import ROOT
from harness.replay import replay_everywhere
from harness.worlds import pickup

KEPT = ROOT / "tests" / "replay"
MOONLAMP, WORLD = KEPT / "moonlamp.sbrec", KEPT / "world"


def recordings(rig):
    return sorted((rig.folder / "recordings").iterdir())


def replay(rig, *arguments, status=0):
    return rig.run("springberry", "replay", *arguments, status=status)


def record_a_pickup(rig, session="party"):
    server = rig.serve(rig.field(pickup("pebble", 3)), "--record", "recordings")
    ada = rig.join("ada", session)
    ada.do("walk 3 0")
    ada.read_dialogue()
    ada.leave()
    server.stop()
    return recordings(rig)[-1]


def test_the_rules_still_play_the_kept_recording_the_same(rig):
    """It is never recorded again: a corrected rule keeps its old behaviour for it."""
    replay_everywhere(rig, MOONLAMP, "--world", WORLD)


def test_each_load_is_recorded_from_its_own_save(rig):
    record_a_pickup(rig)
    server = rig.serve(rig.folder / "field", "--record", "recordings")
    rig.join("ada").leave()
    server.stop()
    first, second = recordings(rig)
    replay_everywhere(rig, first)
    start = re.search(r"from frame (\d+)", replay(rig, second).stdout)[1]
    state = json.loads(replay(rig, second, "--state-at", start).stdout)
    assert state["frame"] == int(start) > 0
    assert "pebble" in json.dumps(state["save"])


def test_events_and_state_are_json_and_a_changed_world_names_the_frame(rig):
    recording = record_a_pickup(rig)
    lines = [json.loads(line) for line in replay(rig, recording, "--events").output.all()]
    (collected,) = [line for line in lines if line["event"]["type"] == "collected"]
    assert collected["seats"] == [0]
    state = json.loads(replay(rig, recording, "--state-at", str(collected["frame"])).stdout)
    assert [(player["name"], player["map"]) for player in state["players"]] == [("ada", "field")]
    assert "not in the recording" in replay(rig, recording, "--state-at", "99999", status=1).stderr

    # The player is told where the pebble lies as soon as they join.
    rig.field(pickup("pebble", 30))
    changed = replay(rig, recording, status=1)
    assert "differ from those it was recorded with" in changed.stderr
    assert f"frame {lines[0]['frame']} is the first that differs" in changed.stdout


def test_the_name_is_safe_and_no_token_is_kept(rig):
    recording = record_a_pickup(rig, session="../é $(x)")
    assert re.fullmatch(r"[\w.-]+\.sbrec", recording.name, re.ASCII)
    assert recording.stat().st_mode & 0o077 == 0
    secrets = re.findall(rb"[\w+/=-]{32,}", (rig.folder / "ada.identity").read_bytes())
    assert secrets
    assert not any(secret in recording.read_bytes() for secret in secrets)
    assert "session '../é $(x)' matches" in replay(rig, recording).stdout


def test_a_killed_server_leaves_a_recording_that_replays_up_to_the_cut(rig):
    server = rig.serve(rig.field(), "--record", "recordings")
    ada = rig.join("ada")
    while not recordings(rig) or recordings(rig)[0].stat().st_size < 600:
        ada.do("jump", "wait 30")
    server.signal(signal.SIGKILL)
    server.wait()
    ada.kill()
    result = replay(rig, recordings(rig)[0])
    assert int(re.search(r"cut short after frame (\d+)", result.stderr)[1]) >= 60


@pytest.mark.parametrize("spoil, cause", [
    (lambda data: b"", "not a Springberry recording"),
    (lambda data: b"SQLite format 3\0" + data, "not a Springberry recording"),
    (lambda data: data[:8] + b"\x63" + data[9:], "has format 99"),
    (lambda data: data[:40], "cut short within its header"),
    (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged at byte"),
])
def test_a_file_that_cannot_be_replayed_is_refused_with_the_cause(rig, spoil, cause):
    (rig.folder / "bad").write_bytes(spoil(MOONLAMP.read_bytes()))
    assert re.match(f"bad: error: .*{cause}", replay(rig, "bad", status=1).stderr)


def test_a_folder_that_cannot_be_used_stops_the_start(rig):
    (rig.folder / "file").touch()
    result = rig.run("springberry", *rig.serve_command()[1:], "--record", "file", status=1)
    assert "cannot record into file: Not a directory" in result.stderr
