"""Each client finds its session among the real servers of a fleet, and follows it."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest
import websocket

from harness.bot import Bot
from harness.monitor import Monitor
from harness.postgres import fleet_key
from harness.process import BIN, Process
from harness.server import Server
from harness.waiting import until
from harness.web import WEB, WebPeer, fetch
from harness.worlds import pickup
from springberry import Client, events

TOKEN = "t" * 32


@pytest.fixture
def world(rig):
    return rig.field(pickup("MoneyMedium", 2, activationflag=1),
                     pickup("MoneyMedium", -4, activationflag=2))


def serve(rig, world, *flags):
    server = rig.serve(world, *WEB, "--monitor", "0", *flags)
    server.monitor = Monitor(server)
    return server


def know_each_other(*servers):
    for server in servers:
        until(lambda: server.monitor.metrics()["fleet_peers"] == len(servers) - 1, "they have met")


def test_the_python_client_is_sent_on_and_handed_over(rig, postgres, world):
    first = serve(rig, world)
    ada = rig.join("ada")
    second = serve(rig, world)
    know_each_other(first, second)
    seen = []

    def after(x, condition):
        until(lambda: seen.extend(client.step(x)) or condition(), "the client gets there")

    with Client(second.invite(), "party", "py", TOKEN) as client:
        after(100, lambda: client.world.save.money == 5)
        assert list(client.world.partners.values()) == ["ada"]
        first.signal(signal.SIGTERM)
        after(0, lambda: sum(isinstance(event, events.Joined) for event in seen) == 2)
        after(-100, lambda: client.world.save.money == 10)
    assert not any(isinstance(event, events.Refused | events.Goodbye) for event in seen)
    assert first.wait() == 0
    ada.leave()


def test_a_page_from_one_server_plays_on_the_others(rig, postgres, world, browse):
    home, owner = serve(rig, world), serve(rig, world)
    know_each_other(home, owner)
    ada = rig.join("ada")
    page = browse()
    page.join(home.link(), "ana")
    page.sees("#party", "ada")
    with page.holding("d"):
        page.await_texts("#money .amount", "5")

    owner.stop()
    until(lambda: home.monitor.metrics()["players"] == 2, "both have been handed over")
    page.loses("#reconnecting")
    with page.holding("a"):
        page.await_texts("#money .amount", "10")
    # A page that is kept waiting also calls the server that has stopped, which the browser logs.
    assert [fault for fault in page.faults() if '"source": "network"' not in fault] == []
    ada.leave()


def test_only_the_fleets_own_pages_are_let_in(rig, postgres, world):
    def policy(server):
        return fetch(server.web_url(), "/").headers["Content-Security-Policy"]

    (rig.folder / "page").mkdir()
    (rig.folder / "page" / "index.html").write_text("<p>")
    flags = "--web-page", "page", "--public-url", "https://game.example:443/go"
    direct = serve(rig, world, *flags, "--advertise-url", "https://One.example")
    proxied = serve(rig, world, *flags, "--advertise-url", "https://game.example/s/two")
    know_each_other(direct, proxied)
    assert "wss:" in policy(direct) and "wss:" not in policy(proxied)
    direct.stop()

    for origin in "https://game.example", "https://one.example":
        with closing(WebPeer(proxied.web_url(), origin=origin)):
            pass
    for origin in "http://game.example", "https://one.example.org", "null":
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            WebPeer(proxied.web_url(), origin=origin)


def test_one_invite_outlives_all_but_one_address_of_its_name(rig, postgres, world):
    hosts = rig.folder / "hosts"
    hosts.write_text("".join(f"127.0.0.{n} fleet.test\n" for n in (2, 3, 4)))
    with_hosts = ["unshare", "-rm", "sh", "-ec", 'mount --bind "$0" /etc/hosts; exec "$@"', hosts]
    if subprocess.run([*with_hosts, "true"], capture_output=True).returncode != 0:
        pytest.skip("there is no way to give a name several addresses")

    def serve_at(listen):
        server = rig.spawn(Server, listen, [
            *rig.serve_command(world, listen), "--key", fleet_key(rig.folder / "key"),
            "--public-address", "fleet.test"])
        server.wait_until_ready()
        return server

    first = serve_at("127.0.0.2:0")
    invite = first.invite()
    ada = rig.spawn(Bot, "ada", [
        *with_hosts, BIN / "springberry-bot", "--connect", invite, "--name", "ada",
        "--identity", "id", "--script", "-", "--reconnect", "--timeout", "60"])
    ada.do("walk 3 0", "sync")
    serve_at("127.0.0.4:" + first.address.partition(":")[2])
    first.kill()
    ada.expect("reconnecting")
    ada.do("walk -5 0", "sync")
    assert postgres.value("SELECT amount FROM money") == "10"

    script = (f"import sys; sys.path[:] = {sys.path!r}; import springberry;"
              f"springberry.Client({invite!r}, 'party', 'py', {TOKEN!r}).close()")
    python = rig.spawn(Process, "python", [*with_hosts, sys.executable, "-c", script])
    assert python.wait() == 0, python.stderr
    ada.expect("player_joined", player="py")
    ada.leave()
