"""Replaying a recording with every build that is at hand."""

import os
from pathlib import Path

from harness.process import BIN, Argument, Process
from harness.rig import Rig

# Other builds of `springberry`, separated by colons.
OTHER_BUILDS = [
    Path(path).resolve() for path in os.environ.get("SPRINGBERRY_REPLAYERS", "").split(":") if path]


def replay_everywhere(rig: Rig, recording: Path, *flags: Argument) -> None:
    for program in [BIN / "springberry", *OTHER_BUILDS]:
        process = rig.spawn(Process, str(program), [program, "replay", recording, *flags])
        assert process.wait() == 0, f"{program}: {process.stdout}{process.stderr}"
        assert "matches" in process.stdout
        assert not process.stderr


def replay_all_everywhere(rig: Rig) -> None:
    """Replays what servers with `--record recordings` have left."""
    recordings = sorted((rig.folder / "recordings").iterdir())
    assert recordings
    for recording in recordings:
        replay_everywhere(rig, recording)
