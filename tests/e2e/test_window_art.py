"""A world's own pictures, sounds, music and font, in the real window."""

import array
import json
import math
import shutil
import subprocess
import wave

from harness.desktop import needs_desktop
from harness.release import built_release
from harness.server import Server
from harness.waiting import until

pytestmark = needs_desktop

BESIDE = (520, 230, 110, 110)  # where something at x = 3 stands
PINK, TEAL = "ff00cc", "00c8b4"


def with_art(rig, *entities, **map_keys):
    world = rig.field(*entities)
    field = world / "maps/field.json"
    field.write_text(json.dumps(json.loads(field.read_text()) | map_keys))
    for folder in "looks", "terrain", "sounds", "music":
        (world / "art" / folder).mkdir(parents=True)
    return world


def paint(path, *colors):
    """One square for each colour, side by side."""
    squares = [f"xc:#{color}" for color in colors]
    subprocess.run(["convert", "-size", "16x16", *squares, "+append", f"png32:{path}"], check=True)


def keeper(look, **keys):
    return {"type": "npc", "position": [3, 0, 0], "look": look, "says": "Hello.", **keys}


def wait_for(desktop, color, region=BESIDE):
    until(lambda: desktop.pixels(*region).count(color) > 500, f"#{color} shows")


def test_a_worlds_picture_is_drawn_and_cached_and_fetched_again_if_damaged(rig, desktop):
    world = with_art(rig, keeper("art/keeper.png"))
    paint(world / "art/keeper.png", PINK)
    picture = (world / "art/keeper.png").read_bytes()
    rig.serve(world)

    def visit():
        window = desktop.play()
        wait_for(desktop, PINK)
        window.signal(15)
        assert window.wait() == 0
        until(lambda: PINK not in desktop.pixels(*BESIDE), "the window has gone")

    visit()
    [cached] = (rig.folder / "cache/springberry/art").iterdir()
    assert cached.read_bytes() == picture
    written = cached.stat().st_ino, cached.stat().st_mtime_ns
    visit()
    assert (cached.stat().st_ino, cached.stat().st_mtime_ns) == written

    cached.write_bytes(bytes(len(picture)))
    visit()
    assert cached.read_bytes() == picture


def test_an_svg_takes_the_things_colour(rig, desktop):
    world = with_art(rig, keeper("slab", color=f"#{TEAL}"))
    (world / "art/looks/slab.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
        '<rect width="10" height="10" fill="currentColor"/></svg>')
    rig.serve(world)
    desktop.play()
    wait_for(desktop, TEAL)


def test_a_sheet_and_a_texture_replace_the_built_in_ones(rig, desktop):
    world = with_art(rig)
    paint(world / "art/terrain/plain.png", "204060")
    paint(world / "art/looks/player.1.png", PINK, TEAL)
    (world / "art/looks/player.1.json").write_text(json.dumps({
        "frame": [16, 16], "size": [2, 2],
        "poses": {"idle": {"frames": [0]}, "walk.left": {"frames": [1]}}}))
    rig.serve(world)
    desktop.play()
    desktop.focus("Springberry: ada")
    middle = (380, 230, 200, 110)
    wait_for(desktop, "204060")
    wait_for(desktop, PINK, middle)
    desktop.keys("keydown", "a")
    wait_for(desktop, TEAL, middle)


def test_the_first_releases_server_gets_the_built_in_art(rig, desktop):
    _, *arguments = rig.serve_command(rig.field(keeper("frog", color=f"#{TEAL}")))
    rig.server = rig.spawn(
        Server, "the released server", [built_release() / "build/bin/springberry", *arguments])
    rig.server.wait_until_ready()
    desktop.play()
    until(lambda: desktop.pixels(*BESIDE).count(TEAL) > 200, "the frog shows in its colour")
    assert len(set(desktop.pixels(0, 100, 300, 300))) > 10  # the ground has its texture


def test_a_worlds_font_is_used_unless_the_player_gives_one(rig, desktop):
    def find(name):
        return subprocess.check_output(["fc-match", "--format=%{file}", name], text=True)

    def map_name_with(*flags):
        window = desktop.play(*flags)
        wait_for(desktop, PINK)  # which was asked for after the font
        until(lambda: desktop.pixel(60, 330).hex() == "204060", "the fade is over")
        seen = [pixel == "fff7e2" for pixel in desktop.pixels(860, 14, 100, 28)]
        window.signal(15)
        window.wait()
        until(lambda: PINK not in desktop.pixels(*BESIDE), "the window has gone")
        return seen

    world = with_art(rig, keeper("art/keeper.png"))
    paint(world / "art/keeper.png", PINK)
    paint(world / "art/terrain/plain.png", "204060")
    shutil.copy(find("DejaVu Serif:bold"), world / "art/font.ttf")
    rig.serve(world)
    worlds = map_name_with()
    assert worlds != map_name_with("--font", find("DejaVu Sans:bold"))
    assert worlds == map_name_with("--font", world / "art/font.ttf")


def test_a_maps_music_plays_until_it_is_muted(rig, desktop):
    world = with_art(rig, music="hum")
    with wave.open(str(world / "art/music/hum.wav"), "wb") as hum:
        hum.setparams((1, 2, 44100, 0, "NONE", ""))
        hum.writeframes(array.array("h", (int(9000 * math.sin(i / 16)) for i in range(4410))))
    rig.serve(world)
    recording = rig.folder / "sound.raw"
    desktop.env += ["SDL_AUDIODRIVER=disk", f"SDL_DISKAUDIOFILE={recording}"]
    desktop.play()
    desktop.focus("Springberry: ada")

    def latest_peak():
        data = recording.read_bytes()
        return max(map(abs, array.array("f", data[:len(data) // 4 * 4][-8000:])), default=0)

    until(lambda: latest_peak() > 0.2, "it has faded in, which takes several rounds")
    desktop.keys("key", "m")
    until(lambda: latest_peak() == 0, "it is silent")
