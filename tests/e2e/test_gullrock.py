"""A new author's first game, as they wrote it and again with the parts for a party."""

import pytest

from harness.process import ROOT

ORIGINAL = ROOT / "tests/worlds/gullrock"
AGAIN = ROOT / "tests/worlds/gullrock-again"


def travel(bot, x, z, to):
    bot.do(f"walk {x} {z}")
    bot.expect("map", id=to)


def rob_the_vault(rig, ada, bob):
    for bot, x in (ada, -5), (bob, 5):
        bot.do("walk -6 -3", "walk -9 3")
        travel(bot, -11, 3, "vault")
        bot.do(f"walk {x} 0", "sync")
        assert rig.sql("select count(*) from flags where slot = 7") == [(bot is bob,)]
    ada.do("walk -1 5.5", "walk 0 5", "interact")


def climb_the_ramp(bot):
    travel(bot, 0, 9, "tower")
    bot.do("walk 0 10")
    assert bot.where()[1] == pytest.approx(4, abs=0.01)


def take_the_key_home(bot):
    bot.do("walk 2 7", "walk 0 11")
    assert "Tower Key" in bot.read_dialogue()
    bot.do("walk 5 11")
    travel(bot, 0, -9, "village")


def test_the_original_plays_as_it_did(rig):
    rig.serve(ORIGINAL)
    ada = rig.join("ada")
    ada.do("walk 0 -4")
    assert "The lighthouse is dark!" in ada.read_dialogue()
    rob_the_vault(rig, ada, rig.join("bob"))
    while "ten seconds" not in ada.read_dialogue():  # the plates' triggers are dialogues too
        pass
    take_the_key_home(ada)
    ada.do("walk 0 6")
    assert "The key turns" in ada.read_dialogue()
    climb_the_ramp(ada)


def test_the_scene_the_vault_and_the_ramp_take_a_few_lines_each(rig):
    assert " 0 warnings" in rig.run("springberry", "check", AGAIN).stdout
    rig.serve(AGAIN)
    ada, bob = rig.join("ada"), rig.join("bob")
    ada.do("walk 0 -4")
    for bot in ada, bob:
        bot.start("confirm", "confirm")
    for bot in ada, bob:
        bot.do()
        assert bot.seen("dialogue")[-1]["text"].strip() == "The lighthouse is dark!"
        bot.expect("dialogue_end")
    rob_the_vault(rig, ada, bob)
    ada.output.take(lambda line: '"timer"' in line, "the timer")
    ada.do("walk 2 7", "walk 0 11", "confirm", "walk 5 11")
    travel(ada, 0, -9, "village")
    climb_the_ramp(ada)
