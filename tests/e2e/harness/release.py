"""The first release: what it stored, and its programs, built from git's history."""

import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from harness.install import output_of
from harness.process import BIN, ROOT

COMMIT = "f94d80eb7e43aa617db745d2dc91e53e1bc0df4f"
STORED = ROOT / "tests" / "released" / COMMIT[:7]
PROGRAMS = "springberry", "springberry-bot"


def built_release() -> Path:
    """Its source, with its server and bot in build/bin. It is kept for the next run."""
    source = BIN.parent / f"release-{COMMIT[:7]}"
    with open(BIN.parent / "release.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the tests run in several processes
        if not all((source / "build" / "bin" / name).exists() for name in PROGRAMS):
            _extract(source)
            output_of("cmake", "-S", source, "-B", source / "build", "-G", "Ninja",
                      "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O0")
            output_of("cmake", "--build", source / "build", "--target", *PROGRAMS)
    return source


def _extract(source: Path) -> None:
    archive = source.with_suffix(".tar")
    try:
        subprocess.run(["git", "-C", ROOT, "archive", "--output", archive, COMMIT], check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        reason = f"needs git, and a clone whose history has commit {COMMIT[:7]}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    source.mkdir(exist_ok=True)
    output_of("tar", "--extract", "--file", archive, "--directory", source)
    archive.unlink()
