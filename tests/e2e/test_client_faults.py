"""Every sample client, given a failing network or an address that it cannot use."""

import sys

import pytest

from harness.clients import KINDS, client_command
from harness.install import output_of
from harness.process import ROOT, Process
from harness.worlds import pickup
from test_first_clients import save_listing


def command(rig, kind, address):
    if kind == "first.py":
        return [sys.executable, save_listing("README.md", "python", rig.folder / kind), address]
    return client_command(kind, address)


@pytest.mark.parametrize("kind", ["python", "love", "first.py"])
def test_failed_sends_are_only_lost_packets(rig, kind):
    shim = rig.folder / "failing_sends.so"
    output_of("cc", "-shared", "-fPIC", ROOT / "tests/e2e/failing_sends.c", "-o", shim)
    rig.serve(rig.field(pickup("MoneySmall", 3)))
    client = rig.spawn(
        Process, kind, ["env", f"LD_PRELOAD={shim}", *command(rig, kind, rig.server.address)])
    try:
        client.output.take(lambda line: "collected MoneySmall" in line, "the coin")
    finally:
        client.kill()
    assert client.stderr.count("a send failed") > 1


@pytest.mark.parametrize("kind, address", [
    *((kind, address) for kind in (*KINDS, "first.py") for address in ("[::1]:7777", "::1")),
    *((kind, "springberry://[0:0:0:0:0:0:0:1]:7777/party") for kind in KINDS)])
def test_a_client_says_that_an_address_is_ipv6(rig, kind, address):
    client = rig.spawn(Process, kind, command(rig, kind, address))
    assert client.wait() != 0
    assert "IPv6 is not supported" in client.stdout + client.stderr


@pytest.mark.parametrize("flag, status", [("--listen", 1), ("--public-address", 2)])
@pytest.mark.parametrize("address", ["[::1]:0", "::1"])
def test_the_server_says_that_an_address_is_ipv6(rig, flag, status, address):
    server = rig.run("springberry", *rig.serve_command()[1:], flag, address, status=status)
    assert "IPv6 is not supported" in server.stderr
