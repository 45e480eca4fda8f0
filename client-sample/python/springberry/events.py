"""One class for each event of docs/client/protocol.md, with the same fields."""

from dataclasses import dataclass
from typing import Literal

from springberry.model import (
    ArtFile, Clip, Collider, Entity, Item, ItemType, MapArt, Partner, Reason, Recipe, Record, Span,
    Tile, TileImage, TileLayer, Vector)


@dataclass(frozen=True)
class Event:
    frame: int = 0


@dataclass(frozen=True)
class Joined(Event):
    protocol: int = 0
    world: str = ""
    session: str = ""
    player: str = ""
    entity: int = 0
    token: str = ""


@dataclass(frozen=True)
class Refused(Event):
    reason: Reason = "unknown"
    text: str = ""
    session: str = ""
    player: str = ""
    address: str = ""
    url: str = ""


@dataclass(frozen=True)
class Goodbye(Event):
    reason: Reason = "unknown"
    text: str = ""
    address: str = ""
    url: str = ""


@dataclass(frozen=True)
class Notice(Event):
    code: str = ""
    text: str = ""


@dataclass(frozen=True)
class Catalogue(Event):
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Save(Event):
    whole: bool = False
    records: tuple[Record, ...] = ()


@dataclass(frozen=True)
class Map(Event):
    id: str = ""
    name: str = ""
    area: int = 0
    visit: int = 0
    colliders: tuple[Collider, ...] = ()


@dataclass(frozen=True)
class Entities(Event):
    entities: tuple[Entity, ...] = ()


@dataclass(frozen=True)
class Vanished(Event):
    entity: int = 0


@dataclass(frozen=True)
class PlayerJoined(Event):
    player: str = ""
    entity: int = 0


@dataclass(frozen=True)
class PlayerLeft(Event):
    player: str = ""
    entity: int = 0


@dataclass(frozen=True)
class Collected(Event):
    player: str = ""
    item: str = ""
    name: str = ""
    item_type: ItemType = "standard"
    money: int = 0
    slot: int = 0
    entity: int = 0


@dataclass(frozen=True)
class Spring(Event):
    spring: int = 0
    entity: int = 0
    player: str = ""
    jump_to: bool = False


@dataclass(frozen=True)
class Dialogue(Event):
    box: int = 0
    speaker: int = 0
    text: str = ""
    spans: tuple[Span, ...] = ()
    shown: int = 0
    wait: Literal["none", "confirm", "choice"] = "none"
    choices: tuple[str, ...] = ()
    cancellable: bool = False


@dataclass(frozen=True)
class DialogueEnd(Event):
    pass


@dataclass(frozen=True)
class Cue(Event):
    name: str = ""
    entity: int = 0
    value: int = 0
    text: str = ""
    position: Vector = Vector()


@dataclass(frozen=True)
class Chat(Event):
    player: str = ""
    text: str = ""


@dataclass(frozen=True)
class Declined(Event):
    request: str = ""
    reason: str = ""
    text: str = ""


@dataclass(frozen=True)
class Clips(Event):
    companion: str = ""
    sheet: str = ""
    extra_sheet: str = ""
    width: int = 0
    height: int = 0
    columns: int = 0
    clips: tuple[Clip, ...] = ()


@dataclass(frozen=True)
class Desk(Event):
    entity: int = 0
    item: str = ""
    tool: str = ""
    stamina: int = 0
    needs_fuel: bool = False
    fuel: str = ""
    units: int = 0
    frames: int = 0
    recipes: tuple[Recipe, ...] = ()


@dataclass(frozen=True)
class Fuel(Event):
    entity: int = 0
    change: Literal["consumed", "added", "depleted"] = "consumed"
    item: str = ""
    count: int = 0
    units: int = 0
    frames: int = 0


@dataclass(frozen=True)
class Crafting(Event):
    entity: int = 0
    recipe: str = ""
    frames: int = 0


@dataclass(frozen=True)
class Crafted(Event):
    entity: int = 0
    recipe: str = ""
    item: str = ""
    count: int = 0
    material: str = ""


@dataclass(frozen=True)
class CraftInterrupted(Event):
    entity: int = 0
    recipe: str = ""
    reason: str = ""
    text: str = ""


@dataclass(frozen=True)
class Opened(Event):
    entity: int = 0
    item: str = ""
    container: str = ""
    capacity: int = 0


@dataclass(frozen=True)
class Closed(Event):
    pass


@dataclass(frozen=True)
class Synced(Event):
    sync: int = 0


@dataclass(frozen=True)
class Quest(Event):
    id: str = ""
    title: str = ""
    text: str = ""
    state: Literal["hidden", "open", "done"] = "hidden"
    recap: bool = False


@dataclass(frozen=True)
class Partners(Event):
    partners: tuple[Partner, ...] = ()


@dataclass(frozen=True)
class Art(Event):
    files: tuple[ArtFile, ...] = ()
    maps: tuple[MapArt, ...] = ()


@dataclass(frozen=True)
class Tiles(Event):
    map: str = ""
    tile_size: int = 0
    tile_width: int = 0
    tile_height: int = 0
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    background: str = ""
    images: tuple[TileImage, ...] = ()
    tiles: tuple[Tile, ...] = ()
    layers: tuple[TileLayer, ...] = ()


@dataclass(frozen=True)
class File(Event):
    hash: str = ""
    offset: int = 0
    data: str = ""
    missing: bool = False


@dataclass(frozen=True)
class Ping(Event):
    player: str = ""
    map: str = ""
    map_name: str = ""
    position: Vector = Vector()


@dataclass(frozen=True)
class Fault:
    file: str = ""
    place: str = ""
    cause: str = ""


@dataclass(frozen=True)
class Faults(Event):
    faults: tuple[Fault, ...] = ()
    unlisted: int = 0
    warnings: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class MapName:
    id: str = ""
    name: str = ""


@dataclass(frozen=True)
class FlagName:
    name: str = ""
    slot: int = 0


@dataclass(frozen=True)
class Author(Event):
    maps: tuple[MapName, ...] = ()
    flags: tuple[FlagName, ...] = ()


@dataclass(frozen=True)
class Access(Event):
    creator: str = ""
    locked: bool = False
    has_password: bool = False


@dataclass(frozen=True)
class Playback(Event):
    first: int = 0
    last: int = 0
    shift: int = 0
    speed: int = 0
    choice: int = 0


BY_TYPE: dict[str, type[Event]] = {
    "joined": Joined,
    "refused": Refused,
    "goodbye": Goodbye,
    "notice": Notice,
    "catalogue": Catalogue,
    "save": Save,
    "map": Map,
    "entities": Entities,
    "vanished": Vanished,
    "player_joined": PlayerJoined,
    "player_left": PlayerLeft,
    "collected": Collected,
    "spring": Spring,
    "dialogue": Dialogue,
    "dialogue_end": DialogueEnd,
    "cue": Cue,
    "chat": Chat,
    "declined": Declined,
    "clips": Clips,
    "desk": Desk,
    "fuel": Fuel,
    "crafting": Crafting,
    "crafted": Crafted,
    "craft_interrupted": CraftInterrupted,
    "opened": Opened,
    "closed": Closed,
    "synced": Synced,
    "quest": Quest,
    "partners": Partners,
    "ping": Ping,
    "faults": Faults,
    "author": Author,
    "playback": Playback,
    "access": Access,
    "art": Art,
    "file": File,
    "tiles": Tiles,
}
