"""The built-in art is whole, is what every client can draw, and is all in the manual."""

import json
import re
from xml.etree import ElementTree

import pytest
from harness.process import ROOT

PACK = ROOT / "deploy/art"
DEMO = ROOT / "deploy/worlds/demo"

# The window draws SVG with nanosvg, which passes over anything else without a word.
ELEMENTS = {"svg", "g", "path", "rect", "circle", "ellipse", "linearGradient", "stop"}


def names(folder):
    return {path.stem for path in folder.iterdir() if path.suffix != ".json"}


@pytest.mark.parametrize("kind", ["looks", "icons", "terrain", "skies", "sounds"])
def test_the_manual_names_every_file_and_no_other(kind):
    page = (ROOT / "docs/make/looks.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {kind.title()}\n")[1].split("\n## ")[0]
    assert set(re.findall(r"`(\w[\w.]*)`", section)) - {"look"} == names(PACK / kind)


def test_pictures_use_only_what_the_window_draws():
    for path in PACK.rglob("*.svg"):
        for element in ElementTree.parse(path).iter():
            assert element.tag.split("}")[1] in ELEMENTS, path
            assert not {"class", "clip-path", "filter", "mask"} & set(element.attrib), path


def test_every_pose_names_frames_that_were_drawn():
    for path in (PACK / "looks").glob("*.json"):
        drawn = len(ElementTree.parse(path.with_suffix(".svg")).getroot()[0])
        for pose in json.loads(path.read_text()).get("poses", {}).values():
            assert max(pose["frames"]) < drawn, path
