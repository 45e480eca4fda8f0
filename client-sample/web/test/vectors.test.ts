import assert from "node:assert/strict";
import { test } from "node:test";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { encode } from "@msgpack/msgpack";
import { Blueprints } from "../src/link/blueprints.js";
import { Handshake, type Channel } from "../src/link/noise.js";
import { Motion, type Body } from "../src/motion/motion.js";
import { toSubunits, toUnits, type Vec } from "../src/units.js";
import { serverEvent, type EntityInfo } from "../src/wire/events.js";
import { decodeEvent, encodeInput, encodeRequest, type Command } from "../src/wire/messages.js";
import type { Request } from "../src/wire/requests.js";
import { Malformed } from "../src/wire/shape.js";
import { Snapshots } from "../src/wire/snapshots.js";
import { vectors } from "./support/files.js";

interface Vector<Means = Record<string, unknown>> {
  name: string;
  hex: string;
  outcome: "ok" | "ignored" | "malformed";
  unusual?: boolean;
  means: Means;
}

const wire = vectors<{
  requests: Vector[];
  events: Vector[];
  snapshots: Vector[];
  lean_snapshots: Vector[];
  blueprints: Vector[];
  inputs: Vector<{ ack?: number; first: number; commands?: Command[] }>[];
}>("wire");

/** As the vectors write it: in subunits, and without what is zero, false, empty or the plain case. */
function written(value: unknown, key = ""): unknown {
  if (typeof value !== "object" || value === null)
    return ["nowhere", "unknown", "upright", "none", "touch"].includes(value as string)
      ? undefined
      : value || undefined;
  if (Object.keys(value).join() === "x,y,z" && key !== "self")
    return written(toSubunits(value as Vec));
  if (Array.isArray(value)) {
    const elements = value.map((element) => written(element));
    return elements.some((element) => element !== undefined) ? elements : undefined;
  }
  const kept = Object.entries(value)
    .map(([name, field]) => [name, written(field, name)])
    .filter(([, field]) => field !== undefined);
  return kept.length ? Object.fromEntries(kept) : undefined;
}

function check({ outcome, means }: Vector, read: () => unknown): void {
  if (outcome === "malformed") assert.throws(read, Malformed);
  else if (outcome === "ignored") assert.equal(read(), undefined);
  else assert.deepEqual(written(read()), written(means));
}

const usual = ({ outcome, unusual }: Vector<unknown>) => outcome === "ok" && !unusual;

for (const { name, hex, means } of wire.requests.filter(usual))
  test(`request: ${name}`, () => {
    const position = means.position as [number, number, number] | undefined;
    const request = { ...means, position: position && toUnits(...position) } as Request;
    assert.equal(bytesToHex(encodeRequest(request)), hex);
  });

for (const { name, hex, means } of wire.inputs.filter(usual))
  test(`input: ${name}`, () => {
    assert.equal(bytesToHex(encodeInput(means.ack ?? 0, means.first, means.commands ?? [])), hex);
  });

for (const vector of wire.events)
  test(`event: ${vector.name}`, () => {
    const means = vector.means?.type === "collected" ? { count: 1, ...vector.means } : vector.means;
    check({ ...vector, means }, () => decodeEvent(hexToBytes(vector.hex)));
  });

for (const chain of ["snapshots", "lean_snapshots"] as const) {
  const snapshots = new Snapshots();
  for (const vector of wire[chain])
    test(`${chain}: ${vector.name}`, () => {
      check(vector, () => {
        const snapshot = snapshots.decode(hexToBytes(vector.hex));
        return (
          snapshot && { ...snapshot, rows: [...snapshot.rows].map(([id, row]) => ({ id, ...row })) }
        );
      });
    });
}

const blueprints = new Blueprints();
for (const vector of wire.blueprints)
  test(`blueprint: ${vector.name}`, () => {
    check(vector, () => {
      assert.deepEqual(blueprints.read(hexToBytes(vector.hex)), []);
      const [map, told] = blueprints.read(encode({ type: "map" }));
      assert(map?.type === "map" && told?.type === "entities");
      return { colliders: map.colliders, entities: told.entities };
    });
  });

interface Packet {
  name: string;
  from: string;
  channel: Channel;
  hex: string;
  message: string;
  outcome?: Vector["outcome"];
}

const { handshake, packets, arrivals } = vectors<{
  handshake: Record<"client_ephemeral_secret" | "hello" | "answer" | "server_key", string>;
  packets: Packet[];
  arrivals: Packet[];
}>("encryption");

function shakeHands(answer = hexToBytes(handshake.answer)) {
  const ours = new Handshake(hexToBytes(handshake.client_ephemeral_secret));
  assert.equal(bytesToHex(ours.hello), handshake.hello);
  return ours.finish(answer);
}

test("encryption: a whole connection", () => {
  const secure = shakeHands();
  assert.equal(bytesToHex(secure.serverKey), handshake.server_key);
  for (const { from, channel, message, hex } of packets)
    if (from === "client") assert.equal(bytesToHex(secure.seal(channel, hexToBytes(message))), hex);
    else assert.deepEqual(secure.open(channel, hexToBytes(hex)), hexToBytes(message));
});

test("encryption: late, repeated and forged packets", () => {
  const secure = shakeHands();
  for (const { name, channel, hex, outcome, message } of arrivals) {
    const open = () => secure.open(channel, hexToBytes(hex));
    if (outcome === "malformed") assert.throws(open, Malformed, name);
    else assert.deepEqual(open(), outcome === "ignored" ? undefined : hexToBytes(message), name);
  }
});

test("encryption: an altered answer is refused", () => {
  for (const place of [0, 1, 33, 96]) {
    const answer = hexToBytes(handshake.answer).map((byte, i) => (i === place ? byte ^ 1 : byte));
    assert.throws(() => shakeHands(answer), Malformed);
  }
});

interface Walk {
  name: string;
  colliders: { entity?: number; schedule?: EntityInfo["schedule"] }[];
  entities?: number[];
  start: Body;
  steps: { command: Command; frames: number; self: Partial<Body> }[];
}

for (const walk of vectors<{ walks: Walk[] }>("movement").walks)
  test(`movement: ${walk.name}`, () => {
    const motion = new Motion();
    const map = serverEvent({ ...walk, type: "map" });
    assert(map?.type === "map");
    motion.loadMap(map);
    for (const id of walk.entities ?? []) {
      const schedule = walk.colliders.find(({ entity }) => entity === id)?.schedule;
      motion.add(id, schedule ?? { since: 0, phase: 0, frames: 0 });
    }
    let body = walk.start;
    for (const { command, frames, self } of walk.steps) {
      for (let i = 0; i < frames; i++) body = motion.step(body, command).body;
      assert.deepEqual(written(body, "self"), written(self, "self"));
    }
  });
