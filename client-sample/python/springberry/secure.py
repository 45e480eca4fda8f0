"""The encrypted channel: Noise NX, with dissononce doing all of the cryptography."""

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.exceptions.decrypt import DecryptFailedException
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.NX import NXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

from springberry.errors import Malformed

PROLOGUE = b"Springberry 1"
HANDSHAKE_MARK = b"\xc1"
ANSWER_SIZE = 97
COUNTER_SIZE = 4
WINDOW = 64
ORDERED, LATEST = 0, 1


class Handshake:
    def __init__(self) -> None:
        symmetric = SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash())
        self._state = HandshakeState(symmetric, X25519DH())
        self._state.initialize(NXHandshakePattern(), True, PROLOGUE)
        message = bytearray()
        self._state.write_message(b"", message)
        self.greeting = HANDSHAKE_MARK + bytes(message)

    def finish(self, answer: bytes) -> "SecureChannel":
        if len(answer) != ANSWER_SIZE or not answer.startswith(HANDSHAKE_MARK):
            raise Malformed("the server did not answer the handshake")
        try:
            outgoing, incoming = self._state.read_message(answer[1:], bytearray())
        except (DecryptFailedException, ValueError):
            raise Malformed("the server's handshake is not authentic") from None
        return SecureChannel(bytes(self._state.rs.data), outgoing, incoming)


class SecureChannel:
    def __init__(self, server_key: bytes, outgoing: CipherState, incoming: CipherState) -> None:
        self.server_key = server_key
        self._outgoing, self._incoming = outgoing, incoming
        self._sent = [0, 0]  # by channel
        self._next_ordered = 0
        self._recent: set[int] = set()  # the counters of the unreliable channel's window

    def seal(self, channel: int, message: bytes) -> bytes:
        counter = self._sent[channel]
        self._sent[channel] += 1
        self._outgoing.set_nonce(2 * counter + channel)
        sealed = bytes(self._outgoing.encrypt_with_ad(b"", message))
        return sealed if channel == ORDERED else counter.to_bytes(COUNTER_SIZE, "little") + sealed

    def open(self, channel: int, sealed: bytes) -> bytes | None:
        """None for an unreliable packet that is forged, repeated or too old."""
        if channel != ORDERED:
            return self._open_latest(sealed)
        message = self._decrypt(2 * self._next_ordered, sealed)
        if message is None:
            raise Malformed("an event is not authentic")
        self._next_ordered += 1
        return message

    def _open_latest(self, sealed: bytes) -> bytes | None:
        counter = int.from_bytes(sealed[:COUNTER_SIZE], "little")
        newest = max(self._recent, default=0)
        if counter in self._recent or counter <= newest - WINDOW:
            return None
        message = self._decrypt(2 * counter + LATEST, sealed[COUNTER_SIZE:])
        if message is not None:
            oldest = max(newest, counter) - WINDOW
            self._recent = {seen for seen in self._recent if seen > oldest} | {counter}
        return message

    def _decrypt(self, nonce: int, sealed: bytes) -> bytes | None:
        self._incoming.set_nonce(nonce)
        try:
            return bytes(self._incoming.decrypt_with_ad(b"", sealed))
        except DecryptFailedException:
            return None
