"""The LÖVE client, alone and in a party with the C and Python ones."""

import json
import signal
import time
from contextlib import contextmanager

import pytest

from harness.process import ROOT, Process
from harness.waiting import DEADLINE, until
from harness.worlds import pickup
from springberry import Client, events, token_for


def love(rig, *options, display="", home="home"):
    return rig.spawn(Process, "LÖVE", [
        "env", f"XDG_DATA_HOME={rig.folder / home}", f"DISPLAY={display}", "SDL_VIDEODRIVER=x11",
        "love", ROOT / "client-sample" / "love", "--connect", rig.server.address,
        "--session", "party", "--name", "Lua", *options])


@contextmanager
def running(process):
    try:
        yield process
    finally:
        process.signal(signal.SIGTERM)
        process.wait()


def expect_line(process, wanted):
    process.output.take(lambda line: line == wanted, wanted)


@pytest.fixture
def display(rig):
    with running(rig.spawn(Process, "Xvfb", [
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "960x600x24"])) as xvfb:
        yield ":" + xvfb.output.take(str.isdigit, "a display")


def test_c_python_and_love_each_see_what_the_others_collect(rig):
    rig.serve(rig.field(
        pickup("MoneySmall", 0, 3), pickup("MoneyMedium", -6), pickup("MoneyBig", 6)))
    takings = {"Lua": "MoneySmall", "Pia": "MoneyMedium", "Cee": "MoneyBig"}
    cee = rig.join("Cee")
    token = token_for(rig.folder / "pia.identity", "party", "Pia")
    seen_by_pia = {}

    def pia_plays(done, x=0):
        give_up = time.monotonic() + DEADLINE
        while not done():
            assert time.monotonic() < give_up, seen_by_pia
            seen_by_pia.update((event.player, event.item) for event in pia.step(x)
                               if isinstance(event, events.Collected))

    with Client(rig.server.address, "party", "Pia", token) as pia:
        pia_plays(lambda: pia.world.ready)
        with running(love(rig, "--collect")) as lua:
            pia_plays(lambda: "Lua" in seen_by_pia)
            cee.start("walk 6 0")
            pia_plays(lambda: "Pia" in seen_by_pia, x=-100)
            pia_plays(lambda: "Cee" in seen_by_pia)
            for player, item in takings.items():
                expect_line(lua, f"{player} collected {item}")
                cee.expect("collected" if player == "Cee" else "partner_collected",
                           player=player, item=item)
    assert seen_by_pia == takings
    assert dict(rig.sql("select player, item from ledger where kind = 'money'")) == takings


def test_the_token_is_kept_and_a_stranger_is_told_why_not(rig):
    rig.serve(rig.field())
    for _ in range(2):
        with running(love(rig, "--collect")) as lua:
            expect_line(lua, "joined as Lua")
    stranger = love(rig, "--collect", home="elsewhere")
    assert stranger.wait() == 1
    assert "name_taken" in stranger.stderr


def test_a_person_plays_in_the_window(rig, display):
    world = rig.field(
        pickup("MoneySmall", 3),
        {"type": "npc", "name": "Moss", "position": [2, 0, 3], "radius": 10, "line": "offer"})
    field = world / "maps" / "field.json"
    lines = {"offer": "A gift?|prompt,yesno,yes,no|", "yes": "Oh.", "no": "|money,7|Have this."}
    content = json.loads(field.read_text()) | {"lines": lines}
    content["solids"].append({"min": [4, 0, -9], "max": [5, 2, 9]})  # keeps the player near Moss
    field.write_text(json.dumps(content))
    rig.serve(world)
    ada = rig.join("Ada")

    def repeat(keys, condition, what):
        """Keys do nothing until the client has caught up, so they are sent until they work."""
        def done():
            xdotool = rig.spawn(
                Process, "xdotool", ["env", f"DISPLAY={display}", "xdotool", *keys.split()])
            assert xdotool.wait() == 0, xdotool.stderr
            return condition()
        until(done, what)

    def has_thrown():
        return any(cue["name"] == "throw" for cue in ada.seen("cue"))

    with running(love(rig, display=display)):
        ada.expect("player_joined", player="Lua")
        repeat("keydown Right sleep 0.1 keyup Right", rig.money, "the coin is collected")
        repeat("key f", has_thrown, "the beemerang is thrown")
        repeat("key e Down Return", lambda: rig.money() > 7, "the second choice is made")
