"""A world with a platform, a ramp and a gait of its own, played by today's bot and the first."""

import pytest

from harness.bot import Bot
from harness.process import BIN, ROOT
from harness.release import built_release
from harness.waiting import until


@pytest.mark.parametrize("version", ["released", "today's"])
def test_a_bot_climbs_the_ramp_and_rides_the_lift(rig, version):
    programs = built_release() / "build/bin" if version == "released" else BIN
    bot = rig.spawn(Bot, "ada", [
        programs / "springberry-bot", "--connect", rig.serve(ROOT / "tests/worlds/ferry").address,
        "--session", "party", "--name", "ada", "--identity", "ada.identity", "--script", "-"])
    bot.expect("joined", map="river")
    bot.do("walk 0 6", "walk -14 6")
    assert bot.where() == pytest.approx([-14, 4, 6], abs=0.1)
    bot.do("walk 0 6", "walk -6 -6", "interact")
    assert bot.read_dialogue() == "Up you go."

    def is_aloft():
        x, y, _ = bot.where()
        return x < -7 and y > 5
    until(is_aloft, "the lift has taken her up and across")
    bot.leave()
