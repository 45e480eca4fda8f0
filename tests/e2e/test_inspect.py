"""`springberry inspect`, and through it every form of a table."""

import json
import os
import shutil
import struct
from pathlib import Path

import pytest

from harness.worlds import FIRST_STEPS

INTEGER, STRING, FLOAT, UNSIGNED, SHORT, BYTE, POOLED = range(7)
WORD = 0xFFFFFFFF

ROWS = [
    {"name": "butler", "CodeName": "007", "pos_x": -85.921875, "room_no": 2, "stay": 1},
    {"name": "café", "CodeName": "(null)", "pos_x": 1200.1, "room_no": -1, "stay": 0},
]
CSV = "name,CodeName,pos_x,room_no,stay\nbutler,007,-85.921875,2,1\ncafé,(null),1200.1,-1,0\n"


def name_hash(name):
    value = 0
    for byte in name.encode():
        value = ((value << 8 & WORD) + byte) % 33554393
    return value


def jmp(fields, rows, order=">", pool=b""):
    """`fields` are (name or hash, mask, offset, shift, type), and `rows` are bytes."""
    size = len(rows[0]) if rows else 0
    data = struct.pack(order + "4I", len(rows), len(fields), 16 + 12 * len(fields), size)
    for name, *rest in fields:
        data += struct.pack(
            order + "IIHBB", name_hash(name) if isinstance(name, str) else name, *rest)
    data += b"".join(rows) + pool
    return data + b"@" * (-len(data) % 32)


def binary(order=">"):
    fields = [("stay", 0x10000, 28, 16, INTEGER), ("CodeName", 0, 16, 0, STRING),
              ("pos_x", 0, 0, 0, FLOAT), ("name", 0, 4, 0, STRING),
              ("room_no", WORD, 24, 0, INTEGER)]
    return jmp(fields, [
        struct.pack(order + "f12s8siI", row["pos_x"], row["name"].encode() + b"\0\xff\x81junk",
                    row["CodeName"].encode(), row["room_no"], row["stay"] << 16 | 0x2FFFF)
        for row in ROWS], order)


def dump(**changes):
    types = [STRING, STRING, FLOAT, INTEGER, INTEGER]
    keys = ["jint", "jstr", "jfloat"]
    return json.dumps({
        "entryCount": 2, "fieldCount": 5,
        "fields": [{"hash": name_hash(name), "type": kind} for name, kind in zip(ROWS[0], types)],
        "values": [{"jint": 9, "jfloat": 9.0, "jstr": "junk", keys[kind]: value}
                   for row in ROWS for value, kind in zip(row.values(), types)],
        **changes})


def patched(offset, layout, value):
    data = bytearray(binary())
    struct.pack_into(layout, data, offset, value)
    return bytes(data)


@pytest.fixture
def inspect(rig):
    def run(content, status=0):
        path = rig.folder / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return rig.run("springberry", "inspect", path, status=status)
    return run


@pytest.fixture
def rows_of(inspect):
    return lambda content: json.loads(inspect(content).stdout)["rows"]


