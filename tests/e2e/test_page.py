"""The game's page, played in Chromium."""

import gzip
import json
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from harness.page import LANDSCAPE, PORTRAIT
from harness.waiting import until
from harness.web import WEB, WebPeer
from harness.worlds import DEMO, pickup

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def link(server, key=None):
    return f"{server.web_url()}/play/party#{key or server.invite().partition('#')[2]}"


def serve_again(rig, world):
    return rig.serve(world, "--web", urlsplit(rig.server.web_url()).netloc)


def npc(says, name="Moss"):
    return {"type": "npc", "name": name, "position": [-2, 0, 1], "radius": 10, "says": says}


def has_money(page, amount):
    page.await_texts("#money .amount", str(amount))


def test_a_browser_and_a_bot_earn_the_glow_oil_together(rig, browse):
    server = rig.serve(DEMO, *WEB)
    page = browse()
    page.join(link(server), "ana")
    with page.holding("d"):
        has_money(page, 7)

    bob = rig.join("bob")
    page.sees("#party", "bob")
    bob.do("walk -6 3", "walk -11 3", "walk -11 6.3", "walk -11 9", "interact")
    bob.expect("dialogue", wait="choice")
    has_money(page, 12)
    bob.do("choose 0")
    bob.read_dialogue()
    has_money(page, 0)
    page.press("i")
    page.click("Key items")
    page.sees(".card", "Glow Oil")
    page.press("Escape", "j")
    page.sees(".quest", "Light the Moonlamp")

    host = urlsplit(server.web_url()).netloc
    fetched = [urlsplit(url) for url in page.requests()]
    assert {url.netloc for url in fetched if url.scheme not in ("data", "blob", "about")} == {host}
    assert any(url.path.startswith("/art/") for url in fetched)
    assert page.faults() == []


def test_the_page_is_under_400_kb_compressed(built_page):
    files = [built_page / "index.html", *built_page.glob("app/*.js"), *built_page.glob("app/*.css")]
    assert len(files) >= 3
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 400_000


def test_a_phone_plays_by_touch_held_either_way(rig, browse):
    question = "Tea?|prompt,map,0,2,yes,no,@Please,@Not now,$1|"
    world = rig.field(npc(question), pickup("MoneyMedium", 2))
    field = world / "maps" / "field.json"
    lines = {"yes": "|flag,1,true|Here you are.", "no": "Later, then."}
    walled = [{"min": [-9, -1, -9], "max": [9, 0, 9]}, {"min": [4, 0, -9], "max": [5, 9, 9]}]
    field.write_text(json.dumps(json.loads(field.read_text()) | {"lines": lines, "solids": walled}))
    page = browse(PORTRAIT, phone=True)
    page.join(link(rig.serve(world, *WEB)), "ana")
    page.touch("Start", (70, 520))
    page.touch("Move", (130, 520))
    has_money(page, 5)
    page.touch("End")

    for size, answer, reply in ((PORTRAIT, "Not now", "Later"), (LANDSCAPE, "Please", "Here you")):
        page.resize(size)
        page.click("Talk")
        page.click(answer)
        page.sees("#words", reply)
        page.click("Go on")
        page.loses("#dialogue")
        page.click("Items")
        page.sees("dialog", "Your bag is empty")
        page.click("Close", "dialog button")
    assert page.faults() == []


def test_a_restart_a_reload_and_another_device_lose_nothing(rig, browse):
    world = rig.field(pickup("MoneyMedium", 2, activationflag=1), pickup("pebble", 4))
    url = link(rig.serve(world, *WEB))
    page = browse()
    page.join(url, "ana")
    with page.holding("d"):
        page.sees("#words", "Pebble")
    page.sees("#onward")
    with page.glimpsing(".toast", "+1 Pebble"):
        page.press("e")

    def has_it_all(page):
        has_money(page, 5)
        page.press("i")
        page.sees(".entry", "Pebble")
        page.press("Escape")

    rig.server.kill()
    page.sees("#reconnecting")
    serve_again(rig, world)
    page.loses("#reconnecting")
    has_it_all(page)

    page.reload()
    page.sees("#place")
    has_it_all(page)
    page.press("h")
    page.click("Copy invite")
    page.click("Copy my code")
    invite, code = page.evaluate("[...document.querySelectorAll('[readonly]')].map(e => e.value)")
    assert invite == url

    other = browse()
    other.visit(invite)
    other.ask_to_join("ana")
    other.sees("h1", "That name is taken")
    other.click("", "[name=identity]")
    other.enter(code[:-1])
    other.sees(".warning", "not a whole code")
    other.enter(code[-1])
    other.ask_to_join("ana")
    has_it_all(other)
    page.sees("h1", "You are playing elsewhere")
    page.reload()
    page.sees("[name=name]:focus")


