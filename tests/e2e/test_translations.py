"""Players who read one session in different languages, and the files that let them."""

import json
import subprocess
import sys
from urllib.request import urlopen

import pytest

from harness.bot import Bot
from harness.process import BIN, ROOT
from harness.waiting import until
from harness.web import WEB
from harness.worlds import pickup

BUILT_IN = ROOT / "deploy" / "translations"

HELLO = "|name|, you have |color,2||var,5| marks|color,0|."
LINES = {
    "hello": f"|setvar,5,3|{HELLO}|break| Well?|prompt,map,0,2,bye,shop,@Bye}} {{name{{,@Trade|",
    "bye": "Farewell.|money,4|",
    "shop": {"sells": [{"item": "pebble", "price": 2, "count": 3}]},
}
SPANISH = {
    HELLO: "Tienes |color,2|marcas: |var,5||color,0|, |name|.",
    " Well?": " ¿Y bien?",
    "Bye, |name|": "|name| se va",
    "Trade": "Comerciar",
    "Pebble": "Guijarro",
    "Meadow": "Prado",
}


def po(entries):
    return 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n' + "".join(
        f"\nmsgid {json.dumps(source)}\nmsgstr {json.dumps(text, ensure_ascii=False)}\n"
        for source, text in entries.items())


def amend(path, **keys):
    path.write_text(json.dumps({**json.loads(path.read_text()), **keys}))


@pytest.fixture
def world(rig):
    moss = {"type": "npc", "name": "Moss", "position": [-1, 0, 0], "radius": 10, "line": "hello"}
    world = rig.field(moss, pickup("pebble", 3))
    amend(world / "maps" / "field.json", name="Meadow", lines=LINES)
    (world / "translations").mkdir()
    translate(world, "es", po(SPANISH))
    return world


def translate(world, code, text, encoding="utf-8"):
    (world / "translations" / f"{code}.po").write_bytes(text.encode(encoding))


def reader(rig, name, language):
    return rig.spawn(Bot, name, [
        BIN / "springberry-bot", "--connect", rig.server.address, "--session", "party", "--name",
        name, "--identity", f"{name}.identity", "--script", "-", "--language", language])


def ask(bot):
    bot.do("interact")
    greeting = bot.expect("dialogue", wait="confirm")
    bot.do("confirm")
    return greeting, bot.expect("dialogue", wait="choice")


def test_two_players_read_one_session_in_two_languages(rig, world):
    rig.serve(world)
    # A player's name stays as it is, even one that the world has a translation for.
    ana, bob = reader(rig, "Trade", "de,es-MX"), reader(rig, "bob", "ja")
    assert ana.expect("map")["name"] == "Prado"
    assert bob.expect("map")["name"] == "Meadow"

    greeting, question = ask(ana)
    assert [(span["text"], span.get("color", 0)) for span in greeting["spans"]] == [
        ("Tienes ", 0), ("marcas: ", 2), ("3", 2), (", ", 0), ("Trade", 0), (".", 0)]
    assert question["text"] == "Tienes marcas: 3, Trade. ¿Y bien?"
    assert question["shown"] == len(greeting["spans"])
    assert question["choices"] == ["Trade se va", "Comerciar"]
    ana.do("choose 1")
    shop = ana.expect("dialogue", wait="choice")
    assert (shop["text"], shop["choices"]) == ("¿Qué te pongo?", ["Guijarro ×3 (2)", "Salir"])

    _, question = ask(bob)
    assert question["text"] == "bob, you have 3 marks. Well?"
    assert question["choices"] == ["Bye, bob", "Trade"]


def test_missing_texts_fall_back_and_a_recording_needs_no_translation(rig, world):
    translate(world, "es_MX", po({"Pebble": "Piedrita", "Meadow": ""}) +
              '\n#, fuzzy\nmsgid "Farewell."\nmsgstr "Dudoso."\n')
    server = rig.serve(world, "--record", "recordings")
    ana = reader(rig, "ana", "es_MX.UTF-8")
    assert ana.expect("map")["name"] == "Prado"
    ana.do("walk 3 0")
    assert ana.read_dialogue() == "¡Has encontrado: Piedrita!"
    assert ana.expect("collected")["name"] == "Piedrita"
    ask(ana)
    ana.do("choose 0")
    assert ana.read_dialogue().endswith("Farewell.")
    ana.leave()
    server.stop()
    assert rig.money() == 4

    for path in (world / "translations").iterdir():
        path.unlink()
    [recording] = (rig.folder / "recordings").iterdir()
    assert rig.run("springberry", "replay", recording).stderr == ""


