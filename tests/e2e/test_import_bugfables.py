"""Importing Bug Fables saves, built here in each of the game's forms."""

import json
import os
import struct
from pathlib import Path

import pytest

from harness.worlds import pickup

NAME = "Zoë, 🐝"
STRINGS = ["zero", "one", "", "|a,b@c|", "|", "'); drop table x;-- 🐞",
           *[""] * 4, "Inner", *[""] * 4]


def booleans(count, *on):
    return ",".join(str(slot in on) for slot in range(count))


def save_text(**changes):
    lines = [
        f"-7,1E-05,3.25,True,False,False,False,False,True,{NAME}",
        "0,7,7,7,2,2,0,0@1,9,9,9,2,2,0,0",
        "3,10,102,10,10,367,12,4,5,5,2,35,1,2,3,0",
        "1,2@", "3@4", "0@1,2@0",
        "11,0,11@27@",
        "11,-2@2,0",
        "1,-1", "", "True,False@False,False",
        booleans(750, 0, 31, 749),
        "|SPLIT|".join(STRINGS),
        ",".join(map(str, [63, -1, *[0] * 67, 9])),
        booleans(100, 10, 99),
        booleans(50, 0, 49),
        "",
        "@".join(["1,0"] * 256),
    ]
    for key, line in changes.items():
        lines[int(key.removeprefix("line")) - 1] = line
    return "\n".join(lines)


def pc(text):
    units = struct.iter_unpack("<H", text.encode("utf-16-le"))
    return b"".join(struct.pack("<H", unit ^ 543) for (unit,) in units).decode("utf-16-le").encode()


def counted(text):
    data = text.encode()
    length, prefix = len(data), b""
    while length >= 128:
        prefix += bytes([length & 127 | 128])
        length >>= 7
    return prefix + bytes([length]) + data


def switch(text):
    return counted(text).ljust(1 << 20, b"\0")


def xbox(*slots):
    strings = ["settings", *slots, "", "", ""][:4]
    return (struct.pack("<I", 4) + b"".join(map(counted, strings))).ljust(1 << 15, b"\0")


FORMS = {"pc": pc, "switch": switch, "xbox": xbox, "plain": str.encode}
RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: (text + "\n").replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-ends": lambda text: f"\n{text}\n\n".encode(),
    "padded": lambda text: text.replace("\n", " \t\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-bare": lambda text: text.encode("utf-16-le"),
    "case": lambda text: (text.replace("True", "TRUE").replace("False", "false")
                          .replace("SPLIT", "split").encode()),
    "pc-newline": lambda text: pc(text) + b"\r\n",
}


def load(rig, data, *flags, session="mine", status=0):
    path = rig.folder / "save0.dat"
    path.write_bytes(data)
    return rig.run("springberry", "save", "import-bugfables", path, "--db", rig.db,
                   "--session", session, *flags, status=status)


def refusal(rig, data, *flags):
    complaint = load(rig, data, *flags, status=1).stderr
    assert "save0.dat" in complaint
    assert not list(rig.folder.glob("save.db*"))
    return complaint


def slots(rig, view):
    return [slot for (slot,) in rig.sql(f"select slot from {view} order by slot")]


def held(rig, container):
    rows = rig.sql("select item from saved_stack where container = ? order by place", container)
    return ",".join(item for (item,) in rows)


def assert_balanced(rig):
    assert rig.sql(
        "select container, item, sum(change) from ledger where kind = 'item'"
        " group by 1, 2 having sum(change) order by 1, 2"
    ) == rig.sql("select container, item, sum(count) from inventory group by 1, 2 order by 1, 2")
    totals = dict(rig.sql("select kind, sum(change) from ledger group by kind"))
    assert totals["money"] == rig.money("mine")
    assert totals["berry"] == len(slots(rig, "crystalbfflags"))


