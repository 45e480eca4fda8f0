"""kill -9 at random moments while bots are in scenes. tests/crashes.sh does 1,000."""

import json
import os
import random
import time

import pytest

from harness.worlds import DEMO

KILLS = int(os.environ.get("SPRINGBERRY_KILLS", "8"))
LANES = 8 if KILLS > 100 else 2
SCENES = [
    {"activationflag": 1, "says": "A.|wait,0.2|B.|wait,0.2||additem,1,prize0||end|"},
    {"limit": [2], "says": "A.|wait,0.2||flag,2,true||wait,0.2||additem,1,prize1||end|"},
    {"limit": [3], "says": "|additem,1,prize2||wait,0.3||flag,3,true||end|"},
]
ROUTE = [step for x in (2, 4, 6) for step in (f"walk {x} 0", "wait 30")]


def admin(rig, *words):
    rig.run("springberry", "admin", "--db", rig.db, *words)


def key_items(rig, session):
    return rig.sql("select item, count from inventory where session = ? order by item", session)


@pytest.mark.parametrize("lane", range(LANES))
def test_each_reward_comes_once_to_two_players_through_a_crash(rig, lane):
    world = rig.field(*(
        {"type": "trigger", "position": [2 + 2 * n, 0, 0], "size": [0.2, 2, 2], **scene}
        for n, scene in enumerate(SCENES)))
    (world / "items/items.json").write_text(
        json.dumps([{"id": f"prize{n}", "type": "key"} for n in range(len(SCENES))]))
    chance = random.Random(lane)
    rig.serve(world)
    for kill in range(max(KILLS // LANES // 2, 1)):
        session = f"party{kill}"
        bots = [rig.join(name, session) for name in ("ada", "bo")]
        for bot in bots:
            bot.start(*ROUTE)
        time.sleep(chance.uniform(0, 2))  # the moment is what is being varied
        rig.server.kill()
        for bot in bots:
            bot.kill()

        rig.serve(world)
        cy = rig.join("cy", session)
        cy.do(*ROUTE, "sync")
        cy.leave()
        assert key_items(rig, session) == [(f"prize{n}", 1) for n in range(len(SCENES))]


@pytest.mark.parametrize("boxes_read", [0, 1])
def test_the_demos_lady_gives_her_medal_once_through_a_crash(rig, boxes_read):
    rig.serve(DEMO)
    ada = rig.join("ada")
    admin(rig, "set-flag", "party", "10", "on")
    admin(rig, "teleport", "party", "ada", "house", "-17.5", "0", "0")
    ada.expect("map", id="house")
    ada.do("interact", "choose 0")
    ada.read_dialogue()
    admin(rig, "teleport", "party", "ada", "house", "13.8", "0", "3")
    ada.do("wait 30", "interact", *["confirm"] * boxes_read)
    ada.expect("dialogue", text="A caller, and with the lights off! Nobody has such manners now.")
    rig.server.kill()
    ada.kill()
    assert key_items(rig, "party") == [("night_caller", 1)] * boxes_read

    rig.serve(DEMO)
    rig.join("bo").do("sync")
    assert key_items(rig, "party") == [("night_caller", 1)]
    assert rig.sql("select count(*) from saved_scene") == [(0,)]
