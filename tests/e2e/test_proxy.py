"""The manual's nginx configuration, with TLS, for a whole site and under a path."""

import re
import signal
import socket
import ssl
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import pytest
import websocket

from harness.install import output_of
from harness.monitor import optional_tool
from harness.process import ROOT, Process
from harness.waiting import until
from harness.web import WEB, WebPeer, fetch
from harness.worlds import pickup

FRIEND = "127.0.0.9"
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


@pytest.fixture
def tls(rig):
    output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=proxy",
              "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", rig.folder / "key.pem",
              "-out", rig.folder / "cert.pem")
    return ssl.create_default_context(cafile=rig.folder / "cert.pem")


@pytest.fixture
def port():
    """One that stays bound, so that no other test is given it, and that nginx may still take."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(params=["/springberry/", "/"])
def site(request, rig, tls, port):
    program = optional_tool("/usr/sbin/nginx")
    page = rig.folder / "page"
    (page / "app").mkdir(parents=True)
    (page / "index.html").write_text("<!--base-->")
    (page / "app" / "main.js").write_text("play()")
    url = f"https://127.0.0.1:{port}{request.param}"
    server = rig.serve(rig.field(pickup("MoneyMedium", 2)), *WEB, "--web-page", page,
                       "--web-proxy", "127.0.0.1", "--public-url", url)

    (location,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/host/proxy.md").read_text(), re.S)
    location = location.replace("/springberry/", request.param)
    location = location.replace("http://127.0.0.1:7777", server.web_url())
    (rig.folder / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
    nginx = rig.spawn(
        Process, "nginx", [program, "-p", rig.folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        until((rig.folder / "nginx.pid").exists, "nginx listens")
        yield url
    finally:
        nginx.signal(signal.SIGTERM)


def friend(site, tls, **options):
    """It comes from another address than the proxy's."""
    plain = socket.create_connection(
        ("127.0.0.1", urlsplit(site).port), source_address=(FRIEND, 0))
    secure = tls.wrap_socket(plain, server_hostname="127.0.0.1")
    return closing(WebPeer(site.rstrip("/"), socket=secure, **options))


def test_the_printed_link_leads_to_the_page_and_its_files(rig, site, tls):
    def get(url):
        answer = fetch(url, urlsplit(url).path, tls=tls)
        assert answer.status == 200
        return answer.body.decode()

    link = rig.server.link()
    base = urljoin(link, re.fullmatch(r'<base href="(.*)">', get(link))[1])
    assert base == site
    assert get(base + "app/main.js") == "play()"
    assert get(base + "key") == urlsplit(link).fragment


def test_a_friend_plays_under_their_own_address_whatever_they_claim(rig, site, tls):
    with friend(site, tls, origin=f"https://{urlsplit(site).netloc}",
                header={"X-Forwarded-For": "127.0.0.66"}) as peer:
        peer.join("Vi")
        peer.steer(100, 0, 30)
        peer.expect("collected", item="MoneyMedium")
        assert FRIEND in rig.run("springberry", "admin", "--db", rig.db, "players").stdout


def test_another_sites_page_is_still_refused(site, tls):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        friend(site, tls, origin="https://elsewhere.example")