@pytest.mark.parametrize("form", FORMS | RESAVED)
def test_every_form_gives_the_same_session(rig, form):
    load(rig, (FORMS | RESAVED)[form](save_text()))
    assert rig.money("mine") == 367
    assert slots(rig, "flags") == [0, 31, 749]
    assert slots(rig, "crystalbfflags") == [0, 49]
    assert rig.sql("select area, slot from regionalflags") == [(4, 10), (4, 99)]
    assert dict(rig.sql("select slot, value from flagvars")) == {0: 63, 1: -1, 69: 9}
    assert dict(rig.sql("select slot, text from flagstrings")) == {
        slot: text for slot, text in enumerate(STRINGS) if text}
    assert sorted(rig.sql("select container, player, item, count from inventory")) == [
        ("bag", NAME, "0", 1), ("bag", NAME, "11", 2), ("key", None, "27", 1),
        ("medal", None, "11", 1), ("medal", None, "2", 1)]
    assert held(rig, "bag") == "11,0,11"
    assert rig.sql("select player, map, x, y, z from players") == [(NAME, None, -7, 0, 3.25)]
    assert rig.sql("select distinct reason from ledger") == [("import",)]
    assert_balanced(rig)


def test_an_older_save_with_the_demo_header(rig):
    load(rig, pc(save_text(line1="1,2,3", line12=booleans(700, 699), line14=",".join("1" * 65))))
    assert slots(rig, "flags") == [699]
    assert slots(rig, "flagvars") == list(range(65))
    assert rig.sql("select player from players") == [("Inner",)]


@pytest.mark.parametrize("name, player", [(" a\x1bb ", "ab"), ("x" + "é" * 40, "x" + "é" * 31)])
def test_the_default_player_is_a_valid_name(rig, name, player):
    load(rig, pc(save_text(line1="0,0,0," + "False," * 6 + name)))
    assert rig.sql("select player from players") == [(player,)]


def test_the_last_flagstring_keeps_its_own_spaces(rig):
    load(rig, pc(save_text(line13="|SPLIT|" * 14 + "end ")))
    assert rig.sql("select slot, text from flagstrings") == [(14, "end ")]


def test_slots(rig):
    data = xbox("", save_text(), save_text(line7="5@@"))
    assert "slot 0 is empty" in refusal(rig, data, "--slot", "0")
    assert "every slot is empty" in refusal(rig, xbox())
    assert "no slot 1" in refusal(rig, pc(save_text()), "--slot", "1")
    assert "slot 1 (the first in use)" in load(rig, data).stdout
    load(rig, data, "--slot", "2", session="last")
    assert rig.sql("select item from inventory where session = 'last' and container = 'bag'") == [
        ("5",)]


@pytest.mark.parametrize("form", FORMS)
def test_corruption_is_placed_in_every_form(rig, form):
    data = FORMS[form](save_text(line12=booleans(750, 4).replace("True", "Ture")))
    assert 'line 12 (flags), field 5: expected True or False, found "Ture"' in refusal(rig, data)


CORRUPT = {
    "line 1 (header), field 2": save_text(line1="0,NaN,0").encode(),
    "line 1 (header), field 10: expected UTF-8": save_text().encode("cp1252", "replace"),
    "line 2 (party): expected 8": save_text(line2="1,2").encode(),
    "line 3 (status), field 6": save_text().replace(",367,", ",-1,").encode(),
    "line 5 (shop pools), field 2": save_text(line5="1@\x1b[2J").encode(),
    "line 7 (items), field 3": save_text(line7="1,2@x@").encode(),
    "line 7 (items): a list has more": save_text(line7="1," * 4096 + "1@@").encode(),
    "line 8 (medals): expected 2": save_text(line8="1,-2@3").encode(),
    "line 12 (flags): expected 750 or 700": save_text(line12=booleans(749)).encode(),
    "line 13 (flagstrings): byte 2 is zero": save_text(line13="a\0").encode(),
    "line 14 (flagvars), field 70": save_text(line14="0," * 69 + "2147483648").encode(),
    "line 17 (followers): missing": save_text().rsplit("\n", 2)[0].encode(),
    "line 18 (enemies): expected 256": pc(save_text())[:-101],
    "line 19: text after": (save_text() + "\nmore").encode(),
    "cut short: the Switch": switch(save_text())[:900],
    "cut short: Xbox slot 0": xbox(save_text())[:900],
    "more than zeroes": switch(save_text()) + b"x",
    "the file is empty": b"",
}


@pytest.mark.parametrize("cause", CORRUPT)
def test_a_corrupt_file_is_refused_whole(rig, cause):
    complaint = refusal(rig, CORRUPT[cause])
    assert cause in complaint and "\x1b" not in complaint


