"""A world's own art: what `check` says of it, and what the server lists and sends."""

import base64
import hashlib
import json
import random
import struct
import zlib

import pytest

from harness.waiting import until

MIB = 1 << 20


def png(width=4, height=6):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))


def svg(body="", root='width="8" height="8"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'.encode()


def wav(size=44):
    return b"RIFF\0\0\0\0WAVE" + random.Random(size).randbytes(size - 12)


def hash_of(data):
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def amend(path, **keys):
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def world_with(rig, files, look=None, **map_keys):
    world = rig.field({"type": "npc", "position": [0, 0, 3], "says": "Hello", "look": look})
    amend(world / "maps/field.json", **map_keys)
    for name, content in files.items():
        path = world / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return world


def check(rig, world, status=0):
    return rig.run("springberry", "check", world, status=status).stdout.splitlines()[:-1]


def join(rig, name="Ada"):
    peer = rig.peer()
    peer.join(name, features=["art"])
    return peer


def files_of(event):
    return {(file["kind"], file["name"]): file for file in event["files"]}


def receive(peer, file):
    data = b""
    while len(data) < file["bytes"]:
        piece = peer.expect("file", hash=file["hash"])
        assert piece.get("offset", 0) == len(data)
        data += base64.b64decode(piece["data"])
    return data


def reload(rig):
    rig.run("springberry", "admin", "--db", rig.db, "reload")


def test_the_list_merges_a_worlds_art_with_the_built_in_pack(rig):
    sidecar = {"frame": [2, 3], "size": [1, 1.5], "anchor": [0.25, 0.9], "faces": "left",
               "poses": {"Walk.Up": {"frames": [3, 1], "fps": 4}, "idle": 2}}
    world = world_with(rig, {
        "art/Keeper.png": png(), "art/Keeper.json": sidecar, "art/looks/frog.svg": svg(),
        "art/music/reel.wav": wav(), "art/pebble.png": png(2, 2), "art/draft.png": png(3, 3),
        "art/font.ttf": b"\0\1\0\0font",
        "items/items.json": [{"id": "pebble", "item_name": "Pebble", "icon": "art/pebble.png"}],
    }, look="art/keeper.png", sky="night", music="reel")
    assert check(rig, world) == []
    rig.serve(world)
    peer = join(rig)
    art = peer.expect("art")
    files = files_of(art)
    assert files["look", "art/keeper.png"] == {
        "kind": "look", "name": "art/keeper.png", "hash": hash_of(png()), "type": "png",
        "bytes": len(png()), "width": 4, "height": 6, "frame_width": 2, "frame_height": 3,
        "size_x": 3600, "size_y": 5400, "anchor_x": 250, "anchor_y": 900, "faces": "left",
        "poses": [{"name": "walk.up", "frames": [3, 1], "ms": 250},
                  {"name": "idle", "frames": [2], "ms": 125}]}
    assert files["look", "frog"]["hash"] == hash_of(svg())
    assert files["icon", "pebble"]["hash"] == hash_of(png(2, 2))
    assert files["font", "font"]["type"] == "ttf"
    assert art["maps"] == [{"map": "field", "sky": "night", "music": "reel"}]

    snail = files["look", "snail"]
    peer.send("fetch", hash=snail["hash"])
    assert hash_of(receive(peer, snail)) == snail["hash"]
    for unlisted in png(3, 3), (world / "world.json").read_bytes():
        peer.send("fetch", hash=hash_of(unlisted))
        peer.expect("file", hash=hash_of(unlisted), missing=True)
    peer.send("fetch")
    peer.expect("file", missing=True)


def test_only_those_who_ask_are_told_and_again_only_of_a_change(rig):
    world = world_with(rig, {"art/looks/frog.svg": svg()})
    rig.serve(world)
    ada, old = join(rig), rig.peer()
    old.join("Old")
    ada.expect("art")
    reload(rig)
    (world / "art/looks/frog.svg").write_bytes(svg("<g/>"))
    reload(rig)
    assert files_of(ada.expect("art"))["look", "frog"]["hash"] == hash_of(svg("<g/>"))
    old.send("sync", sync=1)
    old.expect("synced")
    assert (len(ada.seen("art")), old.seen("art")) == (2, [])


def test_a_download_lets_events_and_snapshots_by_and_outlasts_a_reload(rig):
    music = wav(4 * MIB)
    world = world_with(rig, {"art/music/long.wav": music})
    rig.serve(world)
    ada, leaver = join(rig), join(rig, "Ben")
    file = files_of(ada.expect("art"))["music", "long"]
    for _ in range(17):
        leaver.send("fetch", hash=file["hash"])
    leaver.expect("file", missing=True)
    leaver.close()

    snapshots = len(ada.snapshots.all())
    ada.send("fetch", hash=file["hash"])
    until(lambda: ada.seen("file"), "the download has begun")
    ada.send("sync", sync=1)
    (world / "art/music/long.wav").unlink()
    reload(rig)
    assert receive(ada, file) == music
    order = [event["type"] for event in ada.events.all()]
    assert "file" in order[order.index("synced"):]
    assert len(ada.snapshots.all()) > snapshots + 20


KEEPER = "art/looks/keeper"
FAULTS = {
    "missing": ({"art/keeper.png": png()}, "art/keper.png",
                'no file "art/keper.png"; did you mean "art/keeper.png"?'),
    "jpeg": ({"art/keeper.jpg": b"\xff\xd8"}, "art/keeper.jpg", "give a .png or .svg file"),
    "sound as a look": ({"art/a.wav": wav()}, "art/a.wav", "give a .png or .svg file"),
    "outside": ({"../secret.png": png()}, "../secret.png", "leads out of the world's folder"),
    "misnamed": ({KEEPER + ".png": b"SQLite format 3"}, None, "not a PNG picture"),
    "cut short": ({KEEPER + ".png": png()[:-14]}, None, "not a whole PNG picture"),
    "empty": ({"art/sounds/a.ogg": b""}, None, "not an Ogg Vorbis or Opus sound"),
    "too wide": ({KEEPER + ".png": png(4097, 1)}, None, "4097 by 1 pixels"),
    "too long": ({KEEPER + ".svg": svg(" " * MIB)}, None, "the limit is 1048576"),
    "script": ({KEEPER + ".svg": svg("<script>go()</script>")}, None, 'remove "script"'),
    "handler": ({KEEPER + ".svg": svg('<g onload="go()"/>')}, None, 'remove "onload"'),
    "link": ({KEEPER + ".svg": svg('<a href="javascript:go()"/>')}, None, 'remove "href"'),
    "html": ({KEEPER + ".svg": b"<html/>"}, None, "an SVG picture starts with <svg"),
    "unclosed": ({KEEPER + ".svg": svg("\n<g>")}, None, "line 2: "),
    "sizeless": ({KEEPER + ".svg": svg(root='width="100%"')}, None, "or a viewBox"),
    "frame": ({KEEPER + ".png": png(), KEEPER + ".json": {"frame": [3, 3], "poses": {"idle": 1}}},
              None, "frames of 3 by 3 do not fill a picture of 4 by 6"),
    "pose": ({KEEPER + ".png": png(), KEEPER + ".json": {"frame": [2, 6], "poses": {"idle": 2}}},
             None, "a whole number from 0 to 1"),
    "syntax": ({KEEPER + ".png": png(), KEEPER + ".json": b'{"size": [1, '}, None, "line 1"),
    "too many": ({f"art/sounds/{n}.wav": wav() for n in range(2050)}, None, "2048 art files"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_faulty_art_is_an_error_but_a_released_world_still_loads(rig, fault):
    files, look, cause = FAULTS[fault]
    world = world_with(rig, files, look)
    (warning,) = check(rig, world)
    assert cause in warning
    amend(world / "world.json", format=2)
    assert check(rig, world, status=1) == [warning.replace(": warning: ", ": error: ")]


def test_the_bytes_of_all_files_are_limited(rig):
    world = world_with(rig, {f"art/music/{n}.wav": wav() for n in range(10)})
    for path in (world / "art/music").iterdir():
        with path.open("r+b") as file:
            file.truncate(16 * MIB)
    (warning,) = check(rig, world)
    assert "8.wav: warning: a world may have 128 MiB of art" in warning


SLIPS = [
    ({}, {"look": "snial"}, 'there is no look "snial"; did you mean "snail"?'),
    ({}, {"look": "grass"}, 'there is no look "grass"'),
    ({}, {"solids": [{"min": [-9, -1, -9], "max": [9, 0, 9], "look": "gras"}]},
     'there is no terrain "gras"; did you mean "grass"?'),
    ({}, {"sky": "nigth"}, 'there is no sky "nigth"; did you mean "night"?'),
    ({"art/music/shore.wav": wav()}, {"music": "shor"}, 'did you mean "shore"?'),
    ({"art/music/shore.mp3": b"ID3"}, {}, "only an .ogg or .wav file"),
    ({"art/look/keeper.png": png()}, {}, "did you mean art/looks/?"),
    ({"art/Comic.ttf": b"\0\1\0\0"}, {}, "a world's font is art/font.ttf"),
    ({KEEPER + ".png": png(), KEEPER + ".svg": svg()}, {}, "keeper.png has the same name"),
    ({KEEPER + ".json": {}}, {}, "no picture beside it has its name"),
    ({KEEPER + ".svg": svg("<text>a</text><text>b</text>")}, {}, "does not draw <text>"),
    ({KEEPER + ".svg": svg(), KEEPER + ".json": {"poses": {"wlak": 0}}}, {}, 'mean "walk"?'),
    ({KEEPER + ".svg": svg(), KEEPER + ".json": {"anchr": [0, 0]}}, {}, 'mean "anchor"?'),
]


@pytest.mark.parametrize("files, keys, cause", SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_is_a_warning(rig, files, keys, cause):
    world = world_with(rig, files, **keys)
    amend(world / "world.json", format=2)
    (warning,) = check(rig, world)
    assert cause in warning


def test_a_released_map_may_have_any_sky(rig):
    (warning,) = check(rig, world_with(rig, {}, sky={"top": "blue"}))
    assert "sky: warning: expected a name" in warning


def test_no_link_leads_to_anything_but_the_worlds_own_art(rig):
    world = world_with(rig, {"../field-private/a.png": png(), "art/looks/ok.png": png(2, 2)})
    (world / "art/looks/file.png").symlink_to("../../../field-private/a.png")
    (world / "art/icons").symlink_to("../../field-private")
    (world / "art/looks/map.svg").symlink_to("../../maps/field.json")
    (world / "art/looks/twin.png").symlink_to("ok.png")
    assert len(check(rig, world)) == 3
    rig.serve(world)
    files = files_of(join(rig).expect("art"))
    assert not {("look", "file"), ("icon", "a"), ("look", "map")} & set(files)
    assert files["look", "twin"]["hash"] == hash_of(png(2, 2))


def test_a_worlds_own_player_replaces_the_numbered_ones_and_their_clothes(rig):
    rig.serve(world_with(rig, {"art/looks/player.png": png(), "art/looks/player.2.png": png()}))
    names = {name for _, name in files_of(join(rig).expect("art"))}
    assert {name for name in names if name.startswith(("player.", "worn."))} == {"player.2"}
    assert "player" in names
