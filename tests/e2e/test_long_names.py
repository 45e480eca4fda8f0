"""The longest names that an author may give, from the world's files to the save and back."""

import json

import pytest
from harness.bot import Bot
from harness.process import BIN
from harness.release import built_release

MAP, ITEM, CHEST, PET, ACTOR, LINE, PATH, NAME = (
    character * 40 for character in "島鍵箱蛾蟹台道名")


def write_world(folder):
    files = {
        "world.json": {"name": NAME, "start": {"map": MAP}, "actors": {ACTOR: {"name": NAME}}},
        "items/all.json": [{"id": ITEM, "name": NAME}, {"id": CHEST, "class": "chest"}],
        "companions/pet.json": {"id": PET, "name": NAME, "motion": {"anim_clips": {NAME: {}}}},
        f"maps/{MAP}.json": {
            "name": NAME,
            "solids": [{"min": [-20, -1, -20], "max": [20, 0, 20], "look": NAME}],
            "lines": {LINE: f"|companion,{PET}||actor,{NAME},path,{PATH}|Hello"},
            "entities": [
                {"type": "object", "item": CHEST, "id": CHEST, "position": [0, 0, 1.5],
                 "contents": {ITEM: 2}},
                {"type": "trigger", "name": NAME, "position": [4, 0, 0], "line": LINE}]},
        f"maps/{MAP}/characterinfo.json": [{"name": ACTOR, "CodeName": NAME, "pos_x": -9}],
        f"maps/{MAP}/path/{PATH}.json": [{"pnt0_x": -9}, {"pnt0_x": -12}],
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return folder


@pytest.mark.parametrize("age", ["today's", "released"])
def test_forty_japanese_characters_survive_play_export_and_import(rig, age):
    programs = built_release() / "build" / "bin" if age == "released" else BIN

    def join():
        bot = rig.spawn(Bot, "ada", [
            programs / "springberry-bot", "--connect", rig.server.address, "--session", "party",
            "--name", "ada", "--identity", "ada.identity", "--script", "-"])
        bot.expect("joined", world=NAME, map=MAP)
        return bot

    world = write_world(rig.folder / "world")
    server = rig.serve(world)
    ada = join()
    ada.do("walk 0 0.3", "interact", "sync", f"move {ITEM} {MAP}/{CHEST} bag 1", "close",
           "walk 4 0")
    ada.read_dialogue()
    ada.do("sync")
    server.stop()

    rig.run("springberry", "save", "export", "--db", rig.db, "party", "--output", "party.json")
    rig.db = rig.folder / "new.db"
    rig.run("springberry", "save", "import", "--db", rig.db, "party.json")
    assert rig.sql("select container, item, count from inventory order by container") == [
        ("bag", ITEM, 1), (f"{MAP}/{CHEST}", ITEM, 1)]
    rig.serve(world)
    ada = join()
    ada.do("inventory", "companions")
    assert [stack["item"] for stack in ada.expect("inventory")["stacks"]] == [ITEM]
    ada.expect("companion", companion=PET)
