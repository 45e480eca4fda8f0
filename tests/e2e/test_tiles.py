"""What clients are told of a painted map, and how the window draws it."""

import base64
import json
import struct
import subprocess
import zlib

import pytest

from harness.desktop import needs_desktop
from harness.waiting import until

RED, GREEN, BLUE, YELLOW = "ff0000", "00ff00", "0000ff", "ffff00"
GREY, PINK, TEAL = "808080", "ff00cc", "00c8b4"
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLOOR, QUARTERS, FLAT_TEAL, BLINKING, TALL = 1, 2, 3, 4, 5
COLUMNS, ROWS = 10, 8
LEFT, TOP, CELL = 240, 78, 48  # where the window shows a map of that size


def paint(path, *rows, side=8):
    """A square for each colour."""
    command = ["convert", "-size", f"{side}x{side}"]
    for row in rows:
        command += ["(", *(f"xc:#{color}" for color in row), "+append", ")"]
    subprocess.run([*command, "-append", f"png32:{path}"], check=True)


def grid(name, gids, more="", fill=0):
    cells = [gids.get((column, row), fill) for row in range(ROWS) for column in range(COLUMNS)]
    return (f'<layer name="{name}" width="{COLUMNS}" height="{ROWS}" {more}>'
            f'<data encoding="csv">{",".join(map(str, cells))}</data></layer>')


def objects(*bodies):
    return f'<objectgroup name="Things">{"".join(bodies)}</objectgroup>'


def keeper(number, x, y):
    return (f'<object id="{number}" type="npc" x="{x}" y="{y}"><properties>'
            '<property name="look" value="keeper.png"/><property name="says" value="Hello."/>'
            '</properties><point/></object>')


def painted(rig, *layers, classes=None):
    world = rig.folder / "painted"
    (world / "maps").mkdir(parents=True, exist_ok=True)
    paint(world / "sheet.png", [GREY, GREY, RED, GREEN, TEAL, TEAL, PINK, PINK],
          [GREY, GREY, BLUE, YELLOW, TEAL, TEAL, PINK, PINK])
    paint(world / "tall.png", [TEAL], [TEAL], [TEAL], side=16)
    paint(world / "keeper.png", [PINK])
    (world / "world.json").write_text(json.dumps(
        {"format": 2, "start": {"map": "yard"}, "tiled": {"classes": classes or {}}}))
    (world / "maps/yard.tmx").write_text(f"""
        <map orientation="orthogonal" width="{COLUMNS}" height="{ROWS}" tilewidth="16"
             tileheight="16">
        <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="4" columns="4">
          <image source="../sheet.png" width="64" height="16"/>
          <tile id="3"><animation>
            <frame tileid="2" duration="300"/><frame tileid="3" duration="200"/>
          </animation></tile>
        </tileset>
        <tileset firstgid="5" name="tall" tilewidth="16" tileheight="48" tilecount="1" columns="0">
          <tile id="0"><image source="../tall.png" width="16" height="48"/></tile>
        </tileset>
        {grid("Ground", {}, fill=FLOOR)}{"".join(layers)}
        {objects('<object id="99" type="start" x="152" y="120"><point/></object>')}
        </map>""")
    return world


def join(rig, name="Ada", features=("tiles",)):
    peer = rig.peer()
    peer.join(name, features=list(features))
    return peer


def download(peer, file):
    peer.send("fetch", hash=file["hash"])
    return base64.b64decode(peer.expect("file", hash=file["hash"])["data"])


def reload(rig):
    rig.run("springberry", "admin", "--db", rig.db, "reload")


def test_those_who_ask_get_the_tiles_in_use_and_get_them_again_after_a_reload(rig):
    world = painted(rig, grid("Water", {(1, 0): BLINKING | FLIP_X | DIAGONAL},
                              'opacity="0.5" tintcolor="#ffcc00" offsetx="3"'))
    (world / "sheet.json").write_text('{"type": "tileset"}')  # which is no picture's sidecar
    rig.serve(world)
    ada, old = join(rig), join(rig, "Ben", [])
    tiles = ada.expect("tiles", map="yard", tile_size=7200, width=160, height=128)
    order = [event["type"] for event in ada.events.all()]
    assert order[order.index("map") + 1] == "tiles"
    [image] = tiles["images"]
    assert download(ada, image["file"]) == (world / "sheet.png").read_bytes()
    assert [tile.get("x", 0) for tile in tiles["tiles"]] == [0, 48, 32]
    assert tiles["tiles"][1]["frames"] == [{"tile": 3, "ms": 300}, {"tile": 2, "ms": 200}]
    _, water = tiles["layers"]
    assert (water["x"], water["opacity"], water["tint"]) == (3, 500, "#ffcc00")
    cells = struct.unpack("<80I", zlib.decompress(download(ada, water["cells"])))
    assert cells == (0, 2 * 8 + 4 + 1) + (0,) * 78

    paint(world / "sheet.png", [RED] * 4, side=16)
    reload(rig)
    [image] = ada.expect("tiles")["images"]
    assert download(ada, image["file"]) == (world / "sheet.png").read_bytes()
    old.send("sync", sync=1)
    old.expect("synced")
    assert old.seen("tiles") == []


