"""Small worlds in which a crash, a partner or a full bag used to cost the party something."""

import json
import shutil

import pytest

from harness.process import ROOT

FAULTS = ROOT / "tests/worlds/faults"


def in_format_2(rig, name):
    world = shutil.copytree(FAULTS / name, rig.folder / name)
    file = world / "world.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 2}))
    return world


def held(rig, item):
    return sum(count for count, in rig.sql("select count from inventory where item = ?", item))


def take(bot, x):
    bot.do(f"walk {x} 0")
    return bot.read_dialogue()


@pytest.mark.parametrize("start", ["trigger", "pickup"])
def test_a_crash_in_a_cutscene_leaves_one_pass(rig, start):
    world = FAULTS / "crash-mid-cutscene" / start
    rig.serve(world)
    ada = rig.join("ada")
    ada.do("walk 3 0", *["confirm"] * (start == "pickup"))
    ada.expect("dialogue", text="The ground shakes.")
    rig.server.kill()
    ada.kill()
    assert held(rig, "pass") == 0
    rig.serve(world)
    rig.join("ada").do("walk 0 0", "walk 3 0", "sync")
    assert held(rig, "pass") == 1


def test_two_buyers_with_five_coins_get_one_tea(rig):
    rig.serve(FAULTS / "shop-two-buyers")
    ada, bob = rig.join("ada"), rig.join("bob")
    for bot in ada, bob:
        bot.do("wait 30", "interact")
        bot.expect("dialogue", wait="choice")
    ada.do("choose 0")
    bob.do("choose 0", "sync")
    assert bob.read_dialogue() == "Another time."
    assert (held(rig, "tea"), rig.money()) == (1, 0)


def test_tea_for_a_full_bag_is_warned_of_in_format_1_and_kept_in_format_2(rig):
    check = rig.run("springberry", "check", FAULTS / "shop-full-bag")
    assert "giveitem" in check.stdout + check.stderr
    rig.serve(in_format_2(rig, "shop-full-bag"))
    ada = rig.join("ada")
    for _ in range(2):
        ada.do("wait 30", "interact")
        assert "tea" in ada.read_dialogue()
    assert (held(rig, "tea"), rig.money()) == (2, 10)


def test_a_gem_left_undecided_is_still_there(rig):
    rig.serve(FAULTS / "leave-with-full-bag")
    ada = rig.join("ada")
    take(ada, 2)
    ada.do("walk 5 0")
    assert "You found" in ada.expect("dialogue")["text"]
    ada.leave()
    assert "gem" in take(rig.join("bob"), 5)
    assert held(rig, "gem") == 1


@pytest.mark.parametrize("then", ["leave", "reload"])
def test_a_dropped_gem_lies_where_it_fell(rig, then):
    rig.serve(FAULTS / "dropped-item-vanishes")
    ada = rig.join("ada")
    take(ada, 2)
    ada.do("drop gem", "walk -3 0", "wait 90")
    if then == "leave":
        ada.leave()
    else:
        rig.run("springberry", "admin", "--db", rig.db, "reload")
    assert held(rig, "gem") == 0
    bob = rig.join("bob")
    bob.do("wait 120")
    assert "gem" in take(bob, 8)
    assert held(rig, "gem") == 1


def test_the_npc_and_the_gate_agree_on_an_absent_players_gem(rig):
    rig.serve(FAULTS / "bag-item-on-absent-player")
    ada, bob = rig.join("ada"), rig.join("bob")
    bob.do("wait 10", "interact")
    assert bob.read_dialogue() == "Bring the gem."
    take(ada, 3)
    ada.leave()
    bob.do("wait 30", "interact")
    assert bob.read_dialogue() == "Thanks"
    bob.do("walk 2 0", "walk 2 7")
    assert bob.where()[2] > 6


def test_a_list_of_texts_is_spaced_in_format_2(rig):
    rig.serve(in_format_2(rig, "list-join"))
    ada = rig.join("ada")
    ada.do("wait 10", "interact")
    assert ada.read_dialogue() == "Hello there. How are you?"
