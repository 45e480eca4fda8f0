"""One test's folder, database and programs. It ends whatever the test started."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from harness.bare_peer import BarePeer
from harness.bot import Bot
from harness.peer import Peer
from harness.postgres import fleet_key
from harness.process import BIN, SANITIZER_REPORT, Argument, Process
from harness.server import Server
from harness.waiting import DEADLINE, Message
from harness.worlds import FIRST_STEPS, write_field

P = TypeVar("P", bound=Process)


class Rig:
    server: Server  # the latest one, which clients connect to

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.db = folder / "save.db"
        self.db_url: str | None = None  # of a PostgreSQL database, for servers to use instead
        self.processes: list[Process] = []
        self._peers: list[Peer | BarePeer] = []

    def spawn(self, kind: type[P], name: str, command: Sequence[Argument]) -> P:
        process = kind(command, name, self.folder)
        self.processes.append(process)
        return process

    def run(self, program: str, *arguments: Argument, status: int = 0) -> Process:
        """Runs one of the project's programs to its end."""
        process = self.spawn(Process, program, [BIN / program, *arguments])
        assert process.wait() == status, process.stdout + process.stderr
        return process

    def field(self, *entities: Message) -> Path:
        return write_field(self.folder / "field", *entities)

    def serve_command(
            self, world: Path = FIRST_STEPS, listen: str = "127.0.0.1:0") -> list[Argument]:
        return [BIN / "springberry", "serve", "--world", world, "--db", self.db_url or self.db,
                "--listen", listen]

    def serve(self, world: Path = FIRST_STEPS, *flags: Argument) -> Server:
        if self.db_url and "--key" not in flags:
            flags = (*flags, "--key", fleet_key(self.folder / "fleet.key"))
        self.server = self.spawn(Server, "the server", [*self.serve_command(world), *flags])
        self.server.wait_until_ready()
        return self.server

    def bot(self, name: str, session: str = "party", identity: str | None = None) -> Bot:
        """Starts a bot, which may yet be refused."""
        return self.spawn(Bot, name, [
            BIN / "springberry-bot", "--connect", self.server.address, "--session", session,
            "--name", name, "--identity", f"{identity or name}.identity", "--script", "-"])

    def join(self, name: str, session: str = "party", identity: str | None = None) -> Bot:
        bot = self.bot(name, session, identity)
        bot.expect("joined", player=name, session=session)
        return bot

    def peer(self) -> Peer:
        peer = Peer(self.server.address)
        self._peers.append(peer)
        return peer

    def bare_peer(self, source: str = "127.0.0.1") -> BarePeer:
        """One that has not connected yet."""
        peer = BarePeer(self.server.address, source)
        self._peers.append(peer)
        return peer

    def sql(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        uri = f"{self.db.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=DEADLINE)) as database:
            return database.execute(query, values).fetchall()

    def money(self, session: str = "party") -> int:
        return sum(row[0] for row in self.sql("select amount from money where session=?", session))

    def shell(self, query: str) -> list[str]:
        """The lines that the stock sqlite3 shell prints."""
        shell = self.spawn(
            Process, "sqlite3", ["sqlite3", "-init", "/dev/null", "-readonly", self.db, query])
        assert shell.wait() == 0, shell.stderr
        return shell.output.all()

    @contextmanager
    def database_locked(self) -> Iterator[None]:
        """Holds the write lock, as someone who has typed BEGIN in a shell might."""
        with closing(sqlite3.connect(self.db, timeout=DEADLINE, isolation_level=None)) as database:
            database.execute("begin immediate")
            yield
            database.execute("rollback")

    def close(self) -> None:
        """Stops servers gracefully, which is when leaks are reported."""
        try:
            for peer in self._peers:
                peer.close()
            for process in self.processes:
                if isinstance(process, Server) and process.running:
                    process.stop()
            for process in self.processes:
                process.wait()
        finally:
            for process in self.processes:
                process.kill()
        for process in self.processes:
            assert not SANITIZER_REPORT.search(process.stderr), process.stderr
