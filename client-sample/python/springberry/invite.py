"""Where to connect: HOST:PORT, or springberry://HOST:PORT/SESSION#KEY."""

import base64
import re
from dataclasses import dataclass
from urllib.parse import unquote

from springberry.errors import Error

INVITE = re.compile(r"springberry://([^/#]+)(?:/([^#]*))?(?:#([A-Za-z0-9_-]{43})=?)?", re.I)


@dataclass(frozen=True)
class Invite:
    address: str
    session: str | None = None
    key: bytes | None = None  # the server's, which it must prove


def parse_invite(text: str) -> Invite:
    text = text.strip()
    if "://" not in text:
        return Invite(text)
    found = INVITE.fullmatch(text)
    if not found:
        raise Error(f"{text!r} is not a whole invite: springberry://HOST:PORT/SESSION#KEY")
    address, session, key = found.groups()
    return Invite(address, unquote(session) if session else None,
                  base64.urlsafe_b64decode(key + "=") if key else None)
