"""What tests/install.sh has installed works with no checkout."""

import os
import re
from pathlib import Path

import pytest

from harness.bot import Bot
from harness.install import output_of
from harness.process import ROOT, Process
from harness.server import Server

INSTALLS = os.environ.get("SPRINGBERRY_INSTALLS")
pytestmark = pytest.mark.skipif(not INSTALLS, reason="tests/install.sh runs these")


@pytest.fixture(params=["from-git", "from-deb"])
def prefix(request):
    return Path(INSTALLS) / request.param / "usr"


def serve(rig, prefix, *flags):
    command = [prefix / "bin/springberry", "serve", "--db", rig.db, "--listen", "127.0.0.1:0"]
    rig.server = rig.spawn(Server, "the server", [*command, *flags])
    rig.server.wait_until_ready()
    return rig.server.address


def test_it_hosts_the_demo_with_the_shipped_settings(rig, prefix):
    address = serve(rig, prefix, "--config", prefix / "share/springberry/springberry.conf")
    bot = rig.spawn(Bot, "ada", [
        prefix / "bin/springberry-bot", "--connect", address, "--session", "party",
        "--name", "ada", "--identity", "ada.identity", "--script", "-"])
    bot.write_line("walk 4 0")
    bot.expect("collected", item="MoneyMedium")
    assert rig.money() == 5


def test_an_outside_project_links_the_client_library(rig, prefix):
    build = rig.folder / "build"
    output_of("cmake", "-S", ROOT / "tests/e2e/consumers", "-B", build, "-G", "Ninja",
              f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", build, "--target", "game_client")
    world = rig.field({"type": "item", "item": "MoneyMedium", "position": [2, 0, 0]})
    game = rig.spawn(Process, "game", [build / "game_client", serve(rig, prefix, "--world", world)])
    assert (game.wait(), game.stdout) == (0, "5")


def test_the_manual_has_the_options_of_nested_commands(prefix):
    page = next((prefix / "share/man/man1").glob("springberry.1*"))
    text = output_of("man", "--warnings", "-l", page, MANWIDTH="200", LC_ALL="C")
    assert "springberry save import-bugfables" in text and re.search(r"--slot N\s", text)


def test_systemd_accepts_the_unit(rig, prefix):
    unit = rig.folder / "springberry.service"
    shipped = (prefix / "lib/systemd/system/springberry.service").read_text()
    unit.write_text(shipped.replace("ExecStart=", f"ExecStart={prefix}/bin/"))
    verify = rig.spawn(Process, "verify", ["systemd-analyze", "verify", "--man=no", unit])
    assert verify.wait() == 0 and unit.name not in verify.stderr, verify.stderr


def test_the_package_depends_on_its_libraries_but_not_on_sdl():
    package = next(Path(INSTALLS).glob("springberry_*.deb"))
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    for library in ("libuv", "libenet", "libsqlite3", "libsodium", "libjson-c", "libcsv"):
        assert library in depends
    assert "sdl" not in depends
