"""Messages as bytes. The annotations of the event classes say how each field is read."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

import msgpack

from springberry import events
from springberry.errors import Malformed
from springberry.model import COORDINATE_LIMIT, RECORD_TYPES, Record, Vector

PROTOCOL = 1
INPUT = 1

Command = tuple[int, int, int]  # x, z, buttons


def encode_request(request: str, **values: object) -> bytes:
    message: dict[str, object] = {"type": request}
    return bytes(msgpack.packb(message | values, unicode_errors="surrogateescape"))


def encode_input(ack: int, first: int, commands: Iterable[Command]) -> bytes:
    numbers = [number for command in commands for number in command]
    return bytes(msgpack.packb([INPUT, ack, first, numbers]))


def decode_event(data: bytes) -> events.Event | None:
    """None for an event that this version does not know."""
    message = _read_map(unpack(data), "event")
    name = _read_text(message.get(b"type"), "type")
    if name not in events.BY_TYPE:
        return None
    event: events.Event = _read(events.BY_TYPE[name], message, name)
    return event


def unpack(data: bytes) -> object:
    """Text stays bytes, so that str and bin read alike."""
    try:
        return msgpack.unpackb(data, raw=True, strict_map_key=False)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Malformed(f"not one MessagePack value: {error}") from None


def read_number(value: object, place: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise Malformed(f"{place}: expected a whole number")


def read_array(value: object, place: str) -> list[object]:
    if not isinstance(value, list):
        raise Malformed(f"{place}: expected an array")
    return value


def _read_map(value: object, place: str) -> dict[object, object]:
    if value == []:
        return {}
    if not isinstance(value, dict):
        raise Malformed(f"{place}: expected a map")
    return value


def _read_text(value: object, place: str) -> str:
    if not isinstance(value, bytes) or b"\0" in value:
        raise Malformed(f"{place}: expected text without NUL")
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise Malformed(f"{place}: the text is not UTF-8") from None


def _read_vector(value: object, place: str) -> Vector:
    numbers = [read_number(number, place) for number in read_array(value, place)]
    if len(numbers) != 3 or any(abs(number) > COORDINATE_LIMIT for number in numbers):
        raise Malformed(f"{place}: expected three coordinates within 100,000 units")
    return Vector(*numbers)


def _read_bool(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise Malformed(f"{place}: expected true or false")
    return value


_PLAIN = {int: read_number, str: _read_text, bool: _read_bool, Vector: _read_vector}


def _read(kind: Any, value: object, place: str) -> Any:
    if kind in _PLAIN:
        return _PLAIN[kind](value, place)
    if get_origin(kind) is Literal:
        name = _read_text(value, place)
        return name if name in get_args(kind) else get_args(kind)[0]
    if get_origin(kind) is tuple:
        elements = (_read(get_args(kind)[0], element, f"{place}[{index}]")
                    for index, element in enumerate(read_array(value, place)))
        return tuple(element for element in elements if element is not None)
    given = _read_map(value, place)
    if kind is Record and _read_text(given.get(b"type"), f"{place}.type") not in RECORD_TYPES:
        return None
    return kind(**{
        field.name: _read(field.type, found, f"{place}.{field.name}")
        for field in fields(kind)
        if (found := given.get(field.name.rstrip("_").encode())) is not None})
