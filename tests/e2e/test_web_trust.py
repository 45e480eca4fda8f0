"""Whom the web link believes, and how much of it a stranger can use."""

import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress

import pytest
from websocket import ABNF, WebSocketBadStatusException

from harness.monitor import Monitor
from harness.process import Process
from harness.waiting import until
from harness.web import WEB, WebPeer, connect, fetch, open_socket
from harness.worlds import FIRST_STEPS

PROXY = ("--web-proxy", "192.0.2.128/25, 127.0.0.1")


def serve(rig, *flags):
    return rig.serve(FIRST_STEPS, *WEB, *flags).web_url()


def admin(rig, *words, status=0):
    done = rig.run("springberry", "admin", "--db", rig.db, *words, status=status)
    return done.stdout + done.stderr


def forwarded(url, *headers):
    return WebPeer(url, header=[f"X-Forwarded-For: {header}" for header in headers])


def refusal(peer, player="eve"):
    with suppress(OSError):
        peer.ask_to_join(player)
    return peer.parting()["reason"]


def certify(rig, name, kind="ec"):
    """Overwrites the server's files. Returns a client's context that trusts only them."""
    key = ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"] if kind == "ec" else ["rsa:2048"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", *key, "-nodes", "-subj", f"/CN={name}", "-addext",
         "subjectAltName=IP:127.0.0.1", "-keyout", "tls.key", "-out", "tls.pem"],
        cwd=rig.folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=rig.folder / "tls.pem")


def serve_tls(rig):
    return serve(rig, "--web-cert", rig.folder / "tls.pem", "--web-key", rig.folder / "tls.key")


@pytest.mark.parametrize("binary", [False, True])
def test_loopback_earns_no_right_to_go_unencrypted(rig, binary):
    peer = WebPeer(serve(rig), binary, header=["X-Forwarded-Proto: https"])
    assert refusal(peer) == "unencrypted"
    assert peer.close_code == 4022


def test_tls_carries_json_and_is_renewed_by_a_reload(rig):
    first = certify(rig, "first")
    url = serve_tls(rig)
    assert url.startswith("https://")
    peer = WebPeer(url, sslopt={"context": first})
    peer.join("bo")

    second = certify(rig, "second", "rsa")
    assert fetch(url, "/key", tls=first).status == 200
    admin(rig, "reload")
    assert fetch(url, "/key", tls=second).status == 200
    with pytest.raises(ssl.SSLCertVerificationError):
        fetch(url, "/key", tls=first)

    old_key = (rig.folder / "tls.key").read_bytes()
    certify(rig, "half renewed")
    (rig.folder / "tls.key").write_bytes(old_key)
    answer = admin(rig, "reload", status=1)
    assert "tls.key" in answer and "the certificate was not renewed; reloaded" in answer
    assert fetch(url, "/key", tls=second).status == 200
    admin(rig, "say", "still here")
    until(lambda: "still here" in str(peer.events.all()), "the first player still hears")
    certify(rig, "mended")
    assert "certificate" not in admin(rig, "reload")


def test_tls_records_that_arrive_together_are_all_read(rig):
    trusted = certify(rig, "ours")
    peer = WebPeer(serve_tls(rig), sslopt={"context": trusted})
    peer.join("bo")
    peer.socket.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 1)
    for _ in range(100):
        peer.send("nothing")
    peer.send("chat", text="the last")
    peer.socket.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 0)
    peer.expect("chat", text="the last")


@pytest.mark.parametrize("opcode, tls", [
    (ABNF.OPCODE_PING, False), (ABNF.OPCODE_PING, True), (ABNF.OPCODE_PONG, False),
    (ABNF.OPCODE_CONT, False)])
def test_frames_that_carry_no_message_are_limited_too(rig, opcode, tls):
    options = {"sslopt": {"context": certify(rig, "ours")}} if tls else {}
    url = serve_tls(rig) if tls else serve(rig, "--allow-plain")
    honest, flooder = WebPeer(url, **options), WebPeer(url, **options)
    honest.join("ada")
    flooder.join("bo")
    for _ in range(20):  # more bytes than the flood, but in messages
        honest.socket.ping()
        honest.socket.send('{"type": "nothing"' + " " * 4000 + "}")
    if opcode == ABNF.OPCODE_CONT:
        flooder.socket.send_frame(ABNF.create_frame("{", ABNF.OPCODE_TEXT, fin=0))
    frame = ABNF.create_frame("", opcode, fin=int(opcode != ABNF.OPCODE_CONT)).format()
    flooder.socket.sock.sendall(frame * 12000)
    assert flooder.parting()["reason"] == "flooding"
    honest.expect("player_left", player="bo")
    honest.send("chat", text="still here")
    honest.expect("chat", text="still here")


@pytest.mark.parametrize("flags, words", [
    (["--web-cert", "a.pem"], "both --web-cert and --web-key"),
    (["--web-cert", "a.pem", "--web-key", "a.key"], "a.pem as a PEM certificate: No such file"),
    (["--web-proxy", "localhost"], "'localhost' is not an address"),
    (["--web-proxy", "10.0.0.0/33"], "'10.0.0.0/33' is not an address"),
    (["--web-origin", "https://example.org/"], "not an origin"),
    (["--web-page", "nowhere"], "nowhere/index.html"),
])
def test_a_bad_setting_stops_the_start(rig, flags, words):
    server = rig.spawn(Process, "the server", [*rig.serve_command(), *WEB, *flags])
    assert server.wait() != 0 and words in server.stderr
    assert not rig.db.exists()


