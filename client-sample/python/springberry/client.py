"""One player's connection. Call `step` in a loop; it keeps the pace."""

import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from springberry import events, wire
from springberry.errors import Disconnected, Error
from springberry.identity import TOKEN_SIZES, sign_login, token_for
from springberry.invite import parse_invite
from springberry.link import Channel, connect
from springberry.model import FRAME_RATE, FULL_STICK, Button, Vector
from springberry.snapshots import SnapshotDecoder
from springberry.world import World

COMMANDS_PER_INPUT = 64
MESSAGE_LIMIT = 1024
MAX_HOPS = 4
REDIRECT_SECONDS = 2.0  # for the server that a redirect names to answer
RETRY_SECONDS = 0.5
SEARCH_SECONDS = 20.0  # long enough for a fleet to take a session from a server that has died


class Client:
    def __init__(self, address: str, session: str, player: str, token: str, *,
                 password: str | None = None, session_password: str | None = None,
                 language: str | None = None,
                 identity: str | Path | None = None, features: Iterable[str] = ()) -> None:
        """Connects and asks to join. `world` fills in as `step` is called.

        If only one of the passwords is given, it is tried for both the server and the session.
        Given the `identity` file that the token is from, the names may be in any letter case.
        `features` names what else to be sent, such as "partners".
        A fleet's redirects are followed, within `step`, to servers with the same key.
        """
        if token and len(token.encode()) not in TOKEN_SIZES:
            raise Error(f"a token is {TOKEN_SIZES[0]} to {TOKEN_SIZES[-1]} bytes")
        self._last_sync = 0
        self._last_serial = 0
        self._parting: Disconnected | None = None
        invite = parse_invite(address)
        self._address, self._identity = invite.address, identity
        self._hops = 0
        self._search_end: float | None = None
        self._options = {
            "password": password, "session_password": session_password, "language": language,
            "features": ["pieces", "redirect", *features]}
        self.world = World()
        self._link = connect(self._address, invite.key)
        self._join(session, player, token)

    def _join(self, session: str, player: str, token: str) -> None:
        self._login = session, player, token
        self._snapshots = SnapshotDecoder()
        self._unconfirmed: deque[wire.Command] = deque(maxlen=COMMANDS_PER_INPUT)
        self._last_command = 0
        self._frame_end = time.monotonic()
        login = sign_login(token, self._link.server_key) if token else {}
        self._request("join", protocol=wire.PROTOCOL, session=session, player=player, **login,
                      **{key: value for key, value in self._options.items() if value})

    def _join_as_claimed(self, refused: events.Refused) -> bool:
        """Tries the claim's spelling, once."""
        identity, session, player = self._identity, refused.session, refused.player
        if not (identity and session and player):
            return False
        token = token_for(identity, session, player)
        self._identity = None
        self._link.close()
        self._link = connect(self._address, self._link.server_key)
        self._join(self._login[0], player, token)  # the claimed name may be another session's
        return True

    def _follow(self, address: str) -> bool:
        """Joins where a redirect leads, or else at the invite again. False once it is too late."""
        self._search_end = self._search_end or time.monotonic() + SEARCH_SECONDS
        if time.monotonic() > self._search_end:
            return False
        key = self._link.server_key
        self._link.close()
        link = None
        if address and self._hops < MAX_HOPS:
            with suppress(Error):
                link = connect(address, key, REDIRECT_SECONDS)
        self._hops = self._hops + 1 if link else 0
        if not link:
            time.sleep(RETRY_SECONDS)
        self._link = link or connect(self._address, key)
        self.world.leave()
        self._join(*self._login)
        return True

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._link.close()

    def step(self, x: int = 0, z: int = 0, buttons: Button = Button.NONE) -> list[events.Event]:
        """Holds the stick (-100 to 100) and buttons for one frame, and returns its events.

        Raises Disconnected once the connection is over and every event has been returned.
        """
        if self._parting:
            raise self._parting
        if self.world.me:
            self._send_command((_clamp(x), _clamp(z), int(buttons)))
        self._frame_end = max(self._frame_end + 1 / FRAME_RATE, time.monotonic())
        arrived: list[events.Event] = []
        try:
            while message := self._link.receive(self._frame_end):
                if event := self._receive(*message):
                    arrived.append(event)
        except Disconnected as parting:
            self._parting = self._parting or parting
        return arrived

    @property
    def unconfirmed(self) -> tuple[wire.Command, ...]:
        """The commands that `world.body` does not include yet."""
        return tuple(self._unconfirmed)

    def confirm(self) -> None:
        self._answer("confirm")

    def choose(self, choice: int) -> None:
        self._answer("choose", choice=choice)

    def cancel(self) -> None:
        self._answer("cancel")

    def pause(self, on: bool) -> None:
        self._request("pause", on=on)

    def strike(self, kind: str) -> None:
        self._request("strike", kind=kind)

    def scan(self) -> None:
        self._request("scan")

    def chat(self, text: str) -> None:
        self._request("chat", text=text)

    def ping(self, position: Vector) -> None:
        self._request("ping", position=list(position))

    def kick(self, player: str) -> None:
        """This and the next two are for the session's creator. An Access event answers each."""
        self._request("kick", player=player)

    def lock_session(self, on: bool) -> None:
        self._request("lock_session", on=on)

    def set_password(self, password: str) -> None:
        """An empty one removes the session's password."""
        self._request("set_password", password=password)

    def item_request(self, request: str, container: str | None = None, index: int = 0,
                     **values: object) -> None:
        """Sends any request about items, with its `serial` and the stack's `item` and `held`.

            client.item_request("move", "bag", 0, count=2, to="storage")
            client.item_request("craft", recipe="sword")
        """
        stack_fields: dict[str, object] = {}
        if container is not None:
            stacks = self.world.save.stacks(container)
            if not 0 <= index < len(stacks):
                raise Error(f"cannot {request}: {container} has no stack {index}")
            stack = stacks[index]
            stack_fields = {
                "from": container, "index": index, "item": stack.item, "held": stack.count}
        self._last_serial += 1
        self._request(request, **({"serial": self._last_serial} | stack_fields | values))

    def sync(self) -> int:
        """Returns the number of a Synced event that will follow all that has happened so far."""
        self._last_sync += 1
        self._request("sync", sync=self._last_sync)
        return self._last_sync

    def _answer(self, request: str, **values: object) -> None:
        if self.world.dialogue is None:
            raise Error(f"cannot {request}: no text box is open")
        self._request(request, box=self.world.dialogue.box, **values)

    def _request(self, request: str, **values: object) -> None:
        message = wire.encode_request(request, **values)
        if len(message) > MESSAGE_LIMIT:
            raise Error(f"cannot {request}: the message is over {MESSAGE_LIMIT} bytes")
        self._link.send(Channel.ORDERED, message)

    def _send_command(self, command: wire.Command) -> None:
        self._unconfirmed.append(command)
        self._last_command += 1
        first = self._last_command - len(self._unconfirmed) + 1
        self._link.send(
            Channel.LATEST, wire.encode_input(self._snapshots.newest, first, self._unconfirmed))

    def _receive(self, channel: int, data: bytes) -> events.Event | None:
        if channel == Channel.LATEST:
            if snapshot := self._snapshots.decode(data):
                self.world.apply_snapshot(snapshot)
                while len(self._unconfirmed) > max(0, self._last_command - snapshot.body.command):
                    self._unconfirmed.popleft()
            return None
        event = wire.decode_event(data)
        if isinstance(event, events.Refused) and self._join_as_claimed(event):
            return None
        if isinstance(event, events.Joined):
            self._hops, self._search_end = 0, None
        if isinstance(event, events.Refused | events.Goodbye):
            if event.reason == "elsewhere" and self._follow(event.address):
                return None
            self._parting = Disconnected(event.reason, event.text)
        elif event:
            self.world.apply_event(event)
        return event


def _clamp(stick: int) -> int:
    return max(-FULL_STICK, min(FULL_STICK, round(stick)))
