import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Button, Identity, parseLink } from "../src/index.js";
import { Login } from "../src/link/login.js";
import { Pieces } from "../src/link/pieces.js";
import { signLogin } from "../src/link/signature.js";
import { Controls } from "../src/motion/controls.js";
import { Motion } from "../src/motion/motion.js";
import { Track } from "../src/motion/track.js";
import { serverEvent, type EventOf, type ServerEvent } from "../src/wire/events.js";
import { encodeRequest, unpack } from "../src/wire/messages.js";
import { Malformed } from "../src/wire/shape.js";
import { Mirror } from "../src/world/mirror.js";
import { scratch } from "./support/files.js";

const SECRET = "0123456789abcdef".repeat(4);

function event<Type extends ServerEvent["type"]>(type: Type, fields: object = {}): EventOf<Type> {
  return serverEvent({ type, ...fields }) as EventOf<Type>;
}

class Listener extends Mirror {
  hear(type: ServerEvent["type"], fields?: object): void {
    this.reflect(event(type, fields));
  }
}

test("a link gives the socket, the session and the key, under any prefix", () => {
  const key = "k".repeat(43);
  assert.deepEqual(parseLink(`https://[::1]:8/a/play/play/t%C3%A9%2F2#${key}`), {
    socket: "wss://[::1]:8/a/play/ws",
    base: "https://[::1]:8/a/play/",
    session: "té/2",
    key,
  });
  for (const link of ["http://host", "http://host/", "ws://host/ws", "http://host/index.html?x"])
    assert.equal(parseLink(link).socket, "ws://host/ws");
  assert.throws(() => parseLink("springberry://host/picnic"), /starts with http/);
  assert.throws(() => parseLink("http://host/play/picnic#cut"), /not whole/);
});

test("an identity gives the token that the other clients make of it", () => {
  const identity = Identity.parse(`\uFEFF# mine\r\n${SECRET.toUpperCase()}\r\n`);
  assert.equal(
    identity.token("picnic", "Åda"),
    "e3d1f960a813bbdb0c76d21e5e4de5383b248181421d226f24e2088d004aa7a5",
  );
});

test("an identity file is made once, for its owner only, and a broken one is left alone", (t) => {
  const file = path.join(scratch(t), "ada.identity");
  assert.equal(Identity.inFile(file).toString(), Identity.inFile(file).toString());
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  fs.writeFileSync(file, "abc");
  assert.throws(() => Identity.inFile(file), /ada\.identity: not an identity/);
  assert.equal(fs.readFileSync(file, "utf8"), "abc");
});

test("the names of the claim are tried once, and their token is not sent", () => {
  const identity = Identity.parse(SECRET);
  const key = new Uint8Array(32);
  const login = new Login({ url: "", player: "Ada", identity }, "picnic");
  const refusal = event("refused", { reason: "name_taken", session: "work", player: "Ada" });
  const token = identity.token("work", "Ada");
  assert(login.respell(refusal));
  assert(!login.respell({ ...refusal, session: "play" }));
  const join = login.request(key);
  assert.deepEqual([join.session, join.login_key], ["picnic", signLogin(token, key).login_key]);
  assert(!JSON.stringify(join).includes(token));
});

test("what the server would hang up on is never sent", () => {
  assert.deepEqual(unpack(encodeRequest({ type: "chat", text: "a\0\ud83d😀" })), {
    type: "chat",
    text: "a\uFFFD\uFFFD😀",
  });
  assert.throws(() => encodeRequest({ type: "choose", choice: 0.5 }), /choice must be a whole/);
});

test("pieces are joined, within the limit on an event", () => {
  const pieces = new Pieces();
  assert.equal(pieces.add(Uint8Array.of(0xc1, 1, 7)), undefined);
  assert.throws(() => pieces.add(Uint8Array.of(0x80)), Malformed);
  assert.deepEqual(pieces.add(Uint8Array.of(0xc1, 0, 8)), Uint8Array.of(7, 8));
  const full = new Uint8Array(65519);
  full.set([0xc1, 1]);
  for (let i = 0; i < 256; i++) pieces.add(full);
  assert.throws(() => pieces.add(full), /over 16 MiB/);
});

test("a press between two frames is kept, and a second one follows a release", () => {
  const controls = new Controls();
  controls.set(0, 0, Button.jump);
  controls.set(3, -4, 0);
  assert.deepEqual(controls.next(), [60, -80, Button.jump]);
  controls.set(NaN, Infinity, Button.jump);
  assert.deepEqual(
    [controls.next(), controls.next()],
    [
      [0, 0, 0],
      [0, 0, Button.jump],
    ],
  );
});

