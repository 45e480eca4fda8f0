"""The load command, against the benchmark's world."""

import json
import shutil
from pathlib import Path

import pytest

WORLD = Path(__file__).resolve().parents[1] / "bench" / "world"


def load(rig, *flags, status=0):
    return rig.run(
        "springberry-bot", "load", "--connect", rig.server.address, *flags, status=status)


def test_a_load_reports_what_arrived_and_can_run_again(rig):
    rig.serve(WORLD)
    for _ in range(2):
        running, line = load(
            rig, "--sessions", "2", "--players", "3", "--seconds", "1").stdout.splitlines()
        report = json.loads(line)
        assert running == "running"
        assert (report["players"], report["joined"], report["failures"]) == (6, 6, 0)
        assert report["snapshots"] >= 6
        assert report["payload_bytes_per_player_per_second"] > 0
    assert rig.sql("select session, count(*) from players group by 1 order by 1") == [
        ("load-1", 3), ("load-2", 3)]


def test_players_who_stand_where_nothing_moves_are_sent_few_snapshots(rig, tmp_path):
    world = tmp_path / "still"
    shutil.copytree(WORLD, world, ignore=shutil.ignore_patterns("yard"))
    rig.serve(world)
    report = json.loads(load(
        rig, "--sessions", "1", "--players", "2", "--seconds", "6", "--still"
    ).stdout.splitlines()[1])
    assert report["units_walked_per_player_per_second"] == 0
    assert 0 < report["snapshots"] < 0.8 * report["snapshots_due"]


def test_a_refused_player_fails_the_load(rig):
    rig.serve(WORLD, "--max-players", "2")
    result = load(rig, "--sessions", "1", "--players", "3", status=1)
    assert json.loads(result.stdout)["failures"] == 1
    assert "full" in result.stderr


@pytest.mark.parametrize("flags", [
    ("--players", "17"), ("--seconds", "0"), ("--sessions", "many"), ("--sessions", "1001")])
def test_a_count_out_of_range_is_named(rig, flags):
    rig.serve(WORLD)
    assert flags[0] in load(rig, *flags, status=2).stderr
