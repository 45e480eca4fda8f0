"""Times `springberry prove` on the demo over many seeds, and on generated worlds of two sizes.
See docs/develop/proving.md."""

import argparse
import json
import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

from proving import WORLDS, check, prove

DEMO_MAPS = 7


def room(number: int, count: int, chance: random.Random) -> dict[str, Any]:
    """A key lies on a ledge with a spring, and a keeper takes it to open the way on."""
    x, z = chance.randint(-8, 8), chance.choice([-7, 7])
    key, opened = f"key{number}", f"opened{number}"
    entities: list[dict[str, Any]] = [
        {"type": "spring", "position": [x, 0, z - 2.3], "height": 20},
        {"type": "item", "item": key, "position": [x, 3, z], "once": True},
        {"type": "item", "item": "MoneySmall", "position": [chance.randint(-8, 8), 0, 0],
         "once": True},
        {"type": "npc", "position": [11, 0, chance.choice([-3, 3])], "limit": [opened],
         "says": f"|checkhas,{key},no||removeitem,1,{key}||flag,{opened},true|Go on, then."}]
    if number > 0:
        entities.append({"type": "exit", "position": [-14, 0, 0], "size": [1, 3, 4],
                         "map": f"room{number - 1}", "arrive": [11, 0, 0]})
    if number + 1 < count:
        entities.append({"type": "exit", "position": [14, 0, 0], "size": [1, 3, 4],
                         "map": f"room{number + 1}", "arrive": [-11, 0, 0], "requires": [opened]})
    return {"solids": [{"min": [-15, -1, -12], "max": [15, 0, 12]},
                       {"position": [x, 0, z], "size": [3, 3, 3]}],
            "entities": entities, "lines": {"no": "Bring me my key."}}


def write_chain(folder: Path, count: int) -> Path:
    """A row of rooms, every one of which the goal needs."""
    chance = random.Random(1)
    files: dict[str, Any] = {
        "world.json": {"format": 2, "start": {"map": "room0", "position": [-11, 0, 0]},
                       "flags": [f"opened{i}" for i in range(count)],
                       "goal": f"FLAG opened{count - 1}"},
        "items/keys.json": [{"id": f"key{i}", "type": "key"} for i in range(count)],
        **{f"maps/room{i}.json": room(i, count, chance) for i in range(count)}}
    for name, value in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(value))
    return folder


def measure(title: str, program: Path, world: Path, seeds: int, *flags: str) -> None:
    if said := check(program, world):
        raise SystemExit("\n".join(said))
    proofs = [prove(program, world, "--seed", seed, *flags) for seed in range(1, seeds + 1)]
    finished = [proof for proof in proofs if proof.finishable]
    frames = sum(proof.report["frames"] for proof in proofs)
    seconds = [proof.seconds for proof in proofs]
    print(f"{title}: finished for {len(finished)} of {seeds} seeds\n"
          f"  whole run: median {statistics.median(seconds):.1f} s, longest "
          f"{max(seconds):.1f} s, median CPU "
          f"{statistics.median(proof.cpu_seconds for proof in proofs):.1f} s\n"
          f"  frames a second: {frames / sum(seconds):,.0f}, or "
          f"{frames / sum(proof.cpu_seconds for proof in proofs):,.0f} for each core", flush=True)
    if finished:
        to_goal = statistics.median(proof.report["frames_to_goal"] for proof in finished)
        print(f"  to the goal: median {to_goal:,.0f} frames, which at that rate is "
              f"{to_goal * sum(seconds) / frames:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="a Release build of springberry")
    parser.add_argument("--seeds", type=int, default=20, help="for the demo; 0 leaves it out")
    parser.add_argument("--chain-seeds", type=int, default=3, help="for each generated world")
    parser.add_argument("--maps", type=int, nargs="*", default=[DEMO_MAPS, 10 * DEMO_MAPS])
    options = parser.parse_args()
    if options.seeds:
        measure("The demo, no traps", options.program, WORLDS / "demo", options.seeds, "--no-traps")
        measure("The demo", options.program, WORLDS / "demo", 1)
    for count in options.maps:
        with tempfile.TemporaryDirectory() as folder:
            measure(f"A row of {count} maps, no traps", options.program,
                    write_chain(Path(folder), count), options.chain_seeds, "--no-traps")


if __name__ == "__main__":
    main()
