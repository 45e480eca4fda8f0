#!/usr/bin/env python3
"""Writes the demo's music, deploy/worlds/demo/art/music/*.ogg. Needs oggenc (vorbis-tools).

A part is written in eighth notes: a note's name starts it, "-" holds it and "." is a rest. Bars
end with "|". In the bass and the backing, a digit is a note of the bar's chord, counted upwards.
"""

import math
import subprocess
import sys
from array import array
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[1] / "worlds/demo/art/music"
RATE = 22050
LOUDNESS = 0.07  # root mean square, so that music stays under the sounds
RELEASE = 0.25  # seconds
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Instrument(NamedTuple):
    partials: tuple[tuple[float, float], ...]  # a multiple of the pitch, and its level
    attack: float  # seconds
    decay: float  # per second; higher partials fade sooner
    vibrato: float = 0


FLUTE = Instrument(((1, 1), (2, 0.25), (3, 0.08)), 0.04, 0.7, 0.004)
REED = Instrument(((1, 1), (3, 0.3), (5, 0.1)), 0.03, 1, 0.007)
HARP = Instrument(((1, 1), (2, 0.45), (3, 0.2), (4, 0.08)), 0.005, 3)
MARIMBA = Instrument(((1, 1.4), (4, 0.4)), 0.003, 5)
BELL = Instrument(((1, 1.2), (2, 0.2), (3, 0.25), (5.4, 0.06)), 0.003, 1.8)
BASS = Instrument(((1, 1), (2, 0.5), (3, 0.15)), 0.012, 1.6)


class Track(NamedTuple):
    tempo: int  # quarter notes a minute
    lead: Instrument
    melody: str
    chords: str  # one for each bar
    bass: str
    backing: str


TRACKS = {
    "brambles": Track(
        108,
        FLUTE,
        """E5 - G5 - A5 G5 E5 - | D5 - - E5 D5 - B4 - | C5 - E5 - A5 - G5 E5 | F5 - - - A4 - C5 D5 |
        E5 - G5 - C6 - G5 - | A5 - G5 F5 D5 - F5 - | D5 - E5 D5 B4 - G4 - | C5 - - - - - . . |
        A5 - - G5 F5 - C5 - | B4 - D5 - G5 - - F5 | E5 - G5 - B5 - G5 - | A5 - - - E5 - . E5 |
        F5 - A5 - C6 - A5 - | G5 - E5 - C5 - E5 - | F5 E5 D5 - A4 - C5 - | B4 - D5 - - - . . |""",
        "C G Am F C Dm G C F G Em Am F C Dm G",
        "0 - - . 2 - . .",
        "0 2 3 2 1 2 3 2",
    ),
    "puddles": Track(
        100,
        HARP,
        """A5 - - G5 F5 - | E5 - G5 - C5 - | D5 - F5 - A5 - | F5 - - - D5 - |
        C5 - F5 - A5 - | Bb5 - A5 - G5 - | E5 - D5 - E5 G5 | F5 - - - . . |
        D5 - F5 - Bb5 - | A5 - - G5 F5 - | G5 - Bb5 - D6 - | C6 - - - G5 - |
        A5 - F5 - D5 - | Bb4 - D5 - F5 - | G5 - - F5 D5 - | E5 - - - G5 - |""",
        "F C Dm Bb F Gm C F Bb F Gm C Dm Bb Gm C",
        "0 - - - - .",
        ". 1 2 - 3 -",
    ),
    "tinkering": Track(
        124,
        MARIMBA,
        """
        G5 . D5 G5 B5 - G5 . | E5 G5 . E5 C5 - . . | D5 . G5 A5 B5 . D6 B5 | A5 - F#5 . D5 - . . |
        E5 . G5 B5 . G5 E5 . | C6 . G5 E5 . G5 C6 . | A5 B5 A5 F#5 D5 . F#5 . | G5 - . D5 G4 - . . |
        E5 E5 . G5 C6 - G5 . | D5 D5 . G5 B5 - G5 . | C5 E5 A5 . C6 B5 A5 . | F#5 . A5 . D6 - . . |
        B5 . G5 E5 . G5 B5 . | C6 . G5 E5 . C5 E5 . | A5 . E5 C5 . E5 A5 . | F#5 E5 D5 . A4 . D5 . |
        """,
        "G C G D Em C D G C G Am D Em C Am D",
        "0 . . . 2 . . .",
        ". . 1 2 . . 3 .",
    ),
    "creakwood": Track(
        112,
        REED,
        """D5 . F5 . A5 - | G#5 A5 F5 - D5 . | G5 . Bb5 . G5 - | E5 - C#5 - A4 . |
        D5 . F5 . A5 - | Bb5 - F5 - D5 . | E5 F5 E5 . C#5 . | D5 - - - . . |
        Bb4 - D5 - G5 - | F5 - E5 F5 D5 . | D5 - F5 - Bb5 - | A5 - G#5 - A5 . |
        Bb5 . G5 . D5 . | A5 . F5 . D5 . | B4 - E5 - G#4 - | A4 - - - C#5 . |""",
        "Dm Dm Gm A Dm Bb A Dm Gm Dm Bb A Gm Dm E A",
        "0 - . . . .",
        ". . 1 . 2 .",
    ),
    "lanterns": Track(
        80,
        BELL,
        """E5 - - - A5 - B5 C6 | A5 - - - F5 - - - | G5 - - - E5 - G5 C6 | B5 - - - D5 - - - |
        E5 - A5 - C6 - E6 - | C6 - - A5 F5 - A5 - | F5 - - E5 D5 - F5 - | E5 - - - B4 - - - |
        A4 - C5 - F5 - A5 - | G5 - - - E5 - C5 - | D5 - F5 - A5 - - - | G#5 - - - B5 - - - |""",
        "Am F C G Am F Dm Em F C Dm E",
        "0 - - - - - - -",
        "0 - 2 - 3 - 2 -",
    ),
    "glowworms": Track(
        92,
        BELL,
        """F#5 A5 D6 - A5 - F#5 - | E5 A5 C#6 - A5 - - - | D5 F#5 B5 - D6 - B5 - |
        G5 - B5 - D6 - - - | A5 - F#5 A5 D6 - E6 - | D6 - B5 - G5 - B5 - |
        G5 - E5 G5 B5 - G5 - | A5 - - - E5 - - - |""",
        "D A Bm G D G Em A",
        "0 - - - 2 - - -",
        "0 1 2 3 4 3 2 1",
    ),
}


