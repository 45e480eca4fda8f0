import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import type { Client } from "../src/index.js";
import { Blueprints } from "../src/link/blueprints.js";
import { blueprint } from "../src/wire/blueprint.js";
import { Malformed } from "../src/wire/shape.js";
import { Server, until } from "./support/server.js";

const COINS = 600;
const coin = (x: number, z: number) => ({ type: "item", item: "MoneySmall", position: [x, 0, z] });
const WORLD = {
  "world.json": { format: 1, name: "Hoard", start: { map: "vault", position: [0, 0, 0] } },
  "maps/vault.json": {
    solids: [{ min: [-60, -1, -60], max: [60, 0, 60] }],
    entities: [
      { ...coin(2, 0), activationflag: 1 },
      ...Array.from({ length: COINS }, (_, i) => coin(10 + (i % 30), 10 + Math.floor(i / 30))),
    ],
  },
};

test("a large map is sent once, and shown as the party has left it", async (t) => {
  const server = await Server.serve(t, WORLD);
  const stored = new Map<string, string>();
  let writes = 0;
  const cache = {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => void (writes++, stored.set(key, value)),
  };
  const coins = (client: Client) => client.entities().filter(({ kind }) => kind === "item").length;

  const ada = await server.join("Ada", { cache });
  assert.equal(coins(ada), COINS + 1);
  assert(await ada.walkTo({ x: 2, z: 0 }));
  await until(() => coins(ada) === COINS);
  assert.equal(coins(await server.join("Bo", { cache })), COINS);
  assert.equal(writes, 1);

  for (const [key, value] of stored) stored.set(key, value.slice(0, -9));
  assert.equal(coins(await server.join("Cy", { cache })), COINS);
  assert.equal(writes, 2);
});

test("a blueprint's rows add up, and are checked", () => {
  const entity_patterns = [{ name: "a" }, { name: "b" }];
  const read = (...entities: number[]) => blueprint({ entity_patterns, entities }).entities;
  assert.deepEqual(
    read(1, 20, 3600, 0, 0, -1, 2, 3600, 0, -7200).map(({ name, id, position }) => [
      name,
      id,
      position,
    ]),
    [
      ["b", 20, { x: 1, y: 0, z: 0 }],
      ["a", 22, { x: 2, y: 0, z: -2 }],
    ],
  );
  assert.throws(() => read(2, 20, 0, 0, 0), Malformed);
  assert.throws(() => read(0, 20, 0, 0), Malformed);
  assert.throws(() => read(0, 20, 2 ** 30, 0, 0), Malformed);
  const collider_patterns = [{ route: new Array(1000).fill({ frames: 1 }) }];
  const colliders = new Array(7 * 2100).fill(0);
  assert.throws(() => blueprint({ collider_patterns, colliders }), /over 16 MiB/);
});

test("a blueprint that was never sent, or is not the one named, is malformed", () => {
  for (const data of [undefined, "AAAA"])
    assert.throws(
      () => new Blueprints().read(encode({ type: "blueprint", hash: "0".repeat(32), data })),
      Malformed,
    );
});
