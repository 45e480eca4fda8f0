"""kill -9 at random moments while bots collect, trade and craft. tests/crashes.sh does 1,000."""

import os
import random
import resource
import time
from collections import Counter

import pytest

from harness.market import trading_round, write_market
from harness.worlds import pickup

KILLS = int(os.environ.get("SPRINGBERRY_KILLS", "8"))
LANES = 8 if KILLS > 100 else 2
RARE_COINS = 40


@pytest.fixture
def market(rig):
    return write_market(
        rig.folder / "field", *(pickup("MoneyBig", 0) for _ in range(5)),
        *(pickup("MoneySmall", 0, activationflag=n, requires=[n - 1] if n > 1 else [])
          for n in range(1, RARE_COINS + 1)))


def gains(bot):
    """What the bot was told that it had gained, as the ledger would list it."""
    return [(told["frame"], told["player"], told["item"]) for told in bot.seen("collected")]


def assert_whole(rig, announced):
    assert rig.sql("pragma integrity_check") == [("ok",)]
    saved = Counter(rig.sql("select frame, player, item from ledger where change > 0"))
    assert not announced - saved

    def total(where):
        return rig.sql(f"select coalesce(sum(change), 0) from ledger where {where}")[0][0]

    assert rig.money() == total("kind = 'money'")
    for item in ("ore", "ingot"):
        held = rig.sql("select coalesce(sum(count), 0) from inventory where item = ?", item)
        assert held == [(total(f"item = '{item}'"),)]
    assert total("item = 'MoneySmall'") == len(rig.sql("select slot from flags"))
    assert -total("kind = 'money' and change < 0") == total("item = 'ore' and change > 0")
    assert -total("item = 'ore' and change < 0") == 2 * total("item = 'ingot'")


@pytest.mark.parametrize("lane", range(LANES))
def test_nothing_announced_is_lost_and_nothing_is_doubled(rig, market, lane):
    chance = random.Random(lane)
    announced = Counter()
    for kill in range(KILLS // LANES):
        server = rig.serve(market)
        bots = [rig.bot(name) for name in ("ada", "bo")]
        for bot, side in zip(bots, (-1, 1)):
            bot.start(*4 * trading_round(side))
        if kill == 0:
            bots[0].expect("crafted")  # so that every kind of gain is there to be lost
        time.sleep(chance.uniform(0, 2.5))  # the moment is what is being varied
        server.kill()
        for bot in bots:
            bot.kill()
            announced.update(gains(bot))
        assert_whole(rig, announced)
    assert {"MoneyBig", "MoneySmall", "ore", "ingot"} <= {item for _, _, item in announced}


def test_play_goes_on_through_a_full_disk(rig):
    server = rig.serve(rig.field(pickup("MoneyMedium", 4)))
    ada = rig.join("ada")
    unlimited = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    ada.do("walk 8 0")
    ada.expect("notice", code="storage_failing")
    server.log.take(lambda line: "cannot save" in line, "the warning")
    assert not ada.seen("collected") and rig.money() == 0

    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, unlimited)
    ada.expect("collected")
    assert rig.money() == 5
