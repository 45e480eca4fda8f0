"""Plain HTTP requests, and a WebSocket client that can send what the page never would."""

import http.client
import json
import socket
import ssl
import threading
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgpack
import websocket

from harness.peer import INPUT, LATEST, ORDERED, PROTOCOL
from harness.waiting import DEADLINE, Inbox, Message, matches

WEB = ("--web", "127.0.0.1:0")


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def fetch(url: str, path: str, method: str = "GET", headers: dict[str, str] | None = None,
          tls: ssl.SSLContext | None = None) -> Answer:
    """Sends `path` as it is, dots and all."""
    place = urlsplit(url).netloc
    connection = (http.client.HTTPSConnection(place, timeout=DEADLINE, context=tls) if tls
                  else http.client.HTTPConnection(place, timeout=DEADLINE))
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())
    finally:
        connection.close()


def connect(url: str) -> socket.socket:
    """A TCP connection that has said nothing."""
    place = urlsplit(url)
    return socket.create_connection((place.hostname, place.port or 80), DEADLINE)


def open_socket(url: str, **options: Any) -> websocket.WebSocket:
    """`url` is the page's, and the options are those of websocket.create_connection."""
    return websocket.create_connection(
        url.replace("http", "ws", 1) + "/ws", timeout=DEADLINE, **options)


class WebPeer:
    """It does not encrypt. It speaks JSON, or else MessagePack in binary messages."""

    def __init__(self, url: str, binary: bool = False, **options: Any) -> None:
        self.events = Inbox[Message]("the web client")
        self.snapshots = Inbox[list[Any]]("the web client")
        self.close_code: int | None = None
        self.socket = open_socket(url, **options)
        self.socket.settimeout(None)
        self._binary = binary
        self._next_command = 1
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self) -> None:
        try:
            while True:
                opcode, data = self.socket.recv_data()
                if opcode == websocket.ABNF.OPCODE_CLOSE:
                    self.close_code = int.from_bytes(data[:2], "big")
                    return
                text = opcode == websocket.ABNF.OPCODE_TEXT
                message = json.loads(data) if text else msgpack.unpackb(data[1:])
                if isinstance(message, dict):
                    self.events.put(message)
                else:
                    self.snapshots.put(message)
        except (websocket.WebSocketException, OSError):
            pass
        finally:
            self.events.close()
            self.snapshots.close()
            self.socket.shutdown()

    def _send(self, channel: int, message: object) -> None:
        if self._binary:
            self.socket.send_binary(bytes([channel]) + msgpack.packb(message))
        else:
            self.socket.send(json.dumps(message))

    def send(self, kind: str, **fields: object) -> None:
        self._send(ORDERED, dict(type=kind, **fields))

    def ask_to_join(self, player: str, **fields: object) -> None:
        usual: Message = {"protocol": PROTOCOL, "session": "party", "player": player}
        self.send("join", **(usual | fields))

    def join(self, player: str, **fields: object) -> Message:
        self.ask_to_join(player, **fields)
        return self.expect("joined")

    def steer(self, x: int, z: int, frames: int) -> None:
        self._send(LATEST, [INPUT, 0, self._next_command, [x, z, 0] * frames])
        self._next_command += frames

    def expect(self, kind: str, **fields: object) -> Message:
        wanted: Message = {"type": kind, **fields}
        return self.events.take(lambda event: matches(event, wanted), str(wanted))

    def parting(self) -> Message:
        """Waits to be disconnected, and returns the `refused` or `goodbye`."""
        self._thread.join(DEADLINE)
        assert not self._thread.is_alive(), "the server kept the connection"
        (parting,) = [each for each in self.events.all() if each["type"] in ("refused", "goodbye")]
        return parting

    def close(self) -> None:
        with suppress(OSError, AttributeError):  # the reader may be closing it just now
            self.socket.abort()
        self._thread.join(DEADLINE)
