"""Reading the files that Tiled saves, seen through `springberry inspect` and `check`."""

import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

SAMPLES = os.environ.get("SPRINGBERRY_SAMPLES")
FLIP_X = 0x80000000
GIDS = [1, 0, 2 | FLIP_X, 4, 3, 3]
RAW = struct.pack("<6I", *GIDS)
SHEET = ('name="sheet" tilewidth="16" tileheight="16" tilecount="4" columns="2">'
         '<image source="sheet.png" width="32" height="32"/>')
EMBEDDED = f'<tileset firstgid="1" {SHEET}</tileset>'
HEADER = {"type": "map", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
          "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "sheet.png",
                        "imagewidth": 32, "imageheight": 32}]}


def tmx(body="", tilesets=EMBEDDED, **keys):
    keys = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, **keys}
    attributes = " ".join(f'{key}="{value}"' for key, value in keys.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>{tilesets}\n{body}</map>'


def layer(text, attributes='encoding="csv"'):
    return f'<layer name="Ground"><data {attributes}>{text}</data></layer>'


def packed(data, compression):
    return layer(base64.b64encode(data).decode(), f'encoding="base64" compression="{compression}"')


def things(*objects):
    return f'<objectgroup name="Things">{"".join(objects)}</objectgroup>'


def properties(*items):
    return "<properties>" + "".join(f"<property {item}/>" for item in items) + "</properties>"


def zstd_run(size):
    """A Zstandard frame of so many zeroes."""
    return b"\x28\xb5\x2f\xfd\x00\x58" + (size << 3 | 3).to_bytes(3, "little") + b"\0"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def inspect(rig):
    def run(content, others=None, name="map.tmx", status=0):
        write(rig.folder, {name: content, "world.json": {}, **(others or {})})
        done = rig.run("springberry", "inspect", rig.folder / name, status=status)
        return done.stderr if status else json.loads(done.stdout)
    return run


CSV = ",\n".join(map(str, GIDS))
ENCODINGS = {
    "csv": tmx(layer(CSV)),
    "elements": tmx(layer("".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in GIDS), "")),
    "base64": tmx(packed(RAW, "")),
    "zlib": tmx(packed(zlib.compress(RAW), "zlib")),
    "gzip": tmx(packed(gzip.compress(RAW), "gzip")),
    "zstd": tmx(packed(b"\x28\xb5\x2f\xfd\x20\x18\xc1\0\0" + RAW, "zstd")),
    "windows": ("\ufeff\n" + tmx("<!-- note -->" + layer(CSV))).replace("\n", "\r\n"),
    "utf-16": tmx(layer(CSV)).encode("utf-16"),
    "old doctype": tmx(layer(CSV)).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'),
    "json": {**HEADER, "layers": [{"type": "tilelayer", "data": GIDS}]},
    "json on a line": json.dumps({**HEADER, "layers": [{"type": "tilelayer", "data": GIDS}]}),
    "json zlib": {**HEADER, "layers": [{
        "type": "tilelayer", "encoding": "base64", "compression": "zlib",
        "data": base64.b64encode(zlib.compress(RAW)).decode()}]},
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_tiles(inspect, encoding):
    assert inspect(ENCODINGS[encoding])["tile_layers"][0]["tiles"] == GIDS


def test_a_map_is_known_by_its_content(inspect):
    for encoding in ("csv", "json"):
        assert inspect(ENCODINGS[encoding], name="map.json")["tile_layers"][0]["tiles"] == GIDS


def test_chunks_give_an_infinite_map_its_size(inspect):
    chunks = [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 2]},
              {"x": 0, "y": 0, "width": 2, "height": 1, "data": [3, 4]}]
    found = inspect({**HEADER, "infinite": True, "layers": [
        {"type": "tilelayer", "chunks": chunks}, {"type": "tilelayer", "chunks": []}]})
    assert [found[key] for key in ("column", "row", "width", "height")] == [-2, -1, 4, 2]
    assert [each["tiles"] for each in found["tile_layers"]] == [[1, 2, 0, 0, 0, 0, 3, 4], []]


