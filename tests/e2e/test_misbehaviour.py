"""Whatever a peer does to the test's server, an honest bot plays on and memory stays bounded."""

import os
import random
import re
import struct
from pathlib import Path

import msgpack
import pytest

from harness.bare_peer import (CONTROL, FRAGMENT, PING, UNRELIABLE_FRAGMENT, WANTS_ACKNOWLEDGEMENT,
                               acknowledgement, connect_command)
from harness.peer import INPUT, LATEST, ORDERED, PROTOCOL
from harness.waiting import until
from springberry.secure import Handshake

MAX_GROWTH_MIB = 32
COMMANDS = 180  # that the honest bot makes during the misbehaviour
HALF_A_TICK = 1 / 120
MAX_ROUNDS = 300
MALFORMED, OVERSIZED, FLOODING = 8, 9, 10
A_PING = struct.pack(">BBH", PING | WANTS_ACKNOWLEDGEMENT, CONTROL, 1)


def peak_mib(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(server):
    user, system = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@pytest.fixture
def ada(rig, monkeypatch):
    """The honest bot. At the end she must still be able to collect, and a newcomer to join."""
    # ASan would otherwise hold on to 256 MiB of freed memory.
    monkeypatch.setenv("ASAN_OPTIONS", os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1")
    server = rig.serve()
    bot = rig.join("ada")
    before = peak_mib(server)
    yield bot
    bot.do("walk 4 0")
    bot.expect("collected", player="ada", item="MoneyMedium")
    rig.join("newcomer", "another party")
    assert peak_mib(server) - before < MAX_GROWTH_MIB


def play_through(rig, bot, misbehave):
    """A stalled server runs too few frames for the bot's commands, and a deaf one too many.

    The bot slows down for a slow server, so the frames must also be cheap in processor time,
    which a busy machine does not stretch.
    """
    cpu_before = cpu_seconds(rig.server)
    done = len(bot.seen("where")) + 2
    bot.do("where")
    bot.start(f"wait {COMMANDS}", "where")
    rounds = iter(range(MAX_ROUNDS))

    def finished():
        if (number := next(rounds, None)) is not None:
            misbehave(number)
        return len(bot.seen("where")) == done

    until(finished, "the honest bot has finished its steps")
    first, last = bot.seen("where")[-2:]
    frames = last["frame"] - first["frame"]
    assert COMMANDS / 2 <= frames <= COMMANDS * 3
    assert (cpu_seconds(rig.server) - cpu_before) / frames < HALF_A_TICK


def connected(rig, player=None):
    peer = rig.bare_peer()
    peer.connect()
    if player:
        peer.join(player)
    return peer


def test_half_open_connections_from_one_address_leave_room_for_others(rig, ada):
    caller = rig.bare_peer("127.0.0.2")

    def call(number):
        for each in range(50):
            caller.send_commands(connect_command(number * 50 + each))

    play_through(rig, ada, call)


def test_oversized_datagrams_are_ignored(rig, ada):
    stranger, player = rig.bare_peer(), connected(rig, "big")

    def send(_):
        for size in (1500, 4097, 9000, 65000):
            stranger.send_commands(bytes(size))
            player.send_commands(bytes(size))

    play_through(rig, ada, send)
    assert player.read().parting is None
    assert not ada.seen("player_left")


@pytest.mark.parametrize("kind", [FRAGMENT | WANTS_ACKNOWLEDGEMENT, UNRELIABLE_FRAGMENT],
                         ids=["reliable", "unreliable"])
def test_a_fragment_that_declares_a_huge_packet_drops_its_sender(rig, ada, kind):
    peers = [connected(rig) for _ in range(16)]

    def send(number):
        for peer in peers if number < 20 else []:
            start = struct.pack(">BBHHH", kind, ORDERED, number + 1, number + 1, 1)
            peer.send_commands(start, struct.pack(">4I", 1 << 20, 0, 16 << 20, 0), b"x")

    play_through(rig, ada, send)
    assert {peer.parting_reason() for peer in peers} == {OVERSIZED}


def test_huge_counts_within_a_message_drop_its_sender(rig, ada):
    field = b"\x82" + msgpack.packb({"type": "confirm"})[1:] + b"\xa1x"
    counts = [marker + count for marker in (b"\xdd", b"\xdf", b"\xdb", b"\xc6", b"\xc9")
              for count in (b"\xff\xff\xff\xff", b"\x00\xff\xff\xff")] + [b"\xdc\xff\xff" * 30]
    cases = [(connected(rig), channel, count) for count in counts for channel in (ORDERED, LATEST)]

    def send(number):
        for peer, channel, count in cases[number:number + 1]:
            if channel == ORDERED:
                peer.send_commands(peer.ordered(field + count))
            else:
                peer.send_input(b"\x94\x01\x00\x01" + count)

    play_through(rig, ada, send)
    assert {peer.parting_reason() for peer, _, _ in cases} == {MALFORMED}


def test_floods_of_pings_inputs_and_noise_end_only_their_senders(rig, ada):
    pinger, steerer, stranger = connected(rig, "pinger"), connected(rig, "steerer"), rig.bare_peer()
    noise = random.Random(1)

    def flood(_):
        pinger.read().send_commands(A_PING * 250)
        steerer.read()
        for _ in range(100):
            steerer.send_input(msgpack.packb([INPUT, 0, 1, [0, 0, 0]]))
            stranger.send_commands(noise.randbytes(noise.randrange(200)))

    play_through(rig, ada, flood)
    until(lambda: flood(0) or pinger.parting and steerer.parting, "both are dropped")
    assert (pinger.parting, steerer.parting) == (FLOODING, FLOODING)


def test_replayed_encrypted_packets_do_nothing_twice(rig, ada):
    def shake_hands(peer):
        peer.send_commands(peer.ordered(handshake.greeting))
        until(lambda: peer.read().events, "the handshake is answered")
        return peer.events[0]

    def seal(kind, **fields):
        return channel.seal(ORDERED, msgpack.packb(dict(type=kind, **fields)))

    peer, handshake = connected(rig), Handshake()
    channel = handshake.finish(shake_hands(peer))
    join = seal("join", protocol=PROTOCOL, session="party", player="echo")
    peer.send_commands(peer.ordered(join))
    until(lambda: peer.read().snapshots, "the player is in")
    line = seal("chat", text="once")
    datagram = peer.ordered(line)
    step = channel.seal(LATEST, msgpack.packb([INPUT, 0, 1, [0, 0, 0]]))

    def replay(_):
        peer.read().send_commands(datagram)
        peer.send_input(step)

    play_through(rig, ada, replay)
    assert peer.read().parting is None

    impostor = connected(rig)
    shake_hands(impostor)
    impostor.send_commands(impostor.ordered(join))
    assert impostor.parting_reason() == MALFORMED

    peer.send_commands(peer.ordered(line))  # under a new number, so ENet lets it through
    assert peer.parting_reason() == MALFORMED
    ada.expect("player_left", player="echo")
    assert [event["text"] for event in ada.seen("chat")] == ["once"]


def test_forged_enet_acknowledgements_stall_nobody(rig, ada):
    """ENet looks for each among all that is unacknowledged, so the forger lets that pile up."""
    forger = connected(rig, "forger")
    for _ in range(18):
        forger.send_commands(*[forger.request("sync", sync=1) for _ in range(50)])

    def forge(number):
        forged = acknowledgement(ORDERED, 30000 + number, forger.server_time)
        for _ in range(100):
            forger.send_commands(forged * 140)

    play_through(rig, ada, forge)
    ada.expect("player_left", player="forger")
    rig.server.log.take(lambda line: "(flooding)" in line, "the reason")


def test_forged_snapshot_acknowledgements_get_whole_snapshots(rig, ada):
    forger = connected(rig, "forger")

    def forge(number):
        frames = (2**31 - 1, 2**40, 10**6 + number)
        forger.read().send_input(msgpack.packb([INPUT, frames[number % 3], 1, []]))

    play_through(rig, ada, forge)
    assert forger.parting is None
    assert {msgpack.unpackb(snapshot)[2] for snapshot in forger.snapshots.values()} == {0}


def test_a_peer_that_asks_but_never_reads_holds_nobody_up(rig, ada):
    deaf = connected(rig, "deaf")
    play_through(rig, ada, lambda number: deaf.send_commands(deaf.request("sync", sync=number)))

    def is_dropped():
        deaf.send_commands(A_PING)  # so that it is not merely silent
        return ada.seen("player_left")

    until(is_dropped, "the peer is dropped")


def test_jitter_without_loss_costs_no_snapshot(rig, ada):
    peer = connected(rig, "jittery")

    def jitter(number):
        peer.seeming_delay_ms = number % 40 * 10
        peer.read().send_commands(peer.request("sync", sync=1))

    play_through(rig, ada, jitter)
    assert len(peer.snapshots) >= COMMANDS / 6
    assert sorted(peer.snapshots) == list(range(1, len(peer.snapshots) + 1))
