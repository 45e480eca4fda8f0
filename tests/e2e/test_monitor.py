"""Health checks, metrics and the status page."""

import select
import subprocess
import time
from contextlib import ExitStack, closing, suppress

import pytest

from harness.browser import Browser
from harness.monitor import Monitor, optional_tool
from harness.waiting import until
from harness.worlds import pickup

MARKUP = "<img src=x onerror=\"document.title='owned'\">\\&amp;"


@pytest.fixture
def world(rig):
    return rig.field(pickup("MoneyMedium", 2, activationflag=1),
                     {"type": "crystal_berry", "slot": 4, "position": [-3, 0, 0]})


@pytest.fixture
def monitor(rig, world):
    return Monitor(rig.serve(world, "--monitor", "0"))


@pytest.fixture
def browser(tmp_path):
    with closing(Browser(optional_tool("chromium"), tmp_path / "profile")) as browser:
        yield browser


def test_it_is_off_unless_asked_for(rig):
    server = rig.serve()
    server.stop()
    assert "monitoring" not in server.stdout


def test_an_idle_server_is_healthy_on_loopback_without_ticking(monitor):
    assert monitor.host == "127.0.0.1"
    until(lambda: monitor.metrics()["ticks_total"] > 0, "the first tick")
    ticks = monitor.metrics()["ticks_total"]
    for _ in range(100):
        assert monitor.ask("/healthz").status == monitor.ask("/readyz").status == 200
    assert monitor.metrics()["ticks_total"] == ticks


@pytest.mark.parametrize("address", ["web", "65536", "-1", "127.0.0.1", "127.0.0.1:"])
def test_a_wrong_address_is_explained(rig, address):
    failed = rig.run("springberry", *rig.serve_command()[1:], f"--monitor={address}", status=1)
    assert f"cannot monitor on {address}: expected PORT or HOST:PORT" in failed.stderr


def test_a_busy_port_is_explained_and_creates_no_database(rig, monitor):
    rig.db = rig.folder / "second.db"
    failed = rig.run("springberry", *rig.serve_command()[1:], "--monitor",
                     f"127.0.0.1:{monitor.port}", status=1)
    assert "already in use" in failed.stderr
    assert not rig.db.exists()


def test_it_only_reads(monitor):
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        answer = monitor.ask("/metrics", method)
        assert (answer.status, answer.headers["Allow"]) == (405, "GET, HEAD")
    head = monitor.ask("/", "HEAD")
    assert head.status == 200
    assert int(head.headers["Content-Length"]) == len(monitor.ask("/").text.encode())
    assert monitor.ask("/../save.db").status == 404


def test_names_are_kept_from_pages_of_other_sites(monitor):
    for host in ("example.test", "localhost.example.test", "127.0.0.1.example.test:80"):
        assert monitor.ask("/status.json", Host=host).status == 403
        assert monitor.ask("/healthz", Host=host).status == 200
    for host in ("localhost:9", "127.0.0.1", "[::1]:9"):
        assert monitor.ask("/status.json", Host=host).status == 200


def test_silent_clients_hold_up_neither_the_game_nor_for_long_the_monitor(rig, monitor):
    with ExitStack() as stack:
        silent = [stack.enter_context(monitor.connect()) for _ in range(70)]
        rig.join("ada").do("walk 2 0")
        assert monitor.ask("/healthz").status == 200
        assert silent[0].recv(1) == b""


def test_a_request_that_never_ends_is_cut_off(monitor):
    with monitor.connect() as slow, suppress(ConnectionError):
        slow.sendall(b"GET / HTTP/1.1\r\nSlow: ")
        until(lambda: slow.send(b"a") and select.select([slow], [], [], 0)[0], "it is cut off")
        assert slow.recv(1) == b""


def test_metrics_follow_the_game(rig, monitor):
    ada = rig.join("ada")
    ada.do("walk 2 0")
    ada.expect("collected")
    stranger = rig.peer()
    stranger.ask_to_join("bob", protocol=999)
    stranger.expect("refused")
    until(lambda: monitor.metrics()['refusals_total{reason="version"}'] == 1, "it is counted")

    metrics = monitor.metrics()
    assert metrics["players"] == metrics["sessions"] == metrics["ready"] == 1
    assert metrics["store_failures_total"] == metrics['refusals_total{reason="bad_name"}'] == 0
    assert 0 < metrics['tick_duration_seconds_bucket{le="0.0167"}'] <= metrics["ticks_total"]
    assert 0 < metrics["snapshots_sent_total"] < metrics["ticks_total"]
    assert metrics["commit_duration_seconds_count"] >= 2
    for way in ("sent", "received"):
        assert 0 < metrics[f"{way}_datagrams_total"] < metrics[f"{way}_bytes_total"]
    for name in ("wal_size_bytes", "resident_memory_bytes", "cpu_seconds_total"):
        assert metrics[name] > 0

    ada.leave()
    until(lambda: monitor.metrics()["sessions"] == 0, "the session closes")
    assert monitor.metrics()["players"] == monitor.metrics()["store_backlog_jobs"] == 0


