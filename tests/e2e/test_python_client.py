"""The Python client and its example, against the real server."""

import stat
import sys
import time

import pytest

from harness.process import ROOT, Process
from harness.waiting import DEADLINE
from harness.worlds import pickup
from springberry import UNIT, Client, Disconnected, Error, events, token_for
from springberry.model import Stack

EXAMPLE = ROOT / "client-sample" / "python" / "collect_coin.py"


def example(rig, name="pia", identity="pia.identity"):
    return rig.spawn(Process, "the example", [
        sys.executable, EXAMPLE, "--connect", rig.server.address, "--session", "party",
        "--name", name, "--identity", identity, "--timeout", str(DEADLINE)])


def join(rig, name="pia"):
    token = token_for(rig.folder / f"{name}.identity", "party", name)
    client = Client(rig.server.address, "party", name, token)
    play(client, lambda: client.world.ready)
    return client


def play(client, done, x=0):
    seen, give_up = [], time.monotonic() + DEADLINE
    while not done():
        assert time.monotonic() < give_up, seen
        seen += client.step(x)
    return seen


def test_the_example_takes_the_nearest_coin_each_time(rig):
    rig.serve(rig.field(pickup("MoneyMedium", -3, 2), pickup("MoneySmall", 9)))
    ada = rig.join("ada")

    first = example(rig)
    assert first.wait() == 0, first.stderr
    assert first.output.all() == [
        "pia joined party", "pia collected MoneyMedium", "the party has 5 money"]
    ada.expect("partner_collected", player="pia", item="MoneyMedium")
    ada.expect("player_left", player="pia")

    assert example(rig).wait() == 0
    assert rig.money() == 6
    last = example(rig)
    assert last.wait() == 1 and "no coin" in last.stderr


def test_the_example_reads_dialogue_on_its_way(rig):
    rig.serve(rig.field(pickup("pebble", 3), pickup("MoneySmall", 6)))
    pia = example(rig)
    assert pia.wait() == 0, pia.stderr
    assert "pia collected pebble" in pia.stdout and "Pebble" in pia.stdout
    assert rig.money() == 1


def test_the_example_says_why_it_was_refused(rig):
    rig.serve()
    rig.join("ada")
    impostor = example(rig, "ada")
    assert impostor.wait() == 1 and "name_taken" in impostor.stderr


def test_the_world_mirrors_a_partner_through_deltas(rig):
    rig.serve()
    ada = rig.join("ada")
    with join(rig) as client:
        world = client.world
        (partner,) = world.partners
        ada.start("walk 4 0", "walk 4 3")
        seen = play(client, lambda: world.save.money == 5 and (
            world.entities[partner].position == pytest.approx((4 * UNIT, 0, 3 * UNIT), abs=120)))
        (coin,) = [event for event in seen if isinstance(event, events.Collected)]
        assert (coin.player, coin.item, coin.money) == ("ada", "MoneyMedium", 5)
        assert world.save.flag(12) and not world.save.flag(13)
        play(client, lambda: coin.entity not in world.entities)
        ada.leave()
        play(client, lambda: not world.partners and partner not in world.entities)


def test_dialogue_is_answered_and_the_save_comes_back(rig):
    rig.serve()
    with join(rig) as client:
        world = client.world
        play(client, lambda: world.dialogue and world.dialogue.wait == "confirm", x=-100)
        assert "Crisp Leaf" in world.dialogue.text
        client.confirm()
        play(client, lambda: world.dialogue is None and world.save.stacks("bag"))
        with pytest.raises(Error, match="no text box"):
            client.confirm()
    with join(rig) as client:
        assert client.world.save.stacks("bag") == (Stack("crisp_leaf", 1),)
        assert client.world.body.x < -2 * UNIT


def test_chat_reaches_a_partner(rig):
    rig.serve()
    ada = rig.join("ada")
    with join(rig) as client:
        with pytest.raises(Error, match="over 1024 bytes"):
            client.chat("z" * 2000)
        client.chat("Over here")
        ada.expect("chat", player="pia", text="Over here")


def test_a_stopping_server_is_reported(rig):
    rig.serve()
    with join(rig) as client, pytest.raises(Disconnected) as parting:
        rig.server.stop()
        play(client, lambda: False)
    assert parting.value.reason == "shutdown"


@pytest.mark.parametrize("first", ["bot", "python"])
def test_the_bot_and_python_share_an_identity_file(rig, first):
    rig.serve()
    logins = [lambda: rig.join("pia").leave(), lambda: join(rig).close()]
    for login in logins if first == "bot" else reversed(logins):
        login()
    assert stat.S_IMODE((rig.folder / "pia.identity").stat().st_mode) == 0o600


def test_an_identity_file_survives_an_editor(tmp_path):
    path = tmp_path / "identity"
    token = token_for(path, "party", "pia")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().upper().replace(b"\n", b" \r\n\r\n"))
    assert token_for(path, "party", "pia") == token != token_for(path, "part", "ypia")


def test_another_file_is_not_taken_for_an_identity(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("buy jam\n")
    with pytest.raises(Error, match="notes.txt: not an identity file"):
        token_for(path, "party", "pia")
    assert path.read_text() == "buy jam\n"


@pytest.mark.parametrize("address", ["", ":7777", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:x"])
def test_a_bad_address_is_named(address):
    with pytest.raises(Error, match="is not an address"):
        Client(address, "party", "pia", "t" * 32)
