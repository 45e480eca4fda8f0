"""The real window, on a display of its own, driven by key presses."""

import json
import shutil
import signal
import subprocess

import pytest

from harness.process import BIN, Process
from harness.waiting import DEADLINE, until
from harness.worlds import pickup

pytestmark = pytest.mark.skipif(
    not (BIN / "springberry-play").exists()
    or not all(map(shutil.which, ["Xvfb", "xdotool", "import"])),
    reason="needs springberry-play, Xvfb, xdotool and ImageMagick")

WIDTH, HEIGHT = 960, 540
# A point of each card, and the colour that only that card gives it.
TEXT_BOX = (130, 480, "fff0c2")
PANEL = (140, 200, "fff7e2")
CHAT_FIELD = (420, 469, "fff7e2")
FIRST_ROW = (400, 170, "ffcf4d")


class Desktop:
    def __init__(self, rig):
        self.rig = rig
        self.programs = []
        xvfb = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                          "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        number = xvfb.output.take(str.isdigit, "a display number")
        self.env = ["env", f"DISPLAY=:{number}", f"XDG_DATA_HOME={rig.folder}", "USER=ada",
                    "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "SDL_RENDER_DRIVER=software",
                    "SDL_FRAMEBUFFER_ACCELERATION=0", "DBUS_SESSION_BUS_ADDRESS=disabled:"]

    def start(self, *command):
        self.programs.append(self.rig.spawn(Process, str(command[0]), command))
        return self.programs[-1]

    def run(self, *command):
        return subprocess.run(
            [*self.env, *command], capture_output=True, timeout=DEADLINE, check=True).stdout

    def play(self, *flags):
        return self.start(
            *self.env, BIN / "springberry-play", "--connect", self.rig.server.address, *flags)

    def focus(self, title):
        self.run("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$",
                 "windowfocus", "--sync")

    def keys(self, *arguments):
        self.run("xdotool", *arguments)

    def screenshot(self):
        image = self.run("import", "-window", "root", "-depth", "8", "rgb:-")
        return [image[at:at + 3] for at in range(0, len(image), 3)]

    def pixel(self, x, y):
        return self.run(
            "import", "-window", "root", "-crop", f"1x1+{x}+{y}", "-depth", "8", "rgb:-")

    def shows(self, card):
        x, y, color = card
        return self.pixel(x, y).hex() == color

    def close(self):
        for program in reversed(self.programs):
            if program.running:
                program.signal(15)
            program.wait()


@pytest.fixture
def desktop(rig):
    desktop = Desktop(rig)
    yield desktop
    desktop.close()


def test_a_player_collects_reads_chats_and_looks_in_the_bag(rig, desktop):
    rig.serve(rig.field(pickup("MoneyMedium", 3), pickup("pebble", 6)))
    bob = rig.join("bob")
    window = desktop.play()
    desktop.focus("Springberry: ada")
    assert (rig.folder / "springberry" / "identity").exists()

    desktop.keys("keydown", "d")
    until(lambda: desktop.shows(TEXT_BOX), "the pebble's text box shows")
    desktop.keys("keyup", "d")
    assert rig.money() == 5
    until(lambda: desktop.keys("key", "e") or not desktop.shows(TEXT_BOX), "the box is confirmed")
    bob.expect("partner_collected", player="ada", item="pebble")
    assert rig.sql("select player, container, item from inventory") == [("ada", "bag", "pebble")]

    desktop.keys("key", "t")
    until(lambda: desktop.shows(CHAT_FIELD), "the chat field shows")
    desktop.keys("type", "I found it, mate!?")
    desktop.keys("key", "BackSpace", "Return")
    bob.expect("chat", player="ada", text="I found it, mate!")

    assert not desktop.shows(PANEL)
    desktop.keys("key", "i")
    until(lambda: desktop.shows(PANEL), "the inventory shows")
    desktop.keys("key", "Escape")
    until(lambda: not desktop.shows(PANEL), "the inventory closes")
    assert len(set(desktop.screenshot())) > 100

    window.signal(15)
    assert window.wait() == 0
    bob.expect("player_left", player="ada")


