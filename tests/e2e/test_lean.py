"""Lean snapshots, for a client that speaks the protocol itself."""

import pytest

from harness.web import WebPeer
from test_web_link import serve


@pytest.mark.parametrize("binary", [False, True])
def test_only_a_client_that_asks_is_sent_lean_snapshots(rig, binary):
    url = serve(rig, "--allow-plain")
    usual, lean = WebPeer(url, binary), WebPeer(url, binary)
    usual.join("ada")
    lean.join("bo", features=["lean"])
    assert usual.snapshots.take(lambda _: True, "a snapshot")[0] == 1
    kind, _, age, packed = lean.snapshots.take(lambda _: True, "a snapshot")
    assert (kind, age) == (3, 0)
    assert bytes(packed)[0] == 0  # no span, and none withheld
