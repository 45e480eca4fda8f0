"""The encrypted connection. No other module knows about ENet."""

import random
import re
import select
import socket
import time
from enum import IntEnum
from typing import get_args

import enet

from springberry.errors import Disconnected, Error
from springberry.model import Reason
from springberry.pieces import Pieces
from springberry.secure import Handshake

DEFAULT_PORT = 7777
CONNECT_SECONDS = 8.0
FIRST_TRY_SECONDS = 0.5  # for each of several addresses; it doubles with each round
CLOSE_SECONDS = 1.0
SERVICE_SECONDS = 0.02  # ENet resends only while it is being serviced
IPV6 = re.compile(r"\[?([0-9a-f:]*::|([0-9a-f]+:){6})", re.I)  # how such an address starts

# By ENet's disconnect data, which is 0 when a connection times out.
REASONS = ("lost", *get_args(Reason)[1:])


class Channel(IntEnum):
    ORDERED = 0
    LATEST = 1


def resolve(address: str) -> list[tuple[str, int]]:
    """Every IPv4 address of HOST or HOST:PORT, in any order."""
    if IPV6.match(address):
        raise Error("IPv6 is not supported; use a host name or an IPv4 address")
    host, colon, digits = address.partition(":")
    port = digits if colon else str(DEFAULT_PORT)
    if not (host and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
        raise Error(f"{address!r} is not an address: write HOST:PORT")
    try:
        found = socket.getaddrinfo(host, None, socket.AF_INET, socket.SOCK_DGRAM)
    except (OSError, UnicodeError):
        raise Error(f"cannot find the host {host!r}") from None
    hosts = list({str(entry[4][0]) for entry in found})
    random.shuffle(hosts)
    return [(each, int(port)) for each in hosts]


def connect(address: str, key: bytes | None, seconds: float | None = None) -> "Link":
    """A link to the first of the name's addresses that answers and, if there is a key, has it."""
    places = resolve(address)
    seconds = seconds or CONNECT_SECONDS
    until = time.monotonic() + seconds
    patience = FIRST_TRY_SECONDS if len(places) > 1 else seconds
    while True:
        for place in list(places):
            try:
                return Link(address, place, key, patience)
            except Disconnected as failure:
                if failure.reason != "unreachable":
                    places.remove(place)
                if not places or time.monotonic() >= until:
                    raise
        patience *= 2


class Link:
    def __init__(
            self, address: str, place: tuple[str, int], key: bytes | None, patience: float) -> None:
        """Waits until `place`, one of the name's addresses, answers and proves its key."""
        self._host = enet.Host(None, 1, len(Channel), 0, 0)
        self._peer = self._host.connect(enet.Address(place[0].encode(), place[1]), len(Channel))
        event = self._next_event(time.monotonic() + patience)
        if event is None or event.type != enet.EVENT_TYPE_CONNECT:
            self._peer.reset()
            raise Disconnected("unreachable", f"no server answers at {address}")
        # ENet would otherwise drop inputs whenever the round trip grows.
        self._peer.packetThrottleDeceleration = 0

        self._pieces = Pieces()
        handshake = Handshake()
        self._send_raw(Channel.ORDERED, handshake.greeting)
        answer = self._receive_raw(time.monotonic() + CONNECT_SECONDS)
        if answer is None:
            raise Disconnected("unreachable", f"{address} did not answer the handshake")
        self._secure = handshake.finish(answer[1])
        self.server_key = self._secure.server_key
        if key not in (None, self.server_key):
            self.close()
            raise Disconnected("wrong_key", f"{address} is not the server of the invite")

    def send(self, channel: Channel, message: bytes) -> None:
        self._send_raw(channel, self._secure.seal(channel, message))

    def receive(self, until: float) -> tuple[int, bytes] | None:
        """The next message and its channel, or None if there is none by that monotonic time."""
        while packet := self._receive_raw(until):
            message = self._secure.open(*packet)
            if message is not None and packet[0] == Channel.ORDERED:
                message = self._pieces.gather(message)
            if message is not None:
                return packet[0], message
        return None

    def _send_raw(self, channel: Channel, message: bytes) -> None:
        flags = enet.PACKET_FLAG_RELIABLE if channel == Channel.ORDERED else 0
        self._peer.send(channel, enet.Packet(message, flags))
        self._host.flush()

    def _receive_raw(self, until: float) -> tuple[int, bytes] | None:
        if self._peer.state == enet.PEER_STATE_DISCONNECTED:
            raise Disconnected("lost", "the connection is closed")
        event = self._next_event(until)
        if event is None:
            return None
        if event.type == enet.EVENT_TYPE_DISCONNECT:
            raise Disconnected(REASONS[event.data] if event.data < len(REASONS) else "unknown")
        return event.channelID, event.packet.data

    def close(self) -> None:
        """Delivers what is queued, and tells the server."""
        self._peer.disconnect_later()
        until = time.monotonic() + CLOSE_SECONDS
        while self._peer.state != enet.PEER_STATE_DISCONNECTED and time.monotonic() < until:
            self._next_event(min(until, time.monotonic() + SERVICE_SECONDS))
        self._peer.reset()

    def _next_event(self, until: float) -> "enet.Event | None":
        while True:
            try:
                event = self._host.service(0)
                if event.type != enet.EVENT_TYPE_NONE:
                    return event
            except OSError:
                pass  # One bad datagram or failed send. A lasting fault ends in a timeout.
            left = until - time.monotonic()
            if left <= 0:
                return None
            # Unlike a wait inside pyenet, this lets other threads and signal handlers run.
            select.select([self._host.socket.fileno()], [], [], min(left, SERVICE_SECONDS))
