"""The demo's workshop: from a tree to a sword, and its loot to a partner after a restart."""

from harness.replay import replay_all_everywhere
from harness.worlds import DEMO

CHEST = "workshop/chest"


def enter_the_yard(bot):
    bot.do("walk 2 1.8", "walk 12.5 2", "walk 12.5 9.2")
    bot.expect("map", id="workshop")
    bot.do("walk 0 0")


def pick_up(bot, item, x, z):
    bot.do(f"walk {x} {z}")
    bot.read_dialogue()
    bot.expect("collected", item=item)


def swing(bot, times):
    bot.do(*["attack"] * times)


def search_for_loot(bot, x, z):
    """A drop flies off in a random direction, so this combs the ground around where it began."""
    bot.do("wait 90")
    for row in (0, 1, -1, 2, -2):
        for side in (-2.2, 2.2):
            bot.do(f"walk {x + side} {z + row}")
            if bot.seen("step")[-1]["outcome"] != "arrived":
                return bot.read_dialogue()
    raise AssertionError("nothing was dropped")


def open_the_chest(bot):
    bot.do("walk 2 4", "walk 2 6.2", "interact")


def holdings(rig, owner, column="player"):
    return rig.sql(
        f"select item, count from inventory where {column} = ? order by item", owner)


def test_a_sword_is_made_and_its_loot_reaches_a_partner_after_a_restart(rig):
    server = rig.serve(DEMO, "--record", "recordings")
    ada = rig.join("ada")
    enter_the_yard(ada)

    pick_up(ada, "axe", -5, 0)
    ada.do("use axe", "walk -8.7 0")
    swing(ada, 2)
    pick_up(ada, "pickaxe", 5, 0)
    ada.do("use pickaxe", "walk 10 0", "walk 10 2")
    swing(ada, 4)

    ada.do("walk 6 2", "walk -4 4", "walk -4 5.7", "interact", "fuel log 1")
    ada.do("craft copper_ingot", "craft copper_ingot", "close")
    ada.do("walk -1 4", "walk -1 4.8", "interact", "craft copper_sword", "close", "use sword")

    ada.do("walk 6 -4", "walk 8.6 -4")
    swing(ada, 2)
    search_for_loot(ada, 10, -4)
    ada.expect("collected", item="thistledown")

    open_the_chest(ada)
    ada.do("store thistledown", "close")
    ada.leave()
    server.stop()

    assert holdings(rig, "ada") == [("axe", 1), ("pickaxe", 1), ("sword", 1)]
    # 40 of its own and 10 of the copper's, less two blows.
    assert rig.sql("select container, material, durability from stacks where item = 'sword'") == [
        ("weapon", "copper_ingot", 48)]
    assert ("thistledown", 1) in holdings(rig, CHEST, "container")

    server = rig.serve(DEMO, "--record", "recordings")
    bob = rig.join("bob")
    enter_the_yard(bob)
    open_the_chest(bob)
    bob.do("take thistledown", "close")
    bob.leave()
    server.stop()

    assert holdings(rig, "bob") == [("thistledown", 1)]
    assert holdings(rig, CHEST, "container") == [
        ("breeches", 1), ("clogs", 1), ("crab_apple", 3), ("smock", 1)]
    assert rig.sql("select item, sum(change) from ledger where kind = 'item' group by item"
                   " having sum(change) != 0 order by item") == rig.sql(
        "select item, sum(count) from inventory group by item order by item")
    replay_all_everywhere(rig)