def test_walls_are_low_for_a_client_of_the_first_release(rig):
    rig.serve(painted(rig))
    for name, features, top in ("Ada", ["tiles"], 20000), ("Ben", [], 1.5):
        boxes = join(rig, name, features).expect("map")["colliders"]
        assert max(box["max"][1] for box in boxes) == top * 3600


def test_what_is_not_drawn_is_not_sent(rig):
    some = {(0, 0): TALL}
    coin = (f'<object id="1" type="npc" gid="{TALL}" x="32" y="64" width="16" height="48">'
            '<properties><property name="says" value="Hello."/></properties></object>')
    rig.serve(painted(
        rig, grid("Hidden", some, 'visible="0"'), grid("COLLISION", some), grid("Blocked", some),
        grid("Empty", {}), f'<group name="Secret" visible="0">{grid("Within", some)}</group>',
        objects(coin), classes={"blocked": "collision"}))
    tiles = join(rig).expect("tiles")
    assert [layer["name"] for layer in tiles["layers"]] == ["Ground"]
    assert [image["file"]["name"] for image in tiles["images"]] == ["sheet.png"]


def test_a_tile_without_a_picture_is_named(rig):
    world = painted(rig, grid("Trees", {(0, 0): TALL, (1, 0): FLAT_TEAL}))
    (world / "tall.png").unlink()
    paint(world / "sheet.png", [GREY], side=16)
    faults = rig.run("springberry", "check", world, status=1).stdout
    assert 'the world has no file "tall.png"' in faults
    assert 'tile 2 of the tileset "sheet" is not drawn, since it lies outside its image' in faults


def as_tile(number, gid, x, y):
    return (f'<object id="{number}" name="n{number}" type="npc" gid="{gid}" x="{x}" y="{y}" '
            'width="16" height="16"><properties><property name="says" value="Hello."/>'
            '</properties></object>')


def test_an_entitys_tile_is_its_look(rig):
    rig.serve(painted(rig, objects(as_tile(1, BLINKING | FLIP_X, 16, 32),
                                   as_tile(2, BLINKING | FLIP_X, 48, 32), keeper(3, 88, 80))))
    files = join(rig, features=["art"]).expect("art")["files"]
    [look] = [file for file in files if file["name"].startswith("tile.")]
    assert (look["frame_width"], look["size_x"], look["mirrored"]) == (16, 7200, True)
    assert look["poses"] == [{"name": "idle", "frames": [2, 3], "ms": 250}]


def test_repeating_images_and_fitted_tiles_say_so(rig):
    world = painted(rig, grid("Trees", {(0, 0): TALL}),
                    '<imagelayer name="Mist" repeatx="1"><image source="../keeper.png"/>'
                    '</imagelayer>')
    tmx = world / "maps/yard.tmx"
    tmx.write_text(tmx.read_text().replace('name="tall"', 'name="tall" tilerendersize="grid"'))
    rig.serve(world)
    tiles = join(rig).expect("tiles")
    assert [tile.get("fit", False) for tile in tiles["tiles"]] == [False, True, False]
    mist = tiles["layers"][-1]
    assert (mist["repeat_x"], mist.get("repeat_y", False), mist["flat"]) == (True, False, True)


@pytest.mark.parametrize("tiles, frames, fault", [
    (50000, 100000, None), (50001, 1, "50000 different tiles"),
    (1, 100001, "100000 frames of animation")])
def test_tiles_and_frames_have_limits(rig, tiles, frames, fault):
    world = painted(rig)
    paint(world / "sheet.png", [GREY], side=256)
    cells = ",".join(str(min(cell + 1, tiles)) for cell in range(250 * 201))
    animation = '<frame tileid="0" duration="9"/>' * frames
    (world / "maps/yard.tmx").write_text(
        '<map width="250" height="201" tilewidth="1" tileheight="1">'
        '<tileset firstgid="1" tilewidth="1" tileheight="1">'
        '<image source="../sheet.png" width="256" height="256"/>'
        f'<tile id="0"><animation>{animation}</animation></tile></tileset>'
        f'<layer name="Ground"><data encoding="csv">{cells}</data></layer></map>')
    said = rig.run("springberry", "check", world, status=1 if fault else 0).stdout
    assert (f"a map may use {fault}" if fault else "0 errors") in said