def test_a_world_in_spanish_has_the_built_in_lines_in_spanish(rig, world):
    (world / "translations" / "es.po").unlink()
    amend(world / "world.json", language="es")
    rig.serve(world)
    ana = rig.join("ana")
    ana.do("walk 3 0")
    assert ana.read_dialogue() == "¡Has encontrado: Pebble!"


def test_check_refuses_every_translation_whose_commands_differ(rig, world):
    translate(world, "fr", po({
        HELLO: HELLO.replace("var,5", "var,6"), " Well?": "Alors?|money,99|",
        "Bye, |name|": "Salut",
        "Farewell.": "Adieu|", "{count} coins": "des sous", "Pebble": "x" * 305, "Gone": "Parti"}))
    translate(world, "de", po({"Pebble": "Kiesel"}) + 'msgid "Trade\n')
    translate(world, "it", po({"Pebble": "Sasso"}) + '\nmsgid "Pebble"\nmsgstr "Ciottolo"\n')
    translate(world, "french", po({}))
    faults = rig.run("springberry", "check", world, status=1).stdout
    for fault in [
            f"fr.po: msgid '{HELLO}': error: the translation adds '|var,6|'",
            "fr.po: msgid ' Well?': error: the translation adds '|money,99|'",
            "fr.po: msgid 'Bye, |name|': error: the translation lacks '|name|'",
            "fr.po: msgid 'Farewell.': error: the translation adds '|'",
            "fr.po: msgid '{count} coins': error: the translation lacks '{count}'",
            "fr.po: msgid 'Pebble': error: the translation has 305 bytes, and may have 304",
            "fr.po: msgid 'Gone': warning: the world does not say this",
            "de.po: line 7: error: end-of-line within string",
            "it.po: line 7: error: duplicate message definition",
            "french.po: error: 'french' is not a language's code"]:
        assert fault in faults


@pytest.mark.parametrize(
    "encoding, newline", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_file_from_another_system_reads_like_a_clean_one(rig, world, encoding, newline):
    clean = rig.run("springberry", "texts", world).stdout
    translate(world, "es", ("# Ours\n" + po(SPANISH)).replace("\n", newline), encoding)
    assert rig.run("springberry", "texts", world).stdout == clean


def test_the_template_has_the_words_and_none_of_the_rules(rig, world):
    rig.run("springberry", "texts", world)
    path = world / "translations" / "texts.pot"
    subprocess.run(["msgfmt", "-o", "/dev/null", path], check=True)
    template = path.read_text()
    for source in [*SPANISH, "Farewell.", "Your bag is full.", "Copy invite"]:
        assert f"msgid {json.dumps(source)}\n" in template
    assert "#: maps/field.json\n" in template
    assert "|money" not in template and "|prompt" not in template and "Pebble x3" not in template


def test_the_built_in_template_is_current_and_translated():
    made = subprocess.check_output([sys.executable, ROOT / "deploy" / "built_in_texts.py"])
    assert made.decode() == (BUILT_IN / "built-in.pot").read_text(), "see docs/make/translations.md"
    for path in BUILT_IN.glob("*.po"):
        subprocess.run(["msgcmp", path, BUILT_IN / "built-in.pot"], check=True)


def test_the_starter_world_is_all_in_spanish(rig):
    rig.run("springberry", "new", "game")
    lines = rig.run("springberry", "texts", "game").stdout.splitlines()
    total = lines[0].split()[1]
    assert lines[1:] == [f"es: {total} of {total} translated, by a machine"]


def test_the_page_and_its_game_change_language(rig, world, browse):
    translate(world, "fr", po({}) + '\nmsgctxt "page"\nmsgid "Play"\nmsgstr "<b>Jouer"\n')
    server = rig.serve(world, *WEB)
    with urlopen(f"{server.web_url()}/texts/fr-CA,en") as response:
        assert json.load(response)["texts"] == {"Play": "<b>Jouer"}

    page = browse()
    page.join(server.link(), "ana")
    page.press("h")
    page.click("Settings")
    page.evaluate("""(select => {
        select.value = "es";
        setTimeout(() => select.dispatchEvent(new Event("change")));
    })(document.querySelector("[name=language]"))""")
    # The page cannot be asked anything while it reloads.
    until(lambda: server.stderr.count("'ana' joined") == 2, "the page has joined again")
    page.sees("html[lang=es] body", "Prado")
    page.loses(".screen")
    page.press("e")
    page.sees("#box", "Tienes marcas: 3, ana.")
    page.sees("[aria-label=Seguir]")
    assert page.faults() == []


def test_the_authors_tools_decline_in_the_players_language(rig, world):
    rig.serve(world)
    ana = rig.peer()
    ana.join("ana", language="es")
    ana.send("go_to", map="field")
    assert ana.expect("declined")["text"] == "Solo quien creó el mundo puede hacer eso."
