"""Installs the client library, for tests that build against it."""

import fcntl
import os
import re
import subprocess
from pathlib import Path

from harness.process import BIN, ROOT, Argument

SONAME = "libspringberry-client.so.0"


def output_of(*command: Argument, **environment: Argument) -> str:
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def plain_build() -> Path:
    """A sanitized library cannot be loaded by ordinary programs, so that build gets a twin."""
    build = BIN.parent
    if not re.search(r"^SPRINGBERRY_SANITIZE:\w+=.", (build / "CMakeCache.txt").read_text(), re.M):
        return build
    output_of("cmake", "-S", ROOT, "-B", build / "plain", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug")
    output_of("cmake", "--build", build / "plain", "--target", "client", "client_static")
    return build / "plain"


def install_client(prefix: Path) -> None:
    with open(BIN.parent / "packaging.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the tests run in several processes
        output_of("cmake", "--install", plain_build(), "--component", "client", "--prefix", prefix)