def semitone(name: str) -> int:
    return SEMITONES[name[0]] + name.count("#") - name.count("b")


def chord_note(chord: str, digit: str, lowest: int) -> int:
    root = lowest + (semitone(chord) - lowest) % 12
    octave, step = divmod(int(digit), 3)
    return root + 12 * octave + (0, 3 if chord.endswith("m") else 4, 7)[step]


def notes(bar: str) -> Iterator[tuple[str, int, int]]:
    """Each note's name, start and length."""
    words = bar.split()
    for start, word in enumerate(words):
        end = start + 1
        while words[end:end + 1] == ["-"]:
            end += 1
        if word not in "-.":
            yield word, start, end - start


@cache
def tone(instrument: Instrument, midi: int, seconds: float) -> list[float]:
    hertz = 440 * 2 ** ((midi - 69) / 12)
    samples = []
    for index in range(round((seconds + RELEASE) * RATE)):
        time = index / RATE
        phase = math.tau * hertz * time + instrument.vibrato * hertz / 5 * math.sin(31.4 * time)
        envelope = min(time / instrument.attack, 1) * min(1 - (time - seconds) / RELEASE, 1) ** 3
        wave = sum(
            level * math.sin(multiple * phase) * math.exp(-time * instrument.decay * multiple**0.7)
            for multiple, level in instrument.partials
        )
        samples.append(envelope * wave)
    return samples


def play(track: Track) -> list[float]:
    """What rings past the end is heard at the start, so that the loop has no seam."""
    eighth = 30 / track.tempo
    steps = len(track.bass.split())
    bars = track.melody.split("|")[:-1]
    mix = [0.0] * round(len(bars) * steps * eighth * RATE)

    def add(instrument: Instrument, midi: int, start: int, length: int, level: float) -> None:
        first = round(start * eighth * RATE)
        for index, sample in enumerate(tone(instrument, midi, length * eighth), first):
            mix[index % len(mix)] += sample * level

    for number, (bar, chord) in enumerate(zip(bars, track.chords.split(), strict=True)):
        if len(bar.split()) != steps:
            sys.exit(f"This bar does not have {steps} eighths: {bar.strip()}")
        at = number * steps
        for name, start, length in notes(bar):
            midi = semitone(name) + 12 * (int(name[-1]) + 1)
            add(track.lead, midi, at + start, length, 0.8 if start % 2 else 0.95)
        for digit, start, length in notes(track.bass):
            add(BASS, chord_note(chord, digit, 40), at + start, length, 0.7)
        for digit, start, length in notes(track.backing):
            add(HARP, chord_note(chord, digit, 53), at + start, length, 0.42)
    return mix


def with_echoes(dry: list[float]) -> list[float]:
    echoes = [(round(0.067 * RATE), 0.16), (round(0.173 * RATE), 0.12), (round(0.31 * RATE), 0.08)]
    return [
        sample + sum(level * dry[index - delay] for delay, level in echoes)
        for index, sample in enumerate(dry)
    ]


def encode(samples: list[float], path: Path) -> None:
    gain = 32767 * LOUDNESS / math.sqrt(sum(sample**2 for sample in samples) / len(samples))
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    subprocess.run(
        ["oggenc", "--quiet", *raw, "--quality=0", "--serial=1", f"--output={path}", "-"],
        input=array("h", (round(sample * gain) for sample in samples)).tobytes(),
        check=True,
    )


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, track in TRACKS.items():
        encode(with_echoes(play(track)), FOLDER / f"{name}.ogg")


if __name__ == "__main__":
    main()
