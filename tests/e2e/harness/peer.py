"""A client made of stock ENet and MessagePack, which can send what the bot never would."""

import select
import threading

import enet
import msgpack

from harness.waiting import DEADLINE, Inbox, Message, matches

PROTOCOL = 1
ORDERED, LATEST = 0, 1
INPUT = 1


class Peer:
    def __init__(self, address: str) -> None:
        host, port = address.rsplit(":", 1)
        self.events = Inbox[Message]("the raw client")
        self.snapshots = Inbox[bytes]("the raw client")
        self._next_command = 1
        self._lock = threading.Lock()
        self._connected = threading.Event()
        self._ended = threading.Event()
        self._host = enet.Host(enet.Address(b"127.0.0.1", 0), 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(host.encode(), int(port)), 2)
        self._thread = threading.Thread(target=self._service, daemon=True)
        self._thread.start()
        assert self._connected.wait(DEADLINE), f"could not connect to {address}"

    def _service(self) -> None:
        while not self._ended.is_set():
            with self._lock:
                event = self._host.service(0)
                if event.type == enet.EVENT_TYPE_CONNECT:
                    # ENet would otherwise drop unreliable packets whenever the machine is busy.
                    self._peer.packetThrottleDeceleration = 0
                    self._connected.set()
                elif event.type == enet.EVENT_TYPE_DISCONNECT:
                    self._ended.set()
                elif event.type == enet.EVENT_TYPE_RECEIVE and event.channelID == ORDERED:
                    self.events.put(msgpack.unpackb(event.packet.data))
                elif event.type == enet.EVENT_TYPE_RECEIVE:
                    self.snapshots.put(event.packet.data)
            if event.type == enet.EVENT_TYPE_NONE:
                select.select([self._host.socket.fileno()], [], [], 0.01)
        self.events.close()
        self.snapshots.close()

    @property
    def connected(self) -> bool:
        return not self._ended.is_set()

    def send_bytes(self, *packets: bytes, channel: int = ORDERED) -> None:
        flags = enet.PACKET_FLAG_RELIABLE if channel == ORDERED else 0
        with self._lock:
            for packet in packets:
                self._peer.send(channel, enet.Packet(packet, flags))
            self._host.flush()

    def send(self, kind: str, **fields: object) -> None:
        self.send_bytes(msgpack.packb(dict(type=kind, **fields)))

    def ask_to_join(self, player: str, **fields: object) -> None:
        usual: Message = {"protocol": PROTOCOL, "session": "party", "player": player}
        self.send("join", **(usual | fields))

    def join(self, player: str, **fields: object) -> Message:
        self.ask_to_join(player, **fields)
        return self.expect("joined")

    def steer(self, x: int, z: int, frames: int) -> None:
        """Sends the commands of several frames at once."""
        message = [INPUT, 0, self._next_command, [x, z, 0] * frames]
        self.send_bytes(msgpack.packb(message), channel=LATEST)
        self._next_command += frames

    def expect(self, kind: str, **fields: object) -> Message:
        wanted: Message = {"type": kind, **fields}
        return self.events.take(lambda event: matches(event, wanted), str(wanted))

    def seen(self, kind: str) -> list[Message]:
        return [event for event in self.events.all() if event["type"] == kind]

    def next_snapshot(self) -> bytes:
        return self.snapshots.take(lambda _: True, "a snapshot")

    def parting_reason(self) -> str:
        """Waits to be disconnected, and returns the reason that came first."""
        assert self._ended.wait(DEADLINE), "the server kept the connection"
        (parting,) = self.seen("refused") + self.seen("goodbye")
        assert parting["text"]
        return str(parting["reason"])

    def close(self) -> None:
        self._ended.set()
        self._thread.join(DEADLINE)
        self._peer.disconnect_now()
