"""`springberry inspect` on companion files, and TrinketTinker's own when they are at hand."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from harness.process import BIN

SAMPLES = os.environ.get("SPRINGBERRY_SAMPLES")
needs_samples = pytest.mark.skipif(not SAMPLES, reason="SPRINGBERRY_SAMPLES is not set")

PATCH = """{"Changes": [{"Action": "EditData", "Target": "mushymato.TrinketTinker/Tinker",
  "TargetField": ["{{ModId}}_Owl", "Motion"], // defined by another file
  "Entries": {"AnimClips": {"Idle": {"FrameStart": 3,}, "Idle.2": null}}}]}"""


def inspect(path):
    done = subprocess.run([BIN / "springberry", "inspect", path], capture_output=True, text=True,
                          timeout=30, check=True)
    assert done.stderr.count("warning:") == 1
    return json.loads(done.stdout)["companions"]


def sample(name):
    found = inspect(Path(SAMPLES) / "clips" / name)
    return {key.removeprefix("{{ModId}}_"): value for key, value in found.items()}


def motion(companion):
    keys = "motion_class", "direction_mode", "frame_length", "interval", "always_moving"
    return (*(companion[key] for key in keys), len(companion["clips"]))


def frames(clip):
    return clip["frame_start"], clip["frame_length"], clip["interval"]


def test_a_lone_patch_keeps_its_tokens_and_gets_defaults(tmp_path):
    (tmp_path / "owl.json").write_text(PATCH)
    assert inspect(tmp_path / "owl.json")["{{ModId}}_Owl"]["clips"] == {
        "Idle": {"frame_start": 3, "frame_length": 1, "interval": 100, "loop_mode": "Standard",
                 "flip": "None", "pause_movement": False, "use_extra": False, "nop": False,
                 "condition": None, "frame_overrides": [], "random_weight": 1, "random_clips": []},
        "Idle.2": None}


def test_a_file_in_a_pack_gets_the_manifests_id(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "owl.json").write_text(PATCH)
    (tmp_path / "content.json").write_text('{"Changes": []}')
    (tmp_path / "manifest.json").write_text('{"UniqueID": "me.Birds"}')
    assert list(inspect(tmp_path / "data" / "owl.json")) == ["me.Birds_Owl"]


@needs_samples
def test_bat():
    bat = sample("bat.json")["Bat"]
    assert motion(bat) == ("Hover", "R", 4, 100, True, 1)
    assert frames(bat["clips"]["Perching"]) == (4, 1, 100)
    assert (bat["args"]["perching_timeout"], bat["args"]["perching_offset"]) == (6000, [0, 16])


@needs_samples
def test_clips_only():
    found = sample("clipsonly.json")["ClipsOnly"]
    assert motion(found) == ("Lerp", "Single", 0, 100, False, 2)
    assert frames(found["clips"]["Anchor.Forage"]) == (0, 4, 100)
    assert frames(found["clips"]["Naptime"]) == (4, 4, 1000)
    assert found["clips"]["Naptime"]["pause_movement"]
    timer = found["abilities"][0]
    assert (timer["proc"], timer["proc_timer"], timer["proc_oneshot_anim"]) == (
        "Timer", 250, "Naptime")


@needs_samples
def test_static_family():
    found = sample("static_tinker.json")
    assert {key: motion(value) for key, value in found.items()} == {
        "StaticDRUL": ("Orbit", "R", 4, 100, True, 2),
        "StatiColorMask": ("Static", "R", 4, 200, False, 0),
        "StaticRelative": ("Relative", "RL", 4, 200, False, 0),
        "StaticRLRepeat2": ("Orbit", "RL", 4, 100, True, 0)}
    clips = found["StaticDRUL"]["clips"]
    draws = [clips["AbilityProc.1"], *clips["AbilityProc.1"]["random_clips"]]
    assert [(*frames(clip), clip["random_weight"], clip["nop"]) for clip in draws] == [
        (8, 4, 400, 1, False), (16, 4, 400, 4, False), (0, 1, 100, 1, False)]
    assert frames(clips["Swim.1"]) == (12, 4, 400)


@needs_samples
def test_opossum():
    found = sample("opossum.json")["Opossum"]
    assert motion(found) == ("Lerp", "DRUL", 4, 100, False, 3)
    assert {key: (*frames(clip), clip["loop_mode"], clip["use_extra"])
            for key, clip in found["clips"].items()} == {
        "Idle.4": (3, 3, 200, "PingPong", True),
        "Idle.3": (3, 3, 200, "PingPong", True),
        "Idle": (0, 3, 200, "PingPong", True)}
