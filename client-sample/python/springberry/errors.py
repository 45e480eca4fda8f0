"""What can go wrong."""


class Error(Exception):
    """The base of all that this package raises."""


class Malformed(Error):
    """The server sent something that breaks the protocol."""


class Disconnected(Error):
    """The connection is over. `reason` is one of the protocol's, `unreachable` or `lost`."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__(f"{reason}: {text}" if text else reason)
        self.reason = reason
        self.text = text
