"""Times loading, and the whole `check`, of a world at each limit. See docs/host/performance.md."""

import argparse
import json
import math
import os
import random
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Files = dict[str, Any]  # by path: text, or a value to write as JSON

FLOOR = [{"min": [-999, -1, -999], "max": [999, 0, 999]}]
START: dict[str, Any] = {"start": {"map": "m0"}}
TINKER: dict[str, Any] = {"Action": "EditData", "Target": "mushymato.TrinketTinker/Tinker"}


def spot(i: int) -> list[int]:
    return [2 + i % 250 * 2, 0, 2 + i // 250 * 2]


def entity(kind: str, i: int, **keys: Any) -> dict[str, Any]:
    return {"type": kind, "position": spot(i), **keys}


def field(entities: Iterable[Any] = (), **keys: Any) -> dict[str, Any]:
    return {"solids": FLOOR, "entities": list(entities), **keys}


def table(header: str, rows: Iterable[str]) -> str:
    return "\n".join([header, *rows, ""])


def pack(changes: list[Any], **keys: Any) -> Files:
    return {"companions/p/manifest.json": {"UniqueID": "me"},
            "companions/p/content.json": {"Changes": changes, **keys}}


def maps(n: int) -> Files:
    """Each has an exit to the next, and a line that one of the world's events calls."""
    files: Files = {"world.json": {**START, "events": [f"|call,l{i}|" for i in range(n)]}}
    return files | {
        f"maps/m{i}.json": field([entity("exit", 0, map=(i + 1) % n, arrive=[0, 0, 0])],
                                 number=i, lines={f"l{i}": "Hello"}) for i in range(n)}


def map_files(n: int) -> Files:
    """Maps with two folders and seven paths each."""
    ids = range(n // 10)
    files: Files = {f"maps/m{i}.json": field() for i in ids}
    return files | {
        f"maps/m{i}/path/p{j}.csv": "pnt0_x\n1\n" for i in ids for j in range(7)}


def items(n: int) -> Files:
    """Each is a key, locked in the chest that the next one opens."""
    chests = [entity("object", i, id=f"c{i}", item="chest", locked=True, key=f"k{i + 1}",
                     contents=f"k{i}") for i in range(n - 2)]
    files: Files = {f"items/{i % 100}/k{i}.json": {"id": f"k{i}"} for i in range(n - 1)}
    return files | {
        "world.json": {**START, "item_folders": [f"items/{i}" for i in range(100)]},
        "items/0/chest.json": {"id": "chest", "class": "chest"},
        "maps/m0.json": field([*chests, entity("item", n, item=f"k{n - 2}")])}


def item_files(n: int) -> Files:
    return {f"items/{'d/' * 15}{i}.json": [] for i in range(n - 15)}


def desks(n: int) -> Files:
    """They share one file of 1,000 recipes."""
    return {"recipes.json": [{"id": f"r{i}", "product": "a", "ingredients": "a"}
                             for i in range(1000)],
            "items/a.json": [{"id": "a"}] + [
                {"id": f"d{i}", "class": "crafting_desk", "crafting_recipe_db": "recipes.json"}
                for i in range(n - 1)]}


def solids(n: int) -> Files:
    return {"maps/m0.json": {"solids": FLOOR + [
        {"position": spot(i), "size": [1, 1, 1]} for i in range(n - 1)]}}


def entities(n: int) -> Files:
    """Half are coils that hold the others by name."""
    half = range(n // 2)
    return {"maps/m0.json": field([entity("coil", i, item=f"coin {i}") for i in half] + [
        entity("item", i, item="MoneySmall", name=f"coin {i}") for i in half])}


def actors(n: int) -> Files:
    """A fifth as many kinds, and as many lines, each of which names an actor."""
    few = n // 5
    return {"world.json": {**START, "actors": {f"k{i}": {} for i in range(few)}},
            "maps/m0.json": field(lines=[f"|actor,a{i * 5},hide|" for i in range(few)], rooms=[
                {"number": i, "min": [i * 2, 0, 0], "max": [i * 2 + 2, 9, 999]}
                for i in range(256)]),
            "maps/m0/characterinfo.csv": table("name,CodeName,pos_x,pos_z", (
                f"k{i % few},a{i},{spot(i)[0]},{spot(i)[2]}" for i in range(n)))}


def cells(n: int) -> Files:
    return {"maps/m0/itemappeartable.csv": table(
        ",".join(f"item{i}" for i in range(20)), [",".join(["MoneySmall"] * 20)] * (n // 20))}


def paths(n: int) -> Files:
    """Curves of 1,000 points, each with an observer."""
    points = table("pnt0_x,pnt0_z", (f"{i},{i % 7}" for i in range(1000)))
    return {f"maps/m0/path/p{i}.csv": points for i in range(n)} | {
        "maps/m0/railinfo.csv": table("name,type", (f"p{i},Bezier" for i in range(n))),
        "maps/m0/observerinfo.csv": table("cond_type,path_name", (f"1,p{i}" for i in range(n)))}


def scripts(n: int) -> Files:
    return {"maps/m0.json": field(lines=["Hi|flag,1,true||next|" * 780] * n)}


def faults(n: int) -> Files:
    """Each of as many lines misspells another, and an item."""
    return {"items/a.json": [{"id": f"item{i}"} for i in range(n)],
            "maps/m0.json": field(lines={
                f"line{i}": f"|checkquery,lime{i},HAS_ITEM iten{i}|" for i in range(n)})}


def values(n: int) -> Files:
    """In an eighth as many objects."""
    return {"maps/m0.json": field(notes=[dict.fromkeys("abcdefg", 0)] * (n // 8 - 10))}


def companions(n: int) -> Files:
    """A quarter define a companion each, and the others patch those, in a translated pack."""
    few = n // 4
    files: Files = {f"companions/c{i}.json": {"id": f"c{i}"} for i in range(few)}
    return files | {
        "companions/manifest.json": {"UniqueID": "me"},
        "companions/i18n/default.json": {f"t{i}": "Text" for i in range(min(n * 25, 100_000))},
    } | {
        f"companions/p{i}.json": {"Changes": [{**TINKER, "Fields": {f"c{i % few}": {"name": "C"}}}]}
        for i in range(n - few - 2)}


def clips(n: int) -> Files:
    return {"companions/c.json": {"Motion": {"AnimClips": {
        f"c{i}": {"RandomClips": [{"FrameStart": 1}] * 240} for i in range(n)}}}}


def patches(n: int) -> Files:
    """With 4,095 tokens, and an include for every tenth."""
    edit = {**TINKER, "Entries": {"cat": {"name": "{{ModId}}"}}}
    include = {"Action": "Include", "FromFile": "more.json"}
    return {"companions/p/more.json": {"Changes": [edit]}} | pack(
        [edit if i % 10 else include for i in range(n)],
        DynamicTokens=[{"Name": f"t{i}", "Value": "x"} for i in range(4095)])


def painted(n: int) -> tuple[int, dict[str, list[int]]]:
    """A square of n tiles: random ground, a tenth of it decorated, in walled rooms with doors."""
    side = math.isqrt(n)
    dice = random.Random(1)
    return side, {
        "Ground": dice.choices(range(1, 65), k=side * side),
        "Plants": dice.choices([0] * 9 + [7], k=side * side),
        "collision": [int(0 in (x % 20, y % 20) and 10 not in (x % 20, y % 20))
                      for y in range(side) for x in range(side)]}


def tiled_world(name: str, content: Any) -> Files:
    return {"world.json": {"format": 2, "start": {"map": "big"}}, f"maps/{name}": content,
            "maps/sheet.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"/>',
            "maps/sheet.tsx": '<tileset tilewidth="16" tileheight="16">'
                              '<image source="sheet.svg" width="128" height="128"/></tileset>'}


def tmx(n: int) -> Files:
    side, layers = painted(n)
    return tiled_world("big.tmx", "".join([
        f'<map width="{side}" height="{side}" tilewidth="16" tileheight="16">',
        '<tileset firstgid="1" source="sheet.tsx"/>',
        *(f'<layer name="{name}"><data encoding="csv">{",".join(map(str, gids))}</data></layer>'
          for name, gids in layers.items()),
        '<objectgroup><object id="1" type="start" x="88" y="88"/></objectgroup></map>']))


def tmj(n: int) -> Files:
    side, layers = painted(n)
    return tiled_world("big.tmj", {
        "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "sheet.tsx"}],
        "layers": [
            *({"type": "tilelayer", "name": name, "data": gids} for name, gids in layers.items()),
            {"type": "objectgroup", "objects": [{"id": 1, "type": "start", "x": 88, "y": 88}]}]})


LIMITS: list[tuple[Callable[[int], Files], int]] = [
    (maps, 10_000), (map_files, 100_000), (items, 10_000), (item_files, 100_000), (desks, 10_000),
    (solids, 50_000), (entities, 50_000), (actors, 50_000), (cells, 1_000_000), (paths, 2_000),
    (scripts, 1_000), (faults, 10_000), (values, 2_000_000), (companions, 4_096), (clips, 1_024),
    (patches, 10_000), (tmx, 1_000_000), (tmj, 1_000_000),
]


def write_world(folder: Path, files: Files) -> None:
    for name, content in ({"world.json": START, "maps/m0.json": field()} | files).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, separators=(",", ":"))
        path.write_text(text)


def measure(program: Path, world: Path, serving: bool, status: int) -> tuple[float, float]:
    """Seconds of CPU and peak MiB: of a check, or of a server that is stopped once it listens."""
    with tempfile.TemporaryDirectory() as folder:
        cost, log = Path(folder, "cost"), Path(folder, "log")
        command = ["serve", "--world", str(world), "--db", f"{folder}/game.db",
                   "--listen", "127.0.0.1:0"] if serving else ["check", str(world)]
        with log.open("w") as errors, subprocess.Popen(
                ["/usr/bin/time", "-qf", "%U %S %M", "-o", str(cost), str(program), *command],
                stdout=subprocess.PIPE, stderr=errors, text=True, start_new_session=True) as run:
            assert run.stdout
            first = run.stdout.readline()
            if serving and first:
                os.killpg(run.pid, signal.SIGINT)  # which `time` ignores
            run.stdout.read()
        if run.returncode != status:
            sys.exit(f"{command[0]} exited with {run.returncode}: {first}{log.read_text()[:1000]}")
        user, system, peak = map(float, cost.read_text().split())
    return user + system, peak / 1024


def costs(program: Path, make: Callable[[int], Files], size: int) -> list[tuple[float, float]]:
    """Of loading, and then of checking."""
    with tempfile.TemporaryDirectory() as folder:
        write_world(Path(folder), make(size))
        return [measure(program, Path(folder), serving, int(make is faults))
                for serving in (True, False)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="a release build of springberry")
    parser.add_argument("only", nargs="*", help="the worlds to measure; all by default")
    options = parser.parse_args()
    print("| World | Size | Load a quarter | Load | MiB | Check a quarter | Check | MiB |")
    for make, size in LIMITS:
        if options.only and make.__name__ not in options.only:
            continue
        pairs = zip(costs(options.program, make, size // 4), costs(options.program, make, size))
        figures = " | ".join(f"{quarter:.2f} | {full:.2f} | {peak:.0f}"
                             for (quarter, _), (full, peak) in pairs)
        print(f"| `{make.__name__}` | {size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
