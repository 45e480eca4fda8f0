"""Each end of the admin socket refuses another user. Only root can play both."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from harness.process import BIN
from harness.waiting import DEADLINE

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="acting as another user needs root")

STRANGER = 65534


@pytest.fixture
def shared():
    """A folder that, unlike the rig's, every user can enter. Ask for it before the rig."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@contextmanager
def as_stranger():
    os.seteuid(STRANGER)
    try:
        yield
    finally:
        os.seteuid(0)


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_another_user_is_told_whom_to_run_as(shared, rig, mode):
    rig.db = shared / "save.db"
    rig.serve()
    (shared / "save.db.sock").chmod(mode)
    done = subprocess.run(
        [shutil.copy(BIN / "springberry", shared), "admin", "--db", rig.db, "status"],
        user=STRANGER, group=STRANGER, extra_groups=[], cwd=shared, capture_output=True, text=True,
        timeout=DEADLINE)
    assert done.returncode == 1 and "run this as the server's user" in done.stderr


def test_the_server_hangs_up_on_another_user_whatever_the_sockets_mode(shared, rig):
    def create(client, session):
        with client, suppress(ConnectionError):
            client.sendall(b"create\0" + session + b"\0")
            client.shutdown(socket.SHUT_WR)
            return client.recv(4096)
        return b""

    def connect():
        client = socket.socket(socket.AF_UNIX)
        client.settimeout(DEADLINE)
        client.connect(f"{rig.db}.sock")
        return client

    rig.db = shared / "save.db"
    rig.serve()
    (shared / "save.db.sock").chmod(0o666)
    with as_stranger():
        stranger = connect()
    assert create(stranger, b"theirs") == b""
    assert b"created" in create(connect(), b"ours")
    assert rig.sql("select session from sessions") == [("ours",)]


def test_nothing_is_sent_to_a_socket_that_another_user_serves(shared, rig):
    rig.db = shared / "save.db"
    rig.db.touch()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{rig.db}.sock")
        with as_stranger():
            listener.listen()
        refused = rig.run("springberry", "admin", "--db", rig.db, "create", "a", "moss", status=1)
        assert "does not own the database" in refused.stderr
        with listener.accept()[0] as caller:
            assert caller.recv(4096) == b""
