import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Button, distance, Identity, type Client } from "../src/index.js";
import { scratch } from "./support/files.js";
import { Server, until } from "./support/server.js";

const FLOOR = { min: [-30, -1, -30], max: [30, 0, 30] };

function world(solids: object[] = [], entities: object[] = []) {
  return {
    "world.json": { format: 1, name: "Pond", start: { map: "bank", position: [0, 0, 0] } },
    "companions/moth.json": { id: "moth", motion: { motion_class: "Hover" } },
    "maps/isle.json": { solids: [FLOOR] },
    "maps/bank.json": {
      solids: [FLOOR, ...solids],
      lines: {
        toll: "Five coins?|prompt,yesno,pay,bye|",
        pay: "|money,-5||flag,2,true|Through you go.",
        bye: "|companion,moth|Suit yourself.",
      },
      entities: [
        { type: "item", item: "MoneyMedium", position: [2, 0, 0], activationflag: 1 },
        { type: "npc", name: "Moss", position: [3, 0, 1], line: "toll" },
        ...entities,
      ],
    },
  };
}

async function takeCoin(client: Client): Promise<void> {
  assert(await client.walkTo({ x: 2, z: 0 }));
  await until(() => client.save.money === 5);
}

async function frames(client: Client, count: number): Promise<void> {
  const end = client.clock + count;
  await until(() => client.clock >= end);
}

test("a player who reads a dialogue goes quiet, and then plays on", async (t) => {
  const server = await Server.serve(t, world());
  const ada = await server.join("Ada");
  assert(await ada.walkTo({ x: 3, z: 2 }));
  ada.press(Button.interact);
  await until(() => ada.dialogue !== undefined);
  for (let lap = 1, heard = Infinity; heard > 4; lap++) {
    assert(lap <= 20, "the snapshots never thinned out");
    const before = ada.stats.snapshots;
    await frames(ada, 60);
    heard = ada.stats.snapshots - before;
  }
  ada.choose(1);
  await until(() => ada.dialogue?.text.includes("Suit yourself") ?? false);
  ada.confirm();
  await until(() => !ada.dialogue && ada.self!.freeToMove);
  assert(await ada.walkTo({ x: 3, z: 6 }));
});

test("two players see each other, talk, pay and share the save", async (t) => {
  const server = await Server.serve(t, world());
  const ada = await server.join("Ada");
  const bo = await server.join("Bo", { url: ada.invite });
  assert.deepEqual(
    bo.party.map(({ player, own }) => [player, own]),
    [
      ["Ada", false],
      ["Bo", true],
    ],
  );

  await takeCoin(ada);
  await until(() => distance(bo.entity(1)!.position, { x: 2, y: 0, z: 0 }) < 0.05);
  await until(() => !bo.entities().some(({ kind }) => kind === "item"));

  ada.press(Button.interact);
  assert.equal((await ada.next("dialogue")).wait, "choice");
  ada.choose(0);
  await until(() => bo.save.flag(2) && ada.dialogue?.wait === "confirm");
  assert.equal(bo.save.money, 0);
  ada.confirm();
  await ada.next("dialogue_end");

  ada.chat("héllo");
  assert.equal((await bo.next("chat")).text, "héllo");
  ada.ping({ x: 1.5, y: 0, z: -2 });
  assert.deepEqual((await bo.next("ping")).position, { x: 1.5, y: 0, z: -2 });
  assert(!ada.chat("x".repeat(2000)));
  await ada.leave();
  await until(() => bo.party.length === 1);
});

test("a companion, a spring, another map and a reload", async (t) => {
  const spring = { type: "spring", position: [2, 0, -4], jump_to: [12, 0, -4], height: 4 };
  const exit = {
    type: "exit",
    position: [15, 0, -4],
    size: [1, 3, 4],
    map: "isle",
    arrive: [7, 0, 7],
  };
  const server = await Server.serve(t, world([], [spring, exit]));
  const [ada, bo] = [await server.join("Ada"), await server.join("Bo")];
  const sprite = () => ada.sprite(ada.entities().find(({ kind }) => kind === "companion")?.id ?? 0);
  await takeCoin(ada);
  ada.press(Button.interact);
  await ada.next("dialogue");
  assert.equal(ada.self?.freeToMove, false);
  ada.choose(1);
  await ada.next("dialogue", ({ wait }) => wait === "confirm");
  ada.confirm();
  await until(() => ada.self?.freeToMove && sprite()?.width);

  const [own, told] = await Promise.all([
    ada.next("own_spring"),
    ada.next("spring"),
    ada.walkTo({ x: 2, z: -4 }),
  ]);
  assert.equal(own.entity, told.spring);
  await until(() => ada.self?.serverPosition.x === 12);
  assert.equal(await ada.walkTo({ x: 20, z: -4 }), false);
  await until(() => ada.map?.id === "isle" && ada.self?.freeToMove && bo.party[0]?.map === "isle");
  assert.equal(bo.entity(1), undefined);

  server.reload();
  await ada.next("map");
  assert(await ada.walkTo({ x: 5, z: 5 }));
  await until(() => sprite()?.width);
});

