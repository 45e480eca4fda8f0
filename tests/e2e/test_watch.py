"""`serve --watch` and `--author`: editing a world while it is played."""

import json
import shutil

from harness.replay import replay_all_everywhere
from harness.waiting import until
from harness.web import WEB
from harness.worlds import pickup

UNIT = 3600
TRIGGER = {"type": "trigger", "name": "ambush", "position": [4, 0, 0], "event": "boo"}
MARKUP = "<img src=x onerror=alert(1)>"


def save(path, **changes):
    """As most editors do: into another file, which then takes the name."""
    draft = path.with_name(path.name + ".aB3xYz")
    draft.write_text(json.dumps(json.loads(path.read_text()) | changes))
    draft.replace(path)


def workshop(rig):
    world = rig.field(TRIGGER)
    save(world / "world.json", flags=["gate_open", {"intro_seen": 12}], events={"boo": "Boo!"})
    shutil.copy(world / "maps" / "field.json", world / "maps" / "cave.json")
    return world, world / "maps" / "field.json"


def player(rig, name, **fields):
    peer = rig.peer()
    peer.join(name, **fields)
    return peer


def author(rig):
    peer = player(rig, "ada")
    peer.send("author", secret=rig.server.author_link().partition("&author=")[2])
    return peer, peer.expect("author")


def settle(peer):
    peer.send("sync", sync=1)
    peer.expect("synced")


def test_every_way_of_saving_reloads_with_players_where_they_stood(rig):
    world, field = workshop(rig)
    rig.serve(world, "--watch", "--author", *WEB)
    ada, _ = author(rig)
    ada.send("go_to", position=[-7 * UNIT, 0, 2 * UNIT])
    ada.expect("map")
    ada.expect("map")

    save(field, name="Renamed")
    ada.expect("map", name="Renamed")
    field.write_text(field.read_text().replace("Renamed", "Written"))
    ada.expect("map", name="Written")

    copy = shutil.copytree(world, rig.folder / "copy")
    save(copy / "maps" / "field.json", name="Replaced")
    world.rename(rig.folder / "old")
    copy.rename(world)
    ada.expect("map", name="Replaced")
    settle(ada)
    described = [each for event in ada.seen("entities") for each in event["entities"]]
    assert [each for each in described if each.get("name") == "ada"][-1]["position"] == [
        -7 * UNIT, 0, 2 * UNIT]


def test_new_art_reaches_clients(rig):
    world, _ = workshop(rig)
    rig.serve(world, "--watch")
    ada = player(rig, "ada", features=["art"])
    before = {file["hash"] for file in ada.expect("art")["files"]}
    (world / "art" / "looks").mkdir(parents=True)
    (world / "art" / "looks" / "blot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" width="8" height="8">'
        '<rect width="8" height="8"/></svg>')
    added = [file["name"] for file in ada.expect("art")["files"] if file["hash"] not in before]
    assert added == ["blot"]


def test_a_repainted_tile_reaches_clients(rig):
    rig.run("springberry", "new", "game")
    rig.serve(rig.folder / "game", "--watch")
    ada = player(rig, "ada", features=["art", "tiles"])
    before = ada.expect("tiles")["images"]
    tiles = rig.folder / "game" / "art" / "tiles"
    shutil.copy(tiles / "water.png", tiles / "grass.png")
    assert ada.expect("tiles")["images"] != before


def test_an_idle_server_reloads_but_not_for_its_own_save(rig):
    world, field = workshop(rig)
    rig.db = world / "save.db"
    server = rig.serve(world, "--watch")
    save(field, name="First")
    until(lambda: "reloaded" in server.stderr, "the idle server reloads")
    ada = player(rig, "ada")
    ada.expect("map", name="First")
    for _ in range(10):
        ada.next_snapshot()
    assert server.stderr.count("reloading") == 1


def test_a_broken_edit_is_shown_until_it_is_mended(rig):
    world, field = workshop(rig)
    rig.serve(world, "--watch")
    ada = player(rig, "ada")
    save(field, entities=[pickup("pebbel", x) for x in range(25)])
    shown = ada.expect("faults", unlisted=5)
    first = shown["faults"][0]
    assert (first["file"], first["place"]) == ("maps/field.json", "entities[0].item")
    assert "pebbel" in first["cause"]
    assert str(world) not in str(shown)

    bob = player(rig, "bob")
    assert bob.expect("faults")["faults"] == shown["faults"]
    bob.expect("map", id="field")

    save(field, entities=[], name="Mended")
    for peer in ada, bob:
        assert not peer.expect("faults").get("faults")
        peer.expect("map", name="Mended")


