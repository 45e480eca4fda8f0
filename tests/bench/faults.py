"""Plants random faults and harmless edits in the shipped worlds, one at a time, and counts what
`check` and `prove` notice. See docs/develop/proving.md."""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from edits import Edit, edits_of
from proving import WORLDS, check, prove

REFUSED, WARNED, IMPOSSIBLE, TRAP = "error", "warning", "impossible", "trap"
UNDECIDED, FINISHABLE = "undecided", "finishable"


def drawn(edits: list[Edit], chance: random.Random) -> Iterator[Edit]:
    """A kind at random and then an edit of it, so that the many coins do not crowd out the rest."""
    left = list(edits)
    while left:
        kind = chance.choice(sorted({edit.kind for edit in left}))
        yield left.pop(chance.choice([i for i, edit in enumerate(left) if edit.kind == kind]))


def outcome(program: Path, world: Path, edit: Edit, flags: list[str]) -> tuple[str, str]:
    """What check says, or "", and what prove says."""
    with tempfile.TemporaryDirectory() as folder:
        edited = Path(folder) / world.name
        shutil.copytree(world, edited)
        # A translation of text that an edit removed would give the edit away.
        shutil.rmtree(edited / "translations", ignore_errors=True)
        (edited / edit.file).write_text(edit.text)
        said = check(program, edited)
        if any(": error: " in line for line in said):
            return REFUSED, REFUSED
        proof = prove(program, edited, *flags)
    verdict = TRAP if proof.finishable and proof.report["traps"] else proof.report["verdict"]
    return WARNED if said else "", verdict


def share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({100 * part / whole:.0f}%)" if whole else "")


def summarise(faults: Counter[tuple[str, str]], sound: Counter[tuple[str, str]]) -> None:
    def count(checked: str | None, *verdicts: str) -> int:
        return sum(n for (said, verdict), n in faults.items()
                   if verdict in verdicts and checked in (None, said))

    blocking = count(None, IMPOSSIBLE, UNDECIDED)
    unexplained = count("", UNDECIDED)
    print(f"\nFaults planted: {faults.total()}")
    print(f"  refused as errors, and not counted below: {count(None, REFUSED)}")
    print(f"  still finishable, by a replayed recording: {count(None, FINISHABLE, TRAP)}, of which "
          f"{count(WARNED, FINISHABLE, TRAP)} got a warning and {count(None, TRAP)} a trap")
    print(f"  not finished: {blocking}")
    print(f"    with a warning or a proof: {share(blocking - unexplained, blocking)}")
    print(f"    with a proof: {share(count(None, IMPOSSIBLE), blocking)}")
    print(f"    only undecided: {share(unexplained, blocking)}")
    print(f"  caught by a warning, proof or trap, of all that loaded: "
          f"""{share(faults.total() - count(None, REFUSED) - unexplained - count("", FINISHABLE),
                     faults.total() - count(None, REFUSED))}""")
    print("False alarms on harmless edits: "
          + share(sound.total() - sound["", FINISHABLE], sound.total()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="a Release build of springberry")
    parser.add_argument("worlds", nargs="*", type=Path,
                        default=[WORLDS / "starter", WORLDS / "demo"])
    parser.add_argument("--faults", type=int, default=20, help="for each world")
    parser.add_argument("--harmless", type=int, default=10, help="for each world")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--frames", type=int, help="the budget of prove")
    options = parser.parse_args()
    flags = ["--frames", str(options.frames)] if options.frames else []
    tallies: dict[bool, Counter[tuple[str, str]]] = {True: Counter(), False: Counter()}
    for world in options.worlds:
        nothing = Edit("", "", Path("world.json"), (world / "world.json").read_text())
        if (before := outcome(options.program, world, nothing, flags)) != ("", FINISHABLE):
            raise SystemExit(f"{world} is not sound before any edit: {' '.join(before)}")
        for harmful, count in (True, options.faults), (False, options.harmless):
            edits = drawn(edits_of(world, harmful), random.Random(options.seed))
            for _, edit in zip(range(count), edits):
                said, verdict = outcome(options.program, world, edit, flags)
                tallies[harmful][said, verdict] += 1
                print(f"{world.name:8} {edit.kind:19} {said or '-':8} {verdict:11} "
                      f"{edit.file.name}: {edit.what}", flush=True)
    summarise(tallies[True], tallies[False])


if __name__ == "__main__":
    main()
