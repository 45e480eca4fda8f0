"""A host and a friend on two machines: network namespaces that are joined only to each other."""

import re
import shutil

import pytest

from harness.clients import client_command, expect_joined, expect_refused
from harness.process import Process
from harness.server import Server

HOST, FRIEND = "192.0.2.1", "192.0.2.2"


class Machine:
    """It lasts as long as its `cat`, which ends with the test. It needs no privileges."""

    def __init__(self, rig, *unshare):
        self.rig = rig
        holder = rig.spawn(Process, "a namespace", [*unshare, "--net", "sh", "-c", "echo up; cat"])
        try:
            holder.output.take(lambda line: line == "up", "starting")
        except AssertionError:
            holder.wait()
            pytest.skip(f"cannot make a network namespace: {holder.stderr}")
        self.pid = holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "--user", "--net",
                      "--preserve-credentials"]
        self.ip("link set lo up")

    def ip(self, words):
        ip = self.rig.spawn(Process, "ip", [*self.enter, "ip", *words.split()])
        if ip.wait() != 0:
            pytest.skip(f"cannot run ip {words}: {ip.stderr}")

    def serve(self, *flags):
        server = self.rig.spawn(Server, "the server", [
            *self.enter, *self.rig.serve_command(listen="0.0.0.0:7777"), *flags])
        server.wait_until_ready()
        return server

    def client(self, kind, address, *flags):
        return self.rig.spawn(Process, kind, [*self.enter, *client_command(kind, address, *flags)])


@pytest.fixture
def host(rig):
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        pytest.skip("needs unshare, nsenter and ip")
    return Machine(rig, "unshare", "--user", "--map-root-user")


@pytest.fixture
def friend(rig, host):
    friend = Machine(rig, *host.enter, "unshare")
    host.ip(f"link add lan type veth peer name lan netns {friend.pid}")
    for machine, address in (host, HOST), (friend, FRIEND):
        machine.ip(f"address add {address}/24 dev lan")
        machine.ip("link set lan up")
    return friend


@pytest.mark.parametrize("kind", ["bot", "python"])
def test_the_invite_for_every_interface_brings_a_friend_in(host, friend, kind):
    invite = host.serve().invite()
    assert re.fullmatch(rf"springberry://{HOST}:7777/party#[\w-]{{43}}", invite)
    expect_joined(friend.client(kind, invite))


def test_without_a_network_the_invite_names_loopback(host):
    invite = host.serve().invite()
    assert invite.startswith("springberry://127.0.0.1:7777/party#")
    expect_joined(host.client("bot", invite))


def test_a_plain_client_from_another_machine_needs_allow_plain(host, friend):
    server = host.serve()
    expect_refused(friend.client("love", server.invite()), "unencrypted")
    expect_joined(host.client("love", "127.0.0.1:7777", "--name", "bo"))
    server.stop()
    expect_joined(friend.client("love", host.serve("--allow-plain").invite()))


def test_a_friend_without_the_invite_remembers_the_servers_key(host, friend):
    server = host.serve()
    expect_joined(friend.client("bot", HOST))
    server.stop()
    invite = host.serve("--key", "other.key").invite()
    expect_refused(friend.client("bot", HOST), "untrusted")
    expect_joined(friend.client("bot", invite))
