import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { hexToBytes } from "@noble/hashes/utils.js";
import { Malformed } from "../src/wire/shape.js";
import { Snapshots } from "../src/wire/snapshots.js";

function primed(): Snapshots {
  const snapshots = new Snapshots();
  snapshots.decode(encode([1, 87, 0, [3, 37, 2196], [-1, 1, 97]]));
  snapshots.decode(encode([1, 90, 0, [3, 40, 3600], [-1, 1, 120]]));
  return snapshots;
}

test("the manual's lean snapshot decodes as it says", () => {
  const snapshot = primed().decode(hexToBytes("94035d03c403061022"));
  assert.deepEqual(
    [snapshot?.frame, snapshot?.self.command, snapshot?.self.x, snapshot?.rows.get(2)?.x],
    [93, 43, 5004, 144],
  );
});

test("a lean snapshot needs both of its bases, and all of its numbers", () => {
  assert.equal(primed().decode(hexToBytes("94035d03c403041022")), undefined);
  for (const hex of ["94035d03c403061082", "94035d03c409ffffffffffffffff00", "94035d0301"])
    assert.throws(() => primed().decode(hexToBytes(hex)), Malformed);
});
