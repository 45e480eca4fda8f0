"""deploy/run.sh, in a copy of the project whose package manager and build are mocks."""

import os
import shlex
import shutil
import signal
import subprocess

import pytest

from harness.process import BIN, ROOT
from harness.server import Server
from harness.waiting import DEADLINE
from harness.web import fetch
from harness.worlds import FIRST_STEPS

PAGE = "build/share/springberry/web/index.html"
MOCKS = {
    "cmake": "true",
    "sudo": 'exec "$@"',
    "apt-get": 'echo "$*" >> apt.log',
    "apt-cache": '[ "$2" != "$NOT_OFFERED" ] && echo "  Candidate: 1.0"',
    "dpkg-query": 'for name; do :; done; case $name in $MISSING) exit 1;; esac; echo installed',
}


@pytest.fixture
def host(rig):
    project, mocks = rig.folder / "my project", rig.folder / "mocks"
    shutil.copytree(ROOT / "deploy", project / "deploy")
    (project / "build").mkdir()
    (project / "build" / "bin").symlink_to(BIN)
    (project / PAGE).parent.mkdir(parents=True)
    (project / PAGE).touch()
    mocks.mkdir()
    for name, body in MOCKS.items():
        (mocks / name).write_text(f"#!/bin/sh\n{body}\n")
        (mocks / name).chmod(0o755)

    def host(*flags, missing="nothing", not_offered=""):
        rig.server = rig.spawn(Server, "deploy/run.sh", [
            "env", f"PATH={mocks}:{os.environ['PATH']}", f"MISSING={missing}",
            f"NOT_OFFERED={not_offered}",
            project / "deploy" / "run.sh", "--listen", "127.0.0.1:0", *flags])
        rig.server.wait_until_ready()
        return rig.server

    return host


def test_it_hosts_the_demo_and_its_instructions_work(rig, host):
    server = host()
    server.output.take(lambda line: "Only this machine" in line, "the instructions")
    window, *commands, link = [line for line in server.output.all() if line.startswith("  ")]
    assert link.strip() == server.link()
    assert server.web_url().startswith("http://127.0.0.1:")
    assert fetch(server.web_url(), "/key").body.decode() == link.partition("#")[2]
    program, invite = shlex.split(window)
    assert program == "my project/build/bin/springberry-play"
    assert f"invite: {invite}" in server.output.all()
    shell = rig.spawn(Server, "the instructions", ["bash", "-ec", "\n".join(commands)])
    assert shell.wait() == 0
    assert "MoneyMedium" in shell.stdout and shell.stdout.endswith("party|5")

    server.stop(signal.SIGINT)
    assert (rig.folder / "my project" / "saves" / "demo.db").exists()
    assert not (rig.folder / "apt.log").exists()


@pytest.mark.parametrize("flags", [["--help"], ["--world", "mygame", "-h"]])
def test_help_installs_and_builds_nothing(rig, host, flags):
    for name in MOCKS:
        (rig.folder / "mocks" / name).write_text(f"#!/bin/sh\necho {name} was run >&2; exit 1\n")
    done = subprocess.run(
        [rig.folder / "my project" / "deploy" / "run.sh", *flags], capture_output=True, text=True,
        env={"PATH": f"{rig.folder / 'mocks'}:{os.environ['PATH']}"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Usage: deploy/run.sh")


def test_its_instructions_leave_out_a_databases_password(rig, host):
    programs = rig.folder / "my project" / "build" / "bin"
    programs.unlink()
    programs.mkdir()
    (programs / "springberry").write_text(
        f'#!/bin/sh\n[ "$2" != --show ] || exec {shlex.quote(str(BIN / "springberry"))} "$@"\n'
        "echo 'invite: springberry://host/party'\n")
    (programs / "springberry").chmod(0o755)
    done = subprocess.run(
        [programs.parents[1] / "deploy" / "run.sh", "--db", "postgresql://ada:sesame@db/game"],
        capture_output=True, text=True,
        env={"PATH": f"{rig.folder / 'mocks'}:{os.environ['PATH']}"})
    assert "psql URL -c 'select" in done.stdout
    assert "sesame" not in done.stdout + done.stderr


def test_it_says_so_if_the_link_has_no_page(rig, host):
    (rig.folder / "my project" / PAGE).unlink()
    host().output.take(lambda line: "left out the page" in line, "saying so")


def test_flags_replace_its_defaults_and_paths_are_the_callers(rig, host):
    host("--db=save.db", "--world", os.path.relpath(FIRST_STEPS, rig.folder))
    assert rig.bot("ada").expect("joined")["world"] == "First steps"
    assert rig.db.exists() and not (rig.folder / "my project" / "saves").exists()


@pytest.mark.parametrize("source", ["file", "environment"])
def test_settings_win_over_its_defaults(rig, host, monkeypatch, source):
    if source == "file":
        (rig.folder / "etc").mkdir()
        (rig.folder / "etc/game.conf").write_text(
            f"\ufeffWorld = '{FIRST_STEPS}'\r\ndb: ../save.db  # ours\r\n", encoding="utf-8")
        server = host("--config", "etc/game.conf")
    else:
        monkeypatch.setenv("SPRINGBERRY_WORLD", str(FIRST_STEPS))
        monkeypatch.setenv("SPRINGBERRY_DB", "save.db")
        server = host()
    assert rig.bot("ada").expect("joined")["world"] == "First steps"
    assert rig.db.exists() and not (rig.folder / "my project" / "saves").exists()
    server.output.take(lambda line: "save.db 'select" in line, "naming that save")


@pytest.mark.parametrize("source", ["file", "environment"])
def test_a_setting_does_not_silently_leave_the_default_save_behind(rig, host, monkeypatch, source):
    project = rig.folder / "my project"
    (project / "saves").mkdir()
    (project / "saves" / "demo.db").touch()
    (rig.folder / "game.conf").write_text("db = save.db\n" if source == "file" else "")
    if source == "environment":
        monkeypatch.setenv("SPRINGBERRY_DB", "save.db")
    flags = ["--config", "game.conf"]
    refused = subprocess.run(
        [project / "deploy" / "run.sh", "--listen", "127.0.0.1:0", *flags], cwd=rig.folder,
        capture_output=True, text=True, timeout=DEADLINE,
        env={**os.environ, "PATH": f"{rig.folder / 'mocks'}:{os.environ['PATH']}"})
    assert refused.returncode == 1 and not rig.db.exists()
    old, new = [shlex.split(line.partition(":  ")[2])
                for line in refused.stderr.splitlines() if line.startswith("To ")]
    assert (old, new) == (["--db", "my project/saves/demo.db"], ["--db", "save.db"])
    host(*flags, *new).stop()
    host(*flags)


def test_a_config_files_world_gets_a_save_of_its_own(rig, host):
    (rig.folder / "game.conf").write_text(f"world = {FIRST_STEPS}\n")
    host("--config", "game.conf")
    saves = (rig.folder / "my project" / "saves").glob("*.db")
    assert [save.stem for save in saves] == [FIRST_STEPS.name]


@pytest.mark.parametrize("not_offered, installed", [
    ("", "libmsgpack-c-dev"),
    ("libmsgpack-c-dev", "libmsgpack-dev"),
])
def test_it_installs_only_what_is_missing_under_this_releases_name(
        rig, host, not_offered, installed):
    server = host(missing="libmsgpack*", not_offered=not_offered)
    server.log.take(lambda line: "Installing" in line and installed in line, "saying so")
    update, install = (rig.folder / "apt.log").read_text().splitlines()
    assert update.startswith("update")
    assert [word for word in install.split() if word[0] != "-"] == ["install", installed]
