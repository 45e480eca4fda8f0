"""The encrypted connection. No other module knows about ENet."""

import re
import select
import time
from enum import IntEnum
from typing import get_args

import enet

from springberry.errors import Disconnected, Error
from springberry.invite import parse_invite
from springberry.model import Reason
from springberry.pieces import Pieces
from springberry.secure import Handshake

DEFAULT_PORT = 7777
CONNECT_SECONDS = 8.0
CLOSE_SECONDS = 1.0
SERVICE_SECONDS = 0.02  # ENet resends only while it is being serviced
IPV6 = re.compile(r"\[?([0-9a-f:]*::|([0-9a-f]+:){6})", re.I)  # how such an address starts

# By ENet's disconnect data, which is 0 when a connection times out.
REASONS = ("lost", *get_args(Reason)[1:])


class Channel(IntEnum):
    ORDERED = 0
    LATEST = 1


def resolve(address: str) -> "enet.Address":
    if IPV6.match(address):
        raise Error("IPv6 is not supported; use a host name or an IPv4 address")
    host, colon, digits = address.partition(":")
    port = digits if colon else str(DEFAULT_PORT)
    if not (host and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
        raise Error(f"{address!r} is not an address: write HOST:PORT")
    try:
        return enet.Address(host.encode("idna"), int(port))
    except (OSError, UnicodeError):
        raise Error(f"cannot find the host {host!r}") from None


class Link:
    def __init__(self, address: str) -> None:
        """Waits until the server answers and, if `address` is an invite, proves its key."""
        invite = parse_invite(address)
        address = invite.address
        self._host = enet.Host(None, 1, len(Channel), 0, 0)
        self._peer = self._host.connect(resolve(address), len(Channel))
        event = self._next_event(time.monotonic() + CONNECT_SECONDS)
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
        if invite.key not in (None, self.server_key):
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
