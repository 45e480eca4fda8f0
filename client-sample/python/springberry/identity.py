"""The identity file: one secret, from which the token for each name is made."""

import hashlib
import os
import re
import secrets
import tempfile
import unicodedata
from pathlib import Path

from springberry.errors import Error

SECRET_BYTES = 32
FILE_LIMIT = 4096


def token_for(identity: str | Path, session: str, player: str) -> str:
    """The token that proves a name. The file is made on first use."""
    path = Path(identity)
    try:
        if not path.exists():
            _create(path)
        secret = _read(path)
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
    names = os.fsencode(f"{session}\0{player}\0")
    return hashlib.blake2b(names, key=secret, digest_size=32).hexdigest()


def claim_proof(token: str, server_key: bytes) -> str:
    """What only a server with that key, which knows the token already, would say."""
    token_hash = hashlib.blake2b(token.encode(), digest_size=32).digest()
    return hashlib.blake2b(server_key, key=token_hash, digest_size=32).hexdigest()


def same_name(first: str, second: str) -> bool:
    """Whether two names differ only in letter case and compatibility forms."""
    return _fold(first) == _fold(second)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _create(path: Path) -> None:
    """The file appears whole or not at all, and the first of two racing clients wins."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_hex(SECRET_BYTES) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass


def _read(path: Path) -> bytes:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        digits = re.sub("#.*", "", file.read(FILE_LIMIT)).strip()
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", digits):
        raise Error(f"{path}: not an identity file: expected {2 * SECRET_BYTES} hexadecimal digits")
    return bytes.fromhex(digits)
