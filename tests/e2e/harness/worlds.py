"""Worlds written from plain values."""

import json
from pathlib import Path

from harness.process import ROOT
from harness.waiting import Message

FIRST_STEPS = ROOT / "tests" / "worlds" / "first-steps"
DEMO = ROOT / "deploy" / "worlds" / "demo"


def pickup(item: str, x: float, z: float = 0, **fields: object) -> Message:
    return {"type": "item", "item": item, "position": [x, 0, z], **fields}


def write_field(folder: Path, *entities: Message) -> Path:
    """Writes a world of one flat map, where players start at the origin."""
    files = {
        "world.json": {
            "format": 1, "name": "Field", "start": {"map": "field", "position": [0, 0, 0]}},
        "items/items.json": [{"id": "pebble", "item_name": "Pebble"}],
        "maps/field.json": {
            "area": 0,
            "solids": [{"min": [-200, -1, -200], "max": [200, 0, 200]}],
            "entities": entities},
    }
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content, indent=1))
    return folder


def add_blocks(field: Path, count: int) -> Path:
    """Adds that many solids, far from the start, to a world from write_field."""
    path = field / "maps" / "field.json"
    content = json.loads(path.read_text())
    corners = [(20 + 2 * (i % 80), 20 + 2 * (i // 80)) for i in range(count)]
    content["solids"] += [{"min": [x, 0, z], "max": [x + 1, 1, z + 1]} for x, z in corners]
    path.write_text(json.dumps(content))
    return field
