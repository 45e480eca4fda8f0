"""Large events, which come in pieces so that each is within Noise's limit."""

from springberry.errors import Malformed

MARK, LAST, MORE = b"\xc1", b"\xc1\x00", b"\xc1\x01"
EVENT_LIMIT = 16 * 1024 * 1024


class Pieces:
    def __init__(self) -> None:
        self._gathered = bytearray()

    def gather(self, message: bytes) -> bytes | None:
        """Takes each message of the ordered channel, and returns the event that it completes."""
        if not self._gathered and not message.startswith(MARK):
            return message
        header, share = message[:2], message[2:]
        if header not in (LAST, MORE) or not 0 < len(share) <= EVENT_LIMIT - len(self._gathered):
            raise Malformed("the pieces of an event do not fit together")
        self._gathered += share
        if header == MORE:
            return None
        event = bytes(self._gathered)
        self._gathered.clear()
        return event
