"""What `springberry check` says of slips in a world's design, and how an author allows them."""

import json
import re

import pytest

FLOOR = [{"min": [-20, -1, -20], "max": [20, 0, 20]}]
ITEMS = [{"id": "gem"}, {"id": "idol", "essential": True}, {"id": "key", "type": "key"},
         {"id": "pie", "class": "food", "amount": 2}]


def npc(says, **keys):
    return {"type": "npc", "says": says, **keys}


def item(name, **keys):
    return {"type": "item", "item": name, **keys}


def world_of(rig, entities, lines=None, map_keys=None, **keys):
    placed = [{"position": [2 + 3 * i, 0, 0], **entity} for i, entity in enumerate(entities)]
    files = {"world.json": {"format": 2, "start": {"map": "a", "position": [0, 0, 0]}, **keys},
             "items/items.json": ITEMS,
             "maps/a.json": {"solids": FLOOR, "entities": placed, "lines": lines or {},
                             **(map_keys or {})}}
    for name, value in files.items():
        path = rig.folder / "world" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(value))
    return rig.folder / "world"


def findings(rig, world):
    return re.findall(r" \[([a-z-]+)\]$", rig.run("springberry", "check", world).stdout, re.M)


NO = {"no": "No."}
WANTS_GEM = npc("|checkhas,gem,no||flag,2,true|Thanks")
SHARED = [item("MoneySmall", activationflag=1), item("gem", activationflag=1)]

SLIPS = {
    "shared-flag": [
        (SHARED, {}),
        ([item("gem", regionalflag=1), item("pie", regionalflag=1)], {}),
        ([{"type": "trigger", "says": "Hi", "activationflag": 1}, SHARED[1]], {}),
        ([SHARED[1], npc("|flag,1,true|Hi")], {})],
    "endless-redirect": [
        ([npc("|goto,x|")], {"x": "|goto,y|", "y": "Again|next||goto,x|"}),
        ([npc("|call,x|")], {"x": "|call,x|"}),
        ([npc("|goto,x|")], {"x": "Well?|prompt,yesno,x,x|"})],
    "after-redirect": [
        ([npc("|goto,no||flag,1,true|")], NO),
        ([npc("Well?|prompt,yesno,no,no|Goodbye")], NO)],
    "missing-bar": [([npc("|flag,1,true|money,5|flag,2,true|")], {})],
    "repeatable-reward": [
        ([item("key")], {}),
        ([{"type": "trigger", "says": "|money,5|"}], {}),
        ([npc("|flag,1,true||giveitem,0,gem|")], {}),
        ([npc("Well?|prompt,yesno,yes,no|")], {**NO, "yes": "|giveitem,1,key|"})],
    "losable-item": [
        ([item("gem", once=True), WANTS_GEM], NO),
        ([item("pie", once=True), {"type": "gate", "condition": "!HAS_ITEM pie"}], {}),
        ([item("key", once=True), {"type": "gate", "name": "door", "key": "key"},
          npc("|goto,shop|")], {"shop": {"buys": [{"item": "key", "price": 3}]}})],
}

SOUND = [
    ([item("key", activationflag=1), item("key", activationflag=1)], {}),
    ([npc("|goto,x|")], {**NO, "x": "Again?|prompt,yesno,x,no|"}),
    ([npc("|goto,x|")], {**NO, "x": "|addvar,5,1||checkvar,5,3,no||goto,x|"}),
    ([npc("Press |color,1|next|color,0| now.")], {}),
    ([{"type": "trigger", "says": "|money,5|", "once": True}], {}),
    ([npc("|checktrue,1,no||flag,1,true||giveitem,1,key|")], NO),
    ([npc("|flag,1,true||giveitem,1,key|", limit=[1])], {}),
    ([item("MoneyBig"), npc("|checkmoney,5,no||money,-5||giveitem,0,gem|")], NO),
    ([npc("Pie?|prompt,yesno,yes,no|")], {**NO, "yes": "|giveitem,0,pie|"}),
    ([item("gem"), WANTS_GEM], NO),
    ([item("idol", once=True), {"type": "gate", "condition": "!HAS_ITEM idol"}], {}),
]