@pytest.mark.parametrize("size", [PORTRAIT, LANDSCAPE])
def test_a_phones_chat_field_leaves_the_hud_in_sight(rig, browse, size):
    page = browse(size, phone=True)
    page.join(link(rig.serve(rig.field(), *WEB)), "ana")
    page.click("Chat", "#tools button")
    page.sees("#chat.open")
    hud = max(page.box(part)["bottom"] for part in ("#money", "#tools", "#place"))
    assert hud < page.box("#chat")["top"] < page.box("#chat")["bottom"] <= size[1]


def test_a_far_partners_arrow_has_their_colour_and_all_of_their_name(rig, browse):
    page = browse(PORTRAIT)
    page.join(link(rig.serve(rig.field(), *WEB)), "ana")
    rig.join("bartholomew_the_bold").do("walk -12 0")
    page.sees(".label.away .symbol")
    assert 0 <= page.box(".label")["left"] < 20
    assert page.evaluate(
        "getComputedStyle(document.querySelector('.label .symbol')).fill") == "rgb(240, 86, 78)"


def test_markup_in_names_chat_and_dialogue_stays_text(rig, browse):
    server = rig.serve(rig.field(npc(MARKUP, name=MARKUP)), *WEB, "--allow-plain")
    page = browse()
    page.visit(link(server))
    page.click("Teal", "[name=color]")
    page.click("", "[name=name]")
    page.ask_to_join("<i>ana")
    page.sees("#place")
    with closing(WebPeer(server.web_url())) as partner:
        partner.join(MARKUP)
        partner.events.take(lambda event: any(
            each.get("color") == "#3fc4a8" for each in event.get("entities", [])), "ana's colour")
        page.sees("#party", MARKUP)
        page.sees(".label.name", MARKUP)
        partner.send("chat", text=MARKUP)
        page.sees("#chat li", f"{MARKUP}: {MARKUP}")
        page.press("t")
        page.enter("<i>مرحبا こんにちは")
        partner.expect("chat", player="<i>ana", text="<i>مرحبا こんにちは")
        page.sees("#chat li", "<i>ana: <i>مرحبا")
        page.press("g")
        partner.expect("ping", player="<i>ana")
        page.press("e")
        page.sees("#speaker", MARKUP)
        page.sees("#words", MARKUP)
        page.await_texts("#spoken", f"{MARKUP}: {MARKUP}")
        assert page.texts("img[onerror], i, bdi *") == []
    assert page.faults() == []


def test_a_password_is_asked_for_and_a_changed_key_is_not_trusted(rig, browse):
    world = rig.field()
    (rig.folder / "password.txt").write_text("open sesame\n")
    server = rig.serve(world, *WEB, "--password-file", "password.txt")
    page = browse()
    page.visit(link(server)[:-1])
    page.sees("h1", "This link is cut off")
    page.visit(link(server, key="A" * 43))
    page.ask_to_join("ana")
    page.sees("h1", "key has changed")
    assert not page.shows(".screen button")

    keyless = f"{server.web_url()}/play/party"
    page.visit(keyless)
    page.ask_to_join("ana")
    page.sees("h1", "The server's password")
    page.enter("open barley")
    page.sees(".warning", "That was not it")
    page.enter("open sesame")
    page.sees("#place")
    assert "sesame" not in page.evaluate("JSON.stringify(localStorage)")

    page.visit(keyless)
    server.stop()
    page.press("Enter")
    page.sees("h1", "Nobody answers")
    rig.db = rig.folder / "elsewhere" / "save.db"
    rig.db.parent.mkdir()
    serve_again(rig, world)
    page.click("Try again")
    page.click("this key is right")
    page.sees("#place")


