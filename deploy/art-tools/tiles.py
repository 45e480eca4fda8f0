#!/usr/bin/env python3
"""Draws the starter world's tiles. Needs rsvg-convert.

They are PNG because Tiled reads SVG only with a Qt plug-in that it may lack.
"""

import subprocess
from collections.abc import Iterable
from pathlib import Path

TILES = Path(__file__).resolve().parents[1] / "worlds/starter/art/tiles"

INK, CREAM, RED, GOLD, WOOD = "#443333", "#fff6df", "#ee5d5d", "#ffc933", "#b98250"
GRASS, BLADE, HIGH_GRASS = "#93cf6b", "#79b957", "#b2df7c"
LEAF, DARK_LEAF, LIGHT_LEAF = "#4fa552", "#37834a", "#7cc667"
SAND, WATER = "#efd9a2", "#62bfe8"

Disc = tuple[float, float, float]


def shape(path: str, fill: str, stroke: str = INK, width: float = 2) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def line(path: str, colour: str, width: float = 2) -> str:
    return shape(path, "none", colour, width)


def box(x: int, y: int, width: int, height: int, fill: str, radius: int = 0,
        stroke: str = "none") -> str:
    return (f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" '
            f'fill="{fill}" stroke="{stroke}"/>')


def oval(x: float, y: float, rx: float, ry: float, fill: str, stroke: str = "none") -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}" stroke="{stroke}"/>'


def discs(spots: Iterable[Disc], fill: str, stroke: str = "none") -> str:
    return "".join(oval(x, y, r, r, fill, stroke) for x, y, r in spots)


def shadow(x: int, y: int, radius: int) -> str:
    return oval(x, y, radius, min(radius / 3, 9), "#20402040")


def foliage(*spots: Disc) -> str:
    """Overlapping discs under one outline, lit from above."""
    return (discs(((x, y, r + 2) for x, y, r in spots), INK) + discs(spots, DARK_LEAF)
            + discs(((x - r / 12, y - r / 6, r * 0.82) for x, y, r in spots), LEAF)
            + "".join(oval(x - r / 4, y - r / 2, r / 4, r / 8, LIGHT_LEAF) for x, y, r in spots))


def tuft(x: int, y: int) -> str:
    return line(f"M{x - 4} {y}l-2-5M{x} {y}v-7M{x + 4} {y}l2-5", BLADE)


def flower(x: int, y: int, colour: str) -> str:
    petals = [(0, -4), (3.8, -1.2), (2.4, 3.2), (-2.4, 3.2), (-3.8, -1.2)]
    return (line(f"M{x} {y}v11", DARK_LEAF) + discs(((x + a, y + b, 3) for a, b in petals), colour)
            + discs([(x, y, 2.4)], GOLD))


def toadstool(x: int, y: int) -> str:
    return (box(x - 3, y - 2, 7, 10, CREAM, 3, INK) + shape(f"M{x - 10} {y}c0-15 21-15 21 0z", RED)
            + discs([(x - 3, y - 5, 1.8), (x + 4, y - 4, 1.5)], CREAM))


def terrain(name: str, fill: str, rim: str, inset: int, detail: str) -> dict[str, str]:
    """The borders with grass. Tiled turns and flips them to make the rest."""
    far = 64 - inset
    corner = f"M{inset} 70V64Q{inset} {inset} 64 {inset}H70V70z"
    outlines = {
        "edge": f"M-6 {inset}H0q16-4 32 0t32 0H70V70H-6z",
        "corner": corner,
        "bend": f"M-6 {inset}H0Q{inset} {inset} {inset} 0V-6H70V70H-6z",
        "pinch": f"M-6-6H{far}V0Q{far} {inset} 64 {inset}H70V70"
                 f"H{inset}V64Q{inset} {far} 0 {far}H-6z",
    }
    return {f"{name}_{part}": box(0, 0, 64, 64, GRASS) + shape(outline, fill, rim, 4) + detail
            for part, outline in outlines.items()}


def ripples(drift: int) -> str:
    return box(0, 0, 64, 64, WATER) + line(
        f"M{8 + drift} 18q4 4 8 0q4 4 8 0M{38 - drift} 46q4 4 8 0q4 4 8 0", "#c9eefc")


def ground() -> dict[str, str]:
    lawn, high = box(0, 0, 64, 64, GRASS), box(0, 0, 64, 64, HIGH_GRASS)
    grit = discs([(44, 50, 2), (52, 42, 1.3)], "#d9bd80")
    return {
        "grass": lawn,
        "tufts": lawn + tuft(16, 22) + tuft(44, 50),
        "path": box(0, 0, 64, 64, SAND) + grit + discs([(16, 20, 2)], "#d9bd80"),
        **terrain("path", SAND, "#d9bd80", 26, grit),
        **terrain("water", WATER, "#dff2d8", 10, ""),
        "water": ripples(0), "water_2": ripples(3), "water_3": ripples(6),
        "ledge": high + tuft(20, 26) + tuft(46, 52),
        "cliff": box(0, 0, 64, 64, "#b58458") + box(0, 52, 64, 12, "#966a48")
        + oval(16, 34, 9, 5, "#cfa273") + oval(46, 44, 8, 4, "#cfa273")
        + line("M34 26h14M6 47h12", "#966a48") + line("M0 63H64", INK)
        + shape("M-4-4V8H0q8 12 16 0q8 12 16 0q8 12 16 0q8 12 16 0H68V-4z", HIGH_GRASS),
    }


