"""One tab of headless Chromium, driven through the DevTools protocol on a pipe."""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path
from typing import Any

from harness.waiting import DEADLINE, Message, until

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe",
    # Its own tab and address bar would each cost a renderer.
    "--no-startup-window",
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"]


class Browser:
    def __init__(self, program: str, profile: Path, *flags: str) -> None:
        self.events: list[Message] = []
        self._calls = 0
        self._unread = b""
        self._tab: Message = {}
        self._pipe, theirs = socket.socketpair()
        self._pipe.settimeout(DEADLINE)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        with theirs:  # Chromium reads descriptor 3 and writes 4.
            self._child = subprocess.Popen(
                ["sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", program, *FLAGS, *as_root,
                 *flags, f"--user-data-dir={profile}"],
                stdin=theirs.fileno(), start_new_session=True)

    def _receive(self) -> Message:
        while b"\0" not in self._unread:
            more = self._pipe.recv(1 << 16)
            assert more, "Chromium ended"
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message: Message = json.loads(text)
        return message

    def call(self, method: str, **params: object) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._tab}
        self._pipe.sendall(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            self.events.append(message)
        assert "result" in message, message
        return message["result"]

    def await_event(self, method: str, since: int) -> None:
        """`since` is how many events there were before its cause."""
        while not any(event["method"] == method for event in self.events[since:]):
            self.events.append(self._receive())

    def open(self, url: str) -> None:
        target = self.call("Target.createTarget", url="about:blank")
        self._tab = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Log.enable")
        self.call("Runtime.enable")
        self.call("Page.navigate", url=url)

    def evaluate(self, script: str) -> Any:
        return self.call("Runtime.evaluate", expression=script, awaitPromise=True,
                         returnByValue=True)["result"].get("value")

    def texts(self, selector: str) -> Any:
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def await_texts(self, selector: str, *texts: str) -> None:
        until(lambda: self.texts(selector) == list(texts), f"{selector} shows {texts}")

    def complaints(self) -> list[Message]:
        """Exceptions, failed requests and breaches of the page's policy."""
        return [event for event in self.events
                if event["method"] in ("Log.entryAdded", "Runtime.exceptionThrown")]

    def close(self) -> None:
        os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._pipe.close()
