"""Rounds of faults on one fleet. After each, everyone must play again and the audit must pass."""

import random
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from fleet.audit import announced, audit
from fleet.faults import OF_DATABASES, OF_SERVERS, TAKEOVERS
from fleet.players import Player
from fleet.site import Server, Site
from harness.process import SANITIZER_REPORT
from harness.waiting import until

# So that even the shortest trial has a frozen server, a partition and a promotion.
FIRST_STORM = ["SIGSTOP", "lose the database's answers", "strand commits, promote"]
ROUNDS_PER_TAKEOVER = 3
AFTER_MENDING = "mending"
# A script that a takeover has cut short, and a first call during a fault.
EXCUSED_ENDINGS = {"step_failed", "unreachable"}


@dataclass
class Results:
    faults: Counter[str] = field(default_factory=Counter)
    announced: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failure: str | None = None


class Trial:
    def __init__(self, site: Site, seed: int, results: Results) -> None:
        self._site, self._seed, self._results = site, seed, results
        self._chance = random.Random(seed)

    def _inject(self, fault: str, server: Server) -> None:
        if fault in OF_SERVERS:
            OF_SERVERS[fault](self._site, server)
        else:
            OF_DATABASES[fault](self._site)
        self._results.faults[fault] += 1
        target = f": {server.machine.name}" if fault in OF_SERVERS else ""
        print(f"{time.strftime('%T')} seed {self._seed}: {fault}{target}", flush=True)

    def _wait_for(self, players: list[Player], done: Callable[[Player], bool], what: str) -> None:
        for player in players:
            until(lambda: done(player), f"{player.name} of {player.session} {what}")

    def _wait_for_play(self) -> float:
        began = time.monotonic()
        self._wait_for(self._site.players, lambda player: player.last_gain > began, "gains")
        return time.monotonic() - began

    def _takeover(self, fault: str) -> None:
        servers = self._chance.sample(self._site.servers, len(self._site.servers))
        server = next(server for server in servers if self._site.players_on(server))
        players = self._site.players_on(server)
        began = time.monotonic()
        self._inject(fault, server)
        self._wait_for(players, lambda player: player.joins[-1] > began, "joins another server")
        self._results.seconds[fault].append(
            max(min(at for at in player.joins if at > began) for player in players) - began)

    def _choose_storm(self) -> list[str]:
        faults = self._chance.choices(list(OF_SERVERS), k=self._chance.randint(1, 3))
        if self._chance.random() < 0.75:
            faults.append(self._chance.choice(list(OF_DATABASES)))
        self._chance.shuffle(faults)
        return faults

    def _storm(self, faults: list[str]) -> None:
        """The moments are what is being varied. A lease lasts six seconds."""
        servers = self._chance.sample(self._site.servers, len(self._site.servers))
        for fault in faults:
            self._inject(fault, servers.pop() if fault in OF_SERVERS else self._site.servers[0])
            time.sleep(self._chance.uniform(0, 1.5))
        time.sleep(self._chance.uniform(0, 9))

    def _audit(self) -> None:
        told = announced(self._site.players)
        self._results.announced = Counter(item for *_, item in told.elements())
        self._results.endings = sum((each.endings for each in self._site.players), Counter())
        wrong = audit(self._site.database.sql, told)
        assert not wrong, "\n".join(wrong[:20])

    def _finish(self) -> None:
        self._site.stop_players()
        for server in self._site.servers:
            server.signal(signal.SIGTERM)
        for server in self._site.servers:
            server.reap()
        self._audit()
        for log in self._site.folder.glob("*.log"):
            assert not SANITIZER_REPORT.search(log.read_text()), f"see {log}"
        assert set(self._results.endings) <= EXCUSED_ENDINGS, "a bot gave up"

    def run(self, faults: int) -> None:
        self._wait_for(self._site.players, lambda player: player.name != "ada" or any(
            item == "ingot" for *_, item in list(player.told)), "has crafted")
        number = 0
        while (left := faults - self._results.faults.total()) > 0:
            if number % ROUNDS_PER_TAKEOVER == 0:
                self._takeover(self._chance.choice(list(TAKEOVERS)) if number else "kill -9")
            else:
                self._storm((FIRST_STORM if number == 1 else self._choose_storm())[:left])
            self._site.mend()
            self._results.seconds[AFTER_MENDING].append(self._wait_for_play())
            self._audit()
            number += 1
        self._finish()