def test_an_edits_warnings_are_shown_until_they_are_mended(rig):
    world, field = workshop(rig)
    rig.serve(world, "--watch")
    ada = player(rig, "ada")
    save(field, entities=[TRIGGER | {"onec": True}])
    shown = ada.expect("faults")
    assert not shown.get("faults") and "onec" in str(shown["warnings"])
    assert player(rig, "bob").expect("faults")["warnings"] == shown["warnings"]
    save(field, entities=[TRIGGER])
    assert not ada.expect("faults").get("warnings")


def test_what_an_edit_strands_in_the_save_is_named_once(rig):
    world, field = workshop(rig)
    save(world / "world.json", events={"boo": "|flag,gate_open,true|Boo!"})
    save(field, entities=[TRIGGER | {"position": [0, 0, 0]}])
    server = rig.serve(world, "--watch")
    ada = player(rig, "ada")
    ada.expect("dialogue")
    save(world / "world.json", flags=[], events={"boo": "Boo!"})
    for name in "One", "Two", "Three":
        save(field, name=name)
        ada.expect("map", name=name)
    assert server.stderr.count("no longer has the flag") == 1


def test_only_the_author_has_tools_and_sees_faults(rig):
    world, field = workshop(rig)
    rig.serve(world, "--watch", "--author", *WEB)
    ada, _ = author(rig)
    bob = player(rig, "bob")
    for kind, fields in [("author", {}), ("author", {"secret": "0" * 32}),
                         ("set_flag", {"name": "gate_open", "on": True}),
                         ("go_to", {"map": "cave"})]:
        bob.send(kind, **fields)
        bob.expect("declined", request=kind, reason="not_author")
    field.write_text("{")
    ada.events.take(lambda event: event.get("faults"), "the faults")
    settle(bob)
    assert not bob.seen("faults") and not bob.seen("author")
    assert len(bob.seen("map")) == 1


def test_the_tools_are_off_by_default(rig):
    server = rig.serve(workshop(rig)[0], "--watch", *WEB)
    ada = player(rig, "ada")
    ada.send("author", secret="")
    ada.expect("declined", request="author", reason="not_author")
    assert "author" not in server.stdout
    refused = rig.run("springberry", *rig.serve_command()[1:], "--author", status=2)
    assert "--author needs --web" in refused.stderr


def test_what_the_author_does_is_saved_and_replays(rig):
    server = rig.serve(workshop(rig)[0], "--author", "--record", "recordings", *WEB)
    ada, outline = author(rig)
    assert {each["id"] for each in outline["maps"]} == {"field", "cave"}
    assert {each["name"]: each["slot"] for each in outline["flags"]} == {
        "gate_open": -1, "intro_seen": 12}
    for kind, fields in [("set_flag", {"name": "gate_opne", "on": True}),
                         ("set_flag", {"slot": -3, "on": True}), ("go_to", {"map": "attic"})]:
        ada.send(kind, **fields)
        ada.expect("declined", request=kind, reason="refused")
    ada.send("set_flag", name="gate_open", on=True)
    ada.send("go_to", map="cave")
    ada.expect("map", id="cave")
    assert rig.sql("select kind, item from ledger where reason = 'admin' order by kind") == [
        ("flag", "gate_open"), ("teleport", "cave")]
    server.stop()
    replay_all_everywhere(rig)


def outlined(page, color):
    return page.evaluate(f"""(() => {{
      const {{width, height}} = outlines;
      const {{data}} = outlines.getContext("2d").getImageData(0, 0, width, height);
      return data.some((_, i) => i % 4 == 0 && {list(color)}.every((c, at) => data[i + at] == c));
    }})()""")


def test_the_page_shows_faults_and_the_authors_tools(rig, browse):
    world, field = workshop(rig)
    save(field, solids=[{"min": [-9, -1, -4], "max": [9, 0, 4]}])
    server = rig.serve(world, "--watch", "--author", *WEB)
    page = browse()
    page.join(server.author_link(), "ada")
    assert page.evaluate("location.href") == server.link()
    page.click("Author")
    for tool, color in ("Colliders", (0, 229, 255)), ("Triggers", (255, 43, 214)):
        assert not outlined(page, color)
        page.click(tool, "label")
        until(lambda: outlined(page, color), f"{tool} are drawn")

    page.click("gate_open", "label")
    page.sees("label:has(:checked)", "gate_open")
    page.click("Click to teleport", "label")
    page.point_at(500, 330)
    until(lambda: rig.sql("select 1 from ledger where kind = 'teleport'"), "a click teleports")
    until(lambda: not page.shows("#position", "[0.0,"), "the player has moved")

    save(field, entities=[pickup(MARKUP, 3)])
    page.sees("#faults", MARKUP)
    save(field, entities=[TRIGGER | {"onec": True}])
    page.sees("#warnings", "onec")
    page.evaluate("document.querySelector('#warnings button').click()")
    page.loses("#warnings")
    save(field, entities=[], name="Mended")
    page.sees("#place", "Mended")
    page.loses("#faults")

    page.click("cave")
    page.sees("#position", "cave")
    assert page.faults() == []
