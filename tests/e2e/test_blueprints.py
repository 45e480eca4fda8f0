"""A large map goes compressed to a client that asks, and only once."""

import base64
import hashlib
import json
import zlib
from itertools import accumulate

import msgpack
import pytest

from harness.worlds import add_blocks, pickup

COINS = [pickup("MoneySmall", -10 - i % 30, -10 - i // 30) for i in range(300)]
FIRST_COIN = 17


@pytest.fixture
def field(rig):
    field = add_blocks(rig.field(pickup("MoneyMedium", 2, activationflag=1), *COINS), 300)
    rig.serve(field)
    return field


def visitor(rig, name, *features):
    peer = rig.peer()
    peer.join(name, features=features)
    peer.send("sync", sync=1)
    peer.expect("synced")
    return peer


def rows(numbers, width):
    return [list(row) for row in zip(*(accumulate(numbers[i::width]) for i in range(width)))]


def unpacked(event):
    assert event["hash"] == hashlib.blake2b(event["data"].encode(), digest_size=16).hexdigest()
    packed = msgpack.unpackb(zlib.decompress(base64.b64decode(event["data"])))
    return {
        "colliders": [packed["collider_patterns"][row[0]] | {"min": row[1:4], "max": row[4:]}
                      for row in rows(packed["colliders"], 7)],
        "entities": [packed["entity_patterns"][row[0]] | {"id": row[1], "position": row[2:]}
                     for row in rows(packed["entities"], 5)]}


def placed(peer):
    return [entity for event in peer.seen("entities") for entity in event["entities"]
            if entity["id"] >= FIRST_COIN]


def reload(rig):
    rig.run("springberry", "admin", "--db", rig.db, "reload")


def test_a_blueprint_less_what_is_omitted_is_what_other_clients_are_told(rig, field):
    bot = rig.join("Ada")
    bot.do("walk 2 0")
    bot.expect("collected")
    plain, asking = visitor(rig, "Bo"), visitor(rig, "Cy", "blueprints")

    told = asking.expect("blueprint")
    blueprint = unpacked(told)
    assert not plain.seen("blueprint")
    assert blueprint["colliders"] == plain.expect("map")["colliders"]
    assert asking.expect("map")["colliders"] == []
    assert told["omitted"] == [FIRST_COIN] and placed(asking) == []
    assert blueprint["entities"][1:] == placed(plain)


def test_a_blueprint_that_is_held_is_not_sent_until_the_map_changes(rig, field):
    first = visitor(rig, "Ada", "blueprints").expect("blueprint")
    rig.server.stop()
    rig.serve(field)
    peer = visitor(rig, "Bo", "blueprints", "blueprint:short", f"blueprint:{first['hash']}")
    assert "data" not in peer.expect("blueprint", hash=first["hash"])
    reload(rig)
    assert "data" not in peer.expect("blueprint", hash=first["hash"])
    add_blocks(field, 1)
    reload(rig)
    assert len(unpacked(peer.expect("blueprint"))["colliders"]) == 302


def test_a_reload_tells_each_of_a_party_the_same_map(rig, field):
    party = [visitor(rig, name) for name in ("Ada", "Bo", "Cy")]
    before = placed(party[0])
    reload(rig)
    for peer in party:
        peer.send("sync", sync=2)
        peer.expect("synced", sync=2)
        assert placed(peer) == before * 2


def test_only_the_first_eight_hashes_of_a_join_count(rig, field):
    held = "blueprint:" + visitor(rig, "Ada", "blueprints").expect("blueprint")["hash"]
    others = [f"blueprint:{n:032x}" for n in range(8)]
    assert "data" not in visitor(rig, "Bo", "blueprints", *others[1:], held).expect("blueprint")
    assert "data" in visitor(rig, "Cy", "blueprints", *others, held).expect("blueprint")


def test_an_entity_that_has_changed_is_omitted_and_told_afresh(rig):
    rig.serve(add_blocks(rig.field({"type": "crate", "position": [2, 0, 0]}), 600))
    bot = rig.join("Ada")
    bot.do("walk 1.5 0", "walk 0 0", "wait 30")
    plain, asking = visitor(rig, "Bo"), visitor(rig, "Cy", "blueprints")
    told = asking.expect("blueprint")
    assert told["omitted"] == [FIRST_COIN]
    assert placed(asking) == placed(plain) != unpacked(told)["entities"]


def test_the_library_shows_the_map_as_the_party_has_left_it(rig, field):
    ada = rig.join("Ada")
    ada.do("walk 2 0")
    ada.expect("collected")
    bo = rig.join("Bo")
    assert len(bo.expect("map")["colliders"]) == 301
    ids = [entity["id"] for entity in bo.expect("entities")["entities"]]
    assert ids == list(range(FIRST_COIN + 1, FIRST_COIN + 1 + len(COINS)))


def test_the_library_keeps_blueprints_on_disk_and_replaces_a_damaged_one(rig, field):
    cache = rig.folder / "cache"

    def join_bytes():
        load = rig.run("springberry-bot", "load", "--connect", rig.server.address, "--sessions",
                       "1", "--players", "1", "--seconds", "1", "--cache", cache)
        return json.loads(load.stdout.splitlines()[-1])["join_bytes_per_player"]

    fresh = join_bytes()
    (kept,) = cache.glob("?" * 32)
    data = kept.read_text()
    assert join_bytes() < fresh - len(data) / 2
    kept.write_text(data[:-9])
    assert join_bytes() > len(data)
    assert kept.read_text() == data
