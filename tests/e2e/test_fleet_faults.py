"""The short form of tests/fleet/run.sh: a kill, a freeze, a partition and a promotion."""

import os
import shutil
import subprocess

import pytest

from harness.postgres import programs
from harness.process import BIN, ROOT


def test_a_fleet_under_faults_saves_each_announcement_once():
    programs()
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("this user cannot make network namespaces")
    if not shutil.which("nft") and not os.environ.get("CI"):
        pytest.skip("nftables is not installed")
    done = subprocess.run(
        [ROOT / "tests/fleet/run.sh", "--faults", "4", "--fleets", "1", "--parties", "2"],
        env=os.environ | {"SPRINGBERRY_BIN": str(BIN)}, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Faults: 4\n" in done.stdout and "exactly once" in done.stdout
