"""What a client sends to one host is useless at another, and logins outlive keys and moves."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from harness.clients import client_command, expect_joined, expect_refused
from harness.process import Process
from harness.worlds import FIRST_STEPS
from springberry import token_for
from springberry.identity import sign_login
from springberry.invite import parse_invite

SIGNERS = pytest.mark.parametrize("kind", ["bot", "python"])


def start(rig, kind, *flags, address=None):
    return rig.spawn(Process, kind, client_command(kind, address or rig.server.address, *flags))


def adas_token(rig):
    return token_for(rig.folder / "ada.identity", "party", "ada")


def server_key(rig):
    return parse_invite(rig.server.invite()).key


def saved_hash(rig):
    return rig.sql("select token_hash from saved_login")[0][0]


def refusal(rig, **fields):
    peer = rig.peer()
    peer.ask_to_join("ada", **fields)
    return peer.parting_reason()


def save_as_the_first_release_did(rig):
    rig.server.stop()
    old = hashlib.blake2b(adas_token(rig).encode(), digest_size=32).digest()
    with closing(sqlite3.connect(rig.db)) as save, save:
        save.execute("update saved_login set token_hash = ?", [old])


@pytest.mark.parametrize("is_old", [False, True])
def test_a_login_for_one_server_opens_nothing_on_another(rig, is_old):
    rig.serve(FIRST_STEPS, "--key", "theirs.key")
    seen = sign_login(adas_token(rig), server_key(rig))
    rig.peer().join("ada", **seen)
    save_as_the_first_release_did(rig) if is_old else rig.server.stop()

    rig.serve(FIRST_STEPS, "--key", "ours.key")
    assert refusal(rig, **seen) == "malformed"
    for value in seen.values():
        assert refusal(rig, token=value) == "name_taken"
    own = sign_login("t" * 32, server_key(rig))
    borrowed = {field: seen[field] for field in ("token", "hash_signature")}
    assert refusal(rig, **own | borrowed) == "name_taken"
    assert refusal(rig, **own | {"signature": "short"}) == "malformed"
    rig.peer().join("ada", **sign_login(adas_token(rig), server_key(rig)))


@SIGNERS
def test_an_old_login_is_renewed_and_then_moves_to_another_key(rig, kind):
    rig.serve()
    rig.peer().join("ada", token=adas_token(rig))
    renewed = saved_hash(rig)
    save_as_the_first_release_did(rig)
    rig.serve()
    assert saved_hash(rig) != renewed
    expect_joined(start(rig, kind))
    assert saved_hash(rig) == renewed
    rig.server.stop()

    rig.run("springberry", "save", "export", "party", "--db", rig.db, "--output", "party.json")
    assert json.loads((rig.folder / "party.json").read_text())["version"] == 2
    rig.db = rig.folder / "elsewhere.db"
    rig.run("springberry", "save", "import", "party.json", "--db", rig.db)
    rig.serve()
    assert refusal(rig, token="t" * 32) == "name_taken"
    expect_joined(start(rig, kind))
    rig.peer().join("ada", token=adas_token(rig))


@SIGNERS
def test_the_token_that_is_sent_is_the_one_for_this_server(rig, kind):
    """Nothing else fits what a server of the first release would have saved of this claim."""
    rig.serve()
    expect_joined(start(rig, kind))
    rig.server.stop()
    stand_in = sign_login(adas_token(rig), server_key(rig))["token"]
    with closing(sqlite3.connect(rig.db)) as save, save:
        save.execute("update saved_login set token_hash = ?",
                     [hashlib.blake2b(stand_in.encode(), digest_size=32).digest()])
    rig.serve()
    expect_joined(start(rig, kind))


def test_the_longest_join_fits_in_a_message(rig):
    rig.serve()
    rig.peer().join(
        "p" * 64, session="s" * 64, password="x" * 128, session_password="y" * 128,
        language="l" * 128,
        features=["access", "art", "lean", "partners", "pieces", "playback", "redirect", "tiles"],
        **sign_login("t" * 128, server_key(rig)))


def test_love_takes_a_token_to_another_address_only_when_told(rig):
    rig.serve()
    expect_joined(start(rig, "love"))
    other = rig.server.address.replace("127.0.0.1", "127.1")  # the same, but not to LÖVE
    expect_refused(start(rig, "love", address=other), "--moved-from")
    expect_joined(start(rig, "love", "--moved-from", "localhost", address=other))
    expect_joined(start(rig, "love", address=other))


def test_a_first_release_token_of_love_goes_to_one_other_host_only(rig):
    rig.serve()
    expect_joined(start(rig, "love"))
    kept, = rig.folder.glob("love/*/*.token")
    kept.rename(kept.with_name(hashlib.sha256(b"party\nada").hexdigest() + ".token"))
    first, second = (rig.server.address.replace("127.0.0.1", host) for host in ("127.1", "127.0.1"))
    expect_joined(start(rig, "love", address=first))
    expect_refused(start(rig, "love", address=second), "--moved-from")
    expect_joined(start(rig, "love", address=first))
    expect_joined(start(rig, "love"))
