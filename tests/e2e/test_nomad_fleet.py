"""The job for PostgreSQL on three real agents. tests/nomad/run.sh runs this in namespaces."""

import json
import os
import shutil
import signal
import ssl
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness.bot import Bot
from harness.install import output_of
from harness.monitor import optional_tool
from harness.page import DESKTOP, Page
from harness.process import BIN, ROOT, Process
from harness.waiting import until
from harness.web import fetch
from harness.worlds import pickup, write_field

pytestmark = pytest.mark.skipif(
    not os.environ.get("SPRINGBERRY_FLEET"), reason="tests/nomad/run.sh runs this")

JOB = "springberry-fleet"
NAME = "game.test"
SITE = "127.0.0.1"  # the first node, since the tests' browser reaches no other host
NODES = [SITE, "10.99.0.2", "10.99.0.3"]
COINS = 12
NODE = """
name = "node{n}"
ports {{ http = {n}4646 }}
server {{ enabled = {first} }}
client {{
  servers = ["127.0.0.1:4647"]
  network_interface = "{interface}"
  min_dynamic_port = 2{n}000
  max_dynamic_port = 2{n}999
}}
"""


@pytest.fixture
def folder(cluster):
    """One that the job's user can read."""
    made = cluster.folder / "nomad"
    made.mkdir()
    return made


@pytest.fixture
def nodes(rig, folder, monkeypatch):
    assert output_of("ip", "route", "show", "default") == ""
    monkeypatch.setenv("NOMAD_ADDR", "http://127.0.0.1:14646")
    (folder / "hosts").write_text("".join(f"{address} {NAME}\n" for address in NODES))
    output_of("mount", "--bind", folder / "hosts", "/etc/hosts")
    common = (ROOT / "tests/nomad/agent.hcl").read_text()
    agents = []
    for n, address in enumerate(NODES, 1):
        interface = "lo" if address == SITE else f"node{n}"
        if address != SITE:
            output_of("ip", "link", "add", interface, "up", "type", "bridge")
            output_of("ip", "address", "add", f"{address}/32", "dev", interface)
        (folder / f"n{n}").mkdir()  # the agent would close it to the job's user
        config = folder / f"config{n}"
        config.mkdir()
        (config / "a.hcl").write_text(common if n == 1 else common.replace(
            "enabled          = true\n  bootstrap_expect = 1", "enabled = false"))
        (config / "b.hcl").write_text(
            NODE.format(n=n, interface=interface, first=json.dumps(n == 1)))
        agents.append(rig.spawn(Process, f"node{n}", [
            "nomad", "agent", "-config", config, "-data-dir", folder / f"n{n}",
            "-log-level", "warn"]))
    try:
        until(lambda: subprocess.run(["nomad", "node", "status"], capture_output=True,
                                     text=True).stdout.count("ready") == 3, "the nodes are ready")
        yield
        output_of("nomad", "job", "stop", "-purge", JOB)
        until(lambda: not servers(), "the servers have stopped")
    finally:
        for agent in reversed(agents):
            agent.signal(signal.SIGINT)
            agent.wait()
        for mounted in [*folder.glob("n?/alloc/*/*/*"), Path("/etc/hosts")]:
            subprocess.run(["umount", "-l", mounted], capture_output=True)
        for n in range(2, len(NODES) + 1):
            output_of("ip", "link", "delete", f"node{n}")


def servers():
    """The process id and program of each server, by address. Only our own can be seen."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_text().split("\0")
        except OSError:
            continue
        if words[1:3] == ["serve", "--db"]:
            found[words[words.index("--listen") + 1]] = (int(process.name), words[0])
    return found


def put_secrets(folder):
    output_of("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=proxy",
              "-addext", f"subjectAltName=IP:{SITE}", "-keyout", folder / "key.pem",
              "-out", folder / "cert.pem")
    output_of("nomad", "var", "put", f"nomad/jobs/{JOB}/proxy",
              f"certificate=@{folder}/cert.pem", f"key=@{folder}/key.pem")
    output_of("nomad", "var", "put", f"nomad/jobs/{JOB}/server",
              f"key={output_of('openssl', 'rand', '-hex', '32')}", "db_password=un\"used #1")
    return ssl.create_default_context(cafile=folder / "cert.pem")


def test_a_bot_and_a_browser_ride_out_faults_and_an_upgrade(
        rig, postgres, folder, nodes, built_page):
    world = write_field(folder / "world", *(
        pickup("MoneySmall", 4 * n, activationflag=n) for n in range(1, COINS + 1)))
    old, new = (shutil.copy(BIN / "springberry", folder / name) for name in ("old", "new"))
    shutil.copytree(built_page, folder / "page")
    tls = put_secrets(folder)

    def run_job(program):
        variables = {"name": SITE, "db": postgres.url, "proxy_network": f"{SITE},10.99.0.0/24",
                     "user": "nobody", "program": program,
                     "settings": json.dumps({"world": str(world), "web-page": f"{folder}/page"})}
        subprocess.run(["nomad", "job", "run", *(f"-var={k}={v}" for k, v in variables.items()),
                        ROOT / "deploy/nomad/fleet.nomad.hcl"], check=True, timeout=180)

    def owner():
        return postgres.value("SELECT address FROM fleet_owner JOIN fleet_server ON id = server")

    def play_on(coin):
        bot.do(f"walk {4 * coin} 0", "sync")
        page.await_texts("#money .amount", str(coin))
        page.loses("#reconnecting")

    run_job(old)
    key = fetch(f"https://{SITE}", "/key", tls=tls).body.decode()
    bot = rig.spawn(Bot, "ada", [
        BIN / "springberry-bot", "--connect", f"springberry://{NAME}/party#{key}", "--name", "ada",
        "--identity", "ada.identity", "--script", "-", "--reconnect", "--timeout", "60"])
    bot.expect("joined")
    with ExitStack() as stack:
        page = stack.enter_context(closing(
            Page(optional_tool("chromium"), rig.folder / "profile", DESKTOP, False)))
        page.call("Security.setIgnoreCertificateErrors", ignore=True)
        page.join(f"https://{SITE}/play/party#{key}", "ana")
        play_on(2)

        for coin, fault in (3, signal.SIGKILL), (4, signal.SIGSTOP):
            pid, began = servers()[owner()][0], time.monotonic()
            os.kill(pid, fault)
            bot.expect("joined")
            print(f"{fault.name}: the bot played again after {time.monotonic() - began:.1f} s")
            play_on(coin)
            print(f"{fault.name}: the page saw a coin after {time.monotonic() - began:.1f} s")
        os.kill(pid, signal.SIGCONT)

        bot.start(*(f"walk {4 * coin} 0" for coin in range(5, COINS)))
        run_job(new)
        assert [program for _, program in servers().values()] == [str(new)] * len(NODES)
        play_on(COINS)
        sockets = [urlsplit(url) for url in page.requests() if url.startswith("ws")]
        assert {url.netloc for url in sockets} == {SITE}
        assert any(url.path.startswith("/s/") for url in sockets)
    bot.leave()
    assert postgres.value("SELECT count(*), sum(change) FROM ledger") == f"{COINS}|{COINS}"
