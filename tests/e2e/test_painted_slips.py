"""What a newcomer to Tiled gets wrong, and what `check` says of it."""

import json

import pytest

START = '<object id="9" name="door" x="8" y="8"/>'
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="16"/>'
PAINT = '<layer name="{}"><data encoding="csv">1,0,0,0</data></layer>'


def tmx(objects="", layers="", tiles=""):
    return ('<map width="2" height="2" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" tilewidth="16" tileheight="16">'
            f'<image source="../sheet.svg" width="16" height="16"/>{tiles}</tileset>'
            f'{layers}<objectgroup>{objects}</objectgroup></map>')


def having(**values):
    return "<properties>" + "".join(
        f'<property name="{name}" value="{value}"/>' for name, value in values.items()
    ) + "</properties>"


@pytest.fixture
def check(rig):
    def run(files, status=0):
        world = rig.folder / "slips"
        (world / "maps").mkdir(parents=True, exist_ok=True)
        usual = {"world.json": '{format: 2, start: {map: "field"}}', "maps/field.tmx": tmx(),
                 "sheet.svg": PICTURE.format(16)}
        for name, text in {**usual, **files}.items():
            (world / name).write_text(text)
        return rig.run("springberry", "check", world, status=status).stdout
    return run


def test_near_misses_are_named_and_other_words_are_not(check):
    tiles = (f'<tile id="0" type="pitt">{having(heigth=1, weight=2)}</tile>'
             '<tile id="1" type="colision"/><tile id="2" type="pot"/><tile id="3" type="pitt"/>')
    said = check({"maps/field.tmx": tmx(layers=PAINT.format("Colision"), tiles=tiles)})
    for slip, meant in [("pitt", "pit"), ("heigth", "height"), ("colision", "collision"),
                        ("Colision", "collision")]:
        assert f'"{slip}" has no effect; did you mean "{meant}"?' in said
    assert "0 errors, 4 warnings" in said


def test_a_property_hides_its_default_in_any_letter_case(check):
    members = [{"name": "height", "type": "float", "value": 5}]
    project = {"propertyTypes": [{"name": "spring", "type": "class", "members": members}]}
    spring = f'<object id="1" type="spring" x="8" y="8">{having(Height=3)}</object>'
    assert "same key" not in check({"game.tiled-project": json.dumps(project),
                                    "maps/field.tmx": tmx(spring)})


def test_a_json_file_that_lost_its_painted_map_is_told_so(check):
    said = check({"maps/wood.json": '{start: "door"}', "maps/forest.tmx": tmx(START)}, 1)
    assert "no wood.tmx beside it" in said


def test_a_resized_sheet_is_reported(check):
    said = check({"maps/field.tmx": tmx(layers=PAINT.format("a")), "sheet.svg": PICTURE.format(32)})
    assert said.count("is 32 by 16 pixels, but the tileset says 16 by 16") == 1


@pytest.mark.parametrize("target", ["cave", "cave.tmx", "maps/Cave.TMX"])
def test_an_exit_takes_a_file_and_names_the_arrival_to_move(check, target):
    way = f'<object id="1" type="exit" x="8" y="8">{having(map=target, arrive="door")}</object>'
    said = check({"maps/field.tmx": tmx(way), "maps/cave.tmx": tmx(START, PAINT.format("pit"))})
    assert 'no ground below this; move "door" on the map "cave"' in said


def test_an_export_beside_its_map_is_one_error_that_names_both(check):
    said = check({"maps/field.tmj": "{}"}, 1)
    assert "field.tmj: error" in said and "field.tmx; keep one" in said
    assert "1 error, 0 warnings" in said


def test_new_leaves_nothing_if_the_schemas_fail(rig):
    folder = rig.folder / "fresh"
    folder.mkdir()
    (folder / ".vscode").write_text("mine")
    rig.run("springberry", "new", folder, status=1)
    assert [path.name for path in folder.iterdir()] == [".vscode"]
