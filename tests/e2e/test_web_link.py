"""The web link: its HTTP, and playing over /ws."""

import base64
import gzip
import hashlib
import json
import socket
from contextlib import closing

import msgpack
import pytest
from websocket import ABNF

from harness.monitor import Monitor
from harness.waiting import until
from harness.web import WEB, WebPeer, connect, fetch, open_socket
from harness.worlds import FIRST_STEPS, pickup

SCRIPT = b"".join(b"console.log(%d);\n" % (n * n) for n in range(40000))
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


def serve(rig, *flags, world=FIRST_STEPS):
    page = rig.folder / "page"
    (page / "app").mkdir(parents=True, exist_ok=True)
    (page / "index.html").write_text("<head><!--base--></head>")
    (page / "app/main-1A2B.js").write_bytes(SCRIPT)
    (page / "app/empty.css").write_bytes(b"")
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
    assert fetch(url, "/app/empty.css").body == b""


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


def test_a_json_player_walks_with_numbers_as_engines_write_them(rig):
    peer = WebPeer(serve(rig, "--allow-plain", world=rig.field(pickup("pebble", 2))))
    peer.join("bo", protocol=1.0)
    while "You found a Pebble!" not in [event.get("text") for event in peer.events.all()]:
        peer.steer(127.0, 0.0, 3)
        assert peer.snapshots.take(lambda _: True, "a snapshot")[1] < 600


def test_a_message_may_arrive_in_fragments(rig):
    peer = WebPeer(serve(rig, "--allow-plain"))
    join = json.dumps({"type": "join", "protocol": 1, "session": "party", "player": "bo"})
    peer.socket.send_frame(ABNF.create_frame(join[:9], ABNF.OPCODE_TEXT, fin=0))
    peer.socket.ping()
    peer.socket.send_frame(ABNF.create_frame(" " * 5000, ABNF.OPCODE_CONT, fin=0))
    peer.socket.send_frame(ABNF.create_frame(join[9:], ABNF.OPCODE_CONT, fin=1))
    peer.expect("joined", player="bo")


@pytest.mark.parametrize("message, reason, words", [
    ("", "malformed", "one whole object or array"),
    ('{"type": "join"', "malformed", "one whole object or array"),
    ('{"type": join}', "malformed", "bad JSON at byte 9"),
    ("[" * 100, "malformed", "too deep"),
    ('{"type": "join", "protocol": 1.5}', "malformed", "protocol"),
    (json.dumps({"type": "chat", "text": "x" * 2000}), "oversized", "1024 bytes"),
    (" " * 20000, "oversized", "1024 bytes"),
    (b"", "malformed", "channel byte"),
    (b"\x02\x80", "malformed", "channel byte"),
], ids=lambda value: repr(value)[:20])
def test_a_bad_message_is_refused_with_its_cause(rig, message, reason, words):
    peer = WebPeer(serve(rig, "--allow-plain"))
    peer.socket.send(message, ABNF.OPCODE_TEXT if isinstance(message, str) else ABNF.OPCODE_BINARY)
    refusal = peer.parting()
    assert refusal["reason"] == reason and words in refusal["text"]


def test_art_is_served_by_hash_and_cannot_run_code(rig):
    world = rig.field()
    (world / "art/looks").mkdir(parents=True)
    (world / "art/looks/keeper.svg").write_bytes(SVG)
    url = serve(rig, world=world)
    name = hashlib.blake2b(SVG, digest_size=16).hexdigest()
    art = fetch(url, f"/art/{name}.svg")
    assert (art.body, art.headers["Content-Type"]) == (SVG, "image/svg+xml")
    assert art.headers["Content-Security-Policy"].split("; ")[::2] == [
        "default-src 'none'", "sandbox"]
    assert "immutable" in art.headers["Cache-Control"]
    for path in (f"/art/{name}.html", f"/art/{name}", f"/art/{name}0.svg", "/art/", "/art/.",
                 "/art/looks/keeper.svg", "/art/../world.json", "/world.json", "/save.db",
                 "/app/../../save.db.key", "/app/%2e%2e/%2e%2e/save.db", "/app/"):
        assert fetch(url, path).status in (403, 404), path
    assert fetch(url, "/", "POST").status == 405


def test_a_reader_that_stalls_gets_every_event_but_only_the_newest_snapshot(rig):
    url = serve(rig, "--allow-plain")
    clock = rig.peer()
    clock.join("ada")
    narrow = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]
    with closing(open_socket(url, sockopt=narrow)) as slow:
        def read():
            return json.loads(slow.recv())

        slow.send(json.dumps({"type": "join", "protocol": 1, "session": "party", "player": "bo",
                              "features": ["art"]}))
        art = next(each for each in iter(read, None) if "files" in each)
        largest = max(art["files"], key=lambda file: file["bytes"])
        slow.send(json.dumps({"type": "fetch", "hash": largest["hash"]}))
        wanted = len(clock.snapshots.all()) + 40
        until(lambda: len(clock.snapshots.all()) >= wanted, "the others have played on")
        now = msgpack.unpackb(clock.snapshots.all()[-1])[1]

        data, frames = b"", [0]
        while len(data) < largest["bytes"] or frames[-1] < now:
            message = read()
            if isinstance(message, list):
                frames.append(message[1])
            elif message["type"] == "file":
                data += base64.b64decode(message["data"])
    assert hashlib.blake2b(data, digest_size=16).hexdigest() == largest["hash"]
    assert max(b - a for a, b in zip(frames[1:], frames[2:])) > 20


def test_requests_may_share_a_connection(rig):
    with connect(serve(rig)) as connection:
        connection.sendall(b"GET /key HTTP/1.1\r\nHost: a\r\n\r\n" * 3
                           + b"GET /key HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n")
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 4


def test_ipv6_and_ipv4_share_a_port(rig):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    assert fetch(serve(rig, "--web", "[::1]:0"), "/key").status == 200
    rig.server.stop()
    port = serve(rig, "--web", "[::ffff:127.0.0.1]:0").rpartition(":")[2]
    assert fetch(f"http://127.0.0.1:{port}", "/key").status == 200


def test_the_monitor_counts_web_players(rig):
    url = serve(rig, "--allow-plain", "--monitor", "0")
    monitor = Monitor(rig.server)
    rig.join("ada")
    WebPeer(url).join("bo")
    with connect(url):
        until(lambda: [monitor.metrics()[name] for name in (
            "players", "web_players", "web_connections")] == [2, 1, 2], "they are counted")
