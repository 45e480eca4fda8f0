"""What an edit of the world does to players who are saved in it."""

import shutil

import pytest

from harness.process import ROOT
from harness.waiting import until

FAULTS = ROOT / "tests" / "worlds" / "faults"


@pytest.mark.parametrize("how", ["restart", "reload"])
def test_a_player_whose_ground_has_gone_is_put_on_solid_ground(rig, how):
    world = shutil.copytree(FAULTS / "endless-fall" / "before", rig.folder / "world")
    rig.serve(world)
    ada = rig.join("ada")
    ada.do("walk 3 0", "wait 60")
    assert ada.where() == [20, 0, 20]

    shutil.copytree(FAULTS / "endless-fall" / "after", world, dirs_exist_ok=True)
    if how == "restart":
        ada.leave()
        rig.server.stop()
        rig.serve(world)
        ada = rig.join("ada")
    else:
        rig.run("springberry", "admin", "--db", rig.db, "reload")
        ada.expect("notice", code="reloaded")
    until(lambda: "had no safe place at 20.0 0.0 20.0" in rig.server.stderr, "it is logged")
    ada.do("wait 60")
    assert ada.where() == [0, 0, 0]
    assert rig.sql("select map from players") == [("isle",)]


def test_checkhas_and_has_item_agree_about_a_worn_sword(rig):
    rig.serve(FAULTS / "checkhas-worn")
    ada = rig.join("ada")
    ada.do("walk 2 0")
    ada.read_dialogue()
    ada.do("use sword", "walk 0 0", "interact")
    assert ada.read_dialogue() == "HAS"
    ada.do("walk -3 0", "interact")
    assert ada.read_dialogue() == "QUERY YES"