test("a track glides and turns the short way, but not across a teleport", () => {
  const clip = { index: 0, since: 0, phase: 0, direction: 0 };
  const seen = (frame: number, x: number, facing: number) => ({
    frame,
    position: { x, y: 0, z: 0 },
    facing,
    pose: 0,
    marks: 0,
    inside: -1,
    clip,
  });
  const track = new Track(seen(0, 0, 0.875));
  track.add(seen(3, 1, 0.125));
  track.add(seen(6, 50, 0));
  assert(!track.add(seen(4, 9, 0)));
  assert.deepEqual(
    [-1, 1.5, 5, 9].map((frame) => track.at(frame, true).position.x),
    [0, 0.5, 1, 50],
  );
  assert.equal(track.at(1.5, true).facing, 0);
});

test("a track coasts for a while when its player rests, and comes back without a jump", () => {
  const clip = { index: 0, since: 0, phase: 0, direction: 0 };
  const still = { facing: 0, pose: 0, marks: 0, inside: -1, clip, coasts: true };
  const seen = (frame: number, x: number) => ({ ...still, frame, position: { x, y: 0, z: 0 } });
  const shown = (track: Track, ...frames: number[]) =>
    frames.map((frame) => track.at(frame, false).position.x);

  const walker = new Track(seen(0, 0));
  walker.add(seen(4, 1));
  assert.deepEqual(shown(walker, 8, 12, 16, 40, 99), [2, 3, 4, 4, 1]);
  walker.add({ ...seen(19, 3), coasts: false });
  assert.deepEqual(shown(walker, 8, 12, 19, 99), [2, 3, 3, 3]);

  const stander = new Track(seen(0, 0));
  stander.add(seen(12, 1));
  assert.deepEqual(shown(stander, 9, 10.5, 12), [0, 0.5, 1]);
});

test("a clip plays there and back, with a cell's own rectangle", () => {
  const motion = new Motion();
  const overrides = [{}, { has_rect: true, x: 5, y: 6, width: 7, height: 8 }];
  const clips = [{ key: "Idle", start: 3, length: 3, ticks: 10, ping_pong: true, overrides }];
  motion.loadClips(event("clips", { companion: "moth", width: 16, height: 32, columns: 4, clips }));
  const at = (now: number) =>
    motion.sprite("moth", { index: 0, since: 100, phase: 0, direction: -1 }, now);
  assert.deepEqual(
    [100, 110, 120, 130, 140].map((now) => at(now)?.frame),
    [3, 4, 5, 4, 3],
  );
  assert.deepEqual(
    [at(120)?.x, at(120)?.y, at(120)?.flipX, at(110)?.width, at(110)?.originX],
    [16, 32, true, 7, 3.5],
  );
});

test("the mirror follows records, quests, partners and the desk", () => {
  const mirror = new Listener();
  const { save } = mirror;
  mirror.hear("joined", { player: "Ada", entity: 2 });
  mirror.hear("save", {
    records: [
      { type: "player", player: "Ada", max_stamina: 10, rested_at: 100 },
      { type: "container", player: "Ada", container: "bag", stacks: [{ item: "Leaf", count: 2 }] },
      { type: "named", kind: "flag", name: "paid", value: 1 },
      { type: "flag", slot: 3, on: true },
    ],
  });
  mirror.hear("save", { records: [{ type: "flag", slot: 3 }] });
  assert.deepEqual(
    [save.flag("paid"), save.flag(3), save.stacks("bag")[0]?.count],
    [true, false, 2],
  );
  assert.deepEqual(
    [69, 70, 100].map((frame) => save.stamina(frame)),
    [8, 9, 10],
  );
  mirror.hear("save", { whole: true });
  assert(!save.flag("paid"));

  for (const [id, state] of [
    ["a", "open"],
    ["b", "open"],
    ["c", "open"],
    ["a", "done"],
    ["b", "hidden"],
  ])
    mirror.hear("quest", { id, state });
  assert.deepEqual(
    mirror.quests.map(({ id, state }) => `${id} ${state}`),
    ["a done", "c open"],
  );

  mirror.hear("player_joined", { player: "Bo", entity: 1 });
  mirror.hear("partners", { partners: [{ player: "Bo", entity: 1, map: "pond" }] });
  assert.deepEqual(
    mirror.party.map(({ map }) => map),
    ["pond", ""],
  );
  mirror.hear("partners");
  assert.equal(mirror.party[0]?.map, "");

  mirror.hear("desk", { entity: 20 });
  mirror.hear("fuel", { frame: 50, entity: 20, units: 1, frames: 60 });
  mirror.hear("fuel", { frame: 50, entity: 21, units: 9, frames: 900 });
  assert.equal(mirror.desk?.burnsUntil, 110);
  mirror.hear("closed");
  assert.equal(mirror.desk, undefined);
});
