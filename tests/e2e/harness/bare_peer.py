"""ENet's datagrams written by hand, to send the test's own server what the library never would."""

import socket
import struct

import msgpack

from harness.peer import LATEST, ORDERED, PROTOCOL
from harness.waiting import Message, until

ACKNOWLEDGE, CONNECT, VERIFY, DISCONNECT, PING = 1, 2, 3, 4, 5
RELIABLE, UNRELIABLE, FRAGMENT, UNRELIABLE_FRAGMENT = 6, 7, 8, 12
COMMAND_SIZES = (0, 8, 48, 44, 8, 4, 6, 8, 24, 8, 12, 16, 24)
WANTS_ACKNOWLEDGEMENT = 0x80
CONTROL = 0xFF  # the channel of ENet's own commands
NO_PEER, HAS_TIME = 0x0FFF, 0x8000


def connect_command(call: int) -> bytes:
    return struct.pack(">BBHHBB10I", CONNECT | WANTS_ACKNOWLEDGEMENT, CONTROL, 1, 0, 0xFF, 0xFF,
                       1200, 65536, 2, 0, 0, 5000, 2, 2, call, 0)


def acknowledgement(channel: int, number: int, sent_time: int) -> bytes:
    return struct.pack(">BBHHH", ACKNOWLEDGE, channel, number, number, sent_time % 65536)


class BarePeer:
    """It has no thread and never resends: it reads and acknowledges only within `read`."""

    def __init__(self, address: str, source: str = "127.0.0.1") -> None:
        host, port = address.rsplit(":", 1)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind((source, 0))
        self._socket.connect((host, int(port)))
        self._socket.setblocking(False)
        self._header = NO_PEER
        self._sent = 0
        self._events: dict[int, bytes] = {}
        self.snapshots: dict[int, bytes] = {}  # by ENet's number
        self.server_time = 0
        self.seeming_delay_ms = 0  # added to the round trip that the server measures
        self.parting: int | None = None  # the number of the reason

    def send_commands(self, *commands: bytes) -> None:
        self._socket.send(struct.pack(">HH", self._header | HAS_TIME, 0) + b"".join(commands))

    def connect(self) -> None:
        self.send_commands(connect_command(1))
        until(lambda: self.read()._header != NO_PEER, "the call is answered")

    def ordered(self, payload: bytes) -> bytes:
        """The next command of the reliable channel."""
        self._sent += 1
        return struct.pack(">BBHH", RELIABLE | WANTS_ACKNOWLEDGEMENT, ORDERED, self._sent,
                           len(payload)) + payload

    def request(self, kind: str, **fields: object) -> bytes:
        return self.ordered(msgpack.packb(dict(type=kind, **fields)))

    def send_input(self, payload: bytes) -> None:
        self.send_commands(struct.pack(">BBHHH", UNRELIABLE, LATEST, 0, 1, len(payload)) + payload)

    def join(self, player: str) -> None:
        self.send_commands(self.request("join", protocol=PROTOCOL, session="party", player=player))
        until(lambda: self.read().seen("entities"), f"{player} has joined")

    @property
    def events(self) -> list[bytes]:
        """The reliable packets so far, without those that came in fragments."""
        return [payload for _, payload in sorted(self._events.items())]

    def seen(self, kind: str) -> list[Message]:
        return [event for event in map(msgpack.unpackb, self.events) if event["type"] == kind]

    def parting_reason(self) -> int | None:
        until(lambda: self.read().parting is not None, "the server hangs up")
        return self.parting

    def read(self) -> "BarePeer":
        while True:
            try:
                self._take_datagram(self._socket.recv(4096))
            except BlockingIOError:
                return self

    def _take_datagram(self, datagram: bytes) -> None:
        header, time = struct.unpack_from(">HH", datagram)
        at = 2
        if header & HAS_TIME:
            self.server_time, at = time, 4
        answers = []
        while at < len(datagram):
            command, channel, number = struct.unpack_from(">BBH", datagram, at)
            at += self._take_command(command & 0x0F, number, datagram[at:])
            if command & WANTS_ACKNOWLEDGEMENT:
                answers.append(acknowledgement(channel, number, time - self.seeming_delay_ms))
        if answers:
            self.send_commands(*answers)

    def _take_command(self, kind: int, number: int, data: bytes) -> int:
        """Returns the command's size."""
        size = COMMAND_SIZES[kind]
        if kind == VERIFY:
            slot, _, session = struct.unpack_from(">HBB", data, 4)
            self._header = slot | session << 12
        elif kind == DISCONNECT:
            self.parting = int.from_bytes(data[4:8], "big")
        elif kind == RELIABLE:
            self._events[number] = data[size:size + int.from_bytes(data[4:6], "big")]
            size += len(self._events[number])
        elif kind in (UNRELIABLE, FRAGMENT):
            order, length = struct.unpack_from(">HH", data, 4)
            if kind == UNRELIABLE:
                self.snapshots[order] = data[size:size + length]
            size += length
        return size

    def close(self) -> None:
        self._socket.close()
