"""Flags, variables and events by name, and `once`, from the world's files to the save and back."""

import json

import pytest

FLOOR = {"min": [-30, -1, -30], "max": [30, 0, 30]}
NAMES = {"flags": ["gate_open", "spare", {"intro": 12}], "variables": ["bells", {"tolls": 20}],
         "regionalflags": ["swept"], "berries": ["high"]}


def write(rig, *entities, lines=None, **world):
    folder = rig.folder / "world"
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    (folder / "world.json").write_text(json.dumps({"start": {"map": "field"}, **NAMES, **world}))
    (folder / "maps" / "field.json").write_text(json.dumps(
        {"solids": [FLOOR], "entities": entities, "lines": lines or {}}))
    return folder


def coin(x, z=0, **keys):
    return {"type": "item", "item": "MoneySmall", "position": [x, 0, z], "once": True, **keys}


def npc(says):
    return {"type": "npc", "position": [0, 0, 1.5], "says": says}


def admin(rig, *words, **options):
    return rig.run("springberry", "admin", "--db", rig.db, *words, **options)


def talk(bot):
    bot.do("interact")
    return bot.read_dialogue()


def progress(rig):
    return set(rig.sql("select kind, name, value from progress"))


@pytest.mark.parametrize("version", [1, 2])
def test_names_reach_the_save_and_the_client(rig, version):
    says = ("|flag,GateOpen,true||flag,intro,true||setvar,bells,3||addvar,tolls,bells|"
            "|regionalflag,swept,true||checktrue,gate_open@-spare@12,yes|no")
    lines = {"yes": "|checkquery,sure,FLAG gate_open, FLAGVAR bells 3|no", "sure": "|var,tolls|"}
    rig.serve(write(
        rig, npc(says), coin(3, requires=["gate_open"], limit=["-spare"], name="toll"),
        {"type": "trigger", "position": [6, 0, 0], "event": "first", "once": True},
        {"type": "crystal_berry", "position": [6, 0, -4], "slot": "high"},
        lines=lines, format=version,
        events={"first": "one|event,second|", "second": "|addvar,bells,1|two"}))
    ada = rig.join("ada")
    assert talk(ada) == "3"
    ada.do("walk 6 0")
    assert [ada.read_dialogue(), ada.read_dialogue()] == ["one", "two"]
    ada.do("walk 6 -4")
    ada.read_dialogue()
    ada.do("progress")
    expected = {("flag", "gate_open", 1), ("flag", "intro", 1), ("flag", "field/toll", 1),
                ("flag", "field/trigger@6,0,0", 1), ("regionalflag", "swept", 1),
                ("berry", "high", 1), ("variable", "bells", 4), ("variable", "tolls", 3)}
    assert progress(rig) == expected
    assert {(m["kind"], m["name"], m["value"]) for m in ada.seen("named")} == expected
    assert rig.sql("select slot from flagvars where value = 3") == [(20,)]


def test_declarations_can_change_without_changing_what_a_party_has(rig):
    says = "|checktrue,gate_open,open|shut"
    rig.serve(write(rig, npc(says), lines={"open": "open"}))
    ada = rig.join("ada")
    (session,), = rig.sql("select session from sessions")
    admin(rig, "set-flag", session, "gate_open")
    admin(rig, "set-flag", session, "40")
    admin(rig, "set-variable", session, "bells", "-7")
    refusal = admin(rig, "set-flag", session, "gate_opn", status=1).stderr
    assert 'did you mean "gate_open"' in refusal

    write(rig, npc(says), lines={"open": "open"}, variables=[],
          flags=["new", "spare", "GateOpen", {"late": 40}])
    admin(rig, "reload")
    ada.expect("notice", code="reloaded")
    assert talk(ada) == "open"
    ada.do("sync")
    assert progress(rig) == {
        ("flag", "GateOpen", 1), ("flag", "late", 1), ("variable", "bells", -7)}
    assert "no longer has the variable" in rig.server.stderr
    admin(rig, "set-flag", session, "gate_open", "off")
    assert rig.sql("select name, slot from named_flags") == [("late", 40)]

    shown = rig.run("springberry", "save", "show", "--db", rig.db, session).stdout
    assert "variable bells = -7" in shown
    exported = rig.folder / "party.json"
    exported.write_text(rig.run("springberry", "save", "export", "--db", rig.db, session).stdout)
    assert json.loads(exported.read_text())["version"] == 2
    other = rig.folder / "other.db"
    rig.run("springberry", "save", "import", "--db", other, exported)
    assert rig.run("springberry", "save", "show", "--db", other, session).stdout.endswith(
        shown[shown.index("  named"):])


