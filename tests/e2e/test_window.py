"""The real window, on a display of its own, driven by key presses."""

import array
import json

import pytest

from harness.desktop import (CHAT_FIELD, FIRST_ROW, PANEL, PASSWORD_FIELD, STATUS, TEXT_BOX,
                             needs_desktop, one_frame)
from harness.waiting import until
from harness.worlds import FIRST_STEPS, pickup

pytestmark = needs_desktop


def haunted_field(rig, kinds, table, **lines):
    world = rig.field()
    for name, keys in ("world.json", {"actors": kinds}), ("maps/field.json", {"lines": lines}):
        (world / name).write_text(json.dumps(json.loads((world / name).read_text()) | keys))
    (world / "maps/field").mkdir()
    (world / "maps/field/characterinfo.csv").write_text(table)
    return world


def test_a_player_collects_reads_chats_and_looks_in_the_bag(rig, desktop):
    rig.serve(rig.field(pickup("MoneyMedium", 3), pickup("pebble", 6)))
    bob = rig.join("bob")
    window = desktop.play()
    desktop.focus("Springberry: ada")
    assert (rig.folder / "springberry" / "identity").exists()

    desktop.keys("keydown", "d")
    until(lambda: desktop.shows(TEXT_BOX), "the pebble's text box shows")
    desktop.keys("keyup", "d")
    assert rig.money() == 5
    until(lambda: desktop.keys("key", "e") or not desktop.shows(TEXT_BOX), "the box is confirmed")
    bob.expect("partner_collected", player="ada", item="pebble")
    assert rig.sql("select player, container, item from inventory") == [("ada", "bag", "pebble")]

    desktop.keys("key", "t")
    until(lambda: desktop.shows(CHAT_FIELD), "the chat field shows")
    desktop.keys("type", "I found it, mate!?")
    desktop.keys("key", "BackSpace", "Return")
    bob.expect("chat", player="ada", text="I found it, mate!")

    assert not desktop.shows(PANEL)
    desktop.keys("key", "i")
    until(lambda: desktop.shows(PANEL), "the inventory shows")
    desktop.keys("key", "Escape")
    until(lambda: not desktop.shows(PANEL), "the inventory closes")
    assert len(set(desktop.pixels())) > 100

    window.signal(15)
    assert window.wait() == 0
    bob.expect("player_left", player="ada")


def test_a_direction_tapped_within_one_slow_frame_moves_the_player(rig, desktop):
    rig.serve(rig.field(pickup("MoneySmall", 1.5)))
    window = desktop.play()
    desktop.focus("Springberry: ada")

    def tap():
        with one_frame(window):
            desktop.keys("key", "d")
        desktop.pixels()  # which leaves the window room to draw

    until(lambda: tap() or rig.money() == 1, "the taps have reached the coin")


def test_a_scan_that_starts_the_blackout_leaves_light_only_near_the_player(rig, desktop):
    rig.serve(haunted_field(
        rig, {"ghost": {}}, "name,pos_x,msg_no\nghost,2,1\n", scan1="|blackout,true|Boo!"))
    desktop.play()
    desktop.focus("Springberry: ada")
    far, near = (60, 330), (440, 330)
    until(lambda: min(desktop.pixel(*far)) > 120, "the field shows")

    desktop.keys("key", "c")
    until(lambda: max(desktop.pixel(*far)) < 60, "the field is dark")
    assert min(desktop.pixel(*near)) > 100


def test_a_refused_player_can_join_under_another_name(rig, desktop):
    rig.serve()
    ada = rig.join("ada")
    desktop.play()
    desktop.focus("Springberry")
    until(lambda: desktop.keys("key", "Tab") or "'ada 2' joined" in rig.server.stderr,
          "the window has joined")
    ada.expect("player_joined", player="ada 2")


def test_a_cut_off_invite_gets_a_screen(rig, desktop):
    window = desktop.open(rig.serve().invite()[:-9])
    window.log.take(lambda line: "copy the whole invite" in line, "the complaint")
    desktop.focus("Springberry")
    until(lambda: desktop.shows(STATUS), "the card shows")
    desktop.keys("key", "Escape")
    assert window.wait() == 2


def test_a_file_that_is_no_font_is_named(rig, desktop):
    rig.serve()
    (rig.folder / "notes.txt").write_text("not a font")
    window = desktop.play("--font", "notes.txt")
    assert window.wait() == 1
    assert "notes.txt: not a readable font" in window.stderr


def test_flags_need_no_display(rig):
    assert "--name" in rig.run("springberry-play", "--help").stdout
    assert "'--nmae'" in rig.run("springberry-play", "--nmae", status=2).stderr


def test_a_player_wears_one_item_from_a_chest_and_stores_another(rig, desktop):
    world = rig.field(
        {"type": "object", "item": "box", "id": "box", "position": [0, 0, 1.5],
         "contents": {"smock": 1}},
        pickup("pebble", 0))
    (world / "items" / "gear.json").write_text(json.dumps([
        {"id": "box", "class": "chest", "name": "Box"},
        {"id": "smock", "class": "torso", "name": "Smock", "armor": 1}]))
    rig.serve(world)
    desktop.play()
    desktop.focus("Springberry: ada")

    def places():
        return dict(rig.sql("select item, container from inventory"))

    def press_until(key, condition, what):
        until(lambda: condition() or desktop.keys("key", key, "sleep", "0.2"), what)

    until(lambda: desktop.shows(TEXT_BOX), "the pebble's text box shows")
    press_until("space", lambda: not desktop.shows(TEXT_BOX), "the box is confirmed")
    press_until("e", lambda: places()["pebble"] == "field/box", "the pebble is stored")
    desktop.keys("key", "Right", "e")
    until(lambda: places() == {"pebble": "field/box", "smock": "bag"}, "the smock is taken")

    desktop.keys("key", "i")
    until(lambda: desktop.shows(FIRST_ROW), "the bag shows the smock")
    desktop.keys("key", "e", "e")
    until(lambda: places() == {"pebble": "field/box", "smock": "torso"}, "the smock is worn")


