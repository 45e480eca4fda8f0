"""Each sample client's passwords and token, against the real server."""

import pytest

from harness.clients import KINDS, client_command, expect_joined, expect_refused
from harness.process import Process
from harness.waiting import until
from harness.worlds import FIRST_STEPS

pytestmark = pytest.mark.parametrize("kind", KINDS)

SERVER, SESSION = "sésame, ouvre-toi", "crumbs in the moss"


def start(rig, kind, *flags):
    return rig.spawn(Process, kind, client_command(kind, rig.server.address, *flags))


def serve_locked(rig):
    (rig.folder / "server.txt").write_text(SERVER + "\n", encoding="utf-8")
    rig.serve(FIRST_STEPS, "--password-file", "server.txt")
    rig.peer().join("bob", password=SERVER, session_password=SESSION)


def test_passwords_come_from_a_file(rig, kind):
    serve_locked(rig)
    expect_refused(start(rig, kind), "wrong_password")
    expect_refused(start(rig, kind, "--password-file", "server.txt"), "wrong_session_password")
    (rig.folder / "both.txt").write_bytes(f"{SERVER}\r\n\r\n{SESSION}".encode("utf-8-sig"))
    expect_joined(start(rig, kind, "--password-file", "both.txt"))


def test_passwords_come_from_the_environment(rig, kind, monkeypatch):
    serve_locked(rig)
    monkeypatch.setenv("SPRINGBERRY_PASSWORD", SERVER)
    monkeypatch.setenv("SPRINGBERRY_SESSION_PASSWORD", SESSION)
    expect_joined(start(rig, kind))


@pytest.mark.parametrize("file, cause", [("missing", "No such file"), ("blank", "it holds no")])
def test_an_unusable_password_file_is_named(rig, kind, file, cause):
    rig.serve()
    (rig.folder / "blank").write_text("\n\n")
    client = start(rig, kind, "--password-file", file)
    assert client.wait() > 0
    assert f"{file}: {cause}" in client.stderr


def test_a_client_that_never_heard_joined_still_owns_its_name(rig, kind):
    """The claim waits for the disk, and is written after the client has died."""
    rig.serve()
    rig.run("springberry", "admin", "--db", rig.db, "create", "party")
    with rig.database_locked():
        first = start(rig, kind)
        try:
            rig.server.log.take(lambda line: "locked" in line, "trying to write the claim")
        finally:
            first.kill()
    assert "joined" not in first.stdout
    until(lambda: rig.sql("select 1 from players where player = 'ada'"), "the name is claimed")

    stranger = rig.peer()
    stranger.ask_to_join("ada", token="s" * 32)
    assert stranger.parting_reason() == "name_taken"
    expect_joined(start(rig, kind))
