"""Plates, crates, switches, keys, rules and timers, through the real programs."""

import json
import signal

from harness.bot import Bot
from harness.release import built_release
from harness.waiting import until
from springberry import Client, token_for

ENTITIES = [
    {"type": "plate", "name": "left", "position": [-3, 0, 0]},
    {"type": "plate", "name": "right", "position": [3, 0, 0]},
    {"type": "crate", "name": "box", "position": [2, 0, 0]},
    {"type": "gate", "position": [0, 0, 4], "size": [20, 4, 1], "limit": [7]},
    {"type": "switch", "name": "lever", "position": [0, 0, 6], "stays_on": True},
    {"type": "gate", "position": [0, 0, 8], "size": [20, 4, 1], "condition": "!TIMER gate"},
    {"type": "gate", "name": "safe", "position": [0, 0, 10], "size": [20, 4, 1], "key": "pebble"},
    {"type": "zone", "name": "vault", "position": [0, 0, 12]},
]
RULES = [
    {"when": "PRESSED left right", "do": "|flag,7,true||money,20||additem,1,pebble|", "once": True},
    {"when": "SWITCHED lever", "do": "|timer,gate,600|"},
    {"on": "enter", "zone": "vault", "do": "|money,100|", "once": True},
]


def vault(rig, more_rules=()):
    world = rig.field(*ENTITIES)
    path = world / "maps" / "field.json"
    rules = [*RULES, *more_rules]
    path.write_text(json.dumps({**json.loads(path.read_text()), "rules": rules}))
    return world


def rob(bot):
    bot.do("walk -3 0", "wait 5", "walk 0 2", "walk 0 5.5", "interact", "wait 5", "walk 0 12",
           "sync")


def test_one_player_and_a_crate_open_the_vault_and_a_crash_pays_nothing_twice(rig):
    world = vault(rig)
    server = rig.serve(world)
    ada = rig.join("ada")
    ada.do("walk 1.5 0")
    rob(ada)
    ada.do("parts")
    assert ada.expect("plate", name="right")["on"] and ada.expect("switch", name="lever")["on"]
    assert ada.expect("crate", name="box")["position"] == [3, 0, 0]
    assert 0 < ada.expect("timer", name="gate")["frames_left"] < 600 * 60
    assert rig.money() == 120
    ada.leave()
    server.signal(signal.SIGKILL)
    server.wait()
    (until_frame,), = rig.sql("select until from saved_timer")

    rig.serve(world)
    rig.join("ada").do("sync")
    assert rig.money() == 120
    assert rig.sql("select until from saved_timer") == [(until_frame,)]
    assert rig.sql("select name, seconds, seconds_left < 600 from timers") == [("gate", 600, 1)]
    assert rig.sql("select kind, name from latches where kind <> 'rule' order by 1") == [
        ("lock", "safe"), ("switch", "lever")]

    pia = Client(rig.server.address, "party", "pia", token_for(rig.folder / "pia", "party", "pia"))
    until(lambda: pia.step() is not None and pia.world.ready, "the Python client is in")
    assert pia.world.save.timers(until_frame - 5) == {"gate": 5}
    assert {"plate", "switch", "crate"} <= {entity.kind for entity in pia.world.entities.values()}
    pia.close()


def test_a_first_release_client_plays_its_part(rig):
    server = rig.serve(vault(rig))
    old = rig.spawn(Bot, "old", [
        built_release() / "build/bin/springberry-bot", "--connect", server.address, "--session",
        "party", "--name", "old", "--identity", "old.identity", "--script", "-"])
    old.expect("joined")
    rig.join("ada").do("walk 0 -2", "walk 3.5 -2", "walk 3.5 0")
    rob(old)
    assert rig.money() == 120
    old.leave()


def test_a_reload_is_neither_entering_nor_leaving(rig):
    world = vault(rig, [{"on": on, "do": "|money,1|", "once": False} for on in ("enter", "leave")])
    rig.serve(world)
    ada = rig.join("ada")
    rig.run("springberry", "admin", "--db", rig.db, "reload")
    ada.do("walk 0 -2", "sync")
    assert rig.money() == 1
