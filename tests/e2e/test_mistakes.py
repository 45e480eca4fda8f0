"""What `springberry check` must say of each world in tests/worlds/mistakes, and of sound ones."""

import re

import pytest
from harness.process import ROOT

MISTAKES = ROOT / "tests/worlds/mistakes"
ARRIVAL = "a.json: entities[0].arrive"

# The warning that names each world's own mistake: where it is, and how it ends.
SAID = {
    "arrive-inside-gate": (ARRIVAL, "inside a gate", "bad-arrival"),
    "chest-key-behind-dead-gate": ("a.json: entities[0]", "nothing sets flag 9", "never-opens"),
    "exit-into-hazard": (ARRIVAL, "spikes", "bad-arrival"),
    "exit-into-wall": (ARRIVAL, "inside a solid", "bad-arrival"),
    "exit-over-void": (ARRIVAL, "no ground", "over-nothing"),
    "flag-never-set": ("a.json: entities[0]", "nothing sets flag 20", "never-opens"),
    "flag-used-twice": ("a.json: entities[1]", "also set by entities[0]", "shared-flag"),
    "give-with-full-bag": ("a.json: entities[0].says", "bag is full", "lost-gift"),
    "goto-loop": ("a.json: lines.x", "|goto,x| leads back", "endless-redirect"),
    "key-behind-own-gate": ("a.json: entities[0]", '"key"', "never-opens"),
    "key-in-own-chest": ("a.json: entities[0]", 'nobody can get "key"', "never-opens"),
    "key-without-flag": ("a.json: entities[0]", '"once": true', "repeatable-reward"),
    "map-with-no-way-in": ("b.json", 'the map "b"', "no-way-in"),
    "map-with-no-way-out": ("b.json", "never leave", "no-way-out"),
    "missing-art": ("a.json: entities[1].look", '"art/nope.png"', None),
    "pay-then-wait": ("a.json: entities[0].says", "before a wait", "pay-then-wait"),
    "required-droppable": ("a.json: entities[0]", "can be dropped", "losable-item"),
    "required-sellable": ("a.json: entities[2].says", "can be sold", "losable-item"),
    "reserved-flag-400": ("a.json: entities[0].activationflag", "is cleared", "reserved-flag"),
    "reserved-flag-41": ("a.json: entities[0].activationflag", "beemerang", "reserved-flag"),
    "unused-line": ("a.json: lines.opens", "nothing leads to", "unused-line"),
}
# Its only mistake is to need two players, which takes `prove` to find.
SILENT = ["two-plates"]
SOUND = ["deploy/worlds/demo", "deploy/worlds/starter", "tests/worlds/ferry",
         "tests/worlds/first-steps", "tests/worlds/gullrock-again", "tests/bench/world",
         *(f"tests/worlds/mistakes/{name}" for name in SILENT)]


def test_every_world_has_a_row():
    assert sorted(path.name for path in MISTAKES.iterdir()) == sorted([*SAID, *SILENT])


@pytest.mark.parametrize("world", SAID)
def test_check_names_the_mistake(rig, world):
    place, words, name = SAID[world]
    said = rig.run("springberry", "check", "--strict", MISTAKES / world, status=1).stdout
    assert any(f"/maps/{place}: warning: " in line and words in line
               and (not name or line.endswith(f"[{name}]")) for line in said.splitlines()), said


@pytest.mark.parametrize("world", SOUND)
def test_a_sound_world_has_no_warning(rig, world):
    rig.run("springberry", "check", "--strict", ROOT / world)


def test_the_manual_explains_every_name():
    names = re.findall(r'"(.+)"\)', (ROOT / "server/content/findings.def").read_text())
    manual = (ROOT / "docs/make/check.md").read_text()
    assert names and [name for name in names if f"`{name}`" not in manual] == []
