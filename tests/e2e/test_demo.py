"""The demo world, played from its start to its goal."""

import re
from concurrent.futures import ThreadPoolExecutor

from harness.process import ROOT
from harness.replay import replay_all_everywhere
from harness.worlds import DEMO

GATE_OPEN, OIL_BOUGHT, LAMP_LIT = 2, 3, 4


def walk(bot, x, z, until="arrived"):
    bot.do(f"walk {x} {z}")
    assert bot.seen("step")[-1]["outcome"] == until


def bounce_to(bot, x, z):
    """Keeps leaning towards a ledge, however many bounces it takes to get there."""
    for _ in range(10):
        bot.do(f"walk {x} {z}")
        if bot.seen("step")[-1]["outcome"] == "arrived":
            return
    raise AssertionError(f"{bot.name} never reached the ledge")


def travel(bot, x, z, to):
    bot.do(f"walk {x} {z}")
    bot.expect("map", id=to)


def catch_berry(bot, slot):
    bot.do("throw")
    bot.read_dialogue()
    bot.expect("collected", item_type="berry", slot=slot)


def talk(bot, choice):
    bot.do("interact")
    bot.expect("dialogue", wait="choice")
    bot.do(f"choose {choice}")
    return bot.read_dialogue()


def fetch_the_key_and_open_the_gate(bot):
    bot.do("walk 2 1.8", "walk 17 1.8")
    travel(bot, 21, 0, "pond")
    bot.do("walk -2 -0.7", "walk -2 0.7")
    catch_berry(bot, 1)
    walk(bot, 1, 0, until="spring")
    bot.do("walk 16 0", "walk 16 2", "throw", "wait 60", "walk 16 6")
    assert "Thorn Key" in bot.read_dialogue()
    assert "sighs with relief" in bot.read_dialogue()
    walk(bot, 15, -4, until="spring")
    bot.do("walk -17 0")
    travel(bot, -21, 0, "hollow")
    bot.do("walk 12 2", "walk 0 6.5")
    walk(bot, 0, 12.7, until="dialogue")
    assert "The Thorn Key turns" in bot.read_dialogue()


def earn_and_buy_the_oil(bot):
    bot.do("walk 10 0", "walk 9 -9.5", "walk 11 -9.5")
    catch_berry(bot, 0)
    bot.do("walk -6 3", "walk -11 3")
    walk(bot, -11, 6.3, until="door")
    walk(bot, -11, 9)
    assert "Glow Oil" in talk(bot, 0)
    walk(bot, -11, 6.2, until="door")
    bot.do("walk -10 3", "walk 0 3", "walk 0 10")


def climb(bot, fetch_berry):
    travel(bot, 0, 17, "stair")
    bounce_to(bot, -15, 3)
    walk(bot, -11.5, 3, until="spring")
    walk(bot, -1, -3, until="spring")
    if fetch_berry:
        walk(bot, 9, -3)
        catch_berry(bot, 3)
    walk(bot, 7, -0.9, until="spring")
    travel(bot, 15, 17, "summit")
    walk(bot, 0, 3.5)


def together(*parts):
    with ThreadPoolExecutor() as pool:
        for part in [pool.submit(*part) for part in parts]:
            part.result()


def test_two_bots_light_the_moonlamp(rig):
    server = rig.serve(DEMO, "--record", "recordings")
    ada, bob = rig.join("ada"), rig.join("bob")
    together((fetch_the_key_and_open_the_gate, ada), (earn_and_buy_the_oil, bob))
    together((climb, ada, True), (climb, bob, False))
    assert "The End" in talk(bob, 0)
    ada.do("interact")
    assert "with 3 berries" in ada.read_dialogue()
    ada.leave()
    bob.leave()
    server.stop()
    replay_all_everywhere(rig)
    assert {(GATE_OPEN,), (OIL_BOUGHT,), (LAMP_LIT,)} <= set(rig.sql("select slot from flags"))
    assert rig.sql("select slot from crystalbfflags order by 1") == [(0,), (1,), (3,)]
    assert rig.sql("select container, item, count from inventory") == [("medal", "lamplighter", 1)]
    assert rig.sql("select player, map from players order by 1") == [
        ("ada", "summit"), ("bob", "summit")]
    assert rig.sql("select player, change from ledger where kind = 'money' order by frame") == [
        ("bob", 5), ("bob", 1), ("bob", 1), ("bob", 5), ("bob", -12)]
    assert rig.money() == 0
    assert rig.sql("select * from regionalflags where area = 0") == []


def test_the_demo_world_plays_as_the_readme_says(rig):
    (script,) = re.findall(r"--script - <<END\n(.*?)\nEND", (ROOT / "README.md").read_text(), re.S)
    rig.serve(DEMO)
    ada = rig.join("ada")
    ada.do(*script.splitlines())
    ada.leave()
    ada.expect("collected", item_type="berry")
    assert rig.money() == 7


def test_a_client_that_draws_every_solid_sees_past_the_hollows_unseen_walls(rig):
    rig.serve(DEMO)
    for name, features, top in ("old", [], 1.5), ("new", ["art"], 20000):
        peer = rig.peer()
        peer.join(name, features=features)
        walls = [box for box in peer.expect("map")["colliders"] if box.get("look") == "none"]
        assert [wall["max"][1] / 3600 for wall in walls] == [top] * 8
