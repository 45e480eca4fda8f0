"""The Nomad job on a real agent. tests/nomad/run.sh runs this in a network of its own."""

import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from harness.bot import Bot
from harness.install import output_of
from harness.process import BIN, ROOT, Process
from harness.waiting import until
from harness.worlds import pickup

pytestmark = pytest.mark.skipif(
    not os.environ.get("SPRINGBERRY_FLEET"), reason="tests/nomad/run.sh runs this")

JOB = ROOT / "deploy" / "nomad" / "springberry.nomad.hcl"
COINS = 12


@pytest.fixture
def nomad(rig):
    assert [name for _, name in socket.if_nameindex() if is_up(name)] == ["lo"]
    agent = rig.spawn(Process, "nomad", [
        "nomad", "agent", "-config", ROOT / "tests/nomad/agent.hcl", "-data-dir", rig.folder / "n"])
    until(lambda: "ready" in subprocess.run(
        ["nomad", "node", "status"], capture_output=True, text=True).stdout, "the node is ready")
    yield
    output_of("nomad", "job", "stop", "-purge", "springberry")
    until(lambda: not servers(), "the shards have stopped")
    agent.signal(signal.SIGINT)
    agent.wait()
    for secrets in (rig.folder / "n").glob("alloc/*/server/*"):
        if secrets.is_mount():
            output_of("umount", secrets)


def is_up(interface):
    return "UP" in json.loads(output_of("ip", "-json", "link", "show", interface))[0]["flags"]


def servers():
    """The process id and program of each running shard. Only our own processes can be seen."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_text().split("\0")
        except OSError:
            continue
        if words[1:3] == ["serve", "--db"]:
            found[Path(words[3]).stem] = (int(process.name), words[0])
    return found


def discover():
    services = json.loads(output_of("nomad", "service", "info", "-json", "springberry"))
    return {each["Tags"][0]: f"{each['Address']}:{each['Port']}" for each in services}


def collect(bots, first, last):
    for bot in bots.values():
        bot.start(*(f"walk {4 * coin} 0" for coin in range(first, last + 1)))


def test_bots_ride_out_a_killed_shard_and_a_rolling_upgrade(rig, nomad):
    world = rig.field(*(pickup("MoneySmall", 4 * n, activationflag=n) for n in range(1, COINS + 1)))
    old, new = (shutil.copy(BIN / "springberry", rig.folder / name) for name in ("old", "new"))
    flags = ["-var", f"data={rig.folder}", "-var", f"program={old}", "-var", "user=root",
             "-var", f'settings={{world="{world}"}}']
    output_of("nomad", "job", "run", *flags, JOB)
    assert discover() == {"shard-0": "127.0.0.1:7777", "shard-1": "127.0.0.1:7778"}

    bots = {shard: rig.spawn(Bot, shard, [
        BIN / "springberry-bot", "--connect", address, "--session", "party", "--name", "ada",
        "--identity", "ada.identity", "--script", "-", "--reconnect", "--timeout", "60"])
        for shard, address in discover().items()}
    collect(bots, 1, 6)
    bots["shard-0"].expect("collected")
    os.kill(servers()["shard-0"][0], signal.SIGKILL)
    bots["shard-0"].expect("reconnecting")
    for bot in bots.values():
        bot.do()
    assert not bots["shard-1"].seen("reconnecting")

    collect(bots, 7, COINS)
    output_of(ROOT / "deploy/nomad/upgrade.sh", "2", new, *flags)
    assert {program for _, program in servers().values()} == {str(new)}
    for shard, bot in bots.items():
        bot.do("where", "sync")
        assert len(bot.seen("joined")) == (3 if shard == "shard-0" else 2)
        bot.leave()
        rig.db = rig.folder / f"{shard}.db"
        assert rig.money() == COINS
        assert rig.sql("select count(*), sum(change) from ledger") == [(COINS, COINS)]