def test_only_our_own_or_a_listed_page_may_connect(rig):
    url = serve(rig, "--web-origin", "https://game.example")
    for options in ({"origin": url}, {"origin": "https://game.example"}, {"suppress_origin": True}):
        open_socket(url, **options).close()
    for origin in ("https://other.example", "null", "http://127.0.0.1", url + ".other.example"):
        with pytest.raises(WebSocketBadStatusException, match="403"):
            open_socket(url, origin=origin, header=["X-Forwarded-Host: other.example"])
    until(lambda: "'https://other.example'" in rig.server.stderr, "the operator is told")
    for origin, allowed in (("https://game.example", "*"), ("https://other.example", None)):
        answer = fetch(url, "/key", headers={"Origin": origin})
        assert answer.headers["Access-Control-Allow-Origin"] == allowed


def test_a_named_proxy_may_forward_the_host(rig):
    open_socket(serve(rig, *PROXY), origin="https://game.example",
                header=["X-Forwarded-Host: game.example"]).close()


def test_forwarded_addresses_count_only_from_a_named_proxy(rig):
    forwarded(serve(rig, "--allow-plain"), "203.0.113.7").join("bo")
    assert "127.0.0.1:" in admin(rig, "players")
    rig.server.stop()

    url = serve(rig, *PROXY)
    admin(rig, "ban", "--address", "203.0.113.7")
    for headers in (["203.0.113.7"], ["198.51.100.1, 203.0.113.7"], ["203.0.113.7, 192.0.2.200"],
                    ["198.51.100.1", "203.0.113.7"], ["nonsense, ::ffff:203.0.113.7"]):
        assert refusal(forwarded(url, *headers)) == "banned", headers
    forwarded(url, "203.0.113.7, 192.0.2.1").join("cy")
    assert "192.0.2.1:" in admin(rig, "players")


def test_an_ipv6_ban_covers_a_household_however_it_is_spelt(rig):
    url = serve(rig, *PROXY)
    playing = forwarded(url, "2001:db8:0:1::5")
    playing.join("bo")
    admin(rig, "ban", "--address", "2001:0DB8:0:1:0:0:0:9")
    assert playing.parting()["reason"] == "banned"
    rig.server.stop()

    url = serve(rig, *PROXY)
    assert "2001:db8:0:1::/64" in admin(rig, "bans")
    assert refusal(forwarded(url, "2001:db8:0:1:ffff::1")) == "banned"
    forwarded(url, "2001:db8:0:2::5").join("cy")
    admin(rig, "unban", "--address", "2001:db8:0:1::/64")
    forwarded(url, "2001:db8:0:1::5").join("di")
    assert "203.0.113.7" in admin(rig, "ban", "--address", "203.0.113.7/64", status=1)


def test_limits_for_an_address_apply_on_loopback(rig):
    url = serve(rig, "--allow-plain", "--max-per-address", "1")
    WebPeer(url).join("bo")
    assert WebPeer(url).parting()["reason"] == "address_full"


def test_one_address_cannot_hold_many_sockets(rig):
    url = serve(rig, "--max-per-address", "1", "--monitor", "0")
    monitor = Monitor(rig.server)
    with ExitStack() as stack:
        sockets = [stack.enter_context(connect(url)) for _ in range(11)]
        assert sockets[-1].recv(1) == b""
        until(lambda: monitor.metrics()["web_connections"] == 10, "the rest are held")
    until(lambda: monitor.metrics()["web_connections"] == 0, "they are freed")


def test_a_full_port_drops_the_oldest_stranger_and_no_player(rig):
    url = serve(rig, *PROXY, "--max-players", "2")
    player = WebPeer(url)
    player.join("bo")
    with ExitStack() as stack:
        sockets = [stack.enter_context(connect(url)) for _ in range(2 + 512)]
        sockets[0].settimeout(5)  # less than its own deadline
        assert sockets[0].recv(1) == b""
        WebPeer(url).join("cy")
    player.expect("player_joined", player="cy")


def test_a_dripped_request_is_cut_off_while_pongs_keep_a_silent_player(rig):
    url = serve(rig, "--allow-plain")
    silent = WebPeer(url)
    silent.join("bo")
    with connect(url) as dripping, suppress(ConnectionError):
        dripping.settimeout(0.5)
        dripping.sendall(b"GET / HTTP/1.1\r\nX: ")
        for _ in range(40):
            dripping.sendall(b"x")
            with suppress(socket.timeout):
                if not dripping.recv(4096):
                    break
        else:
            pytest.fail("the request was never cut off")
    for second in range(1, 28):  # the server allows 25 of silence
        silent.snapshots.take(lambda snapshot: snapshot[1] >= 60 * second, "another second")
    assert "bo" in admin(rig, "players")
