"""Running a program under a limit on its memory."""

from functools import cache

import pytest

from harness.process import BIN


@cache
def is_sanitized() -> bool:
    program = (BIN / "springberry").read_bytes()
    return b"__asan_init" in program or b"__tsan_init" in program


needs_limits = pytest.mark.skipif(is_sanitized(), reason="sanitizers cannot start under a limit")


def within(mebibytes: int, resource: str = "data") -> list[str]:
    """What to put before a command. A sanitized program runs without the limit."""
    return [] if is_sanitized() else ["/usr/bin/prlimit", f"--{resource}={mebibytes << 20}"]
