"""What a service manager hears from the server."""

import socket

import pytest

from harness.process import Process
from harness.server import Server
from harness.waiting import DEADLINE


@pytest.fixture
def manager():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.settimeout(DEADLINE)
        yield manager


def serve_under(rig, name, kind=Server):
    return rig.spawn(kind, "the server", ["env", f"NOTIFY_SOCKET={name}", *rig.serve_command()])


@pytest.mark.parametrize("abstract", [False, True])
def test_it_is_told_once_the_server_answers(rig, manager, abstract):
    manager.bind("" if abstract else str(rig.folder / "n"))  # "" has the kernel choose a name
    name = manager.getsockname()
    serve_under(rig, "@" + name[1:].decode() if abstract else name)
    assert manager.recv(64) == b"READY=1"
    rig.run("springberry", "admin", "--db", rig.db, "status")


def test_a_failed_start_is_never_ready(rig, manager):
    manager.bind(str(rig.folder / "n"))
    rig.db.write_text("This is no database.\n" * 100)
    assert serve_under(rig, manager.getsockname(), Process).wait() == 1
    manager.setblocking(False)
    with pytest.raises(BlockingIOError):
        manager.recv(64)


@pytest.mark.parametrize("name", ["missing", "long" * 40])
def test_a_manager_out_of_reach_is_logged_and_play_goes_on(rig, name):
    rig.server = serve_under(rig, rig.folder / name)
    rig.server.wait_until_ready()
    rig.server.log.take(lambda line: "cannot tell the service manager" in line, "the warning")
    rig.join("ada")
