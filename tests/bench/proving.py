"""Running `springberry check` and `prove`, for the benchmarks of both."""

import json
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WORLDS = Path(__file__).resolve().parents[2] / "deploy" / "worlds"


@dataclass
class Proof:
    report: dict[str, Any]
    seconds: float
    cpu_seconds: float

    @property
    def finishable(self) -> bool:
        return bool(self.report["verdict"] == "finishable")


def check(program: Path, world: Path) -> list[str]:
    """The errors and warnings."""
    done = subprocess.run([program, "check", world], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"check ended with {done.returncode} on {world}: {done.stderr}")
    lines = done.stdout.replace(f"{world}/", "").splitlines()
    return [line for line in lines if ": warning: " in line or ": error: " in line]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def prove(program: Path, world: Path, *flags: object) -> Proof:
    with tempfile.TemporaryDirectory() as out:
        began, cpu = time.monotonic(), cpu_of_children()
        done = subprocess.run([str(word) for word in
                               (program, "prove", world, "--json", "--out", out, *flags)],
                              capture_output=True, text=True)
        seconds, cpu = time.monotonic() - began, cpu_of_children() - cpu
    if done.returncode < 0 or not done.stdout.startswith("{"):
        raise RuntimeError(f"prove ended with {done.returncode} on {world}: {done.stderr}")
    return Proof(json.loads(done.stdout), seconds, cpu)
