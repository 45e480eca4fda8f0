"""The server's key, the invite that carries it, and clients that hold the server to it."""

import re

import pytest
from harness.bot import Bot
from harness.process import BIN
from harness.server import Server
from harness.worlds import FIRST_STEPS


def invited(rig, invite, *flags):
    return rig.spawn(Bot, "ada", [BIN / "springberry-bot", invite, "--name", "ada",
                                  "--identity", "ada.identity", "--script", "-", *flags])


def test_an_invite_names_the_session_unless_the_player_does(rig):
    invite = rig.serve(FIRST_STEPS, "--invite-session", "Café #1").invite()
    assert re.fullmatch(rf"springberry://{rig.server.address}/Caf%C3%A9%20%231#[\w-]{{43}}", invite)
    invited(rig, invite).expect("joined", session="Café #1")
    invited(rig, invite, "--session", "other").expect("joined", session="other")
    rig.run("springberry-bot", "load", invite, "--sessions", "3", "--seconds", "1")


def test_the_key_is_private_and_outlives_the_server(rig):
    key = rig.serve().invite().partition("#")[2]
    assert (rig.folder / "save.db.key").stat().st_mode & 0o777 == 0o600
    rig.server.stop()
    again = rig.serve(FIRST_STEPS, "--public-address", "glade.example:9").invite()
    assert again == f"springberry://glade.example:9/party#{key}"


def test_a_server_with_another_key_never_gets_the_token(rig):
    bot = invited(rig, rig.serve().invite().partition("#")[0] + "#" + "A" * 43)
    bot.expect("error", reason="untrusted")
    assert bot.wait() == 1
    rig.join("ada", identity="another")


def test_a_reconnecting_client_requires_the_key_that_it_first_saw(rig):
    address = rig.serve().address
    bot = invited(rig, f"springberry://{address}/party", "--reconnect")
    bot.do("where")
    rig.server.stop()
    rig.spawn(Server, "another", [*rig.serve_command(listen=address), "--key", "other.key"])
    assert "had before" in bot.expect("error", reason="untrusted")["text"]


@pytest.mark.parametrize("text, mode, complaint", [
    ("ab" * 32, 0o640, "chmod 600"), ("ab" * 31, 0o600, "not a server key"),
    ("", 0o600, "not a server key")])
def test_an_exposed_or_damaged_key_is_refused_and_left_alone(rig, text, mode, complaint):
    key = rig.folder / "save.db.key"
    key.write_text(text)
    key.chmod(mode)
    errors = rig.run("springberry", *rig.serve_command()[1:], status=1).stderr
    assert complaint in errors and str(key) in errors
    assert key.read_text() == text


@pytest.mark.parametrize("flag, value", [
    ("public-address", "a:0"), ("invite-session", "a\tb"), ("public-url", "glade.example"),
    ("public-url", "https://"), ("public-url", "https://glade.example/#top")])
def test_a_bad_invite_setting_is_named(rig, flag, value):
    assert flag in rig.run(
        "springberry", *rig.serve_command()[1:], f"--{flag}", value, status=2).stderr


def test_an_invite_that_was_cut_short_is_explained(rig):
    bot = invited(rig, rig.serve().invite()[:-1])
    assert bot.wait() == 2 and "copy the whole invite" in bot.stderr


@pytest.mark.parametrize("flags, start", [
    ([], "http://127.0.0.1:{port}"),
    (["--public-address", "glade.example:9"], "http://glade.example:{port}"),
    (["--public-url", "https://glade.example/games/"], "https://glade.example/games"),
])
def test_the_link_for_browsers_has_the_session_and_the_key(rig, flags, start):
    server = rig.serve(FIRST_STEPS, "--web", "127.0.0.1:0", "--invite-session", "Café #1", *flags)
    port = server.web_url().rpartition(":")[2]
    key = server.invite().partition("#")[2]
    assert server.link() == f"{start.format(port=port)}/play/Caf%C3%A9%20%231#{key}"