FORMS = {
    "big-endian": binary(),
    "little-endian": binary("<"),
    "unpadded": binary().rstrip(b"@"),
    "commas": CSV,
    "tabs": CSV.replace(",", "\t"),
    "decimal commas": CSV.replace(",", ";").replace(".", ","),
    "sep": "sep=!\n" + CSV.replace(",", "!"),
    "grouped thousands": CSV.replace("1200.1", '"1,200.1"'),
    "titles": 'Actors of "the hall"; by me\nname\n\n' + CSV,
    "comments": '# a "quote\n' + CSV.replace("\ncafé", "\n  // off,1\n#ghost,a,1,1,1\ncafé"),
    "fenced": "```csv\n" + CSV + "```\n",
    "empty rows and columns": ",,\n" + "".join(f",{line},,\n,,,\n" for line in CSV.splitlines()),
    "joined files": CSV.replace("\ncafé", "\n" + CSV.splitlines()[0] + "\ncafé"),
    "totals": CSV + "Total,,1114.178125,1,1\n",
    "BOM and CRLF": "\ufeff" + CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r").rstrip(),
    "UTF-16": CSV.encode("utf-16"),
    "bare UTF-16": CSV.encode("utf-16-be"),
    "Windows-1252": CSV.encode("cp1252"),
    "case and spaces": CSV.replace("CodeName", "CODE name").replace(",", " , "),
    "spreadsheet values": CSV.replace("2,1\n", "2.0,TRUE\n").replace("007", '="007"'),
    "column order": "".join(",".join(line.split(",")[::-1]) + "\n" for line in CSV.splitlines()),
    "pyjmap": "[6175C6]:EmbeddedString:0,CodeName:String:(null),pos_x:Float:0.0,room_no:Int:2,"
              "stay:Char:0\nbutler,007,-85.921875,,1\ncafé,,1200.1,-1,\n",
    "list": json.dumps(ROWS),
    "rows": "// the hall\n" + json.dumps({"Rows": ROWS}).replace('"stay": 1', 'STAY: true,'),
    "dump": dump(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_prints_the_same_and_reads_back(inspect, form):
    printed = inspect(FORMS[form]).stdout
    assert json.dumps(json.loads(printed)) == json.dumps({"rows": ROWS})
    assert inspect(printed).stdout == printed


def test_a_string_is_shift_jis_and_may_fill_its_width(rows_of):
    fields = [("name", 0, 0, 0, STRING), ("next", 0, 6, 0, STRING)]
    assert rows_of(jmp(fields, ["テレサ----".encode("shift_jis")])) == [
        {"name": "テレサ", "next": "----"}]


def test_a_record_s_type_is_trusted_and_unknown_hashes_are_kept(rows_of):
    fields = [("dir_y", WORD, 0, 0, INTEGER), (0xABC, 0xE0, 0, 5, INTEGER)]
    assert rows_of(jmp(fields, [struct.pack(">I", 90)])) == [{"dir_y": 90, "[00000ABC]": 2}]


def test_the_later_games_types(rows_of):
    fields = [("arg0", WORD, 0, 0, UNSIGNED), ("arg1", 0xFFFF, 4, 0, SHORT),
              ("arg2", 0xF0, 6, 4, BYTE), ("name", WORD, 8, 0, POOLED)]
    assert rows_of(jmp(fields, [struct.pack(">IhBxI", WORD, -2, 0x5A, 2)], pool=b"a\0boo\0")) == [
        {"name": "boo", "arg0": WORD, "arg1": -2, "arg2": 5}]


@pytest.mark.parametrize("content", [
    jmp([], []), jmp([("name", 0, 0, 0, STRING)], []), "name,pos_x\n", "[]", '{"rows": []}'])
def test_a_table_may_have_no_rows(rows_of, content):
    assert rows_of(content) == []


@pytest.mark.parametrize("other, unclear, value", [
    ("0,5", "1,234", 1.234), ("0.5", "1,234", 1234), ("0,5", "1.234", 1234), ("5", "1.234", 1.234)])
def test_other_numbers_settle_an_unclear_mark(rows_of, other, unclear, value):
    assert rows_of(f"pos_x;pos_y\n{unclear};{other}\n")[0]["pos_x"] == value


def test_a_point_that_nothing_settles_gets_a_warning_among_semicolons(inspect):
    assert "line 3: warning: 1.800 and its like" in inspect("pos_x;pos_y\n5;5\n1.800;2\n").stderr
    assert inspect("pos_x;pos_y\n1.800;2.5\n").stderr == ""
    assert inspect("pos_x,pos_y\n1.800,2\n").stderr == ""


def test_unknown_columns_are_kept_with_a_warning(inspect):
    result = inspect('name,rom_no,tag\n"two\nlines, ""quoted""",3,007\n')
    assert json.loads(result.stdout)["rows"] == [
        {"name": 'two\nlines, "quoted"', "rom_no": 3, "tag": "007"}]
    assert 'did you mean "room_no"?' in result.stderr


FAULTS = {
    "a JMP header has 16 bytes": binary()[:9],
    "truncated: 5 field records": binary()[:40],
    "2 rows of 32 bytes end at 140": binary()[:139],
    "4294967295 rows of 32 bytes": patched(0, ">I", WORD),
    "claims 268435456 fields": patched(4, ">I", 1 << 28),
    "data offset 20 is inside": patched(8, ">I", 20),
    "data offset 9000 is past": patched(8, ">I", 9000),
    "does not fit the row size of 0": patched(12, ">I", 0),
    "field 0 (stay): error: at offset 29": patched(24, ">H", 29),
    "its shift is 32": patched(26, "B", 32),
    "its type is 7": patched(27, "B", 7),
    "row 0, name: error: the text at byte 80 is not Shift-JIS": patched(80, ">H", 0x8120),
    "the string at offset 64": jmp([("name", WORD, 0, 0, POOLED)], [b"\0\0\0@"]),
    "limits are 50000 rows": jmp([("no", 1, 0, 0, BYTE)], [b"\0"] * 50001),
    "an archive": b"Yaz0" + bytes(28),
    "the file is empty": "",
    "no header row": "butler,1,2\n",
    "line 2: error: a quote opened": 'name,pos_x\n"butler,1\nboo,2\n',
    "line 2: error: it has 3 cells": "name,pos_x\nbutler,1,5\n",
    "line 3: error: truncated": CSV[:-8],
    "line 3, room_no: error: expected a whole number": CSV.replace("-1", "1.5"),
    "1,234 could have decimals or thousands": "name;pos_x\nbutler;1,234\n",
    '"pos_x" is given twice': "pos_x,POS X\n1,2\n",
    "at most 50000 rows": "no\n" + "1\n" * 50001,
    "the limit is 1024": "name\n" + "x" * 1025,
    "rows[0], pos_x: error: expected a number": '{"rows": [{"pos_x": "far"}]}',
    "[1]: error: expected an object": '[{"name": "boo"}, 3]',
    "need 15 values, but it has 10": dump(entryCount=3),
    "the file ends before this bracket": dump()[:-1],
    "is not UTF-8": '{"id": "café"}'.encode("cp1252"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_refused_with_its_cause(inspect, cause):
    result = inspect(FAULTS[cause], status=1)
    assert cause in result.stderr
    assert result.stdout == ""


def test_world_files_print_as_standard_json(inspect):
    typed = "// coins\n[{id: 'Coin', comment: 'shiny', money: 5, tags: [1.5, TRUE],},]"
    assert json.loads(inspect(typed).stdout) == [{"id": "Coin", "money": 5, "tags": [1.5, True]}]
    assert "start" in json.loads(inspect((FIRST_STEPS / "world.json").read_bytes()).stdout)


def test_a_file_outside_a_world_is_said_to_be_unchecked(inspect):
    assert "only its syntax is checked" in inspect('{"id": "Coin"}').stderr


def test_a_file_of_a_world_gets_its_own_faults(rig):
    world = shutil.copytree(FIRST_STEPS, rig.folder / "pond")
    item, cave = world / "items" / "pebble.json", world / "maps" / "cave.json"
    item.write_text('{"id": "pebble", "item_nmae": "Pebble"}')
    result = rig.run("springberry", "inspect", item)
    assert json.loads(result.stdout)["id"] == "pebble"
    assert result.stderr == f'{item}: item_nmae: warning: unknown key; did you mean "item_name"?'
    assert rig.run("springberry", "inspect", world / "world.json").stderr == ""

    cave.write_text('{"entities": [{"type": "item", "item": "peble", "position": [0, 0, 0]}]}')
    result = rig.run("springberry", "inspect", cave, status=1)
    assert result.stdout == ""
    assert result.stderr == (
        f'{cave}: entities[0].item: error: there is no item "peble"; did you mean "pebble"?')
    assert "errors elsewhere" in rig.run("springberry", "inspect", item).stderr


@pytest.mark.skipif(not os.environ.get("SPRINGBERRY_SAMPLES"),
                    reason="SPRINGBERRY_SAMPLES is not set")
def test_a_real_table_and_its_dump(rows_of):
    folder = Path(os.environ["SPRINGBERRY_SAMPLES"]) / "jmp"
    rows = rows_of((folder / "map0_characterinfo").read_bytes())
    assert rows == rows_of((folder / "map0_characterinfo.json").read_bytes())
    assert [row["name"] for row in rows] == [
        "luige", "dancer", "situji", "candle", "dltelesa", "dltelesa", "marioe", "mphand"]
    zeroes = ("pos_y dir_x dir_y dir_z room_no appear_flag disappear_flag event_set_no item_table "
              "appear_point msg_no attack_type move_type invisible stay").split()
    shared = {**dict.fromkeys(zeroes, 0), "create_name": "----", "path_name": "(null)",
              "cond_type": 2, "appear_type": 3}
    assert rows[0] == pytest.approx({**shared, "name": "luige", "CodeName": "demo_luigi",
                                     "pos_x": -85.9219, "pos_z": 496.4375}, abs=1e-4)
    assert rows[7] == pytest.approx({**shared, "name": "mphand", "CodeName": "(null)",
                                     "pos_x": 29.7798, "pos_z": 358.7957}, abs=1e-4)
    assert (rows[1]["path_name"], rows[2]["path_name"]) == ("dance0", "s0")
    assert (rows[5]["CodeName"], rows[5]["attack_type"]) == ("dm_telesa", 3)
