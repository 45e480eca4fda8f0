"""How the page draws a map from Tiled, judged by its canvas's pixels."""

import json

import pytest

from harness.page import png
from harness.waiting import until
from harness.web import WEB

# The screen is 12 cells square.
SIZE, CELL = (384, 384), 32
GREEN, RED, BLUE, YELLOW = (0, 128, 0), (255, 0, 0), (0, 0, 255), (255, 255, 0)
BROWN, MAGENTA, CYAN, NAVY = (128, 64, 0), (255, 0, 255), (0, 255, 255), (0, 0, 64)
GRASS, ROSE, WATER, SAND, TREE, FLAG = range(1, 7)
FLIP_X, FLIP_DIAGONAL = 1 << 31, 1 << 29


def tileset(first, name, width, height, count=1, **more):
    return {"firstgid": first, "name": name, "image": f"../art/{name}.png", "tilewidth": width,
            "tileheight": height, "imagewidth": width * count, "imageheight": height,
            "columns": count, "tilecount": count, **more}


def grid(name, tiles, side=10, fill=0, **more):
    data = [tiles.get((column, row), fill) for row in range(side) for column in range(side)]
    return {"type": "tilelayer", "name": name, "width": side, "height": side, "data": data,
            "visible": True, "opacity": 1, **more}


def point(kind, column, row, **properties):
    return {"type": kind, "point": True, "x": 8 * column, "y": 8 * row, "properties": [
        {"name": name, "type": "string", "value": value} for name, value in properties.items()]}


def paint(folder, layers, objects, side=10):
    flicker = [{"tileid": WATER - 1, "duration": 300}, {"tileid": SAND - 1, "duration": 300}]
    objects = [{"id": number, **each} for number, each in enumerate(objects, 1)]
    files = {
        "world.json": {"format": 2, "name": "Lawn", "start": {"map": "lawn"}},
        "maps/lawn.tmj": {
            "type": "map", "orientation": "orthogonal", "width": side, "height": side,
            "tilewidth": 8, "tileheight": 8, "backgroundcolor": "#000040",
            "tilesets": [
                tileset(GRASS, "ground", 8, 8, 4, tiles=[{"id": WATER - 1, "animation": flicker}]),
                tileset(TREE, "tree", 8, 24, image="../art/tree.svg"),
                tileset(FLAG, "flag", 16, 8, transparentcolor="#ff0000")],
            "layers": [*layers, {"type": "objectgroup", "name": "Things", "objects": objects}]},
        "art/ground.png": png(GREEN, RED, BLUE, YELLOW),
        "art/tree.svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 24">'
                        b'<path d="M0 0h8v24H0z" fill="#804000"/></svg>',
        "art/flag.png": png(RED, CYAN),
        "art/magenta.png": png(MAGENTA),
        "art/cyan.png": png(CYAN),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode())
    return folder


@pytest.fixture
def play(rig, browse):
    def play(layers, objects, side=10):
        server = rig.serve(paint(rig.folder / "lawn", layers, objects, side), *WEB)
        page = browse(SIZE)
        page.join(f"{server.web_url()}/play/party", "ana")
        return page
    return play


def cells(box, margin=1):
    """A small map is in the middle of the screen, a margin from its edges."""
    return [box[side] / CELL - margin for side in ("left", "top", "right", "bottom")]


def test_tiles_are_placed_turned_tinted_and_animated_and_follow_a_reload(rig, play):
    page = play([grid("Ground", {(1, 1): ROSE, (8, 1): WATER}, fill=GRASS),
                 grid("Flags", {(3, 3): FLAG | FLIP_DIAGONAL | FLIP_X}, offsetx=4),
                 grid("Shade", {(6, 6): SAND}, tintcolor="#804000")], [point("start", 2, 8)])
    assert cells(page.sees_color(GREEN)) == [0, 0, 10, 10]
    assert page.find_color(NAVY)["count"] == (12 * 12 - 10 * 10) * CELL * CELL
    assert cells(page.find_color(RED)) == [1, 1, 2, 2]
    assert cells(page.find_color(CYAN)) == [3.5, 3, 4.5, 4]
    assert cells(page.find_color(BROWN)) == [6, 6, 7, 7]
    for frame in (BLUE, YELLOW, BLUE):
        until(lambda: cells(page.find_color(frame)) == [8, 1, 9, 2], f"the water is {frame}")

    (rig.folder / "lawn/art/ground.png").write_bytes(png(GREEN, MAGENTA, BLUE, YELLOW))
    rig.run("springberry", "admin", "--db", rig.db, "reload")
    assert cells(page.sees_color(MAGENTA)) == [1, 1, 2, 2]
    assert page.faults() == []


def test_characters_are_behind_what_stands_in_front_and_under_what_is_above(play):
    def npc(color, column, row):
        return point("npc", column, row, look=f"art/{color}.png", size="[1, 2, 1]", says="Hi")

    page = play([grid("Ground", {}, fill=GRASS), grid("Trees", {(2, 4): TREE, (6, 4): TREE}),
                 grid("Above", {(6, 4): ROSE}, offsetx=4)],
                [point("start", 2, 8), npc("magenta", 3, 4.875), npc("cyan", 6.5, 5.125)])
    page.sees_color(BROWN)
    assert cells(page.sees_color(MAGENTA)) == [3, 3.875, 3.5, 4.875]
    in_front = page.sees_color(CYAN)
    assert cells(in_front) == [6, 4.125, 7, 5.125]
    assert in_front["count"] == (1 - 0.5 * 0.875) * CELL * CELL


def test_an_entity_is_drawn_as_its_tile_and_a_reload_is_calm_news(rig, play):
    rose = {**point("npc", 5, 4, says="Hi"), "point": False, "gid": ROSE, "width": 16, "height": 8}
    page = play([grid("Ground", {}, fill=GRASS)], [point("start", 2, 8), rose])
    assert cells(page.sees_color(RED)) == pytest.approx([5, 3, 7, 4], abs=0.05)
    with page.glimpsing(".toast.plain", "The world has been updated."):
        rig.run("springberry", "admin", "--db", rig.db, "reload")


def test_the_view_stops_at_a_large_maps_edge_and_follows_a_walk_to_a_click(play):
    page = play([grid("Ground", {(1, 39): ROSE, (14, 36): SAND}, side=40, fill=GRASS)],
                [point("start", 3, 38)], side=40)
    assert cells(page.sees_color(RED), margin=0) == [1, 11, 2, 12]
    assert page.find_color(YELLOW)["count"] == 0
    page.point_at(11 * CELL, 8 * CELL)
    until(lambda: cells(page.find_color(YELLOW), margin=0)[:2] == pytest.approx([9, 8], abs=0.3),
          "the view is on the player, who stands where the click was")
    assert page.find_color(NAVY)["count"] == 0
