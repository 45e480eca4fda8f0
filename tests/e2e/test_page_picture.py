"""What the page draws and plays, judged by its canvas's pixels and by the sounds that start."""

import json

import pytest

from harness.page import png
from harness.waiting import until
from harness.web import WEB
from harness.worlds import DEMO, pickup

SIZE, PIXELS_PER_UNIT = (440, 340), 20
MAGENTA, CYAN, BLACK = (255, 0, 255), (0, 255, 255), (0, 0, 0)
BUILT_IN_NPC = (0xB9, 0xCF, 0x6A)
SQUARE = (b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">'
          b'<path d="M0 0h8v8H0z" fill="currentColor"/></svg>')

RECORD_SOUNDS = """window.sounds = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { sounds.push(this); start.call(this); };"""


@pytest.fixture
def page(browse):
    return browse(SIZE)


def join(page, server):
    page.join(f"{server.web_url()}/play/party", "ana")


def keeper(look="art/keeper.png", **more):
    return {"type": "npc", "position": [4, 0, 0], "size": [2, 3, 2], "look": look, "radius": 10,
            "says": "Hello", **more}


def play(rig, page, entity, files):
    world = rig.field(entity)
    for name, content in files.items():
        (world / name).parent.mkdir(parents=True, exist_ok=True)
        (world / name).write_bytes(content)
    join(page, rig.serve(world, *WEB))


def test_a_worlds_own_picture_stands_as_tall_as_its_box_and_keeps_its_shape(rig, page):
    play(rig, page, keeper(), {"art/keeper.png": png(MAGENTA)})
    box = page.sees_color(MAGENTA)
    left, feet = SIZE[0] / 2 + 2.5 * PIXELS_PER_UNIT, SIZE[1] * 0.62
    assert [box[side] for side in ("left", "right", "top", "bottom")] == pytest.approx(
        [left, left + 3 * PIXELS_PER_UNIT, feet - 3 * PIXELS_PER_UNIT, feet], abs=2)

    page.evaluate("gpu = world.getContext('webgl2').getExtension('WEBGL_lose_context');"
                  "world.addEventListener('webglcontextlost', () => window.lost = true);"
                  "gpu.loseContext()")
    until(lambda: page.evaluate("window.lost"), "the context is lost")
    assert page.find_color(MAGENTA)["count"] == 0
    page.evaluate("gpu.restoreContext()")
    assert page.sees_color(MAGENTA) == box


def test_a_players_sheet_shows_the_pose(rig, page):
    poses = {"frame": [8, 8], "size": [2, 2], "poses": {"idle": 0, "walk": 1}}
    play(rig, page, keeper(look="frog"), {"art/looks/player.png": png(MAGENTA, CYAN),
                                          "art/looks/player.json": json.dumps(poses).encode()})
    page.sees_color(MAGENTA)
    assert page.find_color(CYAN)["count"] == 0
    with page.holding("a"):
        page.sees_color(CYAN)


def test_an_svg_takes_the_things_colour_until_a_scene_fades_out(rig, page):
    play(rig, page, keeper("art/keeper.svg", color="#00ffff", says="|fade,out|Goodnight"),
         {"art/keeper.svg": SQUARE})
    page.sees_color(CYAN)
    page.press("e")
    page.sees_color(BLACK, least=SIZE[0] * SIZE[1])


def test_a_picture_that_does_not_arrive_gives_way_to_the_plain_look(rig, page):
    page.call("Network.setBlockedURLs", urls=["*.png"])
    play(rig, page, keeper(), {"art/keeper.png": png(MAGENTA)})
    assert page.sees_color(BUILT_IN_NPC)["left"] > SIZE[0] / 2 + 2 * PIXELS_PER_UNIT


def test_a_maps_music_loops_and_a_jump_is_heard(rig, page):
    page.call("Page.addScriptToEvaluateOnNewDocument", source=RECORD_SOUNDS)
    join(page, rig.serve(DEMO, *WEB))
    until(lambda: page.evaluate("sounds.some(s => s.loop && s.buffer?.duration > 5)"), "music")

    def jump_is_heard():
        page.press("Space")
        return page.evaluate("sounds.some(s => !s.loop && s.context.state == 'running')")

    until(jump_is_heard, "a jump is heard")


def test_a_click_passes_through_an_unseen_wall(rig, page):
    world = rig.field(pickup("MoneyMedium", 4))
    field = json.loads((world / "maps/field.json").read_text())
    field["solids"].append({"min": [-50, 0, -9], "max": [50, 20000, -8], "look": "none"})
    (world / "maps/field.json").write_text(json.dumps(field))
    join(page, rig.serve(world, *WEB))
    page.sees("#money .amount", "0")
    page.point_at(SIZE[0] / 2 + 4 * PIXELS_PER_UNIT, SIZE[1] * 0.62)
    page.sees("#money .amount", "5")
