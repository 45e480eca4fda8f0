"""The things that events describe. Each default is what a missing field means."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Literal, NamedTuple

UNIT = 3600  # subunits
COORDINATE_LIMIT = 100_000 * UNIT
FRAME_RATE = 60
FULL_STICK = 100
EVERY_INSIDE = -2

# The first name of a Literal also stands for any that this version does not know.
ItemType = Literal["standard", "key", "medal", "berry"]
WornAt = Literal["nowhere", "weapon", "torso", "leggings", "shoes", "off_hand"]
EntityKind = Literal[
    "other", "player", "item", "spring", "npc", "door", "exit", "hazard", "gate", "coil",
    "beemerang", "zone", "actor", "companion", "water", "object", "arrow",
    "plate", "switch", "crate"]
# In the order of their numbers.
Reason = Literal[
    "unknown", "version", "bad_name", "name_taken", "session_full", "server_full", "storage",
    "join_timeout", "malformed", "oversized", "flooding", "too_slow", "replaced", "shutdown",
    "wrong_password", "wrong_session_password", "too_many_attempts", "no_such_session",
    "too_many_sessions", "address_full", "kicked", "banned", "unencrypted", "elsewhere",
    "locked"]

RECORD_TYPES = (
    "money", "flag", "regionalflag", "crystalbfflag", "flagvar", "flagstring", "player",
    "container", "blackout", "object", "timer", "named")


class Button(IntFlag):
    NONE = 0
    JUMP = 1
    INTERACT = 2
    THROW = 4


class Mark(IntFlag):
    HIDDEN = 1
    HELD = 2
    BLINKING = 4
    TRAPPED = 8
    PAUSED = 16
    INERT = 32
    SWIMMING = 64
    TALKS = 128
    ON = 256


class Vector(NamedTuple):
    """In subunits, with y up."""
    x: int = 0
    y: int = 0
    z: int = 0


@dataclass(frozen=True)
class Asset:
    role: str = ""
    name: str = ""


@dataclass(frozen=True)
class Stat:
    name: str = ""
    value: int = 0


@dataclass(frozen=True)
class Item:
    id: str = ""
    item_type: ItemType = "standard"
    name: str = ""
    description: str = ""
    color: str = ""
    money: int = 0
    class_: str = ""
    max_stack: int = 0
    worn: WornAt = "nowhere"
    assets: tuple[Asset, ...] = ()
    stats: tuple[Stat, ...] = ()


@dataclass(frozen=True)
class Launcher:
    position: Vector = Vector()
    trigger: Literal["touch", "falling", "never"] = "touch"
    from_above: bool = False
    speed: int = 0
    jump_to: bool = False
    target: Vector = Vector()
    arc: int = 0
    multiplier: int = 0


@dataclass(frozen=True)
class Collider:
    min: Vector = Vector()
    max: Vector = Vector()
    kind: Literal["sensor", "solid", "spring", "moving"] = "sensor"
    inside: int = 0
    entity: int = 0
    look: str = ""
    color: str = ""
    spring: Launcher = Launcher()
    ramp: int = 0


@dataclass(frozen=True)
class FrameOverride:
    ticks: int = 0
    has_rect: bool = False
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    has_origin: bool = False
    origin_x: int = 0
    origin_y: int = 0


@dataclass(frozen=True)
class Clip:
    key: str = ""
    start: int = 0
    length: int = 0
    ticks: int = 0
    flip: int = 0
    ping_pong: bool = False
    extra: bool = False
    overrides: tuple[FrameOverride, ...] = ()


@dataclass(frozen=True)
class ClipState:
    index: int = 0
    since: int = 0
    phase: int = 0
    direction: int = 0


@dataclass(frozen=True)
class Worn:
    slot: str = ""
    item: str = ""
    color: str = ""


@dataclass(frozen=True)
class Entity:
    id: int = 0
    kind: EntityKind = "other"
    name: str = ""
    item: str = ""
    look: str = ""
    color: str = ""
    position: Vector = Vector()
    size: Vector = Vector()
    facing: int = 0
    pose: int = 0
    marks: int = 0
    inside: int = 0
    pitch: int = 0
    roll: int = 0
    health: int = 0
    max_health: int = 0
    companion: str = ""
    owner: int = 0
    clip: ClipState = ClipState()
    worn: tuple[Worn, ...] = ()
    offset: Vector = Vector()  # from `position` to where the box of `size` stands


@dataclass(frozen=True)
class Span:
    text: str = ""
    color: int = 0
    cue: str = ""
    entity: int = 0
    value: int = 0


@dataclass(frozen=True)
class Stack:
    item: str = ""
    count: int = 0
    material: str = ""
    durability: int = 0
    contents: str = ""


@dataclass(frozen=True)
class Recipe:
    id: str = ""
    item: str = ""
    count: int = 0
    frames: int = 0
    ingredients: tuple[Stack, ...] = ()


@dataclass(frozen=True)
class Record:
    """A piece of the save. Its type says which of the other fields count."""
    type: str = ""
    area: int = 0
    slot: int = 0
    player: str = ""
    container: str = ""
    amount: int = 0
    on: bool = False
    value: int = 0
    text: str = ""
    map: str = ""
    position: Vector = Vector()
    inside: int = 0
    respawn: Vector = Vector()
    entrance: Vector = Vector()
    health: int = 0
    max_health: int = 0
    max_stamina: int = 0
    rested_at: int = 0
    companion: str = ""
    owed_event: str = ""
    stacks: tuple[Stack, ...] = ()
    name: str = ""
    kind: str = ""
    numbered: bool = False
    frames: int = 0
    until: int = 0


@dataclass(frozen=True)
class ArtPose:
    name: str = ""
    frames: tuple[int, ...] = ()
    ms: int = 0


@dataclass(frozen=True)
class ArtFile:
    kind: Literal["other", "look", "terrain", "icon", "sky", "sound", "music", "font"] = "other"
    name: str = ""
    hash: str = ""
    type: str = ""
    bytes: int = 0
    width: int = 0
    height: int = 0
    frame_width: int = 0
    frame_height: int = 0
    margin_x: int = 0
    margin_y: int = 0
    spacing: int = 0
    mirrored: bool = False
    size_x: int = 0
    size_y: int = 0
    anchor_x: int = 0
    anchor_y: int = 0
    stance: Literal["upright", "flat", "box", "pool"] = "upright"
    color: str = ""
    tint: bool = False
    faces: Literal["none", "right", "left"] = "none"
    poses: tuple[ArtPose, ...] = ()
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class MapArt:
    map: str = ""
    sky: str = ""
    music: str = ""


@dataclass(frozen=True)
class TileImage:
    file: ArtFile = ArtFile()
    transparent: str = ""


@dataclass(frozen=True)
class TileFrame:
    tile: int = 0
    ms: int = 0


@dataclass(frozen=True)
class Tile:
    image: int = 0
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    offset_x: int = 0
    offset_y: int = 0
    fit: bool = False
    frames: tuple[TileFrame, ...] = ()


@dataclass(frozen=True)
class Stamp:
    cell: int = 0
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    rotation: int = 0


@dataclass(frozen=True)
class TileLayer:
    name: str = ""
    x: int = 0
    y: int = 0
    opacity: int = 0
    tint: str = ""
    above: bool = False
    flat: bool = False
    repeat_x: bool = False
    repeat_y: bool = False
    columns: int = 0
    rows: int = 0
    cells: ArtFile = ArtFile()
    stamps: tuple[Stamp, ...] = ()


@dataclass(frozen=True)
class Partner:
    player: str = ""
    entity: int = 0
    map: str = ""
    map_name: str = ""
    position: Vector = Vector()
