"""Joining the large map, and reloading it while it is played."""

import json
import os
import select
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import worlds
from programs import (
    LOAD_CORE, PATIENCE_SECONDS, Child, Figures, InvalidRun, expect_line, read_report, serving,
    started)
from scenarios import Bench

PARTIES, SEATS = 25, 16
SLOW_BYTES_PER_SECOND = 32_000
SLOW_QUEUE_SECONDS = 0.5
RELOAD_SECONDS = 15


def large_world(bench: Bench) -> Path:
    return worlds.large_yard(bench.folder / "large", items=5000, solids=2000)


def joins(bench: Bench) -> Figures:
    """400 players at once who have never seen the map, and then 400 who have it on disk."""
    with serving(bench.programs, large_world(bench), bench.folder / "large.db") as server:
        def crowd(prefix: str, parties: int, *flags: object) -> Figures:
            with server.load(parties, SEATS, 1, "--together", "--prefix", prefix, *flags) as load:
                return read_report(load, "the load", {"joined": parties * SEATS}, 1)

        with started(LOAD_CORE, bench.programs / "join-crowd", server.port,
                     PARTIES, SEATS) as light:
            sent = read_report(light, "the crowd", {"joined": PARTIES * SEATS}, 0)
        fresh = crowd("fresh", PARTIES)
        crowd("first", 1, "--cache", bench.folder / "cache")
        cached = crowd("cached", PARTIES, "--cache", bench.folder / "cache")
    return {"sent_seconds": sent["join_seconds"],
            "bytes": fresh["join_bytes_per_player"] / 1000, "seconds": fresh["join_seconds"],
            "cached_bytes": cached["join_bytes_per_player"] / 1000,
            "cached_seconds": cached["join_seconds"]}


@dataclass
class SlowLink:
    """What the server sends one client waits its turn, and is lost if the wait would be long."""

    client: Any
    queue: deque[tuple[float, bytes]] = field(default_factory=deque)
    busy_until: float = 0

    def take(self, datagram: bytes, now: float) -> None:
        if self.busy_until < now + SLOW_QUEUE_SECONDS:
            self.busy_until = max(self.busy_until, now) + len(datagram) / SLOW_BYTES_PER_SECOND
            self.queue.append((self.busy_until, datagram))


def relay(front: socket.socket, server: tuple[str, int], done: threading.Event) -> None:
    os.sched_setaffinity(0, {LOAD_CORE})
    backs: dict[Any, socket.socket] = {}
    links: dict[socket.socket, SlowLink] = {}
    while not done.is_set():
        for ready in select.select([front, *links], [], [], 0.005)[0]:
            datagram, sender = ready.recvfrom(2048)
            if ready is not front:
                links[ready].take(datagram, time.monotonic())
                continue
            if sender not in backs:
                backs[sender] = socket.socket(type=socket.SOCK_DGRAM)
                backs[sender].bind(("127.0.0.1", 0))
                links[backs[sender]] = SlowLink(sender)
            backs[sender].sendto(datagram, server)
        for link in links.values():
            while link.queue and link.queue[0][0] <= time.monotonic():
                front.sendto(link.queue.popleft()[1], link.client)
    for back in links:
        back.close()


@contextmanager
def slow_links_to(address: str) -> Iterator[str]:
    """Another address of that server, at which each client gets a slow link of its own."""
    host, port = address.rsplit(":", 1)
    done = threading.Event()
    with socket.socket(type=socket.SOCK_DGRAM) as front:
        front.bind(("127.0.0.1", 0))
        thread = threading.Thread(target=relay, args=(front, (host, int(port)), done))
        thread.start()
        try:
            yield f"127.0.0.1:{front.getsockname()[1]}"
        finally:
            done.set()
            thread.join()


def count_dropped(load: Child) -> float:
    """Everyone who is still there must have been given the new map."""
    report: Figures = json.loads(expect_line(load, "{", RELOAD_SECONDS))
    if report["maps"] < report["players"] - report["failures"]:
        raise InvalidRun(f"the new map did not reach everyone in time: {report}")
    return report["failures"]


def reload(bench: Bench) -> Figures:
    """The map has changed, so everyone needs all of it again. One party is on slow links."""
    world, database = large_world(bench), bench.folder / "large.db"
    with (serving(bench.programs, world, database) as server,
          slow_links_to(server.address) as slow_address,
          server.load(PARTIES - 1, SEATS, RELOAD_SECONDS + 4, "--together") as fast,
          replace(server, address=slow_address).load(
              1, SEATS, RELOAD_SECONDS, "--prefix", "slow") as slow):
        path = world / "maps" / "yard.json"
        yard = json.loads(path.read_text())
        yard["solids"].append({"position": [0, 30, 0], "size": [1, 1, 1]})
        path.write_text(json.dumps(yard))

        before, began = server.metrics(), time.monotonic()
        admin = subprocess.run(
            ["taskset", "--cpu-list", str(LOAD_CORE), bench.programs / "springberry", "admin",
             "--db", database, "reload"], capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        seconds = time.monotonic() - began
        if admin.returncode != 0:
            raise InvalidRun(f"the reload failed: {admin.stderr}")
        time.sleep(2)  # the last party's maps are still on their way
        after = server.metrics()
        dropped = count_dropped(slow) + count_dropped(fast)
    late = sum(after[name] - before[name] for name in ("late_ticks_total", "skipped_ticks_total"))
    return {"seconds": seconds, "late_ticks": late, "dropped": dropped}
