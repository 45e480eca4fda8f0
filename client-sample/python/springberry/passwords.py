"""Passwords from where the bot and the window take them."""

import os
from pathlib import Path

from springberry.errors import Error

PASSWORD_LIMIT = 128
FILE_LIMIT = 4096


def load_passwords(path: str | Path | None = None) -> tuple[str | None, str | None]:
    """The server's and the session's: a file's first two lines, or else the environment's."""
    if path is None:
        found = [os.environb.get(name, b"")
                 for name in (b"SPRINGBERRY_PASSWORD", b"SPRINGBERRY_SESSION_PASSWORD")]
    else:
        found = _read_lines(path)
    server, session = (_decode(line, path or "the environment") for line in [*found, b""][:2])
    return server or None, session or None


def _read_lines(path: str | Path) -> list[bytes]:
    try:
        with open(path, "rb") as file:
            lines = file.read(FILE_LIMIT).removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
    if not any(lines):
        raise Error(f"{path}: it holds no password")
    return [line for line in lines if line]


def _decode(password: bytes, source: str | Path) -> str:
    try:
        if len(password) <= PASSWORD_LIMIT:
            return password.decode()
    except UnicodeDecodeError:
        pass
    raise Error(f"{source}: a password is at most {PASSWORD_LIMIT} bytes of UTF-8")
