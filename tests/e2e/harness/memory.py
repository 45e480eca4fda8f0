"""Running the server's program under a limit on its memory."""

from pathlib import Path

import pytest

from harness.process import BIN, Argument
from harness.replay import OTHER_BUILDS


def is_sanitized(program: Path) -> bool:
    contents = program.read_bytes()
    return b"__asan_init" in contents or b"__tsan_init" in contents


BUILDS = [BIN / "springberry", *OTHER_BUILDS]
PLAIN_BUILD = next((program for program in BUILDS if not is_sanitized(program)), None)

needs_limits = pytest.mark.skipif(not PLAIN_BUILD, reason="sanitizers cannot start under a limit")


def springberry_within(mebibytes: int, resource: str = "data") -> list[Argument]:
    """The start of a command. Where the build under test is sanitized, another stands in."""
    assert PLAIN_BUILD
    return ["/usr/bin/prlimit", f"--{resource}={mebibytes << 20}", PLAIN_BUILD]
