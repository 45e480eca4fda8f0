"""Plays on fleets under seeded faults, and audits their databases. See docs/develop/testing.md."""

import argparse
import shutil
import statistics
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from fleet.faults import TAKEOVERS
from fleet.site import Site
from fleet.trial import AFTER_MENDING, Results, Trial

COINS_PER_FAULT, MOST_COINS = 20, 2000


def try_fleet(seed: int, faults: int, parties: int) -> Results:
    results = Results()
    folder = Path(tempfile.mkdtemp(prefix=f"springberry-fleet-{seed}-"))
    try:
        with ExitStack() as cleanup:
            site = Site(folder, parties, min(100 + COINS_PER_FAULT * faults, MOST_COINS), cleanup)
            cleanup.callback(site.database.keep_evidence, folder)
            Trial(site, seed, results).run(faults)
        shutil.rmtree(folder)
    except Exception:
        results.failure = f"Seed {seed} FAILED. Its logs are in {folder}\n{traceback.format_exc()}"
        print(results.failure, flush=True)
    return results


def print_counts(title: str, counts: list[Counter[str]]) -> None:
    total = sum(counts, Counter[str]())
    print(f"\n{title}: {total.total()}")
    for name, count in sorted(total.items()):
        print(f"  {name:<32}{count:>6}")


def print_times(fleets: list[Results]) -> None:
    """They depend on the machine, so they fail nothing."""
    print("\nSeconds until the last player plays again: median (range)")
    for name in (*TAKEOVERS, AFTER_MENDING):
        if times := [seconds for fleet in fleets for seconds in fleet.seconds[name]]:
            target = TAKEOVERS.get(name)
            verdict = f", {sum(each > target for each in times)} over {target}" if target else ""
            print(f"  after {name:<24}{statistics.median(times):>6.1f}"
                  f" ({min(times):.1f} to {max(times):.1f}) of {len(times)}{verdict}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="tests/fleet/run.sh", description=__doc__)
    parser.add_argument("--faults", type=int, default=300, help="in all (default 300)")
    parser.add_argument("--fleets", type=int, default=10, help="that share them (default 10)")
    parser.add_argument("--parties", type=int, default=2, help="of two, on each (default 2)")
    parser.add_argument("--seed", type=int, default=1, help="of the first fleet (default 1)")
    options = parser.parse_args()
    for name, most in (("faults", 100_000), ("fleets", 16), ("parties", 16)):
        if not 1 <= getattr(options, name) <= most:
            parser.error(f"--{name} must be from 1 to {most}")

    def share(index: int) -> Results:
        faults = len(range(index, options.faults, options.fleets))
        return try_fleet(options.seed + index, faults, options.parties)
    with ThreadPoolExecutor(options.fleets) as pool:
        fleets = list(pool.map(share, range(options.fleets)))
    print_counts("Faults", [fleet.faults for fleet in fleets])
    print_counts("Announcements audited", [fleet.announced for fleet in fleets])
    print_counts("Bots started again", [fleet.endings for fleet in fleets])
    print_times(fleets)
    failed = sum(fleet.failure is not None for fleet in fleets)
    print(f"\n{failed} of {len(fleets)} fleets FAILED" if failed else
          "\nEvery announcement is saved exactly once, and every ledger adds up")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
