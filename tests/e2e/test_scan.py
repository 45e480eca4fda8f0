"""Scanning an actor, through the server and the bot."""

import json

from test_bot import events, play


def test_a_scan_shows_the_message_of_an_actor_in_range(rig):
    world = rig.folder / "house"
    (world / "maps/hall").mkdir(parents=True)
    (world / "world.json").write_text(json.dumps({
        "format": 1, "start": {"map": "hall", "position": [0, 0, 0]}, "actors": {"lady": {}}}))
    (world / "maps/hall.json").write_text(json.dumps({
        "scale": 1, "solids": [{"min": [-9, -1, -9], "max": [9, 0, 9]}],
        "lines": {"scan2": "So cold."}}))
    (world / "maps/hall/characterinfo.csv").write_text("name,pos_x,msg_no\nlady,7,2\n")
    rig.serve(world)
    bot = play(rig, b"scan\nwalk 3 0\nscan\nconfirm\n")
    assert [line["event"] for line in events(bot, "declined", "dialogue")] == [
        "declined", "dialogue"]
    assert events(bot, "dialogue")[0]["text"] == "So cold."
