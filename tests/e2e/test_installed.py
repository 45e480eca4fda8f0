"""What tests/install.sh has installed works with no checkout."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness.bot import Bot
from harness.install import output_of
from harness.process import ROOT, Process
from harness.server import Server
from harness.web import WEB, fetch
from test_docs import links, prose, resolves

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


def start_bot(rig, prefix, address):
    return rig.spawn(Bot, "ada", [
        prefix / "bin/springberry-bot", "--connect", address, "--session", "party",
        "--name", "ada", "--identity", "ada.identity", "--script", "-"])


def test_it_hosts_the_demo_with_the_shipped_settings(rig, prefix):
    address = serve(rig, prefix, "--config", prefix / "share/springberry/springberry.conf", *WEB)
    bot = start_bot(rig, prefix, address)
    bot.write_line("walk 4 0")
    bot.expect("collected", item="MoneyMedium")
    assert rig.money() == 5


def test_it_writes_a_new_game_and_hosts_it(rig, prefix):
    game = rig.folder / "mygame"
    output_of(prefix / "bin/springberry", "new", game)
    output_of(prefix / "bin/springberry", "check", "--strict", game)
    assert (game / "game.tiled-project").is_file()
    ada = start_bot(rig, prefix, serve(rig, prefix, "--world", game, "--watch"))
    ada.expect("joined")
    ada.do("walk 28 -14", "sync")
    assert rig.money() == 3


def test_it_serves_its_own_page(rig, prefix):
    assert "\nweb = " in (prefix / "share/springberry/springberry.conf").read_text()
    serve(rig, prefix, *WEB)
    url = rig.server.web_url()
    html = fetch(url, rig.server.link().removeprefix(url).partition("#")[0]).body.decode()
    (script,) = re.findall(r'src="(app/[^"]+)"', html)
    folder = prefix / "share/springberry/web"
    assert fetch(url, f"/{script}").body == (folder / script).read_bytes()
    assert "three.js authors" in (folder / "licences.txt").read_text()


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


def test_every_link_of_the_installed_manual_leads_somewhere(prefix):
    folder = prefix / "share/doc/springberry"
    found = [(page, link) for page in folder.rglob("*.md") for link in links(prose(page))
             if not re.match(r"[a-z]+:", link)]
    assert [(page.name, link) for page, link in found if not resolves(page, link)] == []
    assert (folder / "README.md", "host/hosting.md") in found
    assert (folder / "make/bot.md", "../../../../include/springberry.h") in found


def test_every_test_vector_is_installed(prefix):
    def files(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    assert files(prefix / "share/springberry/vectors") == files(ROOT / "protocol/vectors")


def test_systemd_accepts_the_unit(rig, prefix):
    unit = rig.folder / "springberry.service"
    shipped = (prefix / "lib/systemd/system/springberry.service").read_text()
    assert "\nType=notify\n" in shipped
    assert re.search(r"^RestrictAddressFamilies=.*\bAF_INET6\b", shipped, re.M)
    unit.write_text(shipped.replace("ExecStart=", f"ExecStart={prefix}/bin/"))
    verify = rig.spawn(Process, "verify", ["systemd-analyze", "verify", "--man=no", unit])
    assert verify.wait() == 0 and unit.name not in verify.stderr, verify.stderr


def test_the_package_depends_on_its_libraries_but_not_on_sdl_or_node():
    package = next(Path(INSTALLS).glob("springberry_*.deb"))
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    for library in ("libuv", "libenet", "libsqlite3", "libsodium", "libjson-c", "libcsv"):
        assert library in depends
    assert "libwebsockets-evlib-uv" in depends
    assert "sdl" not in depends and "node" not in depends


def test_lintian_misses_only_a_licence_and_an_address():
    report = subprocess.run(["lintian", *Path(INSTALLS).glob("*.deb")],
                            capture_output=True, text=True, timeout=600)
    errors = set(re.findall(r"^E: \S+ (\S+)", report.stdout, re.M))
    expected = {"no-copyright-file", "malformed-contact", "bogus-mail-host-in-debian-changelog"}
    assert errors == expected, report.stdout + report.stderr


@pytest.mark.parametrize("played", [False, True])
def test_a_purge_leaves_nothing_but_saves(tmp_path, played):
    root = tmp_path / "root"
    settings, saves = root / "etc/springberry/springberry.conf", root / "var/lib/springberry"
    enabled = root / "etc/systemd/system/multi-user.target.wants/springberry.service"
    for folder in (root / "var/lib/dpkg", saves, enabled.parent):
        folder.mkdir(parents=True)

    def dpkg(*arguments):
        return output_of(
            "dpkg", f"--root={root}", f"--log={tmp_path}/log",
            "--force-script-chrootless,depends,not-root,bad-path", *arguments)

    dpkg("--install", next(Path(INSTALLS).glob("springberry_*.deb")))
    enabled.symlink_to("../../../../usr/lib/systemd/system/springberry.service")
    if played:
        (saves / "saves.db").touch()
    dpkg("--remove", "springberry")
    assert settings.exists()
    assert (f"Keeping {saves}" in dpkg("--purge", "springberry")) == played
    assert list(root.rglob("*springberry*")) == ([saves] if played else [])
    assert (saves / "saves.db").exists() == played
