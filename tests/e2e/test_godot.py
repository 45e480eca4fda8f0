"""The GDScript client, in Debian's headless Godot."""

import pytest

from harness.monitor import optional_tool
from harness.process import ROOT, Process
from harness.web import WEB
from harness.worlds import add_blocks, pickup


def godot(rig, name="Gus"):
    url = rig.server.web_url().replace("http", "ws", 1) + "/ws"
    return rig.spawn(Process, "Godot", [
        "env", f"HOME={rig.folder}",
        *(f"XDG_{kind}_HOME={rig.folder}" for kind in ("DATA", "CONFIG", "CACHE")),
        optional_tool("godot3-server"), "--path", ROOT / "client-sample" / "godot",
        f"--url={url}", f"--name={name}", "--collect"])


def assert_collects(process, line):
    assert process.wait() == 0, process.stderr
    assert line in process.output.all()
    assert "SCRIPT ERROR" not in process.stderr


def test_it_plays_beside_a_bot_and_comes_back_under_its_name(rig):
    rig.serve(rig.field(pickup("MoneyMedium", -2, 3), pickup("MoneyBig", 3, 4)),
              *WEB, "--allow-plain")
    ada = rig.join("Ada")
    for coin in ("MoneyMedium", "MoneyBig"):
        assert_collects(godot(rig, "Güs"), f"Güs collected {coin}")
        ada.expect("partner_collected", player="Güs", item=coin)


def test_it_takes_a_large_map(rig):
    rig.serve(add_blocks(rig.field(pickup("MoneyMedium", 2)), 4000), *WEB, "--allow-plain")
    assert_collects(godot(rig), "Gus collected MoneyMedium")


@pytest.mark.parametrize("flags, complaint", [((), "--allow-plain"), (("--allow-plain",), "name")])
def test_it_says_why_it_is_refused(rig, flags, complaint):
    rig.serve(rig.field(), *WEB, *flags)
    rig.join("Gus")
    process = godot(rig)
    assert process.wait() == 1
    assert complaint in process.log.all()[-1]
