"""Programs of the first release work with today's server, header and library."""

import re
import subprocess
import sys

import pytest

from harness import abi
from harness.bot import Bot
from harness.install import SONAME, install_client, output_of
from harness.process import BIN, ROOT
from harness.release import STORED, built_release

INCLUDE = "client-sample/lib/include"


@pytest.fixture(scope="module")
def release():
    return built_release()


@pytest.fixture(scope="module")
def released_header(release):
    return (release / INCLUDE / "springberry.h").read_text()


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("today")
    install_client(prefix)
    return next(prefix.rglob(SONAME))


@pytest.mark.parametrize("tests", [
    "test_demo.py", "test_demo_house.py", "test_workshop.py", "test_python_client.py"])
def test_its_clients_pass_its_own_tests_against_todays_server(release, tmp_path, tests):
    """Everything but the server is the release's: bot, Python client, worlds and expectations."""
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "springberry").symlink_to(BIN / "springberry")
    (programs / "springberry-bot").symlink_to(release / "build/bin/springberry-bot")
    report = output_of(
        sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider",
        "-c", release / "pyproject.toml", "--basetemp", tmp_path / "t",
        release / "tests/e2e" / tests, SPRINGBERRY_BIN=programs, SPRINGBERRY_REPLAYERS="")
    assert re.search(r"^\d+ passed in ", report, re.M), report


@pytest.mark.parametrize("header", ["released", "today's"])
def test_its_bot_plays_with_todays_shared_library(rig, release, library, header):
    """The bot uses nothing but springberry.h, and so stands for any game."""
    program = rig.folder / "bot"
    output_of("cc", "-std=c17", "-D_GNU_SOURCE", "-Werror=implicit-function-declaration",
              "-Werror=incompatible-pointer-types", "-Werror=int-conversion",
              "-I", (release if header == "released" else ROOT) / INCLUDE,
              *release.glob("client-sample/bot/*.c"), "-o", program,
              library, f"-Wl,-rpath,{library.parent}", "-lm")
    bot = rig.spawn(Bot, "ada", [
        program, "--connect", rig.serve(STORED / "world").address, "--session", "party",
        "--name", "ada", "--identity", "ada.identity", "--script", "-"])
    bot.expect("joined", player="ada", map="hollow")
    bot.do("walk 10 0", "walk 9 -9.5", "walk 11 -9.5", "throw")
    assert "Crystal Berry" in bot.read_dialogue()
    bot.expect("collected", item_type="berry", slot=0)
    assert bot.where() == pytest.approx([11, 0, -9.5], abs=0.1)
    bot.do("inventory")
    assert bot.expect("inventory")["money"] == rig.money() == 7
    bot.leave()


def test_its_functions_are_still_exported(released_header, library):
    exported = set(output_of("nm", "--dynamic", "--defined-only", library).split())
    assert len(abi.functions(released_header)) == released_header.count("\nSB_API ")
    assert abi.functions(released_header) - exported == set()


def broken_promises(released_header, include):
    return subprocess.run(
        ["cc", "-fsyntax-only", "-I", include, "-x", "c", "-"],
        input=abi.promises(released_header), capture_output=True, text=True).stderr


def test_its_layouts_constants_and_prototypes_are_unchanged(released_header):
    assert broken_promises(released_header, ROOT / INCLUDE) == ""


@pytest.mark.parametrize("old, new, complaint", [
    ("    SB_EVENT_CHAT,", "SB_EVENT_NEW, SB_EVENT_CHAT,", "SB_EVENT_CHAT has"),
    ("SB_NAME_SIZE = 65", "SB_NAME_SIZE = 129", "SB_NAME_SIZE has"),
    ("SbVec position, size;", "SbVec position, offset, size;", "offset of SbEntity.size"),
    ("float loss;", "int32_t loss;", "type of SbStats.loss"),
    ("} SbAmount;", "int64_t more; } SbAmount;", "size of SbAmount"),
    ("double now);", "float now);", "conflicting types"),
])
def test_the_comparison_notices_a_break(released_header, tmp_path, old, new, complaint):
    (tmp_path / "springberry.h").write_text(released_header.replace(old, new))
    assert complaint in broken_promises(released_header, tmp_path)
