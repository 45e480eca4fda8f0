"""Watching a recording with `springberry replay --web`."""

import json
import shutil
import signal
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from harness.process import BIN, ROOT, Process
from harness.waiting import until
from harness.web import WebPeer

KEPT = ROOT / "tests" / "replay"
MOONLAMP, WORLD = KEPT / "moonlamp.sbrec", KEPT / "world"
LAST = 1739  # bob, the last to go, leaves in the next frame
AT_THE_SHOP = 535  # bob is asked what he wants, and answers in the next frame
UNIT = 3600


class Viewer(Process):
    link = ""

    def end_input(self):
        """It reads none, so waiting for it presses Ctrl-C."""
        super().end_input()
        self.signal(signal.SIGINT)


def show(rig, *flags, world=WORLD):
    viewer = rig.spawn(Viewer, "the viewer", [
        BIN / "springberry", "replay", MOONLAMP, "--world", world, "--web", "0", *flags])
    viewer.link = viewer.output.take(lambda line: line.startswith("watch: "), "a link").split()[1]
    return viewer


@pytest.fixture
def bare(tmp_path):
    """The flags for a test that has no browser."""
    (tmp_path / "index.html").write_text("<!--base-->")
    return "--web-page", tmp_path, "--allow-plain"


@pytest.fixture
def call():
    def connect(viewer, **fields):
        link = urlsplit(viewer.link)
        peer = peers.enter_context(closing(WebPeer(f"http://{link.netloc}")))
        usual = {"session": link.path.rpartition("/")[2], "features": ["playback"]}
        peer.ask_to_join("watcher", **(usual | fields))
        return peer

    with ExitStack() as peers:
        yield connect


def replay(rig, *flags, status=0):
    return rig.run("springberry", "replay", MOONLAMP, "--world", WORLD, *flags, status=status)


def pause(peer):
    peer.expect("joined")
    peer.send("play", speed=0)
    peer.expect("playback", speed=0)


def told_since(peer, joined):
    events = peer.events.all()
    start = next(i for i, event in enumerate(events) if event is joined)
    return events[start:]


def test_seeking_either_way_shows_the_state_of_that_frame(rig, bare, call):
    viewer = show(rig, *bare)
    assert urlsplit(viewer.link).hostname == "127.0.0.1"
    peer = call(viewer)
    pause(peer)
    for frame in (1500, 700, 301, 300, 1201, 299):
        state = json.loads(replay(rig, "--state-at", str(frame)).stdout)
        ada = state["players"][0]
        peer.send("seek", frame=frame)
        peer.expect("joined", frame=frame, player="ada")
        peer.expect("map", frame=frame, id=ada["map"])
        (seen, *_) = peer.expect("entities", frame=frame)["entities"]
        position = [part / UNIT for part in seen["position"]]
        assert position == pytest.approx(ada["position"], abs=1e-3)
        records = peer.expect("save", frame=frame, whole=True)["records"]
        assert ([each for each in records if each["type"] == "money"]
                == [each for each in state["save"] if each["type"] == "money"])

    peer.send("seek", frame=2 ** 40)
    peer.expect("joined", frame=LAST, player="bob")
    assert viewer.wait() == 0


def test_playing_on_from_a_seek_tells_what_the_followed_player_was_told(rig, bare, call):
    viewer = show(rig, *bare)
    peer = call(viewer)
    pause(peer)
    peer.send("seek", frame=1700)
    peer.expect("joined", frame=1700)
    peer.send("follow", player="bob")
    peer.send("seek", frame=AT_THE_SHOP)
    joined = peer.expect("joined", frame=AT_THE_SHOP, player="bob")
    assert peer.expect("dialogue", frame=AT_THE_SHOP)["choices"][0] == "Glow Oil: 12 coins"
    peer.send("choose", choice=2)  # a watcher has no say
    peer.send("play", speed=99999)
    peer.expect("playback", frame=AT_THE_SHOP, speed=1600, choice=1)
    peer.expect("playback", frame=LAST, speed=0)

    def gist(events):
        return [(event["frame"], event["type"], event.get("text")) for event in events
                if event["frame"] > AT_THE_SHOP
                and event["type"] in ("dialogue", "dialogue_end", "collected", "map", "vanished")]

    lines = map(json.loads, replay(rig, "--events").output.all())
    recorded = gist(line["event"] for line in lines if 1 in line["seats"])
    assert len(recorded) > 10
    assert gist(told_since(peer, joined)) == recorded
    assert viewer.wait() == 0


def test_only_the_whole_link_lets_anyone_watch(rig, bare, call):
    viewer = show(rig, *bare)
    for fields in ({"session": "party"}, {"features": []}):
        assert "whole link" in call(viewer, **fields).parting()["text"]
    taken = urlsplit(viewer.link).netloc
    assert "already in use" in replay(rig, "--web", taken, *bare, status=1).stderr
    assert viewer.wait() == 0


def test_a_recording_that_differs_is_shown_as_far_as_it_matches(rig, bare, call):
    world = shutil.copytree(WORLD, rig.folder / "world")
    for path in world.rglob("*.json"):
        path.write_text(path.read_text().replace("Everything is counte", "Nothing is counte"))
    viewer = show(rig, *bare, world=world)
    assert f"frame {AT_THE_SHOP} is the first that differs" in viewer.stdout
    call(viewer).expect("playback", last=AT_THE_SHOP - 1)
    assert viewer.wait() == 1


def test_the_page_pauses_seeks_and_follows(rig, browse):
    viewer = show(rig)
    page = browse((480, 320))  # each call waits for a frame that is drawn without a GPU
    page.call("Page.navigate", url=viewer.link)

    def set_control(selector, value, event):
        """Waits for the control to offer the value, since it would silently take another."""
        script = f"""{{const control = document.querySelector('{selector}');
            control.value = '{value}';
            control.value === '{value}' && control.dispatchEvent(new Event('{event}'))}}"""
        until(lambda: page.evaluate(script), f"{selector} offers {value}")

    page.sees("#frame")
    set_control("#playback input", LAST, "input")
    page.sees("#playback [aria-label=Play]")
    page.press("Space")  # from the beginning again
    page.sees("#playback [aria-label=Pause]")
    page.press("Space")
    page.sees("#playback [aria-label=Play]")
    set_control("#playback input", AT_THE_SHOP, "input")
    page.await_texts("#place", "Puddlewick Pond")
    set_control("#follow", "bob", "change")
    page.sees("#choices", "Glow Oil")
    page.sees("#box", "Welcome to Tally's!")
    page.press("a")
    page.await_texts("#frame", f"frame {AT_THE_SHOP - 300}")
    page.loses("#dialogue")

    set_control("#playback input", LAST - 12, "input")
    page.press("w", "w", "Space")
    until(lambda: page.evaluate("speed.value") == "400", "the speed has doubled twice")
    page.await_texts("#frame", f"frame {LAST}")
    page.sees("#playback [aria-label=Play]")
    until(lambda: page.texts("#follow option") == ["bob"], "ada has left")
    assert not page.faults()
    assert viewer.wait() == 0
    page.sees(".screen h1", "not being shown")
