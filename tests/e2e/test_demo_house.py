"""The demo world's haunted house."""

from harness.replay import replay_all_everywhere
from harness.worlds import DEMO


def enter_the_house(rig):
    server = rig.serve(DEMO, "--record", "recordings")
    ada = rig.join("ada")
    ada.do("walk -21 0")
    ada.expect("map", id="house")
    ada.do("walk 14 0")
    assert "Welcome to Creakwood House" in ada.read_dialogue()
    return server, ada


def test_the_lady_receives_only_in_the_blackout(rig):
    server, ada = enter_the_house(rig)
    ada.do("walk 5 0", "walk 4.5 3", "scan")
    assert "A candle, one of a pair" in ada.read_dialogue()

    # Wide of the coin, where the ambush waits.
    ada.do("walk 4.5 -1.4", "walk -9 -1.4", "walk -17.5 0", "interact", "choose 0")
    assert "clears her throat" in ada.read_dialogue()
    ada.do("walk 13.8 0", "walk 13.8 3", "scan")
    assert "Lady Creakwood" in ada.read_dialogue()
    ada.do("interact", "confirm", "confirm", "choose 0")
    assert ada.where() == [-16.5, 0, 0]
    ada.leave()
    server.stop()
    assert rig.sql("select container, item from inventory") == [("medal", "night_caller")]
    replay_all_everywhere(rig)


def test_nanny_burr_lends_a_companion(rig):
    server = rig.serve(DEMO, "--record", "recordings")
    ada = rig.join("ada")
    ada.do("walk -16.5 0", "walk -16.5 1.5", "interact", "choose 1")
    assert "puddle" in ada.read_dialogue()
    ada.leave()
    server.stop()
    assert rig.sql("select companion from players") == [("pillbug",)]
    replay_all_everywhere(rig)
