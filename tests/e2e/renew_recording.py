"""Records tests/replay afresh, for when the rules have changed on purpose."""

import re
import shutil
import tempfile
from importlib import import_module
from pathlib import Path

from harness.process import ROOT
from harness.rig import Rig
from harness.worlds import DEMO

KEPT = ROOT / "tests" / "replay"
UNVISITED_MAPS = ("house", "workshop")


def freeze_demo(world: Path) -> None:
    """Copies the demo without the maps that the playthrough never enters, or the ways to them."""
    unvisited = shutil.ignore_patterns(*(f"{name}*" for name in UNVISITED_MAPS))
    shutil.copytree(DEMO, world, ignore=unvisited)
    maps = "|".join(UNVISITED_MAPS)
    way_there = re.compile(rf'.*"type": "exit".*"map": "({maps})".*\n|\|warpmove,\d+\|')
    for path in [world / "world.json", *(world / "maps").glob("*.json")]:
        path.write_text(way_there.sub("", path.read_text()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(Path(folder))
        world = rig.folder / "world"
        freeze_demo(world)
        try:
            recording = import_module("test_demo").light_the_moonlamp(rig, world)
        finally:
            rig.close()
        shutil.rmtree(KEPT, ignore_errors=True)
        shutil.copytree(world, KEPT / "world")
        shutil.copyfile(recording, KEPT / "moonlamp.sbrec")


if __name__ == "__main__":
    main()
