"""The beemerang and strikes, through the server and the bot."""

from test_bot import events, play


def test_each_throw_ends_when_the_beemerang_is_back(rig):
    rig.serve(rig.field(
        {"type": "item", "item": "MoneySmall", "position": [0, 0, 7]},
        {"type": "item", "item": "MoneyBig", "position": [8, 0, 0]}))
    bot = play(rig, b"throw\nwalk 1 0\nthrow 5\n")
    story = [line.get("item") or line["step"] for line in events(bot, "collected", "step")]
    assert story == ["MoneySmall", "throw", "walk", "MoneyBig", "throw"]


def test_a_strike_waits_out_the_cooldown_and_frees_a_coil(rig):
    rig.serve(rig.field(
        {"type": "item", "item": "MoneyBig", "position": [0, 0, 2]},
        {"type": "coil", "item": 0, "position": [0, 0, 2]}))
    bot = play(rig, b"strike dash\nstrike HORN\nwalk 0 2\n")
    strikes = [cue["text"] for cue in events(bot, "cue") if cue["name"] == "strike"]
    assert strikes == ["dash", "horn"]
    assert [line["item"] for line in events(bot, "collected")] == ["MoneyBig"]


def test_an_unknown_strike_is_a_fault_of_the_script(rig):
    rig.serve(rig.field())
    assert "steps.txt:1: unknown KIND 'kick'" in play(rig, b"strike kick\n", 2).stderr
