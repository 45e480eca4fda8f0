"""Three servers, two databases and the players, each on a machine of its own."""

import signal
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

from fleet.database import Pair
from fleet.network import Machine, Network
from fleet.players import Player, write_world
from harness.postgres import client_environment, fleet_key
from harness.process import BIN, Argument
from harness.waiting import DEADLINE, until

NAME, PORT = "game.test", 7777
SERVERS = ("ash", "birch", "cedar")
UNSAVED = b"the last changes were not saved"


class Server:
    def __init__(self, machine: Machine, flags: list[Argument], folder: Path) -> None:
        self.machine = machine
        self.address = f"{machine.address}:{PORT}"
        self.log = folder / f"{machine.name}.log"
        self._command = machine.command(
            BIN / "springberry", "serve", "--listen", self.address, *flags)
        self._process: subprocess.Popen[bytes] | None = None
        self._ending: int | None = None
        self._log_start = 0
        self.revive()

    def signal(self, number: int) -> None:
        assert self._process
        self._process.send_signal(number)
        if number != signal.SIGSTOP:
            self._ending = -number if number == signal.SIGKILL else 0

    def _logged(self) -> bytes:
        """Since it last started."""
        return self.log.read_bytes()[self._log_start:]

    def check(self) -> None:
        assert self._process
        status = self._process.poll()
        if self._ending == 0 and status == 1 and UNSAVED in self._logged():
            return  # it was stopped while it could not save, and said so
        assert status in (None, self._ending), f"{self.machine.name} exited with {status}"

    def reap(self) -> None:
        """Waits for the end that a signal has asked for."""
        assert self._process
        self._process.wait(DEADLINE)
        self.check()
        self._process = self._ending = None

    def thaw(self) -> None:
        if self._process:
            self._process.send_signal(signal.SIGCONT)

    def revive(self) -> None:
        if self._ending is not None:
            self.reap()
        if self._process:
            return self.check()
        self._start()
        until(self._is_ready, f"{self.machine.name} is ready")

    def _start(self) -> None:
        with self.log.open("a") as log:
            self._log_start = log.tell()
            self._process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stdout=log,
                                             stderr=log, env=client_environment())

    def _is_ready(self) -> bool:
        """One that cannot reach the database does not start, and its supervisor tries again."""
        assert self._process
        status, logged = self._process.poll(), self._logged()
        if b"invite: " in logged:
            self.check()
            return True
        if status == 1 and b"connection to server" in logged:
            self._start()
        elif status is not None:
            self.check()
        return False

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


class Site:
    """`cleanup` ends all that it starts."""

    def __init__(self, folder: Path, parties: int, coins: int, cleanup: ExitStack) -> None:
        self.folder = folder
        self.network = cleanup.enter_context(closing(Network()))
        self.database = cleanup.enter_context(closing(
            Pair(self.network.add("db1"), self.network.add("db2"))))
        flags: list[Argument] = [
            "--world", write_world(folder / "world", coins), "--db", self.database.url,
            "--key", fleet_key(folder / "fleet.key"), "--public-address", f"{NAME}:{PORT}"]
        self.servers = [
            cleanup.enter_context(closing(Server(self.network.add(name), flags, folder)))
            for name in SERVERS]
        self.home = self.network.add("players")
        hosts = folder / "hosts"
        hosts.write_text("".join(f"{each.machine.address} {NAME}\n" for each in self.servers))
        self.home.use_hosts(hosts)
        self.players: list[Player] = []
        cleanup.callback(self.stop_players)
        for party in range(parties):
            self._add_player(f"party{party}", "ada", side=-1, coins=0)
            self._add_player(f"party{party}", "bo", side=1, coins=coins)

    def _add_player(self, session: str, name: str, side: int, coins: int) -> None:
        invite = self.servers[0].log.read_text().partition("invite: ")[2].split()[0]
        command = self.home.command(
            "env", "RESOLV_MULTI=on", BIN / "springberry-bot", "--connect", invite,
            "--session", session, "--name", name, "--reconnect", "--timeout", "100",
            "--identity", self.folder / f"{session}-{name}.identity", "--script", "-")
        self.players.append(
            Player(command, session, name, side, coins, self.folder / f"{session}-{name}.log"))

    def players_on(self, server: Server) -> list[Player]:
        sessions = self.database.sql.psql(
            "SELECT session FROM fleet_owner JOIN fleet_server ON id = server"
            f" WHERE address = '{server.address}'")
        return [player for player in self.players if player.session in sessions]

    def mend(self) -> None:
        self.database.fence()
        self.network.mend()
        for server in self.servers:
            server.thaw()
        self.database.revive()
        for server in self.servers:
            server.revive()

    def stop_players(self) -> None:
        for player in self.players:
            player.stop()
