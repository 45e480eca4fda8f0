"""A running `springberry serve`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from harness.process import Process
from harness.waiting import until

READY, INVITE, WEB = "listening on ", "invite: ", "web on "


class Server(Process):
    address: str

    def wait_until_ready(self) -> None:
        line = self.output.take(lambda line: line.startswith(READY), "becoming ready")
        self.address = line.removeprefix(READY)

    def _printed(self, label: str) -> str:
        until(lambda: label in self.stdout, f"{label!r} is printed")
        return self.stdout.partition(label)[2].splitlines()[0]

    def invite(self) -> str:
        return self._printed(INVITE)

    def web_url(self) -> str:
        """Where a server that was given --web serves, without a final slash."""
        return self._printed(WEB)

    def link(self) -> str:
        return self._printed("link: ")

    def author_link(self) -> str:
        return self._printed("author: ")

    def stop(self, number: int = signal.SIGTERM) -> None:
        self.signal(number)
        assert self.wait() == 0, self.stderr

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Whatever is sent within the block reaches the server in one tick."""
        self.signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal(signal.SIGCONT)
