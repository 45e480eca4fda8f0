"""Snapshots, rebuilt from their differences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from springberry.errors import Malformed
from springberry.model import COORDINATE_LIMIT, Vector
from springberry.wire import read_array, read_number, unpack

SNAPSHOT = 1
HISTORY = 32
ENTITY_LIMIT = 65535
ROW_STEP = 60  # subunits


class Body(NamedTuple):
    """Your own player, in subunits. The fields are in the order of their bits."""
    command: int = 0
    x: int = 0
    z: int = 0
    stick_x: int = 0
    stick_z: int = 0
    y: int = 0
    rise: int = 0
    facing: int = 0
    buttons: int = 0
    grounded: int = 0
    air_frames: int = 0
    jump_cooldown: int = 0
    spring_cooldown: int = 0
    locks: int = 0
    clock: int = 0
    mode: int = 0
    inside: int = 0
    visit: int = 0
    from_x: int = 0
    from_y: int = 0
    from_z: int = 0
    to_x: int = 0
    to_y: int = 0
    to_z: int = 0
    arc: int = 0
    multiplier: int = 0
    time: int = 0

    @property
    def position(self) -> Vector:
        return Vector(self.x, self.y, self.z)


class Row(NamedTuple):
    """What moves of an entity. The fields are in the order of their bits."""
    x: int = 0
    z: int = 0
    facing: int = 0
    y: int = 0
    pose: int = 0
    marks: int = 0
    inside: int = 0
    clip: int = 0
    clip_since: int = 0
    clip_phase: int = 0
    direction: int = 0

    @property
    def position(self) -> Vector:
        return Vector(self.x * ROW_STEP, self.y * ROW_STEP, self.z * ROW_STEP)


@dataclass(frozen=True)
class Snapshot:
    frame: int
    body: Body
    rows: dict[int, Row]


class SnapshotDecoder:
    def __init__(self) -> None:
        self.newest = 0  # the frame to acknowledge
        self._history: dict[int, Snapshot] = {}

    def decode(self, data: bytes) -> Snapshot | None:
        """None for one to drop: of another kind, stale, or with a base that is gone."""
        message = read_array(unpack(data), "snapshot")
        if message and read_number(message[0], "snapshot") != SNAPSHOT:
            return None
        if len(message) < 5:
            raise Malformed("snapshot: expected five elements")
        frame, age = read_number(message[1], "frame"), read_number(message[2], "age")
        if not 0 <= age <= frame:
            raise Malformed("age: expected a number from 0 to the frame")
        base = self._history.get(frame - age) if age else Snapshot(0, Body(), {})
        if base is None or frame <= self.newest:
            return None

        snapshot = Snapshot(frame, _body(base.body, message[3]), _rows(base.rows, message[4]))
        positions = [snapshot.body.position, *(row.position for row in snapshot.rows.values())]
        if any(abs(number) > COORDINATE_LIMIT for position in positions for number in position):
            raise Malformed("snapshot: a coordinate is beyond 100,000 units")
        self.newest = frame
        self._history[frame] = snapshot
        if len(self._history) > HISTORY:
            del self._history[min(self._history)]
        return snapshot


def _numbers(value: object, place: str) -> Iterator[int]:
    return (read_number(number, place) for number in read_array(value, place))


def _changed(base: Sequence[int], mask: int, numbers: Iterator[int]) -> list[int]:
    values = list(base)
    for bit in range(mask.bit_length()):
        if mask >> bit & 1:
            difference = next(numbers, None)
            if difference is None:
                raise Malformed("snapshot: a mask has more bits than differences")
            if bit < len(values):
                values[bit] += difference
    return values


def _body(base: Body, listed: object) -> Body:
    numbers = _numbers(listed, "self")
    mask = next(numbers, -1)
    if mask < 0:
        raise Malformed("self: expected a mask")
    return Body(*_changed(base, mask, numbers))


def _rows(base: dict[int, Row], listed: object) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    entity = 0
    numbers = _numbers(listed, "rows")
    for number in numbers:
        entity += -number if number < 0 else 1
        if entity > ENTITY_LIMIT:
            raise Malformed(f"rows: an entity id is above {ENTITY_LIMIT}")
        if number >= 0:
            rows[entity] = Row(*_changed(base.get(entity, Row()), number, numbers))
    return rows