def test_a_direction_tapped_within_one_slow_frame_moves_the_player(rig, desktop):
    rig.serve(rig.field(pickup("MoneySmall", 1.5)))
    window = desktop.play()
    desktop.focus("Springberry: ada")

    def tap():
        window.signal(signal.SIGSTOP)
        try:
            desktop.keys("key", "d")
        finally:
            window.signal(signal.SIGCONT)
        desktop.screenshot()  # which leaves the window room to draw

    until(lambda: tap() or rig.money() == 1, "the taps have reached the coin")


def test_a_scan_that_starts_the_blackout_leaves_light_only_near_the_player(rig, desktop):
    world = rig.field()
    for name, keys in {"world.json": {"actors": {"ghost": {}}},
                       "maps/field.json": {"lines": {"scan1": "|blackout,true|Boo!"}}}.items():
        (world / name).write_text(json.dumps(json.loads((world / name).read_text()) | keys))
    (world / "maps/field").mkdir()
    (world / "maps/field/characterinfo.csv").write_text("name,pos_x,msg_no\nghost,2,1\n")
    rig.serve(world)
    desktop.play()
    desktop.focus("Springberry: ada")
    far, near = (60, 330), (440, 330)
    until(lambda: min(desktop.pixel(*far)) > 120, "the field shows")

    desktop.keys("key", "c")
    until(lambda: max(desktop.pixel(*far)) < 60, "the field is dark")
    assert min(desktop.pixel(*near)) > 100


def test_a_refused_player_can_join_under_another_name(rig, desktop):
    rig.serve()
    ada = rig.join("ada")
    desktop.play()
    desktop.focus("Springberry")
    until(lambda: desktop.keys("key", "Tab") or "'ada 2' joined" in rig.server.stderr,
          "the window has joined")
    ada.expect("player_joined", player="ada 2")


def test_a_file_that_is_no_font_is_named(rig, desktop):
    rig.serve()
    (rig.folder / "notes.txt").write_text("not a font")
    window = desktop.play("--font", "notes.txt")
    assert window.wait() == 1
    assert "notes.txt: not a readable font" in window.stderr


def test_flags_need_no_display(rig):
    assert "--name" in rig.run("springberry-play", "--help").stdout
    assert "'--nmae'" in rig.run("springberry-play", "--nmae", status=2).stderr


def test_a_player_wears_one_item_from_a_chest_and_stores_another(rig, desktop):
    world = rig.field(
        {"type": "object", "item": "box", "id": "box", "position": [0, 0, 1.5],
         "contents": {"smock": 1}},
        pickup("pebble", 0))
    (world / "items" / "gear.json").write_text(json.dumps([
        {"id": "box", "class": "chest", "name": "Box"},
        {"id": "smock", "class": "torso", "name": "Smock", "armor": 1}]))
    rig.serve(world)
    desktop.play()
    desktop.focus("Springberry: ada")

    def places():
        return dict(rig.sql("select item, container from inventory"))

    def press_until(key, condition, what):
        until(lambda: condition() or desktop.keys("key", key, "sleep", "0.2"), what)

    until(lambda: desktop.shows(TEXT_BOX), "the pebble's text box shows")
    press_until("space", lambda: not desktop.shows(TEXT_BOX), "the box is confirmed")
    press_until("e", lambda: places()["pebble"] == "field/box", "the pebble is stored")
    desktop.keys("key", "Right", "e")
    until(lambda: places() == {"pebble": "field/box", "smock": "bag"}, "the smock is taken")

    desktop.keys("key", "i")
    until(lambda: desktop.shows(FIRST_ROW), "the bag shows the smock")
    desktop.keys("key", "e", "e")
    until(lambda: places() == {"pebble": "field/box", "smock": "torso"}, "the smock is worn")
