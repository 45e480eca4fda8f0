"""A bot that was told to reconnect finishes its script across a restart."""

import pytest

from harness.bot import Bot
from harness.rig import BIN
from harness.server import Server


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_the_script_resumes_after_a_restart(rig, ending):
    server = rig.serve()
    by_name = server.address.replace("127.0.0.1", "localhost")
    ada = rig.spawn(Bot, "ada", [
        BIN / "springberry-bot", "--connect", by_name, "--session", "party", "--name", "ada",
        "--identity", "ada.identity", "--script", "-", "--reconnect"])
    ada.do("walk 4 0", "sync")
    getattr(server, ending)()
    ada.start("sync", "walk 8 0")
    ada.expect("reconnecting")

    rig.server = rig.spawn(Server, "the next server", rig.serve_command(listen=server.address))
    rig.server.wait_until_ready()
    ada.expect("joined")
    ada.expect("collected", item="MoneySmall")
    ada.leave()
    assert rig.money() == 6
