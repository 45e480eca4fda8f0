#!/usr/bin/env python3
"""Writes the built-in sounds, deploy/art/sounds/*.wav."""

import math
import wave
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[1] / "art/sounds"
RATE = 11025
FULL_VOLUME = 0.3 * 32767  # leaves room for several at once


class Tune(NamedTuple):
    note_seconds: float
    volume: float
    slide: float  # semitones that each note bends by
    hertz: list[int]


TUNES = {
    "letter": Tune(0.025, 0.2, 0, [620]),
    "move": Tune(0.05, 0.4, 0, [740]),
    "accept": Tune(0.05, 0.5, 0, [660, 880]),
    "chat": Tune(0.07, 0.5, 0, [880, 1175]),
    "jump": Tune(0.14, 0.5, 9, [300]),
    "landing": Tune(0.06, 0.5, -7, [140]),
    "spring": Tune(0.35, 0.8, 22, [150]),
    "player_joined": Tune(0.1, 0.5, 0, [523, 659, 784]),
    "player_left": Tune(0.1, 0.5, 0, [659, 523]),
    "Money": Tune(0.08, 0.6, 0, [1175, 1760]),
    "MoneySmall": Tune(0.07, 0.5, 0, [1175, 1568]),
    "MoneyMedium": Tune(0.08, 0.6, 0, [1175, 1760]),
    "MoneyBig": Tune(0.08, 0.6, 0, [1175, 1480, 1760]),
    "ItemGet3": Tune(0.1, 0.7, 0, [784, 988, 1175, 1568, 1319, 1976]),
    "ItemGet1": Tune(0.12, 0.7, 0, [440, 587, 740, 880, 1175]),
    "ItemGet": Tune(0.1, 0.7, 0, [587, 740, 880, 1175]),
    "ItemBounce": Tune(0.05, 0.4, -3, [520]),
    "DeathSmoke": Tune(0.3, 0.6, -18, [330]),
    "detector": Tune(0.09, 0.5, 0, [1480, 1480, 1480]),
    "strike": Tune(0.1, 0.8, -14, [260]),
    "hurt": Tune(0.09, 0.8, -9, [480, 360]),
    "defeated": Tune(0.11, 0.7, -3, [784, 622, 494, 392, 262]),
    "lights.on": Tune(0.07, 0.6, 0, [392, 523, 784, 1047]),
    "lights.off": Tune(0.26, 0.7, -2, [311, 294, 208, 147]),
    "doors_locked.on": Tune(0.11, 1, -6, [165, 98]),
    "doors_locked.off": Tune(0.07, 0.7, 2, [196, 294, 587]),
    "swing": Tune(0.12, 0.5, -16, [700]),
    "shoot": Tune(0.1, 0.6, 14, [330]),
    "arrow_hit": Tune(0.05, 0.7, -8, [240]),
    "hit_sound": Tune(0.07, 0.9, -10, [190]),
    "destroyed_sound": Tune(0.12, 0.8, -8, [220, 147, 98]),
    "lock_sound": Tune(0.05, 0.7, 0, [880, 440]),
    "unlock_sound": Tune(0.05, 0.7, 0, [440, 880]),
    "consumed": Tune(0.07, 0.6, 5, [260, 300, 390]),
    "broke": Tune(0.06, 0.8, -6, [1245, 830, 415, 208]),
    "opened": Tune(0.09, 0.6, 4, [220, 330]),
    "closed": Tune(0.07, 0.6, -4, [294, 165]),
    "declined": Tune(0.09, 0.5, 0, [196, 165]),
    "craft_interrupted": Tune(0.09, 0.5, 0, [330, 247, 165]),
    "crafting": Tune(0.12, 0.5, 0, [1319, 1319, 1319]),
    "crafted": Tune(0.08, 0.7, 0, [659, 831, 988, 1319]),
    "fuel.added": Tune(0.25, 0.6, 10, [110]),
    "fuel.depleted": Tune(0.35, 0.5, -12, [220]),
    "wobble": Tune(0.07, 0.5, 4, [200, 190, 180]),
    "ping": Tune(0.09, 0.6, 0, [1568, 1568, 2093]),
    "quest": Tune(0.12, 0.6, 0, [523, 784, 1047]),
    "shake": Tune(0.16, 0.9, -4, [82, 73, 65]),
    "sound": Tune(0.16, 0.6, 0, [988, 740]),
}


def samples(tune: Tune) -> Iterator[int]:
    length = round(tune.note_seconds * RATE)
    phase = 0.0
    for hertz in tune.hertz:
        overtone = 0.2 if 3 * hertz < RATE / 2 else 0  # any higher would alias
        for index in range(length):
            through = index / length
            phase += math.tau * hertz * 2 ** (tune.slide * through / 12) / RATE
            level = min(through * 20, 1) * (1 - through) * tune.volume * FULL_VOLUME
            yield round((math.sin(phase) + overtone * math.sin(3 * phase)) * level)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, tune in TUNES.items():
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", samples(tune)).tobytes())


if __name__ == "__main__":
    main()