def cottage() -> str:
    windows = "".join(discs([(x, 146, 10)], "#ffe79a", INK) + line(f"M{x - 9} 146h18m-9-9v18", INK)
                      for x in (54, 138))
    return (shadow(96, 182, 84)
            + shape("M38 96Q22 150 32 182Q96 192 160 182Q170 150 154 96z", CREAM)
            + shape("M36 110H156l4 16Q96 138 32 126z", "#e8d3ae", "none")
            + box(132, 14, 18, 40, "#a9a4b5", 3, INK) + box(128, 10, 26, 9, "#c5c1ce", 3, INK)
            + shape("M4 100C4-14 188-14 188 100Q188 120 96 120T4 100z", RED)
            + shape("M6 101Q96 122 186 101Q182 119 96 119T6 101z", "#c9464f", "none")
            + discs([(46, 62, 14), (96, 38, 12), (142, 70, 15), (90, 84, 10), (24, 90, 6)], CREAM)
            + shape("M78 186V156a18 18 0 0 1 36 0V186z", "#4f959b")
            + line("M90 141v44M102 141v44", "#3c777e") + discs([(107, 166, 2.6)], GOLD) + windows
            + flower(30, 176, "#f7a3c8") + flower(164, 176, CREAM))


def stall() -> str:
    stripes = "".join(shape(f"M{4 + 20 * i} 18h20v30a10 9 0 0 1-20 0z",
                            CREAM if i % 2 else "#4f959b")
                      for i in range(6))
    return (shadow(64, 119, 62) + box(12, 40, 7, 60, WOOD, 0, INK)
            + box(109, 40, 7, 60, WOOD, 0, INK)
            + foliage((34, 80, 8), (46, 79, 8))
            + discs([(76, 82, 7), (90, 82, 7), (83, 73, 7)], RED, INK)
            + box(10, 90, 108, 32, WOOD, 3, INK) + line("M12 103H116M12 113H116", "#96653c")
            + box(5, 85, 118, 9, "#dcae74", 3, INK) + stripes)


def scenery() -> dict[str, tuple[int, int, str]]:
    pennants = "".join(shape(f"M{x} {y}h14l-7 15z", colour, INK, 1.5)
                       for x, y, colour in [(4, 14, RED), (25, 18, GOLD), (46, 14, WATER)])
    return {
        "hedge": (64, 80, shadow(32, 72, 32) + foliage(
            (18, 24, 15), (46, 24, 15), (32, 19, 15), (16, 42, 14), (48, 42, 14), (32, 42, 18),
            (17, 60, 15), (47, 60, 15), (32, 62, 14))),
        "wall": (64, 80, box(1, 2, 62, 77, "#9a97ab", 5, INK) + box(1, 2, 62, 42, "#c9c6d3", 5, INK)
                 + line("M2 61H62M22 45v16M44 61v17", "#757288") + oval(20, 16, 9, 4, "#e0dee7")
                 + oval(46, 34, 8, 4, LIGHT_LEAF)),
        "tree": (64, 128, shadow(32, 118, 26)
                 + shape("M26 80V110q0 7-6 11H44q-6-4-6-11V80z", WOOD)
                 + foliage((32, 24, 18), (22, 48, 19), (42, 48, 19), (19, 72, 16), (45, 72, 16),
                           (32, 76, 18))),
        "apple_tree": (128, 160, shadow(64, 149, 46)
                       + shape("M53 96V134q0 12-12 18H87q-12-6-12-18V96z", WOOD)
                       + line("M61 122v16M68 130v14", "#96653c")
                       + foliage((64, 34, 30), (34, 52, 26), (94, 52, 26), (28, 82, 24),
                                 (100, 82, 24), (64, 84, 32))
                       + discs([(36, 58, 5), (74, 34, 5), (98, 78, 5), (58, 90, 5)], RED, INK)),
        "rock": (64, 64, shadow(32, 53, 29)
                 + shape("M7 50Q4 30 18 20Q32 8 46 20Q60 32 57 50Q32 62 7 50z", "#a9a4b5")
                 + oval(26, 26, 10, 5, "#c9c6d3") + line("M42 36l4 8-3 6", "#757288")),
        "flowers": (64, 64, flower(16, 18, CREAM) + flower(46, 26, "#f7a3c8")
                    + flower(26, 46, CREAM)),
        "toadstools": (64, 64, toadstool(22, 30) + toadstool(42, 48)),
        "lily": (64, 64, shape("M32 34 50 27A20 14 0 1 0 51 39z", LEAF, DARK_LEAF)
                 + discs([(21, 30, 4), (29, 30, 4), (25, 25, 4)], "#f7a3c8")
                 + discs([(25, 29, 2)], GOLD)),
        "bunting": (64, 64, line("M0 10Q32 24 64 10", INK) + pennants),
        "cottage": (192, 192, cottage()),
        "stall": (128, 128, stall()),
    }


def main() -> None:
    tiles = {name: (64, 64, drawing) for name, drawing in ground().items()} | scenery()
    for name, (width, height, drawing) in tiles.items():
        svg = (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
               f'stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{drawing}</svg>')
        subprocess.run(["rsvg-convert", "-o", TILES / f"{name}.png"],
                       input=svg.encode(), check=True)


if __name__ == "__main__":
    main()