def test_groups_pass_on_their_offsets_looks_and_properties(inspect):
    [found] = inspect(tmx(
        '<group offsetx="3" opacity="0.5" visible="0">'
        + properties('name="a" value="outer"', 'name="b" value="outer"')
        + '<group offsetx="4" offsety="-1" opacity="0.5">' + properties('name="b" value="inner"')
        + layer(CSV) + "</group></group>"))["tile_layers"]
    assert (found["offset"], found["opacity"], found["visible"]) == ([7, -1], 0.25, False)
    assert found["properties"] == {"a": "outer", "b": "inner"}


def test_objects_take_after_their_template_then_their_tile_then_their_class(inspect):
    def each(value, names):
        return [{"name": name, "type": "string", "value": value} for name in names]
    found = inspect(
        tmx(things('<object id="1" template="t/chest.tj" x="5">'
                   + properties('name="a" value="own"', 'name="to" type="object" value="0"')
                   + '</object><object id="2" template="t/chest.tj" name="big" class="crate" '
                   'width="40"/>')),
        {"t/chest.tj": {"type": "template", "tileset": {"firstgid": 1, "source": "..\\Set.TSJ"},
                        "object": {"name": "box", "gid": 8 | FLIP_X, "properties": [
                            *each("template", "ab"),
                            {"name": "to", "type": "object", "value": 9}]}},
         "set.tsj": {"type": "tileset", "tilewidth": 9, "tileheight": 9, "tilecount": 1, "tiles": [
             {"id": 7, "type": "Chest", "image": "c.png", "imagewidth": 8, "imageheight": 9,
              "properties": each("tile", "abc")}]},
         "game.tiled-project": {"propertyTypes": [
             {"name": "chest", "type": "class", "members": each("class", "abcd")}]}})["objects"]
    assert found[0]["properties"] == {"a": "own", "b": "template", "c": "tile", "d": "class"}
    assert found[1]["properties"] == {
        "a": "template", "b": "template", "c": "tile", "to": {"$object": 9}}
    assert [[o[key] for key in ("name", "class", "x", "width", "height", "gid")]
            for o in found] == [["box", "Chest", 5, 8, 9, 12 | FLIP_X],
                                ["big", "crate", 0, 40, 9, 12 | FLIP_X]]


PROJECT = {"propertyTypes": [
    {"name": "Way", "type": "enum", "storageType": "int", "values": ["up", "down"]},
    {"name": "Ways", "type": "enum", "storageType": "int", "valuesAsFlags": True,
     "values": ["n", "e", "s"]},
    {"name": "Lock", "type": "class", "members": [
        {"name": "door", "type": "object", "value": 0},
        {"name": "look", "type": "file", "value": "art/lock.png"},
        {"name": "self", "type": "class", "propertyType": "Lock", "value": {}},
        {"name": "way", "type": "int", "propertyType": "Way", "value": 0}]}]}
TYPED_XML = """<object id="1"><properties>
    <property name="text">one\ntwo</property><property name="n" type="float" value="0.1"/>
    <property name="on" type="bool" value="true"/><property name="none" type="color" value=""/>
    <property name="tint" type="color" value="#80FF0000"/>
    <property name="song" type="file" value="../art/a b.ogg"/>
    <property name="ways" type="int" propertytype="Ways" value="5"/>
    <property name="lock" type="class" propertytype="Lock"><properties>
      <property name="door" type="object" value="4"/>
      <property name="way" type="int" propertytype="Way" value="1"/></properties></property>
    <property name="list" type="list"><item type="int" value="3"/><item value="x"/></property>
    </properties></object>"""
