"""What the page draws and plays, judged by its canvas's pixels and by the sounds that start."""

import json
import os
import struct
import zlib
from contextlib import closing

import pytest

from harness.browser import Browser
from harness.monitor import optional_tool
from harness.process import BIN
from harness.waiting import until
from harness.web import WEB
from harness.worlds import DEMO

SIZE, PIXELS_PER_UNIT = (440, 340), 20
MAGENTA, CYAN, BLACK = (255, 0, 255), (0, 255, 255), (0, 0, 0)
BUILT_IN_NPC = (0xB9, 0xCF, 0x6A)
SQUARE = (b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">'
          b'<path d="M0 0h8v8H0z" fill="currentColor"/></svg>')

# The box around the pixels of one colour, and their number, just after the page has drawn a frame.
FIND_COLOR = """color => new Promise(requestAnimationFrame).then(() => {
  const {width, height} = world, pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(world, 0, 0);
  const {data} = pen.getImageData(0, 0, width, height);
  const box = {left: width, right: 0, top: height, bottom: 0, count: 0};
  for (let i = 0; i < width * height; i++) {
    if (color.some((part, at) => Math.abs(data[4 * i + at] - part) > 4)) continue;
    const x = i % width, y = Math.floor(i / width);
    box.left = Math.min(box.left, x), box.right = Math.max(box.right, x + 1);
    box.top = Math.min(box.top, y), box.bottom = y + 1, box.count++;
  }
  return box;
})"""

RECORD_SOUNDS = """window.sounds = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { sounds.push(this); start.call(this); };"""


@pytest.fixture
def page(tmp_path_factory):
    if not (BIN.parent / "share/springberry/web").exists() and not os.environ.get("CI"):
        pytest.skip("the build left the page out")
    profile = tmp_path_factory.mktemp("profile")
    with closing(Browser(optional_tool("chromium"), profile)) as opened:
        opened.open("about:blank")
        opened.call("Emulation.setDeviceMetricsOverride", width=SIZE[0], height=SIZE[1],
                    deviceScaleFactor=1, mobile=False)
        yield opened


def hold(page, code, text=""):
    page.call("Input.dispatchKeyEvent", type="keyDown", code=code, text=text)


def press(page, code, text=""):
    hold(page, code, text)
    page.call("Input.dispatchKeyEvent", type="keyUp", code=code)


def join(page, server):
    page.call("Page.navigate", url=f"{server.web_url()}/play/party")
    until(lambda: page.evaluate("document.activeElement?.name") == "name", "a name is asked for")
    page.call("Input.insertText", text="ana")
    press(page, "Enter", "\r")
    until(lambda: page.evaluate("window.world?.checkVisibility()"), "the world shows")


def png(*colors):
    """A row of squares, one of each colour."""
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + b"".join(bytes(color) * 8 for color in colors)
    header = struct.pack(">2I5B", 8 * len(colors), 8, 8, 2, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(row * 8)) + chunk(b"IEND", b""))


def keeper(look="art/keeper.png", **more):
    return {"type": "npc", "position": [4, 0, 0], "size": [2, 3, 2], "look": look, "radius": 10,
            "says": "Hello", **more}


def play(rig, page, entity, files):
    world = rig.field(entity)
    for name, content in files.items():
        (world / name).parent.mkdir(parents=True, exist_ok=True)
        (world / name).write_bytes(content)
    join(page, rig.serve(world, *WEB))


def find(page, color):
    return page.call("Runtime.evaluate", expression=f"({FIND_COLOR})({json.dumps(color)})",
                     awaitPromise=True, returnByValue=True)["result"]["value"]


def shows(page, color, least=100):
    until(lambda: find(page, color)["count"] >= least, f"the picture has the colour {color}")
    return find(page, color)


def test_a_worlds_own_picture_stands_as_tall_as_its_box_and_keeps_its_shape(rig, page):
    play(rig, page, keeper(), {"art/keeper.png": png(MAGENTA)})
    box = shows(page, MAGENTA)
    left, feet = SIZE[0] / 2 + 2.5 * PIXELS_PER_UNIT, SIZE[1] * 0.62
    assert [box[side] for side in ("left", "right", "top", "bottom")] == pytest.approx(
        [left, left + 3 * PIXELS_PER_UNIT, feet - 3 * PIXELS_PER_UNIT, feet], abs=2)

    page.evaluate("gpu = world.getContext('webgl2').getExtension('WEBGL_lose_context');"
                  "world.addEventListener('webglcontextlost', () => window.lost = true);"
                  "gpu.loseContext()")
    until(lambda: page.evaluate("window.lost"), "the context is lost")
    assert find(page, MAGENTA)["count"] == 0
    page.evaluate("gpu.restoreContext()")
    assert shows(page, MAGENTA) == box


def test_a_players_sheet_shows_the_pose(rig, page):
    poses = {"frame": [8, 8], "size": [2, 2], "poses": {"idle": 0, "walk": 1}}
    play(rig, page, keeper(look="frog"), {"art/looks/player.png": png(MAGENTA, CYAN),
                                          "art/looks/player.json": json.dumps(poses).encode()})
    shows(page, MAGENTA)
    assert find(page, CYAN)["count"] == 0
    hold(page, "KeyA")
    shows(page, CYAN)


def test_an_svg_takes_the_things_colour_until_a_scene_fades_out(rig, page):
    play(rig, page, keeper("art/keeper.svg", color="#00ffff", says="|fade,out|Goodnight"),
         {"art/keeper.svg": SQUARE})
    shows(page, CYAN)
    press(page, "KeyE")
    shows(page, BLACK, least=SIZE[0] * SIZE[1])


def test_a_picture_that_does_not_arrive_gives_way_to_the_plain_look(rig, page):
    page.call("Network.enable")
    page.call("Network.setBlockedURLs", urls=["*.png"])
    play(rig, page, keeper(), {"art/keeper.png": png(MAGENTA)})
    assert shows(page, BUILT_IN_NPC)["left"] > SIZE[0] / 2 + 2 * PIXELS_PER_UNIT


def test_a_maps_music_loops_and_a_jump_is_heard(rig, page):
    page.call("Page.enable")
    page.call("Page.addScriptToEvaluateOnNewDocument", source=RECORD_SOUNDS)
    join(page, rig.serve(DEMO, *WEB))
    until(lambda: page.evaluate("sounds.some(s => s.loop && s.buffer?.duration > 5)"), "music")

    def jump_is_heard():
        press(page, "Space")
        return page.evaluate("sounds.some(s => !s.loop && s.context.state == 'running')")

    until(jump_is_heard, "a jump is heard")
