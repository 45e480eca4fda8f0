"""A real game: parties of four play routes through the demo. parties.c says how they are read."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import worlds
from harness.worlds import DEMO
from programs import LOAD_CORE, Figures, InvalidRun, expect_line, read_report, serving, started
from scenarios import SEATS, SNAPSHOTS, WEB_LINK, Bench, percent_within, watch

PARTIES = 100
LONGEST_SECONDS = 180
MAY_FALL_SHORT = 0.2  # of a route's parties: a script does not aim, so it can lose a fight
PLAYING = SNAPSHOTS | {"commands_per_player_per_second": 57.0}


@dataclass(frozen=True)
class Route:
    seats: list[str]  # the bot's steps, with ; between them
    deeds: dict[str, str]  # what its parties must have done, and the rows of a save that show it


TO_POND = "walk 2 1.8; walk 17 1.8; walk 21 0; "
LAMP = Route([
    TO_POND + "walk -2 -0.7; walk -2 0.7; throw; walk 1 0; walk 16 0; walk 16 2; throw; wait 60;"
    " walk 16 6; walk 15 -4; walk -17 0; walk -21 0; walk 12 2; walk 0 6.5; walk 0 12.7;"
    " sync; walk 0 6.5; walk 0 10",
    "walk 10 0; walk 9 -9.5; walk 11 -9.5; throw; walk -6 3; walk -11 3; walk -11 6.3; walk -11 9;"
    " interact; sync; walk -11 8; jump; walk -11 9; wait 60",
    "walk -16.5 0; walk -16.5 1.5; interact; sync; walk -16.5 0; walk -12 -3.4; walk -4 0; jump",
    TO_POND + "say Wait for me; sync; walk -2 0; throw; walk -15 0; jump",
], {"opened the gate": "flags where slot = 2",
    "bought the oil": "flags where slot = 3",
    "caught a berry": "crystalbfflags",
    "borrowed a companion": "players where companion = 'firefly'"})

TO_HOUSE = "walk -21 0; walk 14 0; "
FIGHT = "walk 4.5 -1.4; sync; walk 0 0; strike horn; walk -3 0; throw; walk 3 0; strike horn"
HOUSE = Route([
    TO_HOUSE + "walk 5 0; walk 4.5 3; scan; walk 4.5 -1.4; walk -9 -1.4; walk -17.5 0; wait 300;"
    " interact; walk 13.8 0; sync; walk 13.8 3; scan; walk 13.8 0; wait 120",
    TO_HOUSE + FIGHT,
    TO_HOUSE + FIGHT,
    TO_HOUSE + "walk 4.5 -1.4; walk -9 -1.4; sync; walk -15 0; strike horn; walk -10 0; throw",
], {"defeated the ghosts": "flags where slot = 11", "pulled the lever": "flags where slot = 12"})

TO_YARD = "walk 2 1.8; walk 12.5 2; walk 12.5 9.2; "
WORKSHOP = Route([
    TO_YARD + "walk 0 0; walk -5 0; use axe; walk -8.7 0; attack; attack; walk 5 0; use pickaxe;"
    " walk 10 0; walk 10 2; attack; attack; attack; attack; walk 6 2; walk -4 4; walk -4 5.7;"
    " interact; fuel log 1; craft copper_ingot; craft copper_ingot; close; walk -1 4; walk -1 4.8;"
    " interact; craft copper_sword; close; use sword; walk 6 -4; walk 8.6 -4; attack; attack;"
    " sync; walk 6 -4; walk 8.6 -4",
    TO_YARD + "walk 4 -8; walk 4 -6; use bow; walk 8 -6.5; walk 9 -6.5; attack; attack; attack;"
    " attack; sync; walk 13 -6.5; walk 9 -8",
    TO_YARD + "walk -9 -7.5; use axe; walk -10 -5; walk -11.7 -5; attack; attack;"
    " sync; walk -3 -6.2; interact; walk -10 -5",
    TO_YARD + "walk 0 0; walk 2 4; walk 2 6.2; interact; take smock; take clogs; close; use smock;"
    " use clogs; sync; walk 2 6.2; interact; take crab_apple 1; store crab_apple; close; walk 0 -4",
], {"fought with a sword of its making": "stacks where item = 'sword' and durability < 50",
    "dressed": "stacks where container = 'torso'"})

FERRY = ("walk -9 0; walk -4 0; sync; walk -0.5 0; wait 300; walk 10 0; sync; walk 17 0.5; ")
ASHORE = "sync; walk 10 0; jump; walk 17 0.5"
TALK = "interact; wait 60; walk 17 0.5; "  # twice, in case the first came to nothing
WEIR = Route([
    "walk 0 -11.6; walk -10 4; wait 240; " + FERRY + TALK + TALK + ASHORE,
    "walk 0 -11.6; walk -10 0; walk -10 -4; wait 180; " + FERRY + ASHORE,
    "walk 0 -11.6; walk -16 3; interact; walk -10 4; wait 120; " + FERRY + ASHORE,
    "walk 0 -11.6; walk -15 -4; walk -11.3 -4; walk -12 0; " + FERRY + ASHORE,
], {"opened the sluice": "flags where slot = 15", "crossed and voted": "flags where slot = 16"})

ROUTES = {"lamp": LAMP, "house": HOUSE, "workshop": WORKSHOP, "weir": WEIR}


def write_scripts(folder: Path) -> list[Path]:
    scripts = {folder / f"{name}-{seat}": steps
               for name, route in ROUTES.items() for seat, steps in enumerate(route.seats)}
    for path, steps in scripts.items():
        path.write_text(steps.replace(";", "\n"))
    return list(scripts)


def check_deeds(database: Path, parties: int) -> None:
    with closing(sqlite3.connect(database)) as saves:
        for first, route in enumerate(ROUTES.values()):
            sessions = {f"party-{number}" for number in range(first, parties, len(ROUTES))}
            for deed, rows in route.deeds.items():
                idle = sessions - {name for name, in saves.execute(f"select session from {rows}")}
                if len(idle) > MAY_FALL_SHORT * len(sessions):
                    raise InvalidRun(f"{len(idle)} of {len(sessions)} parties have not {deed}")


def play(bench: Bench, parties: int) -> Figures:
    """Measures from when all have joined until the last has finished."""
    database = bench.folder / "game.db"
    with serving(bench.programs, DEMO, database, *WEB_LINK) as server, started(
        LOAD_CORE, bench.programs / "game-parties", server.address, parties,
        *write_scripts(bench.folder),
    ) as load:
        expect_line(load, "running")
        before, began, cpu_before = server.metrics(), time.monotonic(), server.cpu_ms()
        expect_line(load, "played", LONGEST_SECONDS)
        cpu, seconds, after = server.cpu_ms(), time.monotonic() - began, server.metrics()
        report = read_report(load, "the parties", PLAYING, 0)
        memory = server.mib("VmHWM")
    check_deeds(database, parties)
    counted = {name: value - before.get(name, 0) for name, value in after.items()}
    return report | {
        "cpu": (cpu - cpu_before) / seconds / (parties * SEATS),
        "seconds": seconds,
        "payload": report["payload_bytes_per_player_per_second"],
        "memory": memory,
        "ticks_in_time": percent_within(counted, "tick_duration_seconds", "0.0167"),
        "commits": counted["commit_duration_seconds_count"] / seconds,
    }


def beside_w(bench: Bench) -> Figures:
    game = play(bench, PARTIES)
    with serving(bench.programs, worlds.YARD, bench.folder / "w.db", *WEB_LINK) as server:
        w_cpu = watch(server, bench, PARTIES, SEATS)["cpu"]
    return game | {"w_cpu": w_cpu, "ratio": game["cpu"] / w_cpu}
