"""Shops, quests, pings, partners and staging, through the real programs."""

import json

from harness.bot import Bot
from harness.desktop import PANEL, needs_desktop
from harness.process import BIN
from harness.release import built_release
from harness.waiting import until
from harness.worlds import pickup
from springberry import Client
from springberry.model import UNIT, Vector


def village(rig, says="|goto,stall|"):
    """A keeper beside the start, a coin to the east, and a way to the cave to the north."""
    world = rig.field(
        {"type": "npc", "name": "Moss", "position": [0, 0, -1], "says": says},
        {"type": "trigger", "position": [0, 0, 4], "says": "|warp,cave|"},
        pickup("MoneyMedium", 3))
    quest = {"title": "A pebble", "text": "Buy one from Moss.", "done": "HAS_ITEM pebble"}
    shop = {"sells": [{"item": "pebble", "price": 5}]}
    for name, keys in ("world.json", {"quests": [quest]}), ("maps/field.json", {
            "lines": {"stall": shop}}):
        (world / name).write_text(json.dumps(json.loads((world / name).read_text()) | keys))
    (world / "maps/cave.json").write_text(json.dumps({
        "name": "The Cave", "solids": [{"min": [-20, -1, -20], "max": [20, 0, 20]}]}))
    return world


def test_a_purchase_finishes_a_quest_for_the_party(rig):
    rig.serve(village(rig))
    ada, ben = rig.join("Ada"), rig.join("Ben")
    ada.do("walk 3 0", "walk 0 0", "interact", "choose 0", "confirm", "cancel")
    ben.expect("quest", id="A pebble", state="done")
    assert rig.money() == 0
    assert rig.sql("select player, item from inventory") == [("Ada", "pebble")]


def test_a_first_release_bot_shops_among_cues_quests_and_pings(rig):
    rig.serve(village(rig, says="|camera,1,0,1||shake||music,waltz||move,Moss,1,0,0||goto,stall|"))
    old = rig.spawn(Bot, "old", [
        built_release() / "build/bin/springberry-bot", "--connect", rig.server.address,
        "--session", "party", "--name", "old", "--identity", "old", "--script", "-"])
    old.expect("joined")
    rig.join("Ben").do("ping 1 0 1", "walk 0 4")
    old.do("walk 3 0", "walk 0 0", "interact", "choose 0", "confirm", "cancel")
    old.leave()
    assert rig.sql("select player, item from inventory") == [("old", "pebble")]


def test_only_those_who_ask_hear_where_partners_are_and_only_when_it_changes(rig):
    rig.serve(village(rig))
    ada = rig.spawn(Bot, "Ada", [
        BIN / "springberry-bot", "--connect", rig.server.address, "--session", "party",
        "--name", "Ada", "--identity", "ada", "--script", "-", "--partners"])
    ben, cy = rig.join("Ben"), rig.join("Cy")
    ada.do("wait 70")
    assert ada.seen("partners") == []
    ben.do("walk 0 4")
    [found] = ada.expect("partners")["partners"]
    assert (found["player"], found["map"], found["map_name"]) == ("Ben", "cave", "The Cave")
    ben.do("walk 5 0", "ping 1 0 2")
    cy.expect("ping", player="Ben", map="cave", position=[1, 0, 2])
    until(lambda: ada.seen("partners")[-1]["partners"][0]["position"] == [5, 0, 0], "Ada hears")
    told = len(ada.seen("partners"))
    ada.do("wait 130")
    assert len(ada.seen("partners")) == told
    assert cy.seen("partners") == []


@needs_desktop
def test_the_window_fades_and_shows_quests_and_pings(rig, desktop):
    rig.serve(village(rig, says="|fade,out,0|It is dark."))
    bob = rig.join("bob")
    desktop.play()
    desktop.focus("Springberry: ada")
    # A press does nothing until she has arrived.
    until(lambda: desktop.pixel(100, 250) == bytes(3) or desktop.keys("key", "e"),
          "the world is dark")
    until(lambda: desktop.keys("key", "space") or desktop.pixel(100, 250) != bytes(3),
          "the scene ends and the light is back")
    desktop.keys("key", "g")
    bob.expect("ping", player="ada", map="field")
    until(lambda: "2fe0ff" in desktop.pixels(380, 100, 200, 300), "the ping shows")
    desktop.keys("key", "j")
    until(lambda: desktop.shows(PANEL), "the quest log shows")


def test_the_python_client_keeps_the_log_and_its_partners(rig):
    rig.serve(village(rig))
    ben = rig.join("Ben")
    ben.do("walk 0 4")
    with Client(rig.server.address, "party", "pia", "p" * 32, features=["x", "partners"]) as pia:
        until(lambda: (pia.step(), pia.world.elsewhere)[1], "Pia hears where Ben is")
        assert [partner.map for partner in pia.world.elsewhere.values()] == ["cave"]
        assert pia.world.quests["A pebble"].text == "Buy one from Moss."
        pia.ping(Vector(UNIT, 0, 0))
        pia.step()
        ben.expect("ping", player="pia", position=[1, 0, 0])
