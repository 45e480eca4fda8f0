"""Tiled's maps, served as the maps of a world."""

import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

SAMPLES = os.environ.get("SPRINGBERRY_SAMPLES")


def world_of(rig, tmx, classes=None):
    world = rig.folder / "painted"
    (world / "maps").mkdir(parents=True, exist_ok=True)
    (world / "maps/field.tmx").write_text(tmx)
    (world / "world.json").write_text(json.dumps(
        {"format": 2, "start": {"map": "field"}, "tiled": {"classes": classes or {}}}))
    return world


def sample_world(rig, name, classes=None):
    """A world whose one map is the sample, with the files that it names out of the way."""
    samples = Path(SAMPLES) / "tiled"
    [path] = samples.rglob(name)
    source = path.relative_to(samples).parts[0]
    shutil.copytree(samples / source, rig.folder / "painted/from" / source,
                    copy_function=shutil.copyfile)
    folder = f"../from/{path.parent.relative_to(samples)}/"
    return world_of(rig, re.sub('(source|template)="', lambda key: key[0] + folder,
                                path.read_text()), classes)


def tmx(side, body):
    return (f'<map width="{side}" height="{side}" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" tilewidth="16" tileheight="16">'
            f'<image source="unused.png" width="16" height="16"/></tileset>{body}</map>')


def test_too_many_boxes_are_refused(rig):
    board = ",".join(str((x + y) % 2) for y in range(500) for x in range(500))
    world = world_of(
        rig, tmx(500, f'<layer name="collision"><data encoding="csv">{board}</data></layer>'))
    said = rig.run("springberry", "check", world, status=1).stdout
    assert "field.tmx: error: its walls, ledges and floor make 125005 boxes" in said
    assert "1 error, 0 warnings" in said


def test_a_map_beyond_the_coordinates_is_refused(rig):
    world = world_of(rig, tmx(1500, ""))
    (world / "world.json").write_text('{start: {map: "field"}, tiled: {tile_size: 100}}')
    assert 'lower "tiled.tile_size"' in rig.run("springberry", "check", world, status=1).stdout


def test_the_fault_of_another_games_class_says_how_to_ignore_it(rig):
    body = '<objectgroup><object id="1" type="Exit" x="8" y="8"/></objectgroup>'
    said = rig.run("springberry", "check", world_of(rig, tmx(4, body)), status=1).stdout
    [advice] = re.findall('put "tiled": (.*) in world.json', said)
    rig.run("springberry", "check", world_of(rig, tmx(4, body), json.loads(advice)["classes"]))


def test_a_tileset_or_template_among_the_maps_is_no_map(rig):
    world = world_of(rig, '<map width="4" height="4" tilewidth="16" tileheight="16">'
                          '<tileset firstgid="1" source="field.json"/></map>')
    (world / "maps/field.json").write_text(json.dumps(
        {"type": "tileset", "name": "field", "tilewidth": 16, "tileheight": 16, "tilecount": 0}))
    (world / "maps/bush.json").write_text('{"type": "template", "object": {"name": "bush"}}')
    assert "0 errors, 0 warnings" in rig.run("springberry", "check", world).stdout


@pytest.mark.skipif(not SAMPLES, reason="needs $SPRINGBERRY_SAMPLES")
@pytest.mark.parametrize("name", ["orthogonal-outside.tmx", "sandbox.tmx"])
def test_another_games_map_is_served_once_its_faults_are_heeded(rig, name):
    world = sample_world(rig, name)
    said = rig.run("springberry", "check", world, status=1).stdout
    classes = dict.fromkeys(re.findall(r'{"(\w+)": null}', said))
    assert classes, said
    rig.serve(world_of(rig, (world / "maps/field.tmx").read_text(), classes))
    rig.join("Ana").do("wait 5")


@pytest.mark.skipif(not SAMPLES, reason="needs $SPRINGBERRY_SAMPLES")
@pytest.mark.parametrize("name, classes", [
    ("taba_town.tmx", None), ("desert.tmx", None), ("tiled_base64_zlib_infinite.tmx", None),
    ("orthogonal-outside.tmx", {"npc": None, "trigger": "place", "fixture": "collision"})])
def test_a_real_map_is_served_with_ground_to_stand_on(rig, name, classes):
    rig.serve(sample_world(rig, name, classes))
    ana = rig.join("Ana")
    before = ana.where()
    ana.do("wait 30")
    assert ana.where() == before and before[1] == 0


@pytest.mark.skipif(not SAMPLES, reason="needs $SPRINGBERRY_SAMPLES")
def test_a_towns_rectangles_are_its_walls(rig):
    world = sample_world(rig, "taba_town.tmx")
    town = ElementTree.parse(world / "maps/field.tmx").getroot()
    drawn = [[float(each.get(key)) for key in ("x", "y", "width", "height")]
             for each in town.iterfind(".//object[@type='collision']")]
    rig.serve(world)
    peer = rig.peer()
    peer.join("Ana")
    walls = [box for box in peer.expect("map")["colliders"] if box["max"][1] > 0]
    assert 4 < len(walls) <= len(drawn) + 4
    for y in range(8, 16 * int(town.get("height")), 16):
        for x in range(8, 16 * int(town.get("width")), 16):
            at_x, at_z = x * 3600 / 8, -y * 3600 / 8
            assert any(left < x < left + width and top < y < top + height
                       for left, top, width, height in drawn) == any(
                wall["min"][0] < at_x < wall["max"][0] and wall["min"][2] < at_z < wall["max"][2]
                for wall in walls), (x, y)
