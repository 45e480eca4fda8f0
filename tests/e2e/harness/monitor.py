"""A server's monitor, as a scraper sees it."""

import json
import os
import shutil
import socket
from contextlib import closing
from dataclasses import dataclass
from email.message import Message as Headers
from http.client import HTTPConnection

import pytest

from harness.server import Server
from harness.waiting import DEADLINE, Message

READY = "monitoring on "


def optional_tool(name: str) -> str:
    """The path of a program that CI must have and that others may do without."""
    path = shutil.which(name)
    if not path and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"{name} is not installed"
    return path


@dataclass
class Answer:
    status: int
    text: str
    headers: Headers


class Monitor:
    def __init__(self, server: Server) -> None:
        line = server.output.take(lambda line: line.startswith(READY), "starting its monitor")
        self.url = line.removeprefix(READY)
        self.host, port = self.url.removeprefix("http://").rsplit(":", 1)
        self.port = int(port)

    def connect(self) -> socket.socket:
        return socket.create_connection((self.host, self.port), DEADLINE)

    def ask(self, path: str, method: str = "GET", **headers: str) -> Answer:
        with closing(HTTPConnection(self.host, self.port, DEADLINE)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)

    def status(self) -> Message:
        status: Message = json.loads(self.ask("/status.json").text)
        return status

    def metrics(self) -> dict[str, float]:
        """By name and labels, without the prefix."""
        lines = self.ask("/metrics").text.splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name.removeprefix("springberry_"): float(value) for name, value in samples}