@pytest.mark.parametrize("name, case", [(name, case) for name in SLIPS for case in SLIPS[name]])
def test_a_slip_is_found_once(rig, name, case):
    assert findings(rig, world_of(rig, *case)) == [name]


@pytest.mark.parametrize("case", SOUND)
def test_its_sound_neighbour_is_left_alone(rig, case):
    rig.run("springberry", "check", "--strict", world_of(rig, *case))


def test_an_item_that_only_the_goal_needs_can_be_lost_too(rig):
    world = world_of(rig, [item("gem", once=True)], goal="HAS_ITEM gem")
    assert "but the goal needs it" in rig.run("springberry", "check", world).stdout


KEYS = [item("key"), item("key")]


@pytest.mark.parametrize("entities, map_keys, keys, left", [
    (KEYS, {}, {}, 2),
    ([item("key", allow="repeatable-reward"), item("key")], {}, {}, 1),
    ([item("key", allow="pit, [Repeatable-Reward]"), item("key")], {}, {}, 1),
    ([item("key", allow=["shared-flag"]), item("key")], {}, {}, 2),
    (KEYS, {"allow": ["repeatable-reward at entities[1]"]}, {}, 1),
    (KEYS, {"allow": ["repeatable-reward"]}, {}, 0),
    (KEYS, {}, {"allow": ["repeatable-reward"]}, 0),
])
def test_allow_silences_one_name_in_one_place(rig, entities, map_keys, keys, left):
    assert findings(rig, world_of(rig, entities, None, map_keys, **keys)) == \
        ["repeatable-reward"] * left


def test_a_misspelt_name_is_not_allowed_in_silence(rig):
    world = world_of(rig, [item("gem", allow="shard-flag")])
    assert 'did you mean "shared-flag"?' in rig.run("springberry", "check", world).stdout


def test_a_property_in_tiled_allows_it(rig):
    game = rig.folder / "game"
    rig.run("springberry", "new", game)
    wood = game / "maps/wood.tmx"
    sound = wood.read_text()
    once = r'(value="teapot"/>\s*)<property name="once"[^>]*>'
    wood.write_text(re.sub(once, r"\1", sound))
    assert findings(rig, game) == ["repeatable-reward"]
    wood.write_text(re.sub(once, r'\1<property name="allow" value="repeatable-reward"/>', sound))
    assert findings(rig, game) == []


@pytest.mark.parametrize("query, advice", [
    ("FLAG 1 AND FLAG 2", "FLAG 1, FLAG 2"),
    ("FLAG 1 && !HAS_ITEM gem and MONEY 5", "FLAG 1, !HAS_ITEM gem, MONEY 5"),
    ("PRESSED west AND east", "PRESSED west, PRESSED east"),
    ("FLAG 1 AND NOT FLAG 2", "FLAG 1, !FLAG 2"),
    ("FLAG 1 OR FLAG 2", 'ANY "FLAG 1" "FLAG 2"'),
    ("FLAG 1 AND FLAG 2 OR FLAG 3", 'ANY "FLAG 1, FLAG 2" "FLAG 3"'),
    ("not FLAG 1", "!FLAG 1"),
])
def test_the_error_for_and_says_what_to_write(rig, query, advice):
    world = world_of(rig, [{"type": "gate", "condition": query}])
    assert f"write `{advice}`" in rig.run("springberry", "check", world, status=1).stdout


@pytest.mark.parametrize("script, advice", [
    ("Hello|next", "write |next|"),
    ("|flag,1,true Hello", "write |flag,1,true| Hello"),
    ("|flag,1,true Hello|next|Goodbye", "write |flag,1,true| Hello"),
    ("|flag,1,true|money,5|Thank you", "write |money,5|"),
    ("|flag,1,true|end|", "write |end|"),
    ("flag,1,true|Hello|next|Goodbye", "write |flag,1,true|"),
    ("Hello next|Goodbye", "write |next|"),
    ("This | that", "no bar in text"),
])
def test_a_missing_bar_is_one_error_that_says_what_to_write(rig, script, advice):
    said = rig.run("springberry", "check", world_of(rig, [npc(script)]), status=1).stdout
    assert advice in said and "1 error," in said
