"""The client library as a game gets it: installed, moved elsewhere, and built against."""

import ctypes
import re
import shlex
import time

import pytest

from harness.install import SONAME, install_client, output_of
from harness.process import ROOT, Process
from harness.waiting import until
from harness.worlds import pickup
from springberry import token_for

CONSUMERS = ROOT / "tests" / "e2e" / "consumers"
ARCHIVE = "libspringberry-client.a"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    install_client(folder / "old")
    return (folder / "old").rename(folder / "moved")


@pytest.fixture(scope="module")
def libdir(prefix):
    return next(prefix.rglob(SONAME)).parent


@pytest.fixture
def address(rig):
    return rig.serve(rig.field(pickup("MoneyMedium", 2))).address


def assert_plays(rig, game, shared):
    assert (SONAME in output_of("readelf", "--dynamic", game)) == shared
    process = rig.spawn(Process, "the game", [game, rig.server.address])
    assert process.wait() == 0, process.stderr
    assert process.stdout == "5"
    assert rig.money() == 5


@pytest.mark.parametrize("library, table", [(SONAME, "--dynamic"), (ARCHIVE, "--extern-only")])
def test_exactly_the_functions_of_the_header_are_exported(prefix, libdir, library, table):
    header = (prefix / "include" / "springberry.h").read_text()
    declared = set(re.findall(r"^SB_API [^(;]*\b(sb_\w+)\(", header, re.M))
    symbols = output_of("nm", table, "--defined-only", libdir / library)
    assert "sb_connect" in declared
    assert set(re.findall(r"^[0-9a-f]+ \w (\S+)$", symbols, re.M)) == declared


@pytest.mark.parametrize("target", ["client", "client_static"])
def test_cpp_through_find_package(rig, address, prefix, target):
    build = rig.folder / "build"
    output_of("cmake", "-S", CONSUMERS, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", build, "--target", f"game_{target}")
    assert_plays(rig, build / f"game_{target}", shared=target == "client")


@pytest.mark.parametrize("shared", [True, False])
def test_c_through_pkg_config(rig, address, libdir, shared):
    flags = output_of(
        "pkg-config", "--cflags", "--libs", *([] if shared else ["--static"]), "springberry-client",
        PKG_CONFIG_PATH=libdir / "pkgconfig")
    if not shared:
        flags = flags.replace("-lspringberry-client", f"-l:{ARCHIVE}")
    game = rig.folder / "game"
    output_of("cc", CONSUMERS / "game.c", "-o", game, *shlex.split(flags), f"-Wl,-rpath,{libdir}")
    assert_plays(rig, game, shared)


def test_the_library_does_not_join_without_a_token(libdir, address):
    sb = ctypes.CDLL(str(libdir / SONAME))
    sb.sb_connect.restype = sb.sb_next_event.restype = ctypes.c_void_p
    sb.sb_event_json.restype = ctypes.c_char_p
    client = ctypes.c_void_p(sb.sb_connect(address.encode(), b"party", b"Ada", None))
    try:
        sb.sb_update(client, ctypes.c_double(0))
        event = sb.sb_next_event(client)
        assert event and b"a token is needed" in sb.sb_event_json(client, ctypes.c_void_p(event))
    finally:
        sb.sb_free(client)


def test_python_through_ctypes(rig, address, libdir):
    sb = ctypes.CDLL(str(libdir / SONAME))
    sb.sb_connect.restype = sb.sb_self.restype = ctypes.c_void_p
    token = token_for(rig.folder / "game.identity", "party", "Ada").encode()
    client = ctypes.c_void_p(sb.sb_connect(address.encode(), b"party", b"Ada", token))

    def after_update(query):
        sb.sb_update(client, ctypes.c_double(time.monotonic()))
        return query(client)

    try:
        until(lambda: after_update(sb.sb_self), "the player is in")
        sb.sb_walk_to(client, ctypes.c_float(2), ctypes.c_float(0))
        until(lambda: after_update(sb.sb_money) == 5, "the coin is collected")
    finally:
        sb.sb_free(client)
    assert rig.money() == 5
