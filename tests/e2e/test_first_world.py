"""The world that docs/make/plain.md builds is sound, and its bot script wins it."""

import re

from harness.process import ROOT

PAGE = (ROOT / "docs/make/plain.md").read_text(encoding="utf-8")


def test_the_coin_pays_the_keeper_and_the_gate_opens(rig):
    settings, *maps = re.findall(r"^```json\n(.*?)^```$", PAGE, re.M | re.S)
    (script,) = re.findall(r"<<END\n(.*?)\nEND", PAGE, re.S)
    pond = rig.folder / "pond"
    (pond / "maps").mkdir(parents=True)
    (pond / "world.json").write_text(settings)
    for bank in maps:
        (pond / "maps/bank.json").write_text(bank)
        check = rig.run("springberry", "check", pond)
        assert "warning:" not in check.stdout + check.stderr

    rig.serve(pond)
    ada = rig.join("ada")
    ada.do(*script.splitlines())
    assert ada.where()[2] > 7
    ada.leave()
    assert rig.sql("select slot from flags order by slot") == [(1,), (2,)]
    assert rig.sql("select change from ledger order by id") == [(5,), (-5,)]
