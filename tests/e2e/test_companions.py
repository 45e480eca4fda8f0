"""Choosing a companion, through the server, its save and the bot."""

import json

from test_bot import events, play


def test_a_chosen_companion_is_shown_and_is_still_there_next_time(rig):
    world = rig.folder / "farm"
    (world / "maps").mkdir(parents=True)
    (world / "companions").mkdir()
    (world / "world.json").write_text(json.dumps({
        "format": 1, "start": {"map": "yard", "position": [0, 0, 0]}}))
    (world / "maps/yard.json").write_text(json.dumps({
        "solids": [{"min": [-9, -1, -9], "max": [9, 0, 9]}],
        "entities": [{"type": "npc", "position": [1.5, 0, 0], "says": "|companion,hen|Yours."}]}))
    (world / "companions/hen.json").write_text(json.dumps({
        "hen": {"Motion": {"AnimClips": {"Idle": {"FrameStart": 6, "Flip": "FlipVertically"}}}}}))
    rig.serve(world)
    first = play(rig, b"companions\ninteract\nconfirm\ncompanions\n")
    assert [line["count"] for line in events(first, "companions")] == [0, 1]
    [hen] = events(play(rig, b"companions\n"), "companion")
    assert (hen["companion"], hen["clip"], hen["frame"]) == ("hen", "Idle", 6)
    assert (hen["flip_x"], hen["flip_y"], hen["hidden"]) == (False, True, False)
