"""`springberry new`, and the game that it writes."""

import json
import shlex

import pytest

from harness.process import BIN, ROOT

STARTER = ROOT / "deploy/worlds/starter"


def files(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def game(rig):
    rig.run("springberry", "new", "my games/tea/")
    return rig.folder / "my games/tea"


def test_it_writes_the_whole_starter_without_a_fault(rig, game):
    assert files(STARTER).items() <= files(game).items()
    assert "2 maps" in rig.run("springberry", "check", "--strict", game).stdout


def test_the_commands_that_it_prints_can_be_pasted(rig):
    serve = rig.run("springberry", "new", "Ada's $game").stdout.splitlines()[1]
    assert shlex.split(serve)[:4] == [str(BIN / "springberry"), "serve", "--world", "Ada's $game"]


def test_a_fresh_repository_will_do(rig):
    (rig.folder / "game/.git").mkdir(parents=True)
    rig.run("springberry", "new", "game")
    assert (rig.folder / "game/world.json").is_file()


@pytest.mark.parametrize("target, cause", [
    ("mine", "mine already holds notes.txt"),
    ("mine/notes.txt", "Not a directory"),
    ("", "empty"),
    ("made/" + "x" * 300, "too long"),
])
def test_a_refusal_changes_nothing(rig, target, cause):
    (rig.folder / "mine").mkdir()
    (rig.folder / "mine/notes.txt").write_text("keep")
    assert cause in rig.run("springberry", "new", target, status=1).stderr
    assert [path.read_text() for path in (rig.folder / "mine").iterdir()] == ["keep"]
    assert not (rig.folder / "made").exists()


def test_strict_fails_on_a_warning(rig):
    world = rig.field({"type": "spring", "position": [3, 0, 0], "hieght": 20})
    rig.run("springberry", "check", world)
    assert "hieght" in rig.run("springberry", "check", "--strict", world, status=1).stdout


@pytest.mark.parametrize("goal", ["FLAG tea_sevred", "PRESSED nowhere", "NONSENSE"])
def test_the_goal_is_checked(rig, game, goal):
    settings = json.loads((game / "world.json").read_text())
    (game / "world.json").write_text(json.dumps({**settings, "goal": goal}))
    assert "world.json: goal: error" in rig.run("springberry", "check", game, status=1).stdout


def enter(bot, name, *steps):
    bot.do(*steps)
    bot.expect("map", id=name)


def test_one_player_serves_tea_even_after_buying_the_pin(rig, game):
    rig.serve(game)
    ada = rig.join("ada")
    enter(ada, "wood", "walk 44 -14")
    ada.do("walk 11 -15", "walk 11 -11.5")
    ada.expect("spring")
    ada.do("walk 11 -6.5")
    assert "Spotted Teapot" in ada.read_dialogue()
    ada.do("walk 5 -6.5", "walk 8 -7", "walk 8 -16")
    enter(ada, "village", "walk 0 -16")
    assert rig.money() == 8

    ada.do("walk 29 -12.5", "interact", "choose 1", "confirm", "choose 0", "confirm")
    ada.expect("collected", item="daisy_pin")
    ada.do("cancel")
    ada.do("walk 24 -14", "walk 13 -12.5", "interact", "confirm", "confirm", "sync")
    assert ("tea_served",) in rig.sql("select name from named_flags")
    assert rig.money() == 0


def test_the_garden_opens_for_two(rig, game):
    rig.serve(game)
    ada, bob = rig.join("ada"), rig.join("bob")
    ada.start("walk 44 -14")
    enter(bob, "wood", "walk 44 -14")
    enter(ada, "wood")
    bob.start("walk 40 -16")
    ada.do("walk 28 -16", "walk 28 -13", "sync")
    assert ("garden_open",) not in rig.sql("select name from named_flags")
    bob.do("walk 40 -13", "walk 35 -13", "walk 35 -7")
    assert "Friendship Medal" in bob.read_dialogue()
