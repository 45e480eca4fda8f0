"""The demo's puzzle for two."""

from concurrent.futures import ThreadPoolExecutor

from harness.waiting import until
from harness.worlds import DEMO

QUEST = "Wake the glowworms"


def arrive(rig, name):
    bot = rig.join(name)
    bot.do("walk 0 -11.6")
    bot.expect("map", id="weir")
    return bot


def cross(bot):
    """Whoever misses the ferry is put back on the jetty, and tries again."""
    def across():
        x, y, _ = bot.where()
        if x < -3:
            bot.do("walk -0.5 0")
        return x > 6 and y >= 0

    bot.do("walk -9 0", "walk -4 0")
    until(across, "the ferry is across")
    bot.do("walk 17 0.5")


def test_two_players_open_the_sluice_ride_the_ferry_and_vote(rig):
    rig.serve(DEMO)
    ada, bob = arrive(rig, "ada"), arrive(rig, "bob")
    ada.do("walk -10 4", "parts")
    assert not ada.seen("timer")
    bob.do("walk -10 0", "walk -10 -4")
    ada.expect("quest", id=QUEST, state="open")
    with ThreadPoolExecutor() as pool:
        list(pool.map(cross, [ada, bob]))
    ada.do("interact")
    for bot in ada, bob:
        bot.start("confirm", "choose 0", "confirm", "confirm")
    for bot in ada, bob:
        bot.do()
        assert any("BONG" in box["text"] for box in bot.seen("dialogue"))
        bot.expect("quest", id=QUEST, state="done")
    assert rig.sql("select item, count from inventory") == [("bell_ringer", 1)]


def test_one_player_does_it_with_the_crate_and_gets_home(rig):
    rig.serve(DEMO)
    ada = arrive(rig, "ada")
    ada.do("walk -15 -4", "walk -11.3 -4", "walk -12 0", "walk -10 4")
    cross(ada)
    ada.do("walk 10 0", "walk 10 -5", "walk 12 -5", "walk -15 9.5")
    ada.expect("map", id="hollow")
