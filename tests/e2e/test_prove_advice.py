"""What `prove` and `check` tell the author of a small world: the cause, in their own terms."""

import json
import xml.etree.ElementTree as xml

import pytest

SVG = "{http://www.w3.org/2000/svg}"
FLOOR = [{"min": [-10, -1, -4], "max": [10, 0, 4]}]
ITEMS = [{"id": "gem"}, {"id": "key", "type": "key"}]
WIN = {"type": "trigger", "position": [8, 0, 0], "says": "|flag,won,true|"}
MOSS = {"type": "npc", "name": "Moss", "position": [-6, 0, 2], "line": "s"}


def lying(item):
    return {"type": "item", "item": item, "position": [-3, 0, 0], "once": True}


def gate(key):
    return {"type": "gate", "name": "g", "position": [4, 0, 0], "size": [1, 6, 30], "key": key}


def offers(**prices):
    return [{"item": item, "price": price} for item, price in prices.items()]


def world_of(rig, entities, lines=None, solids=FLOOR, goal="FLAG won", **map_keys):
    files = {"world.json": {"format": 2, "start": {"map": "a", "position": [0, 0, 0]},
                            "flags": ["won"], "goal": goal},
             "items/items.json": ITEMS,
             "maps/a.json": {"solids": solids, "entities": entities, "lines": lines or {},
                             **map_keys}}
    for name, value in files.items():
        path = rig.folder / "world" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(value))
    return rig.folder / "world"


def shop_world(rig, **counters):
    return world_of(rig, [lying("MoneyMedium"), gate("key"), MOSS, WIN], {"s": counters})


def words(rig, world, *flags, status=0):
    return rig.run("springberry", "prove", world, "--frames", "40000", *flags, status=status).stdout


def prove(rig, world, *flags, status=0):
    return json.loads(words(rig, world, "--json", *flags, status=status))


def test_a_purchase_is_blamed_and_not_what_was_picked_up_or_dropped(rig):
    proof = prove(rig, shop_world(rig, sells=offers(key=5, gem=2)), status=1)
    (trap,) = proof["traps"]
    assert trap["cause"].startswith("after buying the gem from Moss")
    reasons = [reason["text"] for reason in trap["reasons"]]
    assert reasons[-1] == 'the item "MoneyMedium" was already picked up'
    assert "giveitem" not in " ".join(reasons)
    assert "the lock g opens" in proof["walkthrough"][-1]["text"]


def test_a_sale_is_one_trap(rig):
    world = world_of(rig, [lying("gem"), gate("gem"), MOSS, WIN], {"s": {"buys": offers(gem=3)}})
    assert [trap["cause"] for trap in prove(rig, world, status=1)["traps"]] == [
        "after selling the gem to Moss, the goal was not reached"]


def test_a_route_ends_soon_after_a_goal_that_is_met_in_a_fall(rig):
    world = world_of(rig, [{**WIN, "position": [12, -20, 0], "size": [10, 2, 10]}])
    proof = prove(rig, world, "--no-traps")
    assert proof["route_frames"] <= proof["walkthrough"][-1]["frame"] + 180
    assert rig.run("springberry", "replay", proof["recording"]).stderr == ""
    drawing = xml.parse(rig.folder / proof["pictures"][0]["path"])
    assert drawing.find(SVG + "path[@class='went']").get("clip-path") == "url(#ground)"
    assert len(drawing.find(SVG + "clipPath[@id='ground']")) == len(FLOOR)
    assert drawing.find(SVG + "rect[@class='thing']") is not None, "the legend has the dots"


def test_a_goal_that_holds_at_the_start_is_remarked_on(rig):
    world = world_of(rig, [WIN], goal="!FLAG won")
    assert "[trivial-goal]" in rig.run("springberry", "check", "--strict", world, status=1).stdout
    assert "already holds when the game starts" in words(rig, world, "--no-traps")
    assert "already holds" not in words(rig, world, "--no-traps", "--goal", "FLAG won")


@pytest.mark.parametrize("query, said, unsaid", [("RANDOM 0.000001", "on chance", "on the clock"),
                                                 ("CLOCK 6 0 7 0", "on the clock", "on chance")])
def test_undecided_says_how_far_it_got_and_what_the_goal_hangs_on(rig, query, said, unsaid):
    world = world_of(rig, [lying("gem"), MOSS],
                     {"s": f"|checkquery,y,{query}|No", "y": "|flag,won,true|Yes"})
    told = words(rig, world, status=1)
    assert said in told and unsaid not in told
    assert "ick up gem" in told, "which has no bearing on the goal"


def test_endless_money_has_a_name_that_allows_it(rig):
    lines = {"s": {"sells": offers(gem=2), "buys": offers(gem=3)}}
    entities = [lying("MoneyMedium"), MOSS, WIN]
    told = rig.run("springberry", "check", world_of(rig, entities, lines)).stdout
    assert "money is endless [endless-money]" in told
    rig.run("springberry", "check", "--strict",
            world_of(rig, entities, lines, allow=["endless-money at lines.s"]))


def test_a_bare_flag_as_the_goal_gets_a_hint(rig):
    ran = rig.run("springberry", "prove", world_of(rig, [WIN]), "--goal", "won", status=1)
    assert "did you mean `FLAG won`?" in ran.stderr
