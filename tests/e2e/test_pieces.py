"""A map too large for one Noise message."""

import json

import pytest

import springberry
from harness.waiting import until
from springberry.errors import Malformed
from springberry.link import Channel, Link
from springberry.pieces import Pieces
from springberry.secure import SecureChannel
from springberry.wire import encode_request

NOISE_LIMIT, SOLIDS = 65535, 4000


@pytest.fixture
def server(rig):
    world = rig.field()
    path = world / "maps" / "field.json"
    content = json.loads(path.read_text())
    corners = [(20 + 2 * (i % 80), 20 + 2 * (i // 80)) for i in range(SOLIDS - 1)]
    content["solids"] += [{"min": [x, 0, z], "max": [x + 1, 1, z + 1]} for x, z in corners]
    path.write_text(json.dumps(content))
    return rig.serve(world)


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


def test_the_c_library_gets_it(rig, server):
    bot = rig.join("Ada")
    bot.do("walk 2 0")
    assert bot.where()[0] == pytest.approx(2, abs=0.3)


def test_a_client_that_does_not_ask_gets_it_whole(server, sealed_sizes):
    link = Link(server.address)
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
