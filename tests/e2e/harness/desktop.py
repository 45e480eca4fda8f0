"""A display of its own, with the real window on it, driven by key presses."""

import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from harness.process import BIN, Argument, Process
from harness.rig import Rig
from harness.waiting import DEADLINE

needs_desktop = pytest.mark.skipif(
    not (BIN / "springberry-play").exists()
    or not all(map(shutil.which, ["Xvfb", "xdotool", "import"])),
    reason="needs springberry-play, Xvfb, xdotool and ImageMagick")

WIDTH, HEIGHT = 960, 540

# A point of each card, and the colour that only that card gives it.
Card = tuple[int, int, str]
TEXT_BOX = (130, 480, "fff0c2")
PANEL = (140, 200, "fff7e2")
CHAT_FIELD = (420, 469, "fff7e2")
FIRST_ROW = (400, 170, "ffcf4d")
STATUS = (200, 240, "fff7e2")
PASSWORD_FIELD = (680, 322, "ffffff")


class Desktop:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.programs: list[Process] = []
        xvfb = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                          "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        number = xvfb.output.take(str.isdigit, "a display number")
        self.env = ["env", f"DISPLAY=:{number}", f"XDG_DATA_HOME={rig.folder}", "USER=ada",
                    f"XDG_CACHE_HOME={rig.folder / 'cache'}",
                    "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "SDL_RENDER_DRIVER=software",
                    "SDL_FRAMEBUFFER_ACCELERATION=0", "DBUS_SESSION_BUS_ADDRESS=disabled:"]

    def start(self, *command: Argument) -> Process:
        self.programs.append(self.rig.spawn(Process, str(command[0]), command))
        return self.programs[-1]

    def run(self, *command: str) -> bytes:
        return subprocess.run(
            [*self.env, *command], capture_output=True, timeout=DEADLINE, check=True).stdout

    def open(self, *arguments: Argument, program: str = "springberry-play") -> Process:
        return self.start(*self.env, BIN / program, *arguments)

    def play(self, *flags: Argument, program: str = "springberry-play") -> Process:
        return self.open("--connect", self.rig.server.address, *flags, program=program)

    def focus(self, title: str) -> None:
        self.run("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$",
                 "windowfocus", "--sync")

    def keys(self, *arguments: str) -> None:
        self.run("xdotool", *arguments)

    def region(self, x: int, y: int, width: int, height: int) -> bytes:
        return self.run("import", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}",
                        "-depth", "8", "rgb:-")

    def pixels(self, x: int = 0, y: int = 0, width: int = WIDTH, height: int = HEIGHT) -> list[str]:
        """Their colours, in hexadecimal."""
        return self.region(x, y, width, height).hex(" ", 3).split()

    def pixel(self, x: int, y: int) -> bytes:
        return self.region(x, y, 1, 1)

    def shows(self, card: Card) -> bool:
        x, y, color = card
        return self.pixel(x, y).hex() == color

    def close(self) -> None:
        for program in reversed(self.programs):
            if program.running:
                program.signal(signal.SIGTERM)
            program.wait()


@contextmanager
def one_frame(window: Process) -> Iterator[None]:
    """The window reads all that is pressed within the block at once."""
    window.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        window.signal(signal.SIGCONT)
