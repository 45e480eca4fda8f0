"""CI's checks of the sources' structure, on small trees that break each rule."""

import subprocess
import sys

import pytest
from harness.process import ROOT

FEATURES = "server/sim/features"
# The server of these trees is every source under server/.
PROJECT = """\
cmake_minimum_required(VERSION 3.21)
project(Small C)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS server/*.c)
add_executable(springberry ${sources})
target_include_directories(springberry PRIVATE .)
"""
SESSION = """\
#define FEATURE(folder, symbol) extern int symbol;
#include "server/sim/features.def"
#undef FEATURE
#define FEATURE(folder, symbol) + symbol
int main(void) { return 0
#include "server/sim/features.def"
; }
"""


def append(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write(text)


def include(tree, source, target):
    append(tree / source, f'#include "{target}"\n')
    append(tree / target, "")


@pytest.fixture
def tree(tmp_path):
    append(tmp_path / "CMakeLists.txt", PROJECT)
    append(tmp_path / "server/sim/session.c", SESSION)
    for name in "items", "shops", "chat":
        append(tmp_path / "server/sim/features.def", f"FEATURE({name}, {name.upper()})\n")
        append(tmp_path / FEATURES / name / f"{name}.c", f"int {name.upper()} = 1;\n")
    include(tmp_path, f"{FEATURES}/shops/shops.c", f"{FEATURES}/items/items.h")
    return tmp_path


def run(script, tree):
    result = subprocess.run([sys.executable, "-B", ROOT / ".ci" / script, tree],
                            capture_output=True, text=True, timeout=300)
    assert result.returncode == bool(result.stderr)
    return result


@pytest.mark.parametrize("upper, lower", [
    ("protocol/wire/a.h", "base/b.h"),
    ("persistence/a.h", "protocol/model/b.h"),
    ("server/host/admin/a.h", "server/content/b.h"),
    ("server/net/enet/a.h", "server/net/b.h"),
    ("server/sim/a.h", f"{FEATURES}/chat/b.h"),
    (f"{FEATURES}/chat/a.h", f"{FEATURES}/items/gear/b.h"),
    (f"{FEATURES}/items/a.h", "server/sim/script/b.h"),
    ("server/sim/script/a.h", "server/sim/core/b.h"),
])
def test_an_include_may_point_down_but_not_up(tree, upper, lower):
    include(tree, upper, lower)
    assert run("includes.py", tree).stderr == ""
    include(tree, lower, upper)
    assert run("includes.py", tree).stderr.startswith(f"{lower}:1: includes {upper}, ")


@pytest.mark.parametrize("source, target, cause", [
    ("server/sim/core/a.c", "protocol/wire/b.h", "not below server/sim/core/"),
    ("server/net/a.c", "server/content/b.h", "not below server/net/"),
    ("client-sample/lib/a.c", "server/content/b.h", "not below client-sample/lib/"),
    ("client-sample/bot/a.c", "client-sample/lib/b.h", "not below client-sample/bot/"),
    ("server/sim/core/a.c", "server/sim/features.def", "not below server/sim/core/"),
    ("server/new/a.c", "base/b.h", "in no layer"),
    (f"{FEATURES}/new/a.c", "base/b.h", "has no row for new"),
])
def test_an_include_may_not_point_sideways_or_from_nowhere(tree, source, target, cause):
    include(tree, source, target)
    assert cause in run("includes.py", tree).stderr


def test_a_relative_path_hides_nothing(tree):
    append(tree / "server/sim/core/a.c", '\n#  include "../features/items/items.h"\n')
    assert f"core/a.c:2: includes {FEATURES}/items/items.h" in run("includes.py", tree).stderr


def test_enet_stays_in_its_link(tree):
    for source in "server/net/enet/socket.h", "client-sample/lib/link.c":
        append(tree / source, "#include <enet/enet.h>\n")
    include(tree, "server/host/host.c", "server/net/enet/link.h")
    assert run("includes.py", tree).stderr == ""
    append(tree / "server/net/peer.c", "#include <enet/enet.h>\n")
    include(tree, "server/net/enet/link.h", "server/net/enet/socket.h")
    faults = run("includes.py", tree).stderr.splitlines()
    assert [fault.split(":")[0] for fault in faults] == ["server/host/host.c", "server/net/peer.c"]


@pytest.mark.parametrize("size", [6, 7])
def test_a_circle_joins_at_most_six_modules(tree, size):
    for number in range(size):
        include(tree, f"base/m{number}.c", f"base/m{number}.h")
        include(tree, f"base/m{number}.c", f"base/m{(number + 1) % size}.h")
    include(tree, "base/outside.c", "base/m0.h")
    assert run("includes.py", tree).stderr[:36] == (
        "a circle of includes joins 7 modules" if size == 7 else "")


def test_the_server_must_build_without_each_leaf(tree):
    result = run("leaf_features.py", tree)
    assert (result.stdout, result.stderr) == ("Building without shops\nBuilding without chat\n", "")
    append(tree / "server/sim/core/a.c", "extern int CHAT;\nint *needed = &CHAT;\n")
    errors = run("leaf_features.py", tree).stderr
    assert f"does not build without {FEATURES}/chat/" in errors
    assert "without server/sim/features/shops" not in errors
