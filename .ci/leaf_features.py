"""Checks that the server builds without each leaf feature: one that no other feature includes.
These builds also go without libpq.

It works in a temporary copy. Usage: leaf_features.py [ROOT]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from includes import FEATURE_LIST, FEATURES, feature_of, feature_row, read_features, read_includes


def leaves(root: Path) -> list[str]:
    used = {feature_of(include.target) for include in read_includes(root)
            if feature_of(include.source) not in (None, feature_of(include.target))}
    return [feature for feature in read_features(root) if feature not in used]


def build_errors(source: Path, build: Path) -> str | None:
    # With no flags for the build type, nothing is optimised and there are no symbols to link.
    configure = ["-S", str(source), "-B", str(build), "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                 "-DSPRINGBERRY_POSTGRES=OFF"]
    for arguments in configure, ["--build", str(build), "--target", "springberry", "--", "--quiet"]:
        result = subprocess.run(["cmake", *arguments], text=True, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT)
        if result.returncode != 0:
            return result.stdout
    return None


def faults(root: Path, scratch: Path) -> Iterator[str]:
    """One build folder serves every round, so each compiles only what its deletion touches."""
    source, aside = scratch / "source", scratch / "aside"
    shutil.copytree(root, source, ignore=lambda folder, names: [
        name for name in names if Path(folder) == root and name.startswith((".", "build"))])
    rows = (root / FEATURE_LIST).read_text(encoding="utf-8")
    if not (features := leaves(root)):
        yield f"{FEATURE_LIST} has no leaf feature"
    for feature in features:
        print(f"Building without {feature}", flush=True)
        folder = source / FEATURES / feature
        os.rename(folder, aside)
        (source / FEATURE_LIST).write_text(feature_row(feature).sub("", rows), encoding="utf-8")
        if (errors := build_errors(source, scratch / "build")) is not None:
            yield f"{errors}The server does not build without {FEATURES}/{feature}/"
        os.rename(aside, folder)


if __name__ == "__main__":
    checkout = Path(sys.argv[1] if sys.argv[1:] else ".")
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit("\n".join(faults(checkout, Path(temporary))) or 0)