TYPED_JSON = [
    {"name": "text", "type": "string", "value": "one\ntwo"},
    {"name": "n", "type": "float", "value": 0.1}, {"name": "on", "type": "bool", "value": True},
    {"name": "none", "type": "color", "value": ""},
    {"name": "tint", "type": "color", "value": "#80FF0000"},
    {"name": "song", "type": "file", "value": "../art/a b.ogg"},
    {"name": "ways", "type": "int", "propertytype": "Ways", "value": 5},
    {"name": "lock", "type": "class", "propertytype": "Lock", "value": {"door": 4, "way": 1}},
    {"name": "list", "type": "list",
     "value": [{"type": "int", "value": 3}, {"type": "string", "value": "x"}]}]


@pytest.mark.parametrize("content", [tmx(things(TYPED_XML)), {**HEADER, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "properties": TYPED_JSON}]}]}],
    ids=["xml", "json"])
def test_properties_of_every_type(inspect, content):
    [found] = inspect(content, {"a.tiled-project": PROJECT}, name="maps/map.tmx")["objects"]
    assert found["properties"] == {
        "text": "one\ntwo", "n": 0.1, "on": True, "tint": "#ff0000", "song": "../art/a b.ogg",
        "ways": ["n", "s"], "list": [3, "x"],
        "lock": {"door": {"$object": 4}, "way": "down", "look": "../art/lock.png", "self": {}}}


def test_shapes(inspect):
    found = inspect(tmx(things(
        "<object/>", *(f"<object><{shape}/></object>" for shape in ("point", "ellipse", "capsule")),
        '<object><polygon points="0,0 1.5,-2 3,4"/></object>',
        "<object><text>a &amp; b</text></object>")))["objects"]
    assert [each["shape"] for each in found] == [
        "rectangle", "point", "ellipse", "capsule", "polygon", "text"]
    assert (found[4]["points"], found[5]["text"]) == ([[0, 0], [1.5, -2], [3, 4]], "a & b")


FAR_CHUNKS = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 900000))
FAULTS = [
    *((tmx(orientation=kind), f'this map is "{kind}"')
      for kind in ("isometric", "staggered", "hexagonal", "oblique")),
    (tmx().replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), "XML entities"),
    (tmx(layer(CSV))[:-9], "ends too soon"),
    (tmx("<a></b>"), "line 3, column 6: error: this is not valid XML"),
    (f"<tileset {SHEET}</tileset>", "not a map"),
    (tmx(layer("1,2")), 'layer "Ground", line 3: error: it has 2 tiles'),
    (tmx(layer("1,1,1,1,1,-1")), "not all whole numbers"),
    (tmx(layer("1,1,1,1,5,1")), 'layer "Ground", column 1, row 1, line 3: error: gid 5'),
    (tmx(packed(zlib.compress(bytes(10_000_000)), "zlib")), "more tiles than its size of 3 by 2"),
    (tmx(packed(zstd_run(100_000), "zstd")), "more tiles than its size of 3 by 2"),
    (tmx(packed(zlib.compress(RAW)[:-6], "zlib")), "cannot be unpacked"),
    (tmx(packed(RAW, "lzma")), 'the compression "lzma" is unknown'),
    (tmx(width=100000, height=100000), "too large"),
    (tmx(layer(FAR_CHUNKS), infinite=1), "900001 by 1 tiles, which is too large"),
    (tmx("<group>" * 100 + "</group>" * 100), "nested more than 64 deep"),
    (tmx("<group/>" * 1001), "at most 1000 layers"),
    (tmx(things("<object/>" * 50001)), "at most 50000 objects"),
    (tmx(things('<object id="7" name="well" x="nan"/>')),
     'layer "Things", object 7 "well", line 3: error: expected a number'),
    (tmx(things('<object id="7" template="gone.tx"/>')), 'the template "gone.tx" is missing'),
    (tmx(tilesets='<tileset firstgid="1" source="gone.tsx"/>'), '"gone.tsx" is missing'),
]


