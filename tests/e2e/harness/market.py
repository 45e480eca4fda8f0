"""A world in which two bots buy ore, craft ingots and store them."""

import json
from pathlib import Path

from harness.waiting import Message
from harness.worlds import pickup, write_field

ITEMS = [
    {"id": "ore", "max_stack_size": 999},
    {"id": "ingot", "max_stack_size": 999},
    {"id": "box", "full_class_name": "chest", "max_slots": 9},
    {"id": "anvil", "full_class_name": "crafting_desk", "crafting_recipe_db": [
        {"id": "ingot", "product": "ingot", "ingredients": {"ore": 2}, "time": 0.1}]},
]
SHOP = "|checkmoney,2,poor||money,-2||additem,0,ore||giveitem,0,ore|"


def write_market(folder: Path, *coins: Message, **sizes: int) -> Path:
    """Each bot has a shop and an anvil on its own side, and they share the chest."""
    world = write_field(
        folder, *coins,
        pickup("box", 0, 1, id="box", solid=False),
        *(pickup("anvil", 2 * side, -1, id=f"anvil{side + 1}", solid=False) for side in (-1, 1)),
        *({"type": "npc", "position": [3 * side, 0, 1], "says": SHOP} for side in (-1, 1)))
    (world / "items/items.json").write_text(json.dumps(ITEMS))
    settings = json.loads((world / "world.json").read_text())
    settings |= {"sizes": {"money": 10**8, **sizes}, "common_lines": {"poor": "No money"}}
    (world / "world.json").write_text(json.dumps(settings))
    return world


def trading_round(side: int) -> list[str]:
    """The steps for the bot on side -1 or 1."""
    return ["walk 0 0", f"walk {2.5 * side} 0.5", "interact", "confirm",
            f"walk {2 * side} -0.5", "interact", "craft ingot", "close",
            "walk 0 0.5", "interact", "store ingot", "close"]
