"""Passwords, from the command line to the bytes on disk."""

import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness.bot import Bot
from harness.process import BIN
from harness.worlds import FIRST_STEPS

SERVER, SESSION = "sésame, ouvre-toi", "crumbs-in-the-moss"


def hash_password(text):
    return subprocess.run([BIN / "springberry", "hash-password"], input=text.encode(),
                          capture_output=True, check=False)


def bot(rig, name, *passwords, session="party", flags=()):
    command = [BIN / "springberry-bot", "--connect", rig.server.address, "--session", session,
               "--name", name, "--identity", f"{name}.identity", "--script", "-", *flags]
    if passwords:
        file = rig.folder / f"password-{len(rig.processes)}"
        file.write_bytes("".join(line + "\r\n" for line in passwords).encode("utf-8-sig"))
        command += ["--password-file", file]
    return rig.spawn(Bot, name, command)


def serve_locked(rig, *flags):
    hashed = hash_password(SERVER + "\n").stdout.decode().strip()
    assert hashed.startswith("$argon2id$")
    return rig.serve(FIRST_STEPS, "--password-hash", hashed, *flags)


def test_the_server_password_is_needed_and_does_not_become_the_sessions(rig):
    server = serve_locked(rig)
    bot(rig, "ada").expect("refused", reason="wrong_password")
    bot(rig, "ada", "guess").expect("refused", reason="wrong_password")
    bot(rig, "ada", SERVER).expect("joined")
    server.stop()
    (rig.folder / "secret").write_text("changed\n")
    rig.serve(FIRST_STEPS, "--password-file", rig.folder / "secret")
    bot(rig, "ada", SERVER).expect("refused", reason="wrong_password")
    bot(rig, "ada", "changed").expect("joined")


def test_a_password_can_guard_creation_alone(rig, monkeypatch):
    serve_locked(rig, "--create-sessions", "password")
    bot(rig, "bo").expect("refused", reason="wrong_password")
    with monkeypatch.context() as patch:
        patch.setenv("SPRINGBERRY_PASSWORD", SERVER)
        bot(rig, "ada").expect("joined")
    bot(rig, "bo").expect("joined")


def test_a_reconnecting_bot_gives_up_on_a_wrong_password(rig):
    server = rig.serve()
    ada = bot(rig, "ada", flags=["--reconnect"])
    ada.expect("joined")
    server.stop()
    serve_locked(rig, "--listen", server.address)
    ada.expect("refused", reason="wrong_password")
    assert ada.wait() == 1


@contextmanager
def short_of_memory(server):
    """Leaves the server less address space than Argon2id takes."""
    pages = int(Path(f"/proc/{server.pid}/statm").read_text().split()[0])
    before = resource.prlimit(server.pid, resource.RLIMIT_AS)
    limit = pages * resource.getpagesize() + (32 << 20)
    resource.prlimit(server.pid, resource.RLIMIT_AS, (limit, before[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_AS, before)


def test_a_lack_of_memory_is_neither_a_wrong_password_nor_a_guess(rig):
    server = serve_locked(rig)
    bot(rig, "ada", "guess").expect("refused", reason="wrong_password")
    with short_of_memory(server):
        for _ in range(12):
            assert "memory" in bot(rig, "ada", SERVER).expect(
                "refused", reason="server_full")["text"]
    bot(rig, "ada", SERVER).expect("joined")
    server.log.take(lambda line: "too little memory" in line, "telling the operator")


def test_a_session_is_not_created_without_the_memory_to_lock_it(rig):
    server = rig.serve()
    bot(rig, "ada", SESSION, session="first").expect("joined")
    with short_of_memory(server):
        bot(rig, "ada", SESSION).expect("refused", reason="server_full")
    assert rig.sql("select session from sessions") == [("first",)]


def test_no_secret_reaches_the_log_a_recording_or_the_database(rig):
    server = serve_locked(rig, "--log-level", "debug", "--record", rig.folder / "recordings")
    bot(rig, "ada", SERVER, SESSION).expect("joined")
    bot(rig, "bo", SERVER).expect("refused", reason="wrong_session_password")
    bot(rig, "bo", SERVER, "a-near-miss").expect("refused", reason="wrong_session_password")
    token = "t0k3n" * 8
    peer = rig.peer()
    peer.join("cy", token=token, password=SERVER, session_password=SESSION)
    server.stop()

    files = [*rig.folder.glob("save.db*"), *(rig.folder / "recordings").rglob("*")]
    kept = b"".join(file.read_bytes() for file in files if file.is_file())
    assert b"$argon2id$" in kept and "'cy' joined" in server.stderr
    for secret in SERVER, SESSION, "a-near-miss", token:
        assert secret.encode() not in kept
        assert secret not in server.stdout + server.stderr
    for (view,) in rig.sql("select name from sqlite_schema where type = 'view'"):
        assert "argon2" not in str(rig.sql(f"select * from {view}"))


def test_an_exported_session_keeps_its_password(rig):
    server = rig.serve()
    bot(rig, "ada", SESSION).expect("joined")
    server.stop()
    export = rig.run("springberry", "save", "export", "--db", rig.db, "--session", "party")
    (rig.folder / "party.json").write_text(export.stdout)
    rig.db = rig.folder / "other.db"
    rig.run("springberry", "save", "import", "--db", rig.db, rig.folder / "party.json")
    rig.serve()
    bot(rig, "bo").expect("refused", reason="wrong_session_password")
    bot(rig, "ada", SESSION).expect("joined")


@pytest.mark.parametrize("flags, complaint", [
    (["--password-hash", "hunter2"], "password-hash must be an Argon2id hash"),
    (["--password-file", "missing"], "missing: No such file"),
    (["--password-file", "/dev/null"], "holds no password"),
    (["--create-sessions", "password"], "give password-hash or password-file"),
])
def test_a_wrong_setting_is_named(rig, flags, complaint):
    server = rig.run("springberry", *rig.serve_command()[1:], *flags, status=1)
    assert complaint in server.stderr and "hunter2" not in server.stderr
    assert not rig.db.exists()


@pytest.mark.parametrize("text", ["", "\n", "x" * 129])
def test_only_a_usable_password_is_hashed(text):
    result = hash_password(text)
    assert (result.returncode, result.stdout) == (1, b"")
