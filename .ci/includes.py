"""Checks that the C sources' includes point down, as the manual's architecture page draws them.

Usage: includes.py [ROOT]
"""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Each layer, and those right below it. It may include whatever lies below those too.
LAYERS: dict[str, list[str]] = {
    "base": [],
    "protocol/enet": ["base"],
    "protocol/motion": ["base"],
    "protocol/model": ["protocol/motion"],
    "protocol/names": ["protocol/model"],
    "protocol/wire": ["protocol/model"],
    "protocol/secure": ["protocol/wire"],
    "persistence": ["protocol/names"],
    "server/content": ["protocol/model"],
    "server/sim/core": ["server/content"],
    "server/sim/script": ["server/sim/core"],
    "server/sim/features": ["server/sim/script"],
    "server/sim": ["server/sim/features"],
    "server/prove": ["server/sim"],
    "server/export": ["server/content", "persistence"],
    "server/net": ["protocol/secure"],
    "server/net/enet": ["server/net", "protocol/enet"],
    "server/host": ["server/net/enet", "server/sim", "server/export"],
    "server/cli": ["server/host", "server/prove"],
    "client-sample/lib": ["protocol/secure", "protocol/names", "protocol/enet"],
    "client-sample/lib/include": [],
    "client-sample/bot": ["base"],
    "client-sample/play": ["base"],
    "client-sample/web": ["protocol/motion"],
}
SOURCE_FOLDERS = sorted({layer.split("/")[0] for layer in LAYERS})
FEATURES = "server/sim/features"
FEATURE_LIST = "server/sim/features.def"
ENET_LINK = "server/net/enet"
LARGEST_CIRCLE = 6

Graph = dict[str, set[str]]


@dataclass(frozen=True)
class Include:
    """Both paths are from the root, except that a library's header is named as it is written."""
    source: str
    line: int
    target: str
    ours: bool

    def fault(self, cause: str) -> str:
        return f"{self.source}:{self.line}: includes {self.target}, {cause}"


def read_includes(root: Path) -> Iterator[Include]:
    for folder in SOURCE_FOLDERS:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix not in (".c", ".h", ".def"):
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if match := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line):
                    places = (path.parent / match[1], root / match[1])
                    found = next((os.path.relpath(p, root) for p in places if p.is_file()), None)
                    yield Include(str(path.relative_to(root)), number, found or match[1],
                                  ours=found is not None)


def feature_row(folder: str = r"\w+") -> re.Pattern[str]:
    return re.compile(rf"^FEATURE\(({folder}),.*\n?", re.M)


def read_features(root: Path) -> list[str]:
    return feature_row().findall((root / FEATURE_LIST).read_text(encoding="utf-8"))


def within(path: str, folder: str) -> bool:
    return path.startswith(folder + "/")


def layer_of(path: str) -> str | None:
    return next((str(folder) for folder in Path(path).parents if str(folder) in LAYERS), None)


def feature_of(path: str) -> str | None:
    return Path(path).relative_to(FEATURES).parts[0] if within(path, FEATURES) else None


def reachable(graph: Graph, start: str) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        new = graph.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def layer_faults(includes: list[Include]) -> Iterator[str]:
    graph = {layer: set(below) for layer, below in LAYERS.items()}
    for include in includes:
        layer = layer_of(include.source)
        if layer is None:
            yield include.fault(f"but is in no layer that {Path(__file__).name} knows")
        elif include.ours and layer_of(include.target) not in reachable(graph, layer):
            yield include.fault(f"which is not below {layer}/")


def feature_faults(includes: list[Include], features: list[str]) -> Iterator[str]:
    for include in includes:
        user, used = feature_of(include.source), feature_of(include.target)
        if user and user not in features:
            yield include.fault(f"but {FEATURE_LIST} has no row for {user}")
        elif user and used and used not in features[:features.index(user) + 1]:
            yield include.fault(f"but {used} does not come before {user} in {FEATURE_LIST}")


def enet_faults(includes: list[Include]) -> Iterator[str]:
    """A header that includes ENet, however indirectly, counts as ENet."""
    graph: Graph = {}
    for include in includes:
        graph.setdefault(include.source, set()).add(include.target)
    for include in includes:
        if within(include.source, "server") and not within(include.source, ENET_LINK):
            if any(within(path, "enet") for path in reachable(graph, include.target)):
                yield include.fault(f"which brings ENet outside {ENET_LINK}/")


def circles(includes: list[Include]) -> list[list[str]]:
    """The groups of modules that all lead to each other. A module is a .c with its .h."""
    graph: Graph = {}
    for include in includes:
        if include.ours:
            user, used = (os.path.splitext(path)[0] for path in (include.source, include.target))
            graph.setdefault(user, set()).add(used)
    reach = {module: reachable(graph, module) for module in graph}
    groups = {frozenset(other for other in reach[module] if module in reach.get(other, ()))
              for module in graph}
    return sorted(sorted(group) for group in groups if len(group) > 1)


def faults(root: Path) -> list[str]:
    includes = list(read_includes(root))
    return [
        *layer_faults(includes),
        *feature_faults(includes, read_features(root)),
        *enet_faults(includes),
        *(f"a circle of includes joins {len(circle)} modules, and {LARGEST_CIRCLE} is the most: "
          + ", ".join(circle) for circle in circles(includes) if len(circle) > LARGEST_CIRCLE),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1] if sys.argv[1:] else "."))) or 0)
