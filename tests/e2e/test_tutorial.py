"""Follows docs/make/README.md, taking each command, tile, object and edit from the page."""

import re
import shlex
import shutil
import xml.etree.ElementTree as xml

import pytest

from harness.install import output_of
from harness.process import ROOT

PAGE = (ROOT / "docs/make/README.md").read_text(encoding="utf-8")
PIXELS_TO_A_UNIT = 32


def commands(start):
    return [shlex.split(line) for line in PAGE.splitlines() if line.startswith(start)]


def paint(village, game):
    tiles = xml.parse(game / "art/tiles.tsx").findall("tile")
    (wall,) = [int(tile.get("id")) + 1 for tile in tiles
               if tile.find("image").get("source") == "tiles/wall.png"]
    data = village.find("layer[@name='Scenery']/data")
    cells = data.text.split(",")
    for stroke in re.findall(r"^\| A wall \| (\d+), (\d+) \| (\d+), (\d+) \|", PAGE, re.M):
        left, top, right, bottom = map(int, stroke)
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                cells[row * int(village.get("width")) + column] = str(wall)
    data.text = ",".join(cells)


def place(village):
    """Adds the page's objects, and returns the bot's step to each."""
    walks = {}
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| (\d[^|]*) \|(.*)\|$", PAGE, re.M)
    for name, kind, where, properties in rows:
        box = dict(zip(("x", "y", "width", "height"), re.findall(r"\d+", where), strict=False))
        number = village.get("nextobjectid")
        village.set("nextobjectid", str(int(number) + 1))
        thing = xml.SubElement(village.find("objectgroup[@name='Things']"), "object",
                               id=number, name=name, type=kind, **box)
        listed = xml.SubElement(thing, "properties")
        for key, value in re.findall(r"`(\w+)` = `([^`]*)`", properties):
            xml.SubElement(listed, "property", name=key, value=value)
        if "width" not in box:
            xml.SubElement(thing, "point")
        walks[name] = f"walk {int(box['x']) / PIXELS_TO_A_UNIT} {-int(box['y']) / PIXELS_TO_A_UNIT}"
    return walks


def edit_village(game):
    tree = xml.parse(game / "maps/village.tmx")
    paint(tree.getroot(), game)
    walks = place(tree.getroot())
    tree.write(game / "maps/village.tmx")
    return walks


def edit_json(game):
    edits = re.findall(r'^```json\n(("\w+"): .*)\n```', PAGE, re.M)
    # The flag comes last, so that the watched world is sound, and reloads, only once.
    for file, (text, key) in zip(("maps/village.json", "world.json"), edits[::-1], strict=True):
        edited, count = re.subn(key + r": \[.*\]", text, (game / file).read_text())
        assert count == 1
        (game / file).write_text(edited)


@pytest.fixture
def game(rig):
    (new,) = commands("springberry new")
    printed = rig.run(*new).stdout
    for command in (commands("springberry serve")[0], *commands("tiled ")):
        assert shlex.join(command) in printed
    return rig.folder / new[-1]


def test_two_friends_open_the_vault(rig, game):
    (tiled,) = commands("tiled ")
    assert all((rig.folder / file).is_file() for file in tiled[1:])
    rig.serve(game, "--watch")
    ada = rig.join("ada")

    walks = edit_village(game)
    assert "vault_open" in rig.run("springberry", "check", game, status=1).stdout
    edit_json(game)
    rig.run("springberry", "check", "--strict", game)
    ada.expect("map")
    ada.expect("map")

    ada.do("walk 20 -17", "interact")
    assert ada.read_dialogue() == "That gate takes two."
    ada.do("walk 25 -17", walks["bouncer"])
    ada.expect("spring", player="ada")
    ada.do(walks["left"], "parts")
    ada.expect("plate", name="left", on=True)
    assert rig.sql("select name from named_flags") == []

    bob = rig.join("bob")
    bob.do("walk 18 -16", "walk 41 -16", walks["right"], "sync")
    ada.do("walk 37 -18", walks["treasure"])
    ada.expect("collected", item="MoneyBig")
    (query,) = commands("sqlite3")
    (expected,) = re.findall(r"^```text\n(.*?)```", PAGE, re.M | re.S)
    assert rig.shell(";".join(query[3:])) == expected.splitlines()


def test_without_the_teapot_it_is_proved_impossible(rig, game):
    wood = xml.parse(game / "maps/wood.tmx")
    things = wood.find("objectgroup[@name='Things']")
    things.remove(things.find("object/properties/property[@value='teapot']/../.."))
    wood.write(game / "maps/wood.tmx")
    (prove,) = commands("springberry prove")
    assert re.match(r"Impossible.*teapot", rig.run(*prove, status=1).stdout, re.S)


@pytest.mark.skipif(not shutil.which("tiled"), reason="needs Tiled")
@pytest.mark.parametrize("form, ending", [("tmx", "tmx"), ("json", "tmj")])
def test_the_village_is_the_same_once_tiled_has_saved_it(rig, game, form, ending):
    edit_village(game)
    edit_json(game)
    before = rig.run("springberry", "check", "--strict", game).stdout
    draft = (game / "maps/village.tmx").rename(game / "maps/.draft.tmx")
    output_of("tiled", "--export-map", form, draft, game / f"maps/village.{ending}",
              QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=str(rig.folder))
    assert rig.run("springberry", "check", "--strict", game).stdout == before