@pytest.mark.parametrize("before, after, money", [
    ([coin(2, name="a")], [coin(4, name="b"), coin(6, name="a")], 2),
    ([coin(2)], [coin(6)], 1),
    ([coin(2)], [coin(4), coin(2)], 2),
    ([coin(2), coin(-2)], [coin(-2), coin(4), coin(2)], 3),
    ([coin(2), coin(8)], [coin(8), coin(-2), coin(4)], 4),
    ([coin(2), coin(4)], [coin(4, id="b"), coin(2, id="a")], 2),
    ([coin(2, name="a")], [coin(6, name="a", id="first")], 1),
], ids=["named", "moved", "inserted", "reordered", "mirrored", "named later", "id later"])
def test_once_stays_taken_when_the_map_is_edited(rig, before, after, money):
    rig.serve(write(rig, *before))
    ada = rig.join("ada")
    ada.do("walk 2 0", "sync")
    assert rig.sql("select amount from money") == [(1,)]
    ada.do("walk 0 0")
    write(rig, *after)
    admin(rig, "reload")
    ada.expect("notice", code="reloaded")
    ada.do("sync", "where", "walk -3 0", "walk 8 0", "sync")
    assert rig.sql("select amount from money") == [(money,)]
    assert len(progress(rig)) == money


def check(rig, world, status):
    result = rig.run("springberry", "check", world, status=status)
    return result.stdout + result.stderr


@pytest.mark.parametrize("entities, world, complaint", [
    ([npc("|flag,gate_opn,true|")], {}, 'no flag "gate_opn"; did you mean "gate_open"?'),
    ([npc("|checktrue,intro@-gate_opn,-32|")], {}, 'did you mean "gate_open"?'),
    ([npc("|setvar,add,bels,1|")], {}, 'did you mean "bells"?'),
    ([npc("|flag,750,true|")], {}, "there is no flag 750"),
    ([coin(2, condition="FLAG gate_opn")], {}, 'did you mean "gate_open"?'),
    ([coin(2, limit=["gate_opn"])], {}, 'did you mean "gate_open"?'),
    ([coin(2, event="openin")], {"events": {"opening": ""}}, 'did you mean "opening"?'),
    ([coin(2, name="a"), coin(4, name="A")], {}, 'also saved as "field/A"'),
    ([], {"flags": ["a_b", "AB"]}, "declared twice"),
    ([], {"flags": {"a": 3, "b": 3}}, 'flag 3 is already called "a"'),
    ([], {"variables": ["money"]}, "cannot be a name"),
])
def test_check_refuses(rig, entities, world, complaint):
    assert complaint in check(rig, write(rig, *entities, **world), 1)


def test_check_says_when_once_goes_by_position(rig):
    assert "comes back if it is moved" in check(rig, write(rig, coin(2), coin(4)), 0)


def test_tables_take_names(rig):
    world = write(rig, events={"bell": "|addvar,bells,1|dong"})
    table = world / "maps" / "field" / "eventinfo.csv"
    table.parent.mkdir()
    rows = "EventNo,EventFlag,EventIf,EventArea,pos_x\nbell,{},2,100,0\n"
    table.write_text(rows.format("gate_opn"))
    assert 'did you mean "gate_open"?' in check(rig, world, 1)
    table.write_text(rows.format("gate_open"))
    rig.serve(world)
    ada = rig.join("ada")
    ada.do("wait 10", "sync")
    assert progress(rig) == set()
    admin(rig, "set-flag", rig.sql("select session from sessions")[0][0], "gate_open")
    assert ada.read_dialogue() == "dong"
