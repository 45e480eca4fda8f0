"""The bot's steps about items, and the Python client's requests, against the real server."""

import json

import pytest

from springberry import Button, Error
from test_python_client import join, play

ITEMS = [
    {"id": "ore", "max_stack_size": 3},
    {"id": "key"},
    {"id": "iron", "class": "material", "durability_bonus": 2},
    {"id": "coal", "class": "fuel", "energy_duration_per_unit": 60},
    {"id": "pick", "class": "Pickaxe", "durability": 9},
    {"id": "box", "class": "chest", "key": "key"},
    {"id": "rock", "class": "ore_mine", "required_tool_type": "Pickaxe", "resource_item": "ore",
     "resource_amount": 2},
    {"id": "forge", "class": "Forge", "fuel_data": "coal",
     "crafting_recipe_db": [{"product": "iron", "ingredients": {"ore": 2}, "time": 0.5}]},
]
ENTITIES = [
    {"type": "object", "id": "box", "item": "box", "position": [0, 0, -1.5],
     "contents": {"pick": 1, "coal": 2, "ore": 4, "key": 1}},
    {"type": "object", "id": "rock", "item": "rock", "position": [4.5, 0, 0]},
    {"type": "object", "id": "forge", "item": "forge", "position": [3, 0, 4.5]},
]


@pytest.fixture
def yard(rig):
    world = rig.folder / "yard"
    for path, content in {
        "world.json": {"format": 1, "start": {"map": "yard", "position": [0, 0, 0]}},
        "items/all.json": ITEMS,
        "maps/yard.json": {"solids": [{"min": [-9, -1, -9], "max": [9, 0, 9]}],
                           "entities": ENTITIES},
    }.items():
        (world / path).parent.mkdir(parents=True, exist_ok=True)
        (world / path).write_text(json.dumps(content))
    rig.serve(world)
    return rig


def holdings(bot, container):
    bot.do("inventory")
    stacks = bot.seen("inventory")[-1]["stacks"]
    return [(stack["item"], stack["count"]) for stack in stacks if stack["container"] == container]


def test_amounts_span_stacks_and_containers(yard):
    ada = yard.join("ada")
    ada.do("wait 5", "interact", "take ore", "take key", "split ore 1")
    assert sorted(holdings(ada, "bag")) == [("key", 1), ("ore", 1), ("ore", 1), ("ore", 2)]
    ada.do("store ore 3", "move pick yard/box weapon", "drop ore")
    assert holdings(ada, "bag") == [("key", 1)]
    assert holdings(ada, "weapon") == [("pick", 1)]
    assert ("ore", 3) in holdings(ada, "yard/box")
    ada.do("close", "lock")
    assert yard.sql("SELECT locked FROM objects WHERE object = 'box'") == [(1,)]
    ada.do("unlock")
    assert yard.sql("SELECT locked FROM objects WHERE object = 'box'") == [(0,)]


def test_a_bot_mines_fuels_and_smelts(yard):
    ada = yard.join("ada")
    ada.do("wait 5", "interact", "take pick", "take coal", "use pick", "walk 3 0", "attack",
           "attack", "walk 3 3", "interact", "fuel coal 1", "craft iron")
    assert holdings(ada, "bag") == [("coal", 1), ("iron", 1)]
    ada.start("craft iron")
    assert ada.wait() == 1
    assert "You need more: ore." in ada.stderr


def test_a_step_fails_without_enough_of_its_item(yard):
    ada = yard.join("ada")
    ada.start("wait 5", "interact", "take ore 5")
    assert ada.wait() == 1
    assert "yard/box holds 4 of ore" in ada.stderr


def test_the_python_client_sends_requests_about_items(yard):
    with join(yard) as pia:
        play(pia, lambda: pia.world.body.grounded)
        pia.step(buttons=Button.INTERACT)
        play(pia, lambda: pia.world.save.stacks("yard/box"))
        pressed = pia.world.body.command + len(pia.unconfirmed)
        play(pia, lambda: pia.world.body.command >= pressed)
        pia.item_request("move", "yard/box", 0, to="bag")
        play(pia, lambda: pia.world.save.stacks("bag"))
        assert pia.world.save.stacks("bag")[0].durability == 9
        with pytest.raises(Error, match="bag has no stack 1"):
            pia.item_request("use", "bag", 1)


def test_a_dropped_item_outlasts_a_reload_and_is_exported(yard):
    ada = yard.join("ada")
    ada.do("wait 5", "interact", "take key", "close", "drop key", "walk -6 6")
    yard.run("springberry", "admin", "--db", yard.db, "reload")
    ada.leave()
    assert yard.sql("SELECT map, item, count FROM ground") == [("yard", "key", 1)]
    assert yard.sql("SELECT container, change FROM ledger WHERE kind = 'ground'") == [("yard", 1)]

    export, copy = yard.folder / "party.json", yard.folder / "copy.db"
    yard.run("springberry", "save", "export", "--db", yard.db, "party", "--output", export)
    assert json.loads(export.read_text())["version"] == 2
    yard.run("springberry", "save", "import", "--db", copy, export)
    shown = yard.run("springberry", "save", "show", "--db", copy, "party")
    assert "key on yard at" in shown.stdout