test("a map beyond Noise's limit arrives, and so does the art", async (t) => {
  const posts = Array.from({ length: 3000 }, (_, i) => ({
    min: [-5 - i, 0, -1],
    max: [-4 - i, 5, 1],
  }));
  const ada = await (await Server.serve(t, world(posts))).join("Ada");
  assert(ada.colliders().length > posts.length);
  assert.equal(await ada.walkTo({ x: -9, z: 0 }), false);
  assert.equal(ada.self?.serverPosition.x, -3.5);

  const look = ada.art?.files.find(({ kind }) => kind === "look");
  assert(look);
  assert.equal((await (await fetch(ada.artUrl(look))).arrayBuffer()).byteLength, look.bytes);
});

test("150 ms of delay gives no correction, over a step and on a platform", async (t) => {
  const step = { min: [-4, 0, -2], max: [-2, 0.4, 2] };
  const platform = {
    type: "platform",
    position: [-7, 0, 0],
    size: [6, 0.4, 12],
    to: [-7, 0, 2],
    wait: 0,
  };
  const server = await Server.serve(t, world([step], [platform]));
  server.delayMs = 75;
  const ada = await server.join("Ada");
  let jumps = 0;
  ada.on("own_jump", () => jumps++);

  // A machine that stalls for long makes the server skip commands, so such a lap does not count.
  let stalled = false;
  let last = { snapshots: 0, at: performance.now() };
  const watch = setInterval(() => {
    stalled ||= performance.now() - last.at > 150;
    if (ada.stats.snapshots > last.snapshots)
      last = { snapshots: ada.stats.snapshots, at: performance.now() };
  }, 5);
  t.after(() => clearInterval(watch));

  for (let lap = 1; lap === 1 || stalled; lap++) {
    assert(lap <= 10, "the machine is too busy");
    stalled = false;
    await frames(ada, 30);
    const before = ada.stats.corrections;
    assert(await ada.walkTo({ x: 0, z: 0 }));
    ada.setInput(-1, 0, Button.jump);
    await until(() => ada.self!.position.x < -6);
    const lead = ada.self!.serverPosition.x - ada.self!.position.x;
    ada.setInput(0, 0);
    await frames(ada, 45);
    const { z } = ada.self!.position;
    await until(() => Math.abs(ada.self!.position.z - z) > 0.5);
    if (stalled) continue;
    assert.equal(ada.stats.corrections - before, 0);
    assert(lead > 0.7 && ada.stats.roundTrip > 0.15 && jumps > 0);
  }

  // The count does move: a lock that the server takes cannot be foreseen.
  const before = ada.stats.corrections;
  ada.setInput(1, 0);
  ada.pause(true);
  await until(() => ada.stats.corrections > before);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const)
  test(`the client comes back after ${signal}, with its progress and its menu`, async (t) => {
    const server = await Server.serve(t, world());
    const ada = await server.join("Ada");
    await takeCoin(ada);
    ada.pause(true);
    const [{ reason }] = await Promise.all([ada.next("reconnecting"), server.stop(signal)]);
    assert.equal(reason, signal === "SIGTERM" ? "shutdown" : "lost");
    assert(ada.self && ada.map && !ada.chat("anyone?"));

    await Promise.all([ada.sync(), server.start()]);
    assert.equal(ada.save.money, 5);
    await until(() => ada.self?.paused);
    ada.pause(false);
    assert(await ada.walkTo({ x: 0, z: -1 }));
  });

test("a link that goes silent is replaced", async (t) => {
  const server = await Server.serve(t, world());
  const ada = await server.join("Ada");
  server.silence();
  assert.equal((await ada.next("reconnecting")).reason, "lost");
  await ada.next("ready");
  await takeCoin(ada);
});

test("the client plays on when its timer never fires, as in a hidden tab", async (t) => {
  const server = await Server.serve(t, world());
  const held = t.mock.method(globalThis, "setInterval", () => 0, { times: 1 });
  const ada = await server.join("Ada");
  assert.equal(held.mock.callCount(), 1);
  await takeCoin(ada);
});

test("refusals say why, and another spelling of one's own name is let in", async (t) => {
  const server = await Server.serve(t, world());
  const first = await server.join("Ada");
  await assert.rejects(server.join("Ada", { identity: Identity.generate() }), {
    reason: "name_taken",
  });
  await assert.rejects(server.join(" "), { reason: "bad_name" });
  await assert.rejects(server.join("Bo", { url: `${server.url}#${"A".repeat(43)}` }), {
    reason: "untrusted",
  });

  const [ending, second] = await Promise.all([first.next("ended"), server.join("ADA")]);
  assert.deepEqual([ending.reason, second.session?.player], ["replaced", "Ada"]);
  await server.stop("SIGKILL");
  await assert.rejects(server.join("Bo"), { reason: "unreachable" });
});

test("a server that comes back with another key gets no token", async (t) => {
  const server = await Server.serve(t, world());
  const ada = await server.join("Ada");
  await server.stop("SIGKILL");
  const [{ reason }] = await Promise.all([
    ada.next("ended"),
    server.start("--db", path.join(scratch(t), "other.db")),
  ]);
  assert.equal(reason, "untrusted");
});
