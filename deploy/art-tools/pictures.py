#!/usr/bin/env python3
"""Renews the pictures in docs/make/looks.md. Needs rsvg-convert and ImageMagick."""

import json
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The folder of deploy/art, the pixels of a cell and the cells in a row.
SHEETS = [("looks", 96, 9), ("icons", 72, 9), ("terrain", 96, 9), ("skies", 180, 5)]


def first_frame(svg: Path, side: int, png: Path) -> None:
    sidecar = svg.with_suffix(".json")
    about = json.loads(sidecar.read_text()) if sidecar.exists() else {}
    source = svg.read_text().replace("currentColor", about.get("color", "#ffffff"))
    whole = subprocess.check_output(["rsvg-convert"], input=source.encode())
    crop = ["-crop", "{}x{}+0+0".format(*about["frame"]), "+repage"] if "frame" in about else []
    resize = ["-resize", f"{side}x{side}>"]
    subprocess.run(["convert", "png:-", *crop, *resize, str(png)], input=whole, check=True)


def contact_sheet(folder: str, side: int, columns: int, scratch: Path) -> None:
    command = ["montage", "-font", "DejaVu-Sans", "-pointsize", "12", "-background", "#cfdde6"]
    for svg in sorted((ROOT / "deploy/art" / folder).glob("*.svg"), key=lambda path: path.stem):
        png = scratch / f"{svg.stem}.png"
        first_frame(svg, side, png)
        command += ["-label", svg.stem, str(png)]
    command += ["-tile", f"{columns}x", "-geometry", f"{max(side, 96)}x>+4+4"]
    sheet = subprocess.check_output([*command, "png:-"])
    target = ROOT / "docs/images" / f"{folder}.png"
    smaller = ["-strip", "+dither", "-colors", "255", f"png8:{target}"]
    subprocess.run(["convert", "png:-", *smaller], input=sheet, check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for folder, side, columns in SHEETS:
            contact_sheet(folder, side, columns, Path(scratch))


if __name__ == "__main__":
    main()