def test_a_stall_shows_as_late_and_skipped_ticks(rig, monitor):
    rig.join("ada")
    with rig.server.frozen():
        time.sleep(0.5)  # the stall itself
    until(lambda: monitor.metrics()["skipped_ticks_total"] > 0, "skips are counted")
    assert monitor.metrics()["late_ticks_total"] >= 7


def test_promtool_accepts_the_metrics(rig, monitor):
    rig.join(MARKUP)
    checked = subprocess.run([optional_tool("promtool"), "check", "metrics"], text=True,
                             input=monitor.ask("/metrics").text, capture_output=True)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")


def test_it_is_healthy_but_not_ready_while_it_cannot_save(rig, monitor):
    ada = rig.join("ada")
    with rig.database_locked():
        ada.do("walk 2 0")
        until(lambda: monitor.metrics()["store_failures_total"] > 0, "a write fails")
        until(lambda: monitor.ask("/readyz").status == 503, "it is not ready")
        assert monitor.ask("/readyz").text == "cannot save\n"
        assert monitor.ask("/healthz").status == 200
        assert monitor.metrics()["store_backlog_jobs"] > 0
    until(lambda: monitor.ask("/readyz").status == 200, "it is ready again")


def test_the_list_of_sessions_is_bounded(rig, monitor):
    peers = [rig.peer() for _ in range(101)]
    for number, peer in enumerate(peers):
        peer.ask_to_join("ada", session=f"party{number}")
    until(lambda: monitor.status()["player_count"] == 101, "all have joined")
    status = monitor.status()
    assert (status["session_count"], len(status["sessions"])) == (101, 100)


def test_the_page_follows_the_game_and_shows_markup_as_text(rig, monitor, browser):
    policy = monitor.ask("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    browser.open(monitor.url)
    browser.await_texts("#note", "Nobody is playing.")

    player = rig.join(MARKUP, session="</table><b>party", identity="markup")
    player.do("walk 2 0", "walk -3 0")
    player.read_dialogue()
    until(lambda: browser.texts("#rows tr > *")[:4] == ["</table><b>party", MARKUP, "5", "1"],
          "the page shows the progress")
    until(lambda: browser.texts("#rows td:last-child") == [
        str(rig.sql("select count(*) from flags")[0][0])], "the page shows the flags")
    assert browser.texts("img, b") == []
    assert browser.evaluate("document.title") == "Field · Springberry"

    plot = "document.getElementById('mean').getAttribute('d')"
    drawn = browser.evaluate(plot)
    assert drawn
    until(lambda: browser.evaluate(plot) != drawn, "the plot moves")
    assert browser.complaints() == []

    rig.server.stop()
    browser.await_texts("#condition", "unreachable")


def test_the_page_fits_a_phone_and_follows_the_colour_scheme(rig, monitor, browser):
    rig.join("W" * 64, session="M" * 64)
    browser.open(monitor.url)
    browser.call("Emulation.setDeviceMetricsOverride", width=320, height=640, mobile=False,
                 deviceScaleFactor=1)
    browser.await_texts("#rows bdi", "M" * 64, "W" * 64)
    until(lambda: browser.evaluate("document.documentElement.scrollWidth") <= 320, "it fits")
    colours = set()
    for scheme in ("light", "dark"):
        browser.call("Emulation.setEmulatedMedia",
                     features=[{"name": "prefers-color-scheme", "value": scheme}])
        colours.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_the_page_shows_the_link_for_browsers(rig, world, browser):
    server = rig.serve(world, "--monitor", "0", "--web", "127.0.0.1:0")
    browser.open(Monitor(server).url)
    browser.await_texts("#invitation:not([hidden]) a", server.link())
    assert browser.evaluate("document.getElementById('link').href") == server.link()
    assert browser.complaints() == []
