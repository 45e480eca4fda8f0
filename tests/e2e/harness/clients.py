"""The command lines of the sample clients, each of which joins "party" as "ada"."""

import sys

from harness.process import BIN, ROOT, Argument, Process

SAMPLES = ROOT / "client-sample"
KINDS = ("bot", "python", "love")


def client_command(kind: str, address: str, *flags: Argument) -> list[Argument]:
    """It keeps its token in the folder that it runs in."""
    identity = ["--identity", "ada.identity"]
    programs: dict[str, list[Argument]] = {
        "bot": [BIN / "springberry-bot", *identity, "--script", "-"],
        "python": [sys.executable, SAMPLES / "python" / "collect_coin.py", *identity],
        "love": ["sh", "-c", 'XDG_DATA_HOME=$PWD exec love "$@"', "love", SAMPLES / "love",
                 "--collect"],
    }
    return [*programs[kind], "--connect", address, "--session", "party", "--name", "ada", *flags]


def expect_joined(client: Process) -> None:
    """Ends it once it has."""
    try:
        client.output.take(lambda line: "joined" in line, "joining")
    finally:
        client.kill()


def expect_refused(client: Process, reason: str) -> None:
    assert client.wait() == 1
    assert reason in client.stdout + client.stderr
