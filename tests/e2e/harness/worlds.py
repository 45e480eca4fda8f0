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