def await_colors(desktop, wanted):
    """`wanted` has a colour for some points, which are counted in cells."""
    def shown():
        pixels = desktop.pixels(LEFT, TOP, COLUMNS * CELL, ROWS * CELL)
        return {(x, y): pixels[int(y * CELL) * COLUMNS * CELL + int(x * CELL)] for x, y in wanted}

    until(lambda: shown() == wanted, f"the window shows {wanted}")


def quarters(column, row, *colors):
    corners = [(column + x, row + y) for y in (0.25, 0.75) for x in (0.25, 0.75)]
    return dict(zip(corners, colors, strict=True))


@needs_desktop
def test_the_window_turns_tiles_and_puts_characters_between_them(rig, desktop):
    turns = [0, FLIP_X, FLIP_Y, DIAGONAL, DIAGONAL | FLIP_X, DIAGONAL | FLIP_Y]
    world = painted(
        rig, grid("Turned", {(i, 1): QUARTERS | turn for i, turn in enumerate(turns)}),
        grid("Trees", {(1, 5): TALL, (3, 5): TALL, (9, 2): BLINKING}),
        objects(keeper(1, 24, 80), keeper(2, 56, 100), keeper(3, 88, 80), keeper(4, 120, 80),
                as_tile(7, QUARTERS, 64, 112), as_tile(8, QUARTERS | FLIP_X, 96, 112),
                f'<object id="5" gid="{QUARTERS}" x="112" y="16" width="16" height="16"'
                ' rotation="90"/>'),
        objects(f'<object id="6" gid="{QUARTERS}" x="16" y="64" width="16" height="16"/>'),
        grid("Above", {(5, 4): FLAT_TEAL}), grid("Rug", {(7, 4): FLAT_TEAL}))
    rig.serve(world)
    desktop.play()
    await_colors(desktop, {
        **quarters(0, 1, RED, GREEN, BLUE, YELLOW), **quarters(1, 1, GREEN, RED, YELLOW, BLUE),
        **quarters(2, 1, BLUE, YELLOW, RED, GREEN), **quarters(3, 1, RED, BLUE, GREEN, YELLOW),
        **quarters(4, 1, BLUE, RED, YELLOW, GREEN), **quarters(5, 1, GREEN, YELLOW, RED, BLUE),
        **quarters(7, 1, BLUE, RED, YELLOW, GREEN),
        **quarters(4, 6, RED, GREEN, BLUE, YELLOW), **quarters(6, 6, GREEN, RED, YELLOW, BLUE),
        (1.25, 3.25): RED,  # a later layer stays over the tree that hides somebody
        (1.5, 4.7): TEAL, (3.5, 5.9): PINK, (5.5, 4.7): TEAL, (7.5, 4.7): PINK})
    for color in TEAL, PINK:
        await_colors(desktop, {(9.5, 2.5): color})
    paint(world / "tall.png", [RED], [RED], [RED], side=16)
    reload(rig)
    await_colors(desktop, {(1.5, 4.7): RED})


@needs_desktop
def test_the_window_cuts_any_entitys_tile_from_a_spaced_sheet(rig, desktop):
    needs = {"gate": '<property name="flag" value="open"/>', "crate": "",
             "item": '<property name="item" value="MoneySmall"/>'}
    world = painted(
        rig, '<tileset firstgid="6" tilewidth="16" tileheight="16" margin="8" spacing="8">'
             '<image source="../spaced.png" width="56" height="32"/></tileset>',
        objects(*(f'<object id="{i + 1}" type="{kind}" gid="7" x="{16 + 32 * i}" y="32" width="16"'
                  f' height="16"><properties>{keys}</properties></object>'
                  for i, (kind, keys) in enumerate(needs.items()))))
    paint(world / "spaced.png", [PINK] * 7, [PINK] * 4 + [RED, GREEN, PINK],
          [PINK] * 4 + [BLUE, YELLOW, PINK], [PINK] * 7)
    rig.serve(world)
    desktop.play()
    for column in 1, 3, 5:
        await_colors(desktop, quarters(column, 1, RED, GREEN, BLUE, YELLOW))


def test_a_replay_notices_that_a_painted_map_has_changed(rig):
    recordings = rig.folder / "recordings"
    world = painted(rig)
    server = rig.serve(world, "--record", recordings)
    join(rig).expect("tiles")
    server.stop()
    [recording] = recordings.rglob("*.sbrec")
    assert "differ" not in rig.run("springberry", "replay", recording).stderr
    painted(rig, grid("Rug", {(0, 0): FLAT_TEAL}))
    assert "differ from those" in rig.run("springberry", "replay", recording).stderr
