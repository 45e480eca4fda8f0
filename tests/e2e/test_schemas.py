"""The JSON Schemas and the Tiled project that `new` and `schemas` write."""

import json
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import pytest

from harness.process import BIN, ROOT

WORLDS = sorted(path.parent for top in ("deploy", "tests")
                for path in (ROOT / top).rglob("world.json"))
SCHEMA_OF_FOLDER = {"world.json": "world", "maps": "map", "items": "items", "art": "picture",
                    "companions": "companions"}


def read(path):
    return json.loads(path.read_text())


def read_commented(path):
    """Drops comments and trailing commas, as editors do."""
    text = path.read_text()
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{extra}', r"\1", text, flags=re.DOTALL)
    return json.loads(text)


@pytest.fixture
def game(rig):
    rig.run("springberry", "new", rig.folder / "game")
    return rig.folder / "game"


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schemas")
    (folder / "world.json").write_text("{}")
    subprocess.run([BIN / "springberry", "schemas", folder], check=True)
    validators = {}
    for path in folder.glob(".editor/*.schema.json"):
        jsonschema.Draft7Validator.check_schema(read(path))
        validators[path.name.split(".")[0]] = jsonschema.Draft7Validator(read(path))
    return lambda schema, value: [
        f"{list(error.absolute_path)}: {error.message}"
        for error in validators[schema].iter_errors(value)]


def test_every_world_of_ours_is_valid(faults):
    found, schemas = [], set()
    for world in WORLDS:
        for path in world.rglob("*.json"):
            parts = path.relative_to(world).parts
            schema = "recipes" if "recipes" in path.name else SCHEMA_OF_FOLDER.get(parts[0])
            if schema and not (schema == "map" and len(parts) > 2):
                schemas.add(schema)
                found += [f"{path}: {fault}" for fault in faults(schema, read_commented(path))]
    for path in (ROOT / "deploy" / "art").rglob("*.json"):
        found += [f"{path}: {fault}" for fault in faults("picture", read_commented(path))]
    assert not found, "\n".join(found)
    assert len(schemas) == 6


def placing(**entity):
    return {"entities": [{"position": [0, 0, 0], **entity}]}


@pytest.mark.parametrize("schema, sound, slip", [
    ("world", {"start": {"map": "a"}}, {"start": {}}),
    ("world", {"start": {"map": "a"}, "// why": 1}, {"start": {"map": "a"}, "qests": []}),
    ("map", placing(type="spring", height=3), placing(type="spring", hieght=3)),
    ("map", placing(type="crate"), placing(type="crat")),
    ("map", placing(type="plate", players=2), placing(type="crate", players=2)),
    ("map", placing(type="plate", players=16), placing(type="plate", players=17)),
    ("map", placing(type="hazard", hazard="hole"), placing(type="hazard", hazard="lava")),
    ("map", {"start": [1, 2, 3]}, {"start": [1, 2]}),
    ("map", {"lines": {"a": {"sells": {"item": "b", "price": 1}}}},
     {"lines": {"a": {"sells": {"item": "b"}}}}),
    ("items", {"id": "a", "color": "#3a4"}, {"id": "a", "color": "green"}),
    ("recipes", [{"product": "a", "ingredients": {"b": 1}}],
     [{"product": "a", "ingredients": {"b": 0}}]),
    ("picture", {"poses": {"walk": {"frames": 1}}}, {"poses": {"walk": {"frame": 1}}}),
    ("companions", {"motion": {"frame_start": 1}}, {"motion": {"frame_start": -1}}),
])
def test_a_slip_is_caught(faults, schema, sound, slip):
    assert not faults(schema, sound)
    assert faults(schema, slip)


def test_a_new_world_points_editors_at_its_schemas(game):
    project = game / read(game / "game.tiled-session")["project"]
    assert (game / read(project)["objectTypesFile"]).is_file()
    for entry in read(game / ".vscode" / "settings.json")["json.schemas"]:
        assert (game / entry["url"]).is_file()
    for path in [game / "world.json", *game.glob("maps/*.json"), *game.glob("art/*/*.json")]:
        name = SCHEMA_OF_FOLDER[path.relative_to(game).parts[0]]
        assert (path.parent / read(path)["$schema"]).samefile(game / f".editor/{name}.schema.json")


# What an author has to fill in. All else is left as the class has it.
FILLED_IN = {
    "item": {"item": "MoneySmall"},
    "crystal_berry": {"once": "true"},
    "object": {"item": "box"},
    "npc": {"says": "Hello."},
    "trigger": {"says": "Hello."},
    "dialogue_trigger": {"says": "Hello."},
    "exit": {"map": "all", "arrive": "the place"},
    "door": {"to_inside": "0", "enter_to": "the place", "leave_to": "the place"},
    "coil": {"item": "the item"},
    "hazard": {"hazard": "spikes"},
    "platform": {"to": "the place"},
}


