"""Playing together."""

import json

from pytest import approx

from harness.waiting import until
from harness.worlds import pickup


def test_two_players_finish_first_steps_and_the_shell_shows_it(rig):
    rig.serve()
    ada, bob = rig.join("ada"), rig.join("bob")

    ada.start("walk 4 0", "walk 8 0")
    bob.do("walk -4 0")
    assert "Crisp Leaf" in bob.read_dialogue()
    bob.do("walk -8 0")
    found = bob.read_dialogue()
    assert "You found" in found and "Old Key" in found
    ada.expect("collected", item="MoneyMedium", money=5)
    ada.expect("collected", item="MoneySmall", money=1)
    ada.expect("partner_collected", player="bob", item="gate_key")

    bob.start("walk 0 -6")
    ada.do("walk 0 8")
    bob.expect("spring", jump_to=False)
    ada.expect("spring", jump_to=True)
    bob.expect("partner_spring", player="ada")
    ada.do("wait 60")
    assert ada.where() == approx([0, 4, 15.5], abs=0.01)
    ada.do("walk 0 18")
    ada.read_dialogue()
    ada.expect("collected", item_type="berry", slot=4)

    assert len(ada.seen("dialogue_end")) == 1
    assert rig.shell("select session, amount from money") == ["party|6"]
    assert rig.shell("select slot from flags order by 1") == ["12", "13", "14", "108"]
    assert rig.shell("select area, slot from regionalflags") == ["0|3"]
    assert rig.shell("select slot from crystalbfflags") == ["4"]
    assert rig.shell("select value from flagvars where slot = 14") == ["1"]
    assert rig.shell("select player, container, item, count from inventory order by 2") == [
        "bob|bag|crisp_leaf|1", "|key|gate_key|1"]
    assert rig.shell("select player, map from players order by 1") == ["ada|meadow", "bob|meadow"]
    assert rig.shell("select player, count(*) from ledger group by 1") == ["ada|3", "bob|2"]


def test_of_two_who_reach_an_item_in_one_tick_exactly_one_gets_it(rig):
    server = rig.serve(rig.field(pickup("MoneyBig", 1.5, activationflag=1)))
    ada, bob = rig.peer(), rig.peer()
    ada.join("ada")
    bob.join("bob")

    with server.frozen():
        ada.steer(100, 0, frames=12)
        bob.steer(100, 0, frames=12)
    assert ada.expect("collected") == bob.expect("collected")

    server.stop()
    assert ada.parting_reason() == "shutdown"
    assert len(ada.seen("collected")) == 1
    assert rig.money() == 20
    assert rig.sql("select player from ledger") == [(ada.seen("collected")[0]["player"],)]


def test_a_party_racing_along_a_row_of_coins_gets_each_once(rig):
    rig.serve(rig.field(*(pickup("MoneySmall", 1 + n, activationflag=n) for n in range(1, 9))))
    party = [rig.join(name) for name in ("ada", "bob", "cy", "di")]
    for bot in party:
        bot.start("walk 10 0")
    for bot in party:
        bot.do()
        until(lambda: len(bot.seen("collected") + bot.seen("partner_collected")) >= 8, "all hear")
    assert sum(len(bot.seen("collected")) for bot in party) == 8
    assert rig.money() == 8


def test_an_item_that_is_being_read_about_cannot_be_taken_and_holds_nobody_up(rig):
    rig.serve(rig.field(pickup("pebble", 3, activationflag=1), pickup("MoneySmall", 6)))
    ada, bob = rig.join("ada"), rig.join("bob")
    ada.do("walk 3 0")
    bob.do("walk 6 0")
    bob.expect("collected", item="MoneySmall")
    ada.read_dialogue()
    ada.expect("collected", item="pebble")
    assert not bob.seen("dialogue")
    assert rig.sql("select player, item, count from inventory") == [("ada", "pebble", 1)]


def test_a_late_joiner_is_told_the_world_as_it_now_is(rig):
    rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")

    bob = rig.peer()
    bob.join("bob")
    assert bob.expect("map")["id"] == "meadow"
    assert "Crisp Leaf" in [item["name"] for item in bob.expect("catalogue")["items"]]
    records = bob.expect("save", whole=True)["records"]
    assert {"type": "money", "amount": 5} in records
    assert {"type": "flag", "slot": 12, "on": True} in records
    bob.next_snapshot()

    ada.do("walk 8 0")
    bob.expect("collected", player="ada", item="MoneySmall")
    entities = [entity for event in bob.seen("entities") for entity in event["entities"]]
    items = [entity.get("item") for entity in entities]
    assert "MoneySmall" in items and "MoneyMedium" not in items
    assert "ada" in [entity["name"] for entity in entities if entity["kind"] == "player"]


def test_sessions_share_nothing(rig):
    rig.serve()
    here, there = rig.join("ada", "here"), rig.join("ada", "there", identity="another")
    here.do("walk 8 0")
    here.expect("collected", item="MoneySmall")
    there.do("walk 4 0")
    there.expect("collected", item="MoneyMedium")
    assert (rig.money("here"), rig.money("there")) == (6, 5)
    assert not here.seen("partner_collected") and not there.seen("partner_collected")


def test_coins_stay_credited_when_their_collector_leaves_a_partner_in_another_area(rig):
    way_out = {"type": "trigger", "position": [0, 0, 5], "says": "|warp,cave,0,0,0|"}
    world = rig.field(pickup("MoneyMedium", 4, activationflag=1), way_out)
    cave = {"area": 1, "solids": [{"min": [-9, -1, -9], "max": [9, 0, 9]}]}
    (world / "maps" / "cave.json").write_text(json.dumps(cave))
    rig.serve(world)
    ada, bob = rig.join("ada"), rig.join("bob")
    bob.do("walk 0 5")
    until(lambda: len(bob.seen("map")) == 2, "bob is in the cave")
    ada.do("walk 4 0")
    ada.leave()
    bob.expect("player_left", player="ada")

    ada = rig.join("ada")
    ada.do("walk 0 0", "walk 4 0", "sync")
    assert not ada.seen("collected")
    for bot in (ada, bob):
        bot.do("inventory")
        assert bot.expect("inventory")["money"] == rig.money() == 5


def test_a_reader_gets_control_back_after_a_partners_scene_removes_the_speaker(rig):
    speaker = {"type": "npc", "position": [-1.5, 0, 0], "limit": [9], "says": "One|next|Two"}
    scene = {"type": "trigger", "position": [0, 0, 5], "says": "|event,true||flag,9,true|Rumble"}
    rig.serve(rig.field(speaker, scene, pickup("MoneyMedium", 4)))
    ada, bob = rig.join("ada"), rig.join("bob")
    ada.do("wait 10", "interact")
    ada.expect("dialogue", text="One")
    bob.do("walk 0 5")
    bob.expect("dialogue", text="Rumble")

    ada.do("confirm", "confirm", "walk 4 0")
    ada.expect("dialogue", text="Two")
    ada.expect("collected", player="ada")
