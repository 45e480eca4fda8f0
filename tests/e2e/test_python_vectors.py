"""The Python client agrees with the published test vectors."""

import dataclasses
import json
import keyword

import pytest
from dissononce.dh.x25519.private import PrivateKey
from dissononce.extras.dh.dangerous.dh_nogen import NoGenDH

from harness.process import ROOT
from springberry import Malformed, World, events, secure, wire
from springberry.model import Entity, Vector
from springberry.snapshots import Body, Row, Snapshot, SnapshotDecoder

VECTORS = json.loads((ROOT / "protocol" / "vectors" / "wire.json").read_bytes())
ENCRYPTION = json.loads((ROOT / "protocol" / "vectors" / "encryption.json").read_bytes())


def each(group, wanted=lambda vector: True):
    return pytest.mark.parametrize(
        "vector", list(filter(wanted, VECTORS[group])), ids=lambda vector: vector["name"])


def usual(vector):
    return vector["outcome"] == "ok" and not vector.get("unusual")


def decoded(decode, vector):
    try:
        value = decode(bytes.fromhex(vector["hex"]))
        outcome = "ignored" if value is None else "ok"
    except Malformed:
        value, outcome = None, "malformed"
    assert outcome == vector["outcome"], vector["name"]
    return value


def assert_means(value, means):
    if isinstance(means, dict):
        means = {key + "_" * keyword.iskeyword(key): each for key, each in means.items()}
        for key, expected in means.items():
            assert_means(getattr(value, key), expected)
        for field in dataclasses.fields(value):
            assert field.name in means or getattr(value, field.name) == field.default
    elif isinstance(means, list):
        for element, expected in zip(value, means, strict=True):
            assert_means(element, expected)
    else:
        assert (value, type(value)) == (means, type(means))


@each("requests", usual)
def test_requests_encode_as_published(vector):
    fields = dict(vector["means"])
    assert wire.encode_request(fields.pop("type"), **fields).hex() == vector["hex"]


@each("inputs", usual)
def test_inputs_encode_as_published(vector):
    assert wire.encode_input(**vector["means"]).hex() == vector["hex"]


@each("events")
def test_events_decode_as_published(vector):
    if event := decoded(wire.decode_event, vector):
        fields = dict(vector["means"])
        assert type(event) is events.BY_TYPE[fields.pop("type")]
        assert_means(event, fields)


def test_the_chain_of_snapshots_decodes_as_published():
    decoder = SnapshotDecoder()
    for vector in VECTORS["snapshots"]:
        if snapshot := decoded(decoder.decode, vector):
            means = vector["means"]
            rows = {row.pop("id"): Row(**row) for row in map(dict, means["rows"])}
            assert snapshot == Snapshot(means["frame"], Body(**means["self"]), rows)
            assert decoder.newest == means["frame"]


@pytest.mark.parametrize("frame, visit, x", [(100, 2, 60), (99, 2, 0), (100, 3, 0)])
def test_a_row_counts_only_for_the_entity_that_it_was_about(frame, visit, x):
    world = World()
    world.apply_event(events.Map(visit=2))
    world.apply_event(events.Entities(100, (Entity(20),)))
    world.apply_snapshot(Snapshot(frame, Body(visit=visit), {20: Row(x=1), 21: Row(x=1)}))
    assert world.entities == {20: Entity(20, position=Vector(x))}


@pytest.fixture
def channel(monkeypatch):
    given = {key: bytes.fromhex(value) for key, value in ENCRYPTION["handshake"].items()}
    fixed = NoGenDH(secure.X25519DH(), PrivateKey(given["client_ephemeral_secret"]))
    monkeypatch.setattr(secure, "X25519DH", lambda: fixed)
    handshake = secure.Handshake()
    assert handshake.greeting == given["hello"]
    channel = handshake.finish(given["answer"])
    assert channel.server_key == given["server_key"]
    return channel


def test_packets_are_sealed_and_opened(channel):
    for vector in ENCRYPTION["packets"]:
        message, packet = bytes.fromhex(vector["message"]), bytes.fromhex(vector["hex"])
        if vector["from"] == "client":
            assert channel.seal(vector["channel"], message) == packet
        else:
            assert channel.open(vector["channel"], packet) == message


def test_only_the_sound_and_fresh_arrivals_open(channel):
    for vector in ENCRYPTION["arrivals"]:
        message = decoded(lambda packet: channel.open(vector["channel"], packet), vector)
        assert (message and message.hex()) == vector.get("message")
