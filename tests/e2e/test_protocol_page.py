"""What docs/client/protocol.md says that no table of the codec shows."""

import re

from harness.process import ROOT

PAGE = (ROOT / "docs/client/protocol.md").read_text(encoding="utf-8")


def test_it_names_every_asset_that_is_sent_as_a_cue():
    rules = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("server/sim/**/*.c"))
    role = r"(\w+_(?:sounds?|effect))"
    sent = set(re.findall(f'"{role}"', rules)) - {"no_effect"}  # a reason for declining
    assert set(re.findall(f"`{role}`", PAGE)) == sent


def test_its_palette_is_the_windows():
    source = (ROOT / "client-sample/play/ui/typewriter.c").read_text(encoding="utf-8")
    palette = re.search(r"PALETTE\[\] = {(.*?)}", source, re.S)[1]
    assert re.findall(r"`#([0-9a-f]{6})`", PAGE) == re.findall(r"0x(\w+)", palette)
