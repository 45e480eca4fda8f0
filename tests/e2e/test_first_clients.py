"""The programs printed in docs/client collect a coin of the demo world."""

import re
import shlex
import sys

from harness.install import SONAME, install_client, output_of
from harness.process import ROOT, Process
from harness.worlds import DEMO, pickup


def save_listing(page, language, path):
    text = (ROOT / "docs/client" / page).read_text(encoding="utf-8")
    path.write_text("".join(re.findall(rf"^```{language}\n(.*?)^```$", text, re.M | re.S)))
    return path


def assert_collects(rig, name, *command):
    """The second run shows that it kept its token."""
    money = 0
    for world in DEMO, rig.field(pickup("MoneySmall", 3)):
        rig.serve(world)
        client = rig.spawn(Process, "the first client", [*command, rig.server.address])
        assert client.wait() == 0, client.stderr
        assert client.stdout.startswith(f"{name} collected Money")
        assert rig.money("first") > money
        money = rig.money("first")
        rig.server.stop()


def test_in_python(rig):
    program = save_listing("README.md", "python", rig.folder / "first.py")
    assert_collects(rig, "Vi", sys.executable, program)


def test_in_c(rig):
    install_client(rig.folder / "prefix")
    libdir = next(rig.folder.rglob(SONAME)).parent
    flags = output_of("pkg-config", "--cflags", "--libs", "springberry-client",
                      PKG_CONFIG_PATH=libdir / "pkgconfig")
    program = rig.folder / "first"
    output_of("cc", save_listing("clients.md", "c", rig.folder / "first.c"), "-o", program,
              "-Wall", "-Wextra", "-Werror", *shlex.split(flags), f"-Wl,-rpath,{libdir}")
    assert_collects(rig, "Ada", program)
