"""The identity file: one secret, from which the token for each name is made."""

import base64
import hashlib
import os
import re
import secrets
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from springberry.errors import Error

SECRET_BYTES = 32
FILE_LIMIT = 4096
TOKEN_SIZES = range(32, 129)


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


def sign_login(token: str, server_key: bytes) -> dict[str, str]:
    """The fields of a `join` that prove a token to the server with that key, and to no other."""
    secret = token.encode()
    signer = Ed25519PrivateKey.from_private_bytes(_hash(b"login key\0" + secret))
    hash_signer = Ed25519PrivateKey.from_private_bytes(_hash(b"hash key\0" + _hash(secret)))
    key = signer.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
    statement = b"Springberry login\0" + server_key + key
    fields = {"token": _hash(server_key, key=_hash(b"server token\0" + secret)), "login_key": key,
              "signature": signer.sign(statement), "hash_signature": hash_signer.sign(statement)}
    return {name: base64.urlsafe_b64encode(value).decode().rstrip("=")
            for name, value in fields.items()}


def _hash(data: bytes, key: bytes = b"") -> bytes:
    return hashlib.blake2b(data, key=key, digest_size=32).digest()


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
