"""The Python client, whose Noise is dissononce's, against the server's own."""

import base64
import sys

import pytest

import springberry
from harness.process import ROOT, Process
from harness.worlds import pickup
from springberry.invite import Invite, parse_invite


def test_it_plays_from_an_invite(rig):
    server = rig.serve(rig.field(pickup("MoneyMedium", 3)), "--invite-session", "tea & cake")
    example = ROOT / "client-sample/python/collect_coin.py"
    client = rig.spawn(Process, "python", [sys.executable, example, "--connect", server.invite()])
    assert client.wait() == 0, client.stderr
    assert rig.money("tea & cake") == 5


def test_a_server_with_another_key_is_never_sent_the_token(rig):
    server = rig.serve()
    other_key = base64.urlsafe_b64encode(bytes(range(32))).decode().rstrip("=")
    forged = f"{server.invite().partition('#')[0]}#{other_key}"
    with pytest.raises(springberry.Disconnected, match="not the server of the invite"):
        springberry.Client(forged, "party", "Vi", "t" * 32)
    server.stop()
    assert rig.sql("select * from sessions") == []


def test_an_invite_that_was_cut_short_is_refused():
    assert parse_invite("springberry://host:1/a%2Fb") == Invite("host:1", "a/b")
    with pytest.raises(springberry.Error, match="not a whole invite"):
        parse_invite("springberry://host:1/party#tooshort")
