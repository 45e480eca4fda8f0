"""Bots that collect and trade without end, and all that they are told."""

import json
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.market import trading_round, write_market
from harness.process import Argument
from harness.waiting import Message
from harness.worlds import pickup

ROW_COINS, SPACING = 50, 2
FIRST_FLAG = 1000  # format 1 reserves some below, and clears one of them on each load
Gain = tuple[str, int, str, str]  # session, frame, player, item


def trail(coins: int) -> list[tuple[int, int]]:
    """Back and forth in rows, away from the market."""
    places = (divmod(coin, ROW_COINS) for coin in range(coins))
    return [(SPACING * (ROW_COINS - 1 - along if row % 2 else along), -5 - SPACING * row)
            for row, along in places]


def write_world(folder: Path, coins: int) -> Path:
    """Each coin can be had once, so its flag and its row in the ledger must agree."""
    return write_market(
        folder, pickup("MoneyBig", 0),
        *(pickup("MoneyMedium", x, z, activationflag=flag)
          for flag, (x, z) in enumerate(trail(coins), FIRST_FLAG)), flags=FIRST_FLAG + coins)


class Player:
    """It finds its own way back to a server. Only a bot that gives up is started again."""

    def __init__(self, command: list[Argument], session: str, name: str, side: int, coins: int,
                 log: Path) -> None:
        self.session, self.name = session, name
        self.told = Counter[Gain]()
        self.joins: list[float] = []
        self.last_gain = 0.0
        self.endings = Counter[str]()
        self._command, self._side, self._log = command, side, log
        self._trail = trail(coins)[::-1]
        self._bot: subprocess.Popen[str] | None = None
        self._stopping = self._talking = False
        self._starting = threading.Lock()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _steps(self) -> Iterator[str]:
        while self._trail:
            yield "walk {} {}".format(*self._trail[-1])
            self._trail.pop()
        while True:
            for step in trading_round(self._side):
                if step == "confirm":
                    yield "sync"
                    if not self._talking:  # a fault has swallowed the press
                        break
                elif self._talking:  # a press that was repeated on a new server
                    yield "confirm"
                yield step

    def _note(self, event: Message) -> None:
        kind = event["event"]
        if kind in ("collected", "partner_collected"):
            player = event["player"]
            self.told[self.session, event["frame"], player, event["item"]] += 1
            if player == self.name:
                self.last_gain = time.monotonic()
        elif kind == "joined":
            self.joins.append(time.monotonic())
        elif kind in ("dialogue", "dialogue_end", "map"):
            self._talking = kind == "dialogue"
        elif kind == "error":
            self.endings[event["reason"]] += 1

    def _play(self, bot: "subprocess.Popen[str]") -> None:
        """One step at a time, since a new server knows of no open chest or dialogue."""
        assert bot.stdin and bot.stdout
        steps, step = self._steps(), ""
        with self._log.open("a", buffering=1) as log:
            for line in bot.stdout:
                log.write(f"{time.strftime('%T')} {line[:300].rstrip()}\n")
                if not line.startswith("{") or not line.endswith("\n"):
                    continue
                event = json.loads(line)
                self._note(event)
                if event["event"] == "map":  # a new seat, which `joined` need not mean
                    steps = self._steps()
                    if step == "confirm":  # it waits for a box that the old server has closed
                        bot.kill()
                if event["event"] == "step" or (event["event"] == "joined" and not step):
                    step = next(steps)
                    with suppress(BrokenPipeError):
                        print(step, file=bot.stdin, flush=True)

    def _run(self) -> None:
        while True:
            with self._starting:
                if self._stopping:
                    return
                self._bot = subprocess.Popen(self._command, text=True, stdin=subprocess.PIPE,
                                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            with suppress(BrokenPipeError), self._bot:
                self._play(self._bot)
            time.sleep(0.2)  # a bot that is refused must not spin

    def stop(self) -> None:
        with self._starting:
            self._stopping = True
            if self._bot:
                self._bot.kill()
        self._thread.join()
