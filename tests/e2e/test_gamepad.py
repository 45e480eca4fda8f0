"""The window, played with SDL's virtual gamepads."""

import pytest

from harness.desktop import PANEL, TEXT_BOX, needs_desktop
from harness.waiting import until
from harness.worlds import pickup

pytestmark = needs_desktop

FULL = 32767


class Gamepad:
    def __init__(self, window, number=0):
        self.window, self.number = window, number
        self.set("plug", 1)
        self.set("guide", 0)  # a frame for the window to open it in

    def set(self, control, value):
        line = f"{self.number} {control} {value}"
        self.window.write_line(line)
        self.window.output.take(lambda echo: echo == line, line)

    def tap(self, button):
        self.set(button, 1)
        self.set(button, 0)


def start(rig, desktop, *entities):
    rig.serve(rig.field(*entities))
    bob = rig.peer()
    bob.join("bob", token="b" * 32)
    window = desktop.play(program="play-with-gamepads")
    desktop.focus("Springberry: ada")
    return Gamepad(window), bob


@pytest.mark.parametrize("control, value, x, z", [
    ("leftx", FULL, 3, 0), ("lefty", -FULL, 0, 3), ("dpleft", 1, -3, 0), ("dpdown", 1, 0, -3)])
def test_the_stick_and_the_d_pad_walk(rig, desktop, control, value, x, z):
    pad, bob = start(rig, desktop, pickup("MoneySmall", x, z))
    pad.set(control, value)
    bob.expect("collected", player="ada")


def test_the_buttons_read_throw_strike_and_open_the_menus(rig, desktop):
    pad, bob = start(rig, desktop, pickup("pebble", 3))
    pad.set("leftx", FULL)
    until(lambda: desktop.shows(TEXT_BOX), "the pebble's text box shows")
    pad.set("leftx", 0)
    until(lambda: pad.tap("a") or not desktop.shows(TEXT_BOX), "the box is confirmed")
    bob.expect("collected", player="ada", item="pebble")

    def cues():
        return {(cue["name"], cue.get("text")) for cue in bob.seen("cue")}

    for button, cue in {"leftshoulder": ("strike", "horn"), "rightshoulder": ("strike", "dash"),
                        "rightstick": ("strike", "ice"), "y": ("throw", None)}.items():
        until(lambda: pad.tap(button) or cue in cues(), f"{button} gives {cue}")

    for button in "start", "back":
        pad.tap(button)
        until(lambda: desktop.shows(PANEL), f"{button} opens a panel")
        pad.tap("b")
        until(lambda: not desktop.shows(PANEL), "B closes it")


def test_a_second_gamepad_carries_on_after_the_first_is_pulled_out(rig, desktop):
    first, bob = start(rig, desktop, pickup("MoneySmall", 3), pickup("MoneyMedium", -3))
    first.set("leftx", FULL)
    second = Gamepad(first.window, 1)
    bob.expect("collected", item="MoneySmall")
    first.set("plug", 0)
    second.set("leftx", -FULL)
    bob.expect("collected", item="MoneyMedium")