@pytest.mark.parametrize("content, message", FAULTS, ids=[fault[1][-30:] for fault in FAULTS])
def test_a_fault_is_reported_once_with_its_place(inspect, content, message):
    [line] = inspect(content, status=1).splitlines()
    assert "map.tmx" in line and message in line


def test_a_template_that_leads_back_to_itself_is_refused(inspect):
    shape = '<tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile>'
    assert "lead on and on" in inspect(tmx(things('<object template="a.tx"/>')), {
        "a.tx": '<template><tileset firstgid="1" source="a.tsx"/><object gid="1"/></template>',
        "a.tsx": f"<tileset {SHEET}{shape}</tileset>"}, status=1)


def test_classes_cannot_multiply_without_end(inspect):
    types = [{"name": f"c{i}", "type": "class", "members": [
        {"name": f"m{j}", "type": "class", "propertyType": f"c{i + 1}", "value": {}}
        for j in range(10)]} for i in range(10)]
    assert "counting inherited ones" in inspect(
        tmx(things('<object type="c0"/>')), {"a.tiled-project": {"propertyTypes": types}}, status=1)


@pytest.mark.parametrize("way", ["dots", "absolute", "link", "image", "template"])
def test_no_path_leads_out_of_the_world(rig, way):
    source = {"dots": "../../out.tsx", "absolute": rig.folder / "out.tsx", "link": "link.tsx"}
    content = {
        "image": tmx().replace("sheet.png", "../../out.png"),
        "template": tmx(things('<object template="../../out.tx"/>'), tilesets=""),
    }.get(way) or tmx(tilesets=f'<tileset firstgid="1" source="{source[way]}"/>')
    write(rig.folder, {"out.tsx": f"<tileset {SHEET}</tileset>", "world/maps/a.tmx": content,
                       "out.tx": "<template><object/></template>",
                       "world/world.json": {"format": 2, "start": {"map": "a"}}})
    (rig.folder / "world/maps/link.tsx").symlink_to(rig.folder / "out.tsx")
    done = rig.run("springberry", "check", rig.folder / "world", status=1)
    assert "leads out of the world's folder" in done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
def test_a_map_reads_the_same_after_tiled_has_saved_it_as_json(rig, inspect):
    drawn = inspect(tmx('<group offsetx="2">' + layer(CSV).replace(
        "<layer", '<layer width="3" height="2"') + "</group>" + things(
        '<object id="1" type="npc" x="1.5" y="2"><polyline points="0,0 3,4"/></object>',
        '<object id="2" gid="2" width="16" height="16" rotation="90"/>'), orientation="orthogonal"))
    (rig.folder / "sheet.png").write_bytes(b"P1 32 32 " + b"0 " * 1024)
    subprocess.run(["tiled", "--export-map", "json", "map.tmx", "map.tmj"], cwd=rig.folder,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(rig.folder)},
                   check=True, timeout=120)
    assert inspect((rig.folder / "map.tmj").read_bytes(), name="map.tmj") == drawn


@pytest.mark.skipif(not SAMPLES, reason="SPRINGBERRY_SAMPLES is not set")
def test_real_maps_have_what_another_reader_counted(rig):
    folder = Path(SAMPLES) / "tiled"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        if expected["orientation"] != "orthogonal":
            refusal = rig.run("springberry", "inspect", folder / name, status=1).stderr
            assert f'"{expected["orientation"]}"' in refusal
            continue
        for path in (folder / name, *folder.glob(name.replace(".tmx", ".tmj"))):
            found = json.loads(rig.run("springberry", "inspect", path).stdout)
            assert len(found["objects"]) == expected["objects"], path
            assert [{"name": each["name"], "tiles": sum(gid > 0 for gid in each["tiles"]),
                     "flipped": sum(gid >> 28 > 0 for gid in each["tiles"]),
                     "gid_sum": sum(gid & 0xFFFFFFF for gid in each["tiles"])}
                    for each in found["tile_layers"]] == expected["tile_layers"], path
