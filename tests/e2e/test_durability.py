"""Told means saved, whatever happens to the server or its disk."""

import signal

import pytest
from pytest import approx

from harness.worlds import pickup


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_signal_saves_says_why_and_a_restart_resumes(rig, number):
    server = rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0", "walk 4 3", "wait 10")
    left_at = ada.where()
    server.stop(number)
    assert ada.expect("goodbye", reason="shutdown")["text"]

    rig.serve()
    ada = rig.join("ada")
    assert ada.where() == approx(left_at, abs=0.01)
    ada.do("walk 4 0", "walk 8 0")
    assert ada.expect("collected")["item"] == "MoneySmall"
    assert rig.money() == 6


def test_kill_right_after_money_is_announced_loses_and_repeats_nothing(rig):
    coins = [pickup("MoneyMedium", 2 * n, activationflag=n) for n in range(1, 7)]
    world = rig.field(*coins)
    announced = 0
    while announced == 0 or rig.money() < 5 * len(coins):
        server = rig.serve(world)
        ada = rig.join("ada")
        ada.start("walk 0 0", "walk 13 0")
        ada.expect("collected")
        server.kill()
        ada.kill()
        announced += len(ada.seen("collected"))

        ((flags,),) = rig.sql("select count(*) from flags")
        assert flags >= announced
        assert rig.money() == 5 * flags
        assert rig.sql("select count(*) from ledger") == [(flags,)]
    assert rig.money() == 30
    assert rig.sql("pragma integrity_check") == [("ok",)]


def test_kill_right_after_an_item_is_announced_keeps_it_once(rig):
    server = rig.serve()
    ada = rig.join("ada")
    ada.start("walk -4 0", "confirm")
    ada.expect("collected", item="crisp_leaf")
    server.kill()
    ada.kill()

    rig.serve()
    ada = rig.join("ada")
    ada.do("walk -4 0", "walk -8 0")
    assert "Old Key" in ada.expect("dialogue")["text"]
    assert rig.sql("select item, count from inventory where container = 'bag'") == [
        ("crisp_leaf", 1)]


def test_kill_during_a_pickup_leaves_the_item_to_be_had_once(rig):
    world = rig.field(pickup("pebble", 2, activationflag=1))
    server = rig.serve(world)
    ada = rig.join("ada")
    ada.start("walk 2 0")
    ada.expect("dialogue")
    server.kill()
    ada.kill()
    assert rig.sql("select * from flags") == rig.sql("select * from inventory") == []

    rig.serve(world)
    bob = rig.join("bob")
    bob.do("walk 2 0")
    bob.read_dialogue()
    assert rig.sql("select player, item, count from inventory") == [("bob", "pebble", 1)]


def test_stopping_during_a_pickup_finishes_it(rig):
    server = rig.serve()
    ada = rig.join("ada")
    ada.do("walk -4 0")
    ada.expect("dialogue")
    server.stop()
    assert rig.sql("select player, item from inventory") == [("ada", "crisp_leaf")]
    assert rig.sql("select slot from flags") == [(13,)]


def test_progress_outlives_an_empty_session(rig):
    rig.serve()
    ada = rig.join("ada")
    ada.do("walk 4 0")
    ada.expect("collected")
    ada.leave()

    bob = rig.join("bob")
    bob.do("walk 8 0")
    assert bob.expect("collected")["item"] == "MoneySmall"
    assert rig.money() == 6


def test_a_locked_database_delays_the_news_but_not_the_players(rig):
    rig.serve()
    ada, bob = rig.join("ada"), rig.join("bob")
    with rig.database_locked():
        ada.do("walk 4 0", "walk 4 5")
        bob.do("walk -3 5", "wait 30")
        assert ada.where() == approx([4, 0, 5], abs=0.3)
        assert bob.where() == approx([-3, 0, 5], abs=0.3)
        assert not ada.seen("collected") and not bob.seen("partner_collected")
        assert rig.money() == 0
    ada.expect("collected", item="MoneyMedium")
    bob.expect("partner_collected", item="MoneyMedium")
    assert rig.money() == 5


def test_a_lasting_lock_is_reported_to_players_and_operator(rig):
    server = rig.serve()
    ada = rig.join("ada")
    with rig.database_locked():
        ada.do("walk 4 0")
        assert ada.expect("notice")["text"]
        server.log.take(lambda line: "locked" in line, "a word about the lock")
    ada.expect("collected")
    assert rig.money() == 5
