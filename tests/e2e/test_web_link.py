"""The web link: its HTTP, and playing over /ws."""

import gzip

import pytest

from harness.web import WEB, WebPeer, fetch
from harness.worlds import FIRST_STEPS

SCRIPT = b"".join(b"console.log(%d);\n" % (n * n) for n in range(40000))


def serve(rig, *flags, world=FIRST_STEPS):
    page = rig.folder / "page"
    (page / "app").mkdir(parents=True, exist_ok=True)
    (page / "index.html").write_text("<head><!--base--></head>")
    (page / "app/main-1A2B.js").write_bytes(SCRIPT)
    listen = () if "--web" in flags else WEB
    return rig.serve(world, *listen, "--web-page", page, *flags).web_url()


def test_the_page_is_served_with_a_base_for_each_address(rig):
    url = serve(rig)
    assert fetch(url, "/").body == b'<head><base href="./"></head>'
    for path in ("/play/party", "/play/caf%C3%A9%20%2F%20bar?x=1"):
        page = fetch(url, path)
        assert page.body == b'<head><base href="../"></head>'
    assert page.headers["Cache-Control"] == "no-cache"
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert "script-src 'self' 'wasm-unsafe-eval';" in page.headers["Content-Security-Policy"]
    assert fetch(url, "/key").body.decode() == rig.server.invite().partition("#")[2]


def test_the_pages_files_are_compressed_on_request_and_cached(rig):
    url = serve(rig)
    plain = fetch(url, "/app/main-1A2B.js")
    assert (plain.body, plain.headers.get_content_type()) == (SCRIPT, "text/javascript")
    assert "immutable" in plain.headers["Cache-Control"]
    packed = fetch(url, "/app/main-1A2B.js", headers={"Accept-Encoding": "br, gzip"})
    assert packed.headers["Content-Encoding"] == "gzip" and gzip.decompress(packed.body) == SCRIPT
    assert fetch(url, "/app/main-1A2B.js", "HEAD").headers["Content-Length"] == str(len(SCRIPT))


@pytest.mark.parametrize("binary", [False, True])
def test_a_web_player_shares_a_session_with_an_enet_player(rig, binary):
    url = serve(rig, "--allow-plain")
    bot = rig.join("ada")
    peer = WebPeer(url, binary)
    peer.join("bo")
    bot.expect("player_joined", player="bo")
    peer.send("chat", text='"héllo" \\ <b>')
    bot.expect("chat", text='"héllo" \\ <b>')
    peer.expect("chat", text='"héllo" \\ <b>')
    peer.snapshots.take(lambda _: True, "a snapshot")
    rig.server.stop()
    assert peer.parting()["reason"] == "shutdown"
    assert 4000 < peer.close_code < 4100