def test_letters_typed_in_the_frame_that_opens_the_chat_are_kept(rig, desktop):
    rig.serve(rig.field())
    bob = rig.join("bob")
    window = desktop.play()
    desktop.focus("Springberry: ada")
    with one_frame(window):
        desktop.keys("type", "ttwo at once\rtand again\rtstill typ")
    until(lambda: desktop.shows(CHAT_FIELD), "the chat field shows")
    desktop.keys("type", "ing\r")
    assert [bob.expect("chat")["text"] for _ in range(3)] == [
        "two at once", "and again", "still typing"]


@pytest.mark.parametrize("key", ["F3", "F4"])
def test_an_overlay_makes_way_for_the_inventory(rig, desktop, key):
    rig.serve(rig.field())
    desktop.play()
    desktop.focus("Springberry: ada")
    on_both = (134, 108)

    def overlay_shows():
        return max(desktop.pixel(*on_both)) < 100

    until(lambda: min(desktop.pixel(*on_both)) > 100, "the field shows")
    desktop.keys("key", key)
    until(overlay_shows, "the overlay shows")
    desktop.keys("key", "i")
    until(lambda: desktop.shows((*on_both, PANEL[2])), "the inventory is uncovered")
    desktop.keys("key", "i")
    until(overlay_shows, "the overlay is back")


def test_only_an_actor_that_talks_has_a_speech_bubble(rig, desktop):
    kinds = {"talker": {"look": "rat", "says": "Squeak."}, "mute": {"look": "rat"}}
    rig.serve(haunted_field(rig, kinds, "name,pos_x\ntalker,1.8\nmute,-1.8\n"))
    desktop.play()
    desktop.focus("Springberry: ada")

    def white_above(x):
        return desktop.pixels(x - 20, 220, 40, 100).count("fffdf5")

    until(lambda: white_above(540) > 150, "the talker has a bubble")
    assert white_above(420) < 50


def test_an_invite_is_all_that_the_window_needs(rig, desktop):
    desktop.open(rig.serve(FIRST_STEPS, "--invite-session", "Café #1").invite())
    desktop.focus("Springberry: ada")
    assert rig.sql("select session, player from players") == [("Café #1", "ada")]


def type_password(desktop, text):
    def has_dots():
        return min(desktop.region(280, 316, 40, 10)) < 80  # darker than the prompt

    until(lambda: desktop.shows(PASSWORD_FIELD) and not has_dots(), "the field shows, empty")
    desktop.keys("type", text)
    until(has_dots, "the field has dots in it")
    desktop.keys("key", "Return")


def serve_locked(rig):
    """Its session "party" has another password."""
    (rig.folder / "server.txt").write_text("the mint, I think\n")
    rig.serve(FIRST_STEPS, "--password-file", "server.txt")
    bob = rig.peer()
    bob.join("bob", password="the mint, I think", session_password="moss")
    return bob


def test_a_friend_types_the_servers_password_and_then_the_sessions(rig, desktop):
    bob = serve_locked(rig)
    desktop.open(rig.server.invite())
    desktop.focus("Springberry")
    for attempt in "a wrong guess", "the mint, I think", "moss":
        type_password(desktop, attempt)
    bob.expect("player_joined", player="ada")

    desktop.focus("Springberry: ada")
    desktop.keys("type", "thello\r")
    assert bob.expect("chat")["text"] == "hello"


def test_a_typed_password_joins_the_one_from_a_file(rig, desktop):
    bob = serve_locked(rig)
    desktop.play("--password-file", "server.txt")
    desktop.focus("Springberry")
    type_password(desktop, "moss")
    bob.expect("player_joined", player="ada")


def test_a_piped_password_lasts_for_a_second_try(rig, desktop):
    bob = serve_locked(rig)
    window = desktop.play("--password-file", "/dev/stdin")
    window.write_line("the mint, I think")
    window.end_input()
    desktop.focus("Springberry")
    type_password(desktop, "moss")
    bob.expect("player_joined", player="ada")


def test_escape_quits_from_the_password_screen(rig, desktop):
    serve_locked(rig)
    window = desktop.play()
    desktop.focus("Springberry")
    until(lambda: desktop.shows(PASSWORD_FIELD), "the password field shows")
    desktop.keys("key", "Escape")
    assert window.wait() == 0


def test_a_coin_is_heard(rig, desktop):
    rig.serve(rig.field(pickup("MoneySmall", 3)))
    recording = rig.folder / "sound.raw"
    desktop.env += ["SDL_AUDIODRIVER=disk", f"SDL_DISKAUDIOFILE={recording}"]
    desktop.play()
    desktop.focus("Springberry: ada")

    def peak():
        data = recording.read_bytes()
        return max(map(abs, array.array("f", data[:len(data) // 4 * 4])), default=0)

    assert peak() == 0
    desktop.keys("keydown", "d")
    until(lambda: peak() > 0.1, "the coin rings")
    assert rig.money() == 1 and peak() < 0.5