@pytest.mark.parametrize("option", ["--session", "--player"])
def test_a_bad_name_creates_nothing(rig, option):
    flags = {"--session": "mine", option: " x"}
    complaint = rig.run("springberry", "save", "import-bugfables", "save0.dat", "--db", rig.db,
                        *[word for pair in flags.items() for word in pair], status=2).stderr
    assert f"{option} must be" in complaint
    assert not rig.db.exists()


def test_an_existing_session_is_left_alone(rig):
    load(rig, pc(save_text()))
    assert "already exists" in load(rig, pc(save_text(line7="5@@")), status=1).stderr
    assert held(rig, "bag") == "11,0,11"
    assert_balanced(rig)


def test_a_running_server_plays_the_import_with_its_own_items(rig):
    world = rig.field(pickup("MoneySmall", 2))
    (world / "items" / "items.json").write_text(json.dumps([
        {"id": "leaf", "number": 11}, {"id": "star", "type": "medal", "number": 11}]))
    server = rig.serve(world)
    rig.join("bob", "live")
    assert "already exists" in load(rig, pc(save_text()), session="live", status=1).stderr
    load(rig, pc(save_text()), "--player", "ada")

    ada = rig.join("ada", "mine")
    ada.do("walk 3 0")
    ada.expect("collected")
    server.stop()
    assert rig.money("mine") == 368
    assert [held(rig, name) for name in ("bag", "key", "medal")] == ["leaf,0,leaf", "27", "star,2"]
    assert rig.sql("select count(*) from ledger where reason = 'catalogue'") == [(6,)]
    assert_balanced(rig)
    (warning,) = [line for line in server.stderr.splitlines() if "does not define" in line]
    assert '"0" (in bag)' in warning and '"27" (in key)' in warning


PC_SAMPLE = {
    "player": ("Aldelaro", -7, 0, 3.17), "money": 367,
    "bag": "11,64,34,39,121,0,0,0,123,107,156,11,80,78,154,144",
    "key": "27,41,37,89,184,168,176,170,94,151,185,102", "storage": "", "medals": 107,
    "flags": (646, 228853), "regional": [], "berries": list(range(50)),
    "flagvars": (25192, 63, 0), "name": "Aldelaro",
}
XBOX_SAMPLE = {
    "player": ("Hyde|color03|Hi frax", 0, 0, 0), "money": 144,
    "bag": "97,69,91,11,9", "key": "27,41,52,94,89,109", "storage": "40,40,90", "medals": 16,
    "flags": (205, 39899), "regional": [(10, 10), (10, 13), (10, 24), (10, 56)],
    "berries": [0, 1, 4, 5, 8, 9, 12, 15, 16, 18, 40], "flagvars": (14610, 6, 11), "name": "Hyde",
}


def sample(name):
    if not os.environ.get("SPRINGBERRY_SAMPLES"):
        pytest.skip("SPRINGBERRY_SAMPLES is not set")
    return (Path(os.environ["SPRINGBERRY_SAMPLES"]) / "bugfables" / name).read_bytes()


@pytest.mark.parametrize("name, slot, expected", [
    ("PcValidSave.dat", "0", PC_SAMPLE),
    ("XboxMiddleSaveBlank", "0", XBOX_SAMPLE),
    ("XboxMiddleSaveBlank", "2", XBOX_SAMPLE),
])
def test_real_saves(rig, name, slot, expected):
    load(rig, sample(name), "--slot", slot)
    flags = slots(rig, "flags")
    flagvars = dict(rig.sql("select slot, value from flagvars"))
    strings = dict(rig.sql("select slot, text from flagstrings"))
    assert expected == {
        "player": rig.sql("select player, x, y, z from players")[0], "money": rig.money("mine"),
        **{container: held(rig, container) for container in ("bag", "key", "storage")},
        "medals": len(held(rig, "medal").split(",")), "flags": (len(flags), sum(flags)),
        "regional": rig.sql("select area, slot from regionalflags"),
        "berries": slots(rig, "crystalbfflags"),
        "flagvars": (sum(flagvars.values()), flagvars[0], flagvars.get(14, 0)), "name": strings[10],
    }
    assert {31, 108, 681, 696} & set(flags) == {31, 108}
    assert 13 not in strings
    if expected is PC_SAMPLE:
        assert all(strings[slot][0] == strings[slot][-1] == "|" for slot in (3, 4))
    assert_balanced(rig)


def test_the_blank_slot_of_a_real_save(rig):
    assert "slot 1 is empty" in refusal(rig, sample("XboxMiddleSaveBlank"), "--slot", "1")