def paint_every_class(game):
    """Writes maps/all.tmx with one object of each class, and returns the classes."""
    (game / "items" / "box.json").write_text('{"id": "box", "class": "chest"}')
    classes = [kind for kind in read(game / "game.tiled-project")["propertyTypes"]
               if "object" in kind.get("useAs", [])]
    root = ElementTree.Element("map", {
        "version": "1.8", "orientation": "orthogonal", "class": "map", "width": "99", "height": "9",
        "tilewidth": "16", "tileheight": "16"})
    layer = ElementTree.SubElement(root, "objectgroup", id="1", name="Things")
    for number, kind in enumerate(classes, 1):
        name = kind["name"]
        thing = ElementTree.SubElement(
            layer, "object", id=str(number), name=f"the {name}", type=name,
            x=str(48 * number), y="48", width="16", height="16")
        properties = ElementTree.SubElement(thing, "properties")
        for key, value in FILLED_IN.get(name, {}).items():
            assert key in [member["name"] for member in kind["members"]]
            ElementTree.SubElement(properties, "property", name=key, value=value)
    ElementTree.ElementTree(root).write(game / "maps" / "all.tmx")
    return classes


def test_every_class_can_be_placed_as_it_comes(rig, game):
    classes = {kind["name"] for kind in paint_every_class(game)}
    entity = read(game / ".editor" / "map.schema.json")["definitions"]["entity"]
    types = entity["properties"]["type"]
    assert classes == {*types["enum"], "start", "place", "collision", "pit"}
    (game / "maps" / "all.json").write_text('{"allow": ["no-way-in"]}')  # no exit leads there
    rig.run("springberry", "check", "--strict", game)
    painted = game / "maps" / "all.tmx"
    chest = painted.read_text().replace("MoneySmall", "box").replace('"coil"', '"place"')
    painted.write_text(chest)
    rig.run("springberry", "check", "--strict", game)


def test_refreshing_adds_what_is_missing_and_keeps_the_authors_own(rig, game):
    path = game / "game.tiled-project"
    project = read(path)
    types = {kind["name"]: kind for kind in project["propertyTypes"]}
    whole = set(types)
    types["npc"]["members"] = [{"name": "radius", "type": "float", "value": 3.5}]
    own = {"id": 900, "name": "lamp", "type": "class", "members": []}
    del types["spring"]
    project.update(propertyTypes=[*types.values(), own], commands=[{"name": "Mine"}])
    path.unlink()
    path = game / "mine.tiled-project"
    path.write_bytes(b"\xef\xbb\xbf" + json.dumps(project, indent=4).replace("\n", "\r\n").encode())
    settings = game / ".vscode" / "settings.json"
    settings.write_text("// Mine\n{}")
    (game / ".editor" / "map.schema.json").write_text("{}")

    assert "settings.json: warning" in rig.run("springberry", "schemas", game).stderr
    after = read(path)
    types = {kind["name"]: kind for kind in after["propertyTypes"]}
    assert set(types) == whole | {"lamp"} and types["lamp"] == own
    assert len({kind["id"] for kind in types.values()}) == len(types)
    members = {member["name"]: member["value"] for member in types["npc"]["members"]}
    assert members["radius"] == 3.5 and members["says"] == ""
    assert after["commands"] == [{"name": "Mine"}]
    assert settings.read_text() == "// Mine\n{}"
    assert "definitions" in read(game / ".editor" / "map.schema.json")
    assert list(game.glob("*.tiled-project")) == [path]
    rig.run("springberry", "schemas", game)
    assert read(path) == after


@pytest.mark.parametrize("text, cause", [('{"folders": [', "line 1"), ("[]", "expected an object")])
def test_a_broken_project_is_left_alone(rig, game, text, cause):
    (game / "game.tiled-project").write_text(text)
    said = rig.run("springberry", "schemas", game, status=1).stderr
    assert "game.tiled-project" in said and cause in said
    assert (game / "game.tiled-project").read_text() == text


def test_the_project_offers_the_properties_of_layers(rig, game):
    rig.run("springberry", "schemas", game)
    types = json.loads((game / "game.tiled-project").read_text())["propertyTypes"]
    [layer] = [kind for kind in types if kind["name"] == "layer"]
    assert layer["useAs"] == ["layer"]
    assert {member["name"]: member["value"] for member in layer["members"]} == {
        "above": False, "flat": False, "height": 0, "pit": False}


def test_nothing_is_written_outside_a_world(rig):
    elsewhere = rig.folder / "elsewhere"
    elsewhere.mkdir()
    assert "no world.json" in rig.run("springberry", "schemas", elsewhere, status=1).stderr
    world = rig.field()
    (world / ".editor").symlink_to(elsewhere)
    assert "link" in rig.run("springberry", "schemas", world, status=1).stderr
    assert not list(elsewhere.iterdir())
