"""Clients that break the protocol are dropped, and those that extend it are not."""

import socket
import time

import msgpack
import pytest

from harness.peer import LATEST, ORDERED
from harness.waiting import until
from harness.worlds import FIRST_STEPS, pickup

CONFIRM = msgpack.packb({"type": "confirm"})

BAD_PACKETS = {
    "not MessagePack": (b"\xc1", ORDERED, "malformed"),
    "cut short": (CONFIRM[:-2], ORDERED, "malformed"),
    "bytes left over": (CONFIRM + b"\x00", ORDERED, "malformed"),
    "not a map": (msgpack.packb(7), ORDERED, "malformed"),
    "a huge count": (b"\xdf\xff\xff\xff\xff", ORDERED, "malformed"),
    "deep nesting": (b"\x82" + CONFIRM[1:] + b"\xa1x" + b"\x91" * 900 + b"\x00", ORDERED,
                     "malformed"),
    "a wrong type": (msgpack.packb({"type": "choose", "choice": "one"}), ORDERED, "malformed"),
    "bad input": (b"\xdd\xff\xff\xff\xff", LATEST, "malformed"),
    "too long": (msgpack.packb({"type": "confirm", "x": "x" * 1100}), ORDERED, "oversized"),
    "in fragments": (msgpack.packb({"type": "confirm", "x": "x" * 50000}), ORDERED, "oversized"),
}


def assert_plays_on(bot):
    bot.do("walk 4 0")
    bot.expect("collected", item="MoneyMedium")


@pytest.mark.parametrize("joined", [False, True], ids=["stranger", "player"])
def test_a_bad_packet_drops_its_sender_alone(rig, joined):
    rig.serve()
    ada = rig.join("ada")
    reasons = {}
    for case, (packet, channel, _) in BAD_PACKETS.items():
        peer = rig.peer()
        if joined:
            peer.join(case)
        peer.send_bytes(packet, channel=channel)
        reasons[case] = peer.parting_reason()
    assert reasons == {case: reason for case, (_, _, reason) in BAD_PACKETS.items()}
    assert_plays_on(ada)


def test_a_flood_drops_its_sender_alone(rig):
    rig.serve()
    ada, peer = rig.join("ada"), rig.peer()
    peer.join("chatty")

    def flood():
        peer.send_bytes(*[CONFIRM] * 500)
        return peer.seen("goodbye") or not peer.connected

    until(flood, "the flood is noticed")
    assert peer.parting_reason() == "flooding"
    assert_plays_on(ada)


def test_datagrams_that_are_not_enet_are_ignored(rig):
    host, port = rig.serve().address.split(":")
    ada = rig.join("ada")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for size in (0, 1, 4, 100, 1400, 5000):
            sender.sendto(b"\xff" * size, (host, int(port)))
    assert_plays_on(ada)


def test_a_client_that_never_joins_is_sent_away_unless_the_deadline_is_longer(rig):
    rig.serve(FIRST_STEPS, "--join-deadline", "600")
    earlier = rig.peer()
    rig.db = rig.folder / "default.db"
    rig.serve()
    assert rig.peer().parting_reason() == "join_timeout"
    earlier.join("ada")


def test_a_short_join_deadline_spares_those_who_have_joined(rig):
    rig.serve(FIRST_STEPS, "--join-deadline", "5")
    ada = rig.join("ada")
    assert rig.peer().parting_reason() == "join_timeout"
    assert_plays_on(ada)


def test_unknown_fields_and_types_are_ignored(rig):
    rig.serve()
    peer = rig.peer()
    peer.send("hello", version=[2, 0])
    peer.join("ada", hat={"colour": "red", "feathers": [1.5, None, b"\xff"]})
    peer.send("teleport", position=[8, 0, 0])
    peer.send("confirm", money=999)

    def walk():
        peer.steer(100, 0, frames=2)
        return peer.seen("collected")

    until(walk, "the first coin is reached")
    assert peer.expect("collected")["item"] == "MoneyMedium"
    assert peer.connected


def test_sending_inputs_faster_moves_nobody_faster(rig):
    top_speed, reach, catch_up_frames = 7.8, 1.5, 15
    rig.serve(rig.field(pickup("MoneySmall", 20)))
    peer = rig.peer()
    started = time.monotonic()
    joined = peer.join("hasty")

    def hurry():
        peer.steer(100, 0, frames=12)
        return peer.seen("collected")

    until(hurry, "the coin is reached")
    fewest_frames = (20 - reach) / top_speed * 60 - catch_up_frames
    assert peer.expect("collected")["frame"] - joined["frame"] >= fewest_frames
    assert (time.monotonic() - started) * 60 >= fewest_frames
