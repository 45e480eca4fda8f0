"""Every small edit of a few kinds that can be made to a world's maps, in JSON or from Tiled.

Nothing here knows which edits matter to the goal: faults.py finds that out."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Keys = dict[str, Any]
SPARE_FLAG = 700  # neither shipped world uses it
STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*')


@dataclass
class Edit:
    kind: str
    what: str
    file: Path  # within the world
    text: str  # that the file has afterwards


@dataclass
class Thing:
    """An entity, whichever format its map has."""
    name: str
    keys: Keys
    rewritten: Callable[[Keys | None], str]  # the file with these keys changed; None removes it


def read_json(path: Path) -> Any:
    return json.loads(STRING_OR_COMMENT.sub(lambda found: found[1] or "", path.read_text()))


def json_things(path: Path) -> Iterator[Thing]:
    whole = read_json(path)
    entities = whole.get("entities", [])
    for index, entity in enumerate(entities):
        def rewritten(changes: Keys | None, i: int = index) -> str:
            instead = [] if changes is None else [{
                key: value for key, value in (entities[i] | changes).items() if value is not None}]
            return json.dumps(whole | {"entities": entities[:i] + instead + entities[i + 1:]})
        yield Thing(f"entities[{index}] {entity.get('item', entity['type'])}", entity, rewritten)


def rewrite_tiled(path: Path, number: str, changes: Keys | None) -> str:
    root = ElementTree.parse(path).getroot()
    for layer in root.iter("objectgroup"):
        for element in layer.findall(f"object[@id='{number}']"):
            if changes is None:
                layer.remove(element)
            for properties in element.findall("properties"):
                for key, value in (changes or {}).items():
                    for old in properties.findall(f"property[@name='{key}']"):
                        properties.remove(old)
                    if value is not None:
                        kind = "string" if isinstance(value, str) else "float"
                        ElementTree.SubElement(properties, "property", name=key, type=kind,
                                               value=str(value))
    return ElementTree.tostring(root, encoding="unicode")


def tiled_things(path: Path) -> Iterator[Thing]:
    for element in ElementTree.parse(path).iter("object"):
        keys: Keys = {each.attrib["name"]: each.get("value") for each in element.iter("property")}

        def rewritten(changes: Keys | None, number: str = element.attrib["id"]) -> str:
            return rewrite_tiled(path, number, changes)
        yield Thing(element.get("name", ""), keys | {"type": element.get("type")}, rewritten)


def things(world: Path) -> Iterator[tuple[Path, Thing]]:
    for path in sorted((world / "maps").glob("*.*")):
        for thing in tiled_things(path) if path.suffix == ".tmx" else json_things(path):
            yield path.relative_to(world), thing


def harm(keys: Keys) -> Iterator[tuple[str, Keys | None]]:
    kind = keys["type"]
    if kind in ("item", "crystal_berry", "npc", "trigger"):
        yield "remove a source", None
    if kind == "spring":
        yield "weaken a spring", {"height": float(keys["height"]) / 4, "jump_to": None}
    if kind == "exit":
        yield "break an exit", None
        yield "break an exit", {"condition": f"FLAG {SPARE_FLAG}"}
    if kind == "item":
        yield "hide behind itself", {"condition": f"HAS_ITEM {keys['item']}"}
    for key in ("requires", "limit"):
        if key in keys:
            yield "change a flag", {key: [SPARE_FLAG]}


def harmless(keys: Keys) -> Iterator[tuple[str, Keys | None]]:
    if keys["type"] in ("npc", "item", "gate"):
        yield "recolour", {"color": "#336699"}
    if keys["type"] == "npc" and keys.get("look") == "sign":
        yield "remove a sign", None
    if keys.get("item") == "MoneySmall":
        yield "richer coin", {"item": "MoneyMedium"}
    if keys["type"] == "spring":
        yield "stronger spring", {"height": float(keys["height"]) * 1.05}


Rewording = tuple[str, str, Callable[[re.Match[str]], str]]

HARMFUL_TEXT: list[Rewording] = [
    ("raise a price", r'("price": )(\d+)', lambda m: f"{m[1]}{int(m[2]) * 10}"),
    ("raise a price", r"\|checkmoney,(\d+),(\w+)\|\|money,-\d+\|",
     lambda m: f"|checkmoney,{int(m[1]) * 100},{m[2]}||money,-{int(m[1]) * 100}|"),
    ("raise a price", r"(\|checkvar,atleast,\w+,)(\d+)", lambda m: f"{m[1]}{int(m[2]) + 3}"),
    ("change a flag", r"\|flag,\w+,true\|", lambda m: f"|flag,{SPARE_FLAG},true|"),
    ("remove a source", r"\|giveitem,[^|]*\|", lambda m: ""),
]
HARMLESS_TEXT: list[Rewording] = [
    ("lower a price", r'("price": )(\d+)', lambda m: f"{m[1]}{int(m[2]) - 1}"),
    ("add a pause", r"\|next\|", lambda m: "|next||wait,0.2|"),
]


def edits_of(world: Path, harmful: bool) -> list[Edit]:
    edits = [Edit(kind, thing.name, file, thing.rewritten(changes))
             for file, thing in things(world)
             for kind, changes in (harm if harmful else harmless)(thing.keys)]
    for path in sorted((world / "maps").glob("*.json")):
        text = path.read_text()
        for kind, pattern, instead in HARMFUL_TEXT if harmful else HARMLESS_TEXT:
            edits += [Edit(kind, found[0], path.relative_to(world),
                           text[:found.start()] + instead(found) + text[found.end():])
                      for found in re.finditer(pattern, text)]
    return edits
