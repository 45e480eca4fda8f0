"""Other scripts than Latin, in the real window."""

import itertools
import subprocess

import pytest

from harness.desktop import needs_desktop
from harness.waiting import until

pytestmark = needs_desktop

SPEECH_BOX = (130, 480, "fff7e2")
LEFT, TOP, WIDTH, HEIGHT = 130, 452, 700, 40


def read(rig, desktop, text):
    """The pixels of the box in which an NPC has said it, by rows."""
    rig.serve(rig.field({"type": "npc", "position": [0, 0, 1.5], "says": "|spd,0|" + text}))
    desktop.play()
    desktop.focus("Springberry: ada")
    until(lambda: desktop.shows(SPEECH_BOX) or desktop.keys("key", "e", "sleep", "1"), "the box")
    return lambda: list(zip(*[iter(desktop.pixels(LEFT, TOP, WIDTH, HEIGHT))] * WIDTH))


def is_black(pixel):
    return bytes.fromhex(pixel)[0] < 200


def is_red(pixel):
    return pixel == "d2344f"


def blots(rows, is_ink=is_black):
    """Each stretch of ink between two empty columns, from left to right, and where it starts."""
    columns = enumerate(tuple(map(is_ink, column)) for column in zip(*rows))
    stretches = (list(stretch) for inked, stretch in
                 itertools.groupby(columns, lambda column: any(column[1])) if inked)
    return [(stretch[0][0], tuple(column for _, column in stretch)) for stretch in stretches]


def test_japanese_shows_its_own_letters_and_no_boxes(rig, desktop):
    if not subprocess.run(["fc-list", ":lang=ja"], capture_output=True, check=True).stdout:
        pytest.skip("needs a Japanese font")
    look = read(rig, desktop, "灯 台 の 光 が 消 え た")
    until(lambda: len({shape for _, shape in blots(look())}) >= 8, "eight shapes differ")


def test_arabic_is_joined_and_reads_from_the_right(rig, desktop):
    look = read(rig, desktop, "بببببببببببب |color,1|ببب")
    until(lambda: blots(look(), is_red), "the second word shows")
    rows = look()
    [(first_at, first)], [(second_at, _), *_] = blots(rows), blots(rows, is_red)
    assert WIDTH / 2 < second_at < first_at and len(first) > 60
