"""The worlds and saves that are made from workload W's for the other scenarios."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

YARD = Path(__file__).resolve().parent / "world"
WALK_SPEED = 7.8
FIRST_FREE_FLAG = 120  # format 1 gives meanings to some below
AXES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def changed_yard(folder: Path, solids: list[Any], entities: list[Any], keep: bool) -> Path:
    """W's world with more solids and entities, or with these instead of its own."""
    shutil.copytree(YARD, folder)
    path = folder / "maps" / "yard.json"
    yard = json.loads(re.sub(r"//.*", "", path.read_text()))
    yard["solids"] = solids + (yard["solids"] if keep else [])
    yard["entities"] = entities + yard["entities"] * keep
    path.write_text(json.dumps(yard))
    return folder


def coin_trails(folder: Path, coins: int) -> Path:
    """A one-time coin for each second of walking along each axis."""
    reach = (coins + 2) * WALK_SPEED
    trails = [
        {"type": "item", "item": "MoneySmall", "activationflag": FIRST_FREE_FLAG + 4 * step + lane,
         "position": [x * step * WALK_SPEED, 0, z * step * WALK_SPEED]}
        for step in range(1, coins + 1) for lane, (x, z) in enumerate(AXES)]
    floor = {"min": [-reach, -1, -reach], "max": [reach, 0, reach]}
    return changed_yard(folder, [floor], trails, keep=False)


def large_yard(folder: Path, items: int, solids: int) -> Path:
    """The additions are on terraces over the whole yard, above the walkers' heads."""
    def spot(index: int) -> tuple[int, int, int]:
        return index % 32 * 2 - 31, 4 + index // 1024 * 3, index // 32 % 32 * 2 - 31

    terraces = [{"position": spot(i), "size": [1.8, 0.5, 1.8]} for i in range(solids - 5)]
    pebbles = [
        {"type": "item", "item": "pebble", "position": [x, y + 0.5, z]}
        for x, y, z in (spot(i % len(terraces)) for i in range(items - 52))]
    return changed_yard(folder, terraces, pebbles, keep=True)


def multiply_session(database: Path, total: int) -> None:
    """Copies the save's first session, with some progress and a ledger, until there are `total`."""
    with closing(sqlite3.connect(database)) as save, save:
        save.executemany("REPLACE INTO saved_flag VALUES (1, ?)", [(n,) for n in range(50)])
        first = save.execute("SELECT max(id) + 1 FROM saved_session").fetchone()[0]
        save.executemany(
            "INSERT INTO saved_session (id, name, frame, created, saved) VALUES (?, ?, 1, 0, 0)",
            [(n, f"copy-{n}") for n in range(first, total + 1)])
        for table in ("saved_flag", "saved_login", "saved_player"):
            columns = [row[1] for row in save.execute(f"PRAGMA table_info({table})")]
            chosen = ", ".join("s.id" if name == "session" else f"t.{name}" for name in columns)
            save.execute(f"INSERT INTO {table} SELECT {chosen} FROM saved_session s, {table} t"
                         " WHERE s.id >= ? AND t.session = 1", (first,))
