import assert from "node:assert/strict";
import { test } from "node:test";
import { landing } from "../page/author/landing.js";

function strip(west: number, east: number, top: number) {
  return { kind: "solid", min: { x: west, y: -2, z: 0 }, max: { x: east, y: top, z: 2 } } as const;
}

test("a click from overhead lands on the floor or a ledge, never in a wall or off the map", () => {
  const map = [strip(2, 4, 1.5), strip(0, 8, 0), strip(6, 8, 20_000)];
  const heights = [1, 3, 7, 9].map((x) => landing(map, { x, y: 0.5, z: 1 })?.y);
  assert.deepEqual(heights, [0, 1.5, undefined, undefined]);
});
