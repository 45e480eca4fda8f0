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

    def invite(self) -> str:
        until(lambda: INVITE in self.stdout, "the invite is printed")
        return self.stdout.partition(INVITE)[2].splitlines()[0]

    def web_url(self) -> str:
        """Where a server that was given --web serves, without a final slash."""
        until(lambda: WEB in self.stdout, "the web address is printed")
        return self.stdout.partition(WEB)[2].splitlines()[0]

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
