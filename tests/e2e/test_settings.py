"""`serve` takes its settings from flags, the environment and a config file."""

import pytest

from harness.process import BIN
from harness.server import Server
from harness.worlds import FIRST_STEPS

CLEAN = f"world = {FIRST_STEPS}\ndb = kept.db\nlisten = 127.0.0.1:0\nmax-players = 1\n"
AS_SAVED = {
    "clean": CLEAN.encode(),
    "bom-crlf": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "typed": (f"[server]\n; ours\n\n  World: '{FIRST_STEPS}'\nDB=\"kept.db\" # the save\n"
              "listen\t=\t127.0.0.1:0\nMAX_PLAYERS = 1 ; just me").encode(),
}


def write_config(rig, contents):
    path = rig.folder / "etc" / "springberry.conf"
    path.parent.mkdir()
    path.write_bytes(contents)
    return path


def serve(rig, *flags):
    rig.server = rig.spawn(Server, "the server", [BIN / "springberry", "serve", *flags])
    rig.server.wait_until_ready()


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_config_file_is_read_as_people_save_it(rig, form):
    serve(rig, "--config", write_config(rig, AS_SAVED[form]))
    rig.join("ada")
    rig.bot("bo").expect("refused", reason="server_full")
    assert (rig.folder / "etc" / "kept.db").exists()


def test_flags_win_over_the_environment_which_wins_over_the_file(rig, monkeypatch):
    monkeypatch.setenv("SPRINGBERRY_CONFIG", str(write_config(rig, CLEAN.encode())))
    monkeypatch.setenv("SPRINGBERRY_MAX_PLAYERS", "2")
    monkeypatch.setenv("SPRINGBERRY_DB", "environment.db")
    serve(rig, "--db", "flag.db")
    rig.join("ada")
    rig.join("bo")
    assert [path.name for path in rig.folder.rglob("*.db")] == ["flag.db"]


@pytest.mark.parametrize("line, complaint", [
    ("log_level = loud", "line 5: log_level must be debug, info, warning or error, not 'loud'"),
    ("loglevl = info", "line 5: unknown setting 'loglevl'; did you mean 'log-level'?"),
    ("db = other.db", "line 5: db is already set on line 2"),
    ("log-level", "line 5: expected KEY = VALUE"),
    ("log-level = 'info", "line 5: the quotes"),
])
def test_a_wrong_setting_names_its_place_key_and_allowed_values(rig, line, complaint):
    config = write_config(rig, (CLEAN + line).encode())
    failed = rig.run("springberry", "serve", "--config", config, status=2)
    assert f"{config}: {complaint}" in failed.stderr


def test_another_encoding_is_refused_with_its_place_and_the_mend(rig):
    config = write_config(rig, (CLEAN + "# Zoë's").encode("cp1252"))
    assert (f"{config}: line 5, column 5: byte 0xEB is not UTF-8; save the file as UTF-8"
            in rig.run("springberry", "serve", "--config", config, status=2).stderr)


def test_a_wrong_variable_is_named(rig, monkeypatch):
    monkeypatch.setenv("SPRINGBERRY_MAX_PLAYERS", "lots")
    failed = rig.run("springberry", "serve", "--world", FIRST_STEPS, status=2)
    assert "SPRINGBERRY_MAX_PLAYERS must be a whole number from 1 to 4000" in failed.stderr


@pytest.mark.parametrize("setting, shown", [
    ("db", "a.db\n"), ("max-players", "8\n"), ("watch", "true\n"), ("log-level", "error\n"),
    ("listen", "")])
def test_show_prints_only_what_was_given(rig, setting, shown):
    (rig.folder / "game.conf").write_text("db = a.db\nmax-players = 8\nlog-level = ERROR\n")
    done = rig.run("springberry", "serve", "--config", "game.conf", "--watch", "--show", setting)
    assert done.output.all() == shown.splitlines()
    assert not (rig.folder / "a.db").exists()


def test_show_is_only_a_flag(rig, monkeypatch):
    config = write_config(rig, (CLEAN + "show = db").encode())
    assert (f"{config}: line 5: show is not a setting; give it as the flag --show"
            in rig.run("springberry", "serve", "--config", config, status=2).stderr)
    monkeypatch.setenv("SPRINGBERRY_SHOW", "db")
    rig.serve(FIRST_STEPS)
    assert rig.bot("ada").expect("joined")["world"] == "First steps"