def test_things_from_a_chest_are_worn_and_smelted(rig, browse):
    world = rig.field(
        {"type": "object", "item": "chest", "id": "chest", "position": [0, 0, 2.5],
         "size": [4, 2, 1],
         "contents": {"smock": 1, "copper_ore": 2, "log": 3}},
        pickup("MoneySmall", 0, 1.5), pickup("MoneyMedium", 7, 1.5),
        {"type": "object", "item": "forge", "id": "forge", "position": [8, 0, 1.5],
         "size": [1, 2, 4]})
    shutil.copytree(DEMO / "items", world / "items", dirs_exist_ok=True)
    page = browse()
    page.join(link(rig.serve(world, *WEB)), "ana")
    with page.holding("w"):
        has_money(page, 1)
    page.press("e")
    for left in (3, 2, 1):
        page.sees("h3", f"Inside {left}/12")
        page.click("", "[data-key$='chest 0']")
        page.press("Enter")
    page.sees("h3", "Inside 0/12")
    page.click("Smock")
    page.click("Wear")
    page.loses(".entry", "Smock")
    page.click("Log")
    page.click("Split")
    page.sees(".entry", "Log×2")
    page.press("Escape")

    with page.holding("d"):
        has_money(page, 6)
    page.press("e")
    page.click("Fuel")
    page.click("Add one")
    page.loses(".entry", "Log×2")
    page.click("Recipes")
    page.click("Craft")
    until(lambda: rig.sql("select 1 from inventory where item = 'copper_ingot'"), "it is smelted")
    page.press("Escape", "i")
    page.sees(".entry", "Copper Ingot")
    page.click("Equipment")
    page.sees(".entry", "Smock")
    assert page.faults() == []


def test_a_slow_page_loses_no_press_and_news_takes_no_click_or_choice(rig, browse):
    world = rig.field({"type": "object", "item": "chest", "id": "chest", "position": [0, 0, 1.5],
                       "contents": {"smock": 1, "copper_ore": 2, "log": 3}})
    shutil.copytree(DEMO / "items", world / "items", dirs_exist_ok=True)
    page = browse()
    page.join(link(rig.serve(world, *WEB)), "ana")
    # The page stalls for longer than the server waits, and the key is the first thing after.
    page.evaluate("""for (const end = performance.now() + 600; performance.now() < end;);
        for (const type of ["keydown", "keyup"])
          dispatchEvent(new KeyboardEvent(type, {code: "KeyE"}))""")
    page.sees("h3", "Inside 3/12")

    # The answer to Take comes while the mouse is down on Log, and moves Log up the list.
    take, log = page.find("Take"), page.find("Log")
    page.evaluate("""window.send = WebSocket.prototype.send, window.unsent = [];
        WebSocket.prototype.send = function (data) { unsent.push(() => send.call(this, data)) }""")
    page.point_at(*take)
    with page.mouse_down(*log):
        page.evaluate("WebSocket.prototype.send = send; unsent.forEach(each => each())")
        until(lambda: rig.sql("select 1 from inventory where container = 'bag'"), "it is taken")
    page.sees("h3", "Inside 2/12")
    assert page.texts(".card h3") == ["Log"]
    assert page.texts(":focus") == ["Take"]


def test_settings_are_kept_and_a_gamepad_and_a_mouse_play(rig, browse):
    world = rig.field(pickup("MoneyMedium", 2), pickup("MoneyMedium", -2))
    url = link(rig.serve(world, *WEB))
    page = browse()
    page.join(url, "ana")
    page.click("Menu")
    page.click("Controls")
    page.click("Right, keyboard")
    page.press("l")
    page.click("Settings")
    page.click("", "[name=reducedMotion]")
    page.press("w", "d", "l", "l")

    page.join(url, "ana")
    assert page.shows(".still")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "19.2px"
    with page.holding("l"):
        has_money(page, 5)

    # Chromium cannot emulate a gamepad.
    page.evaluate("""window.pad = {axes: [-1, 0], buttons: Array.from(Array(16), () => ({}))};
                     navigator.getGamepads = () => [null, pad]""")
    has_money(page, 10)
    page.evaluate("pad.axes = [0, 0]; pad.buttons[9].pressed = true")
    page.sees("dialog", "Inventory")
    page.evaluate("pad.buttons[15].pressed = true")
    page.sees(":focus", "Equipment")
    page.evaluate("pad.buttons[0].pressed = true")
    page.sees(".entry", "Off hand")
    page.evaluate("pad.buttons[1].pressed = true")
    page.loses("dialog")

    page.point_at(400, 300, "right")
    page.sees(".label.ping", "ana")
