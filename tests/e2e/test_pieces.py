"""A map too large for one Noise message."""

from contextlib import closing

import msgpack
import pytest

import springberry
from harness.waiting import until
from harness.web import WEB, open_socket
from harness.worlds import add_blocks
from springberry.errors import Malformed
from springberry.link import Channel, connect
from springberry.pieces import Pieces
from springberry.secure import Handshake, SecureChannel
from springberry.wire import encode_request

NOISE_LIMIT, SOLIDS = 65535, 4000


@pytest.fixture
def server(rig):
    return rig.serve(add_blocks(rig.field(), SOLIDS - 1), *WEB)


@pytest.fixture
def sealed_sizes(monkeypatch):
    sizes, real_open = [], SecureChannel.open

    def measuring_open(self, channel, sealed):
        sizes.append(len(sealed))
        return real_open(self, channel, sealed)

    monkeypatch.setattr(SecureChannel, "open", measuring_open)
    return sizes


def test_the_python_client_gets_it_in_pieces(server, sealed_sizes):
    with springberry.Client(server.address, "party", "Vi", "t" * 32) as client:
        until(lambda: client.step() is not None and client.world.map.id, "the map comes")
        assert len(client.world.map.colliders) == SOLIDS
    assert max(sealed_sizes) == NOISE_LIMIT


def test_the_web_link_sends_pieces_too(server, sealed_sizes):
    handshake, pieces, event = Handshake(), Pieces(), {}
    with closing(open_socket(server.web_url())) as socket:
        socket.send_binary(b"\0" + handshake.greeting)
        secure = handshake.finish(socket.recv()[1:])
        join = encode_request("join", protocol=1, session="party", player="Vi", features=["pieces"])
        socket.send_binary(b"\0" + secure.seal(Channel.ORDERED, join))
        while event.get("type") != "map":
            packet = socket.recv()
            message = secure.open(packet[0], packet[1:])
            if packet[0] == Channel.ORDERED and (whole := pieces.gather(message)):
                event = msgpack.unpackb(whole)
    assert len(event["colliders"]) == SOLIDS
    assert max(sealed_sizes) == NOISE_LIMIT


def test_the_c_library_gets_it(rig, server):
    bot = rig.join("Ada")
    bot.do("walk 2 0")
    assert bot.where()[0] == pytest.approx(2, abs=0.3)


def test_a_client_that_does_not_ask_gets_it_whole(server, sealed_sizes):
    link = connect(server.address, None)
    link.send(Channel.ORDERED, encode_request("join", protocol=1, session="party", player="Vi"))
    until(lambda: link.receive(0) and max(sealed_sizes) > 2 * NOISE_LIMIT, "the map comes")
    link.close()
    assert NOISE_LIMIT not in sealed_sizes


@pytest.mark.parametrize("message", [b"\x80", b"\xc1", b"\xc1\x00", b"\xc1\x02\x80"])
def test_what_does_not_continue_an_event_is_refused(message):
    pieces = Pieces()
    assert pieces.gather(b"\xc1\x01\x81") is None
    with pytest.raises(Malformed):
        pieces.gather(message)
