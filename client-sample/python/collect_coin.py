#!/usr/bin/python3
"""Joins a session, walks straight to the nearest coin, collects it and leaves."""

import argparse
import math
import sys
import time

from springberry import (UNIT, Client, Error, Mark, World, events, load_passwords, parse_invite,
                         token_for)
from springberry.model import EVERY_INSIDE, FULL_STICK, Entity

OUT_OF_REACH = Mark.HIDDEN | Mark.HELD | Mark.TRAPPED


def printable(text: str) -> str:
    """Names come from other people, so they get no say over the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def nearest_coin(world: World) -> Entity | None:
    coins = [
        entity for entity in world.entities.values()
        if entity.item in world.items and world.items[entity.item].money
        and entity.inside in (world.body.inside, EVERY_INSIDE) and not entity.marks & OUT_OF_REACH]
    coins.sort(key=lambda coin: math.dist(coin.position, world.body.position))
    return coins[0] if coins else None


def stick_towards(world: World, coin: Entity) -> tuple[int, int]:
    """Eases off over the last unit, since the body that we see is a few frames old."""
    x, z = coin.position.x - world.body.x, coin.position.z - world.body.z
    scale = FULL_STICK / max(math.hypot(x, z), UNIT)
    return round(x * scale), round(z * scale)


def react(client: Client, event: events.Event) -> None:
    match event:
        case events.Joined():
            print(printable(f"{event.player} joined {event.session}"), flush=True)
        case events.Collected():
            print(printable(f"{event.player} collected {event.item}"), flush=True)
        case events.Dialogue() if event is client.world.dialogue:
            print(printable(f"> {event.text}"), flush=True)
            if event.wait == "confirm":
                client.confirm()
            elif event.cancellable:
                client.cancel()
            elif event.wait == "choice":
                client.choose(0)


def collect_coin(client: Client, seconds: float) -> None:
    world = client.world
    give_up = time.monotonic() + seconds
    name = None
    collected = False
    last_call = 0
    while time.monotonic() < give_up:
        coin = nearest_coin(world) if world.ready and not collected else None
        if world.ready and not coin and not last_call:
            # If we took the last coin, word of it may still be waiting for the server's disk.
            last_call = client.sync()
        x, z = stick_towards(world, coin) if coin else (0, 0)
        for event in client.step(x, z):
            react(client, event)
            if isinstance(event, events.Joined):
                name = event.player
            elif isinstance(event, events.Collected) and event.player == name and event.money:
                collected = True
            elif isinstance(event, events.Synced):
                if collected:
                    return
                if not nearest_coin(world):
                    raise Error("there is no coin on this map")
                last_call = 0
    raise Error(f"reached no coin in {seconds:g} seconds")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connect", default="127.0.0.1:7777", metavar="ADDRESS",
                        help="HOST:PORT, or an invite")
    parser.add_argument("--session", help="by default the invite's, or else party")
    parser.add_argument("--name", default="python")
    parser.add_argument("--identity", default="python.identity", metavar="FILE",
                        help="the secret that proves the name, made on first use")
    parser.add_argument("--password-file", metavar="FILE",
                        help="the server's or session's password; or set SPRINGBERRY_PASSWORD")
    parser.add_argument("--timeout", default=30, type=float, metavar="SECONDS")
    options = parser.parse_args()
    try:
        session = options.session or parse_invite(options.connect).session or "party"
        token = token_for(options.identity, session, options.name)
        password, session_password = load_passwords(options.password_file)
        with Client(options.connect, session, options.name, token,
                    password=password, session_password=session_password,
                    identity=options.identity) as client:
            collect_coin(client, options.timeout)
            print(f"the party has {client.world.save.money} money")
    except Error as error:
        print(printable(f"{parser.prog}: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
