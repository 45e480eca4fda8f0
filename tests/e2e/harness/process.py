"""A running program whose output is collected as it comes."""

import os
import re
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from harness.waiting import DEADLINE, Inbox

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ.get("SPRINGBERRY_BIN", ROOT / "build-debug" / "bin")).resolve()

SANITIZER_REPORT = re.compile(r"(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:")

Argument = str | Path


class Process:
    def __init__(self, command: Sequence[Argument], name: str, folder: Path) -> None:
        self.name = name
        self.output = Inbox[str](name)
        self.log = Inbox[str](f"the log of {name}")
        self._child = subprocess.Popen(
            command, cwd=folder, encoding="utf-8", errors="replace",
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self._readers = [
            threading.Thread(target=self._collect, args=pair, daemon=True)
            for pair in ((self._child.stdout, self.output), (self._child.stderr, self.log))]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(stream: IO[str], inbox: Inbox[str]) -> None:
        with stream:
            for line in stream:
                inbox.put(line.rstrip("\n"))
        inbox.close()

    @property
    def stdout(self) -> str:
        return "\n".join(self.output.all())

    @property
    def stderr(self) -> str:
        return "\n".join(self.log.all())

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def write_line(self, line: str) -> None:
        assert self._child.stdin
        self._child.stdin.write(line + "\n")
        self._child.stdin.flush()

    def signal(self, number: int) -> None:
        self._child.send_signal(number)

    def end_input(self) -> None:
        assert self._child.stdin
        try:
            self._child.stdin.close()
        except BrokenPipeError:
            pass

    def wait(self) -> int:
        """Ends the program's input, waits for it to exit and returns its status."""
        self.end_input()
        status = self._child.wait(DEADLINE)
        for reader in self._readers:
            reader.join(DEADLINE)
        return status

    def kill(self) -> None:
        self._child.kill()
        self.wait()
