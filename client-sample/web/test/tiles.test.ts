import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Layout, type Region } from "../page/view/tiles/layout.js";
import { Cell, type EventOf, readCells, type TileLayer } from "../src/index.js";
import { serverEvent } from "../src/wire/events.js";
import { Malformed } from "../src/wire/shape.js";

const [GRASS, TREE, WATER, FOAM] = [8, 16, 24, 32];
const TILES = [
  { width: 10, height: 10 },
  { width: 20, height: 40, offset_x: -5 },
  {
    width: 10,
    height: 10,
    frames: [
      { tile: 3, ms: 200 },
      { tile: 4, ms: 100 },
    ],
  },
  { x: FOAM, width: 10, height: 10 },
];
const VIEW: Region = { left: 0, top: 0, right: 29, bottom: 29 };

function layoutOf(layer: object, cells: ArrayLike<number> = []): Layout {
  const sizes = { tile_size: 7200, tile_width: 10, tile_height: 10 };
  const event = { type: "tiles", ...sizes, tiles: TILES, layers: [layer] };
  const map = serverEvent(event) as EventOf<"tiles">;
  return new Layout(map, map.layers[0] as TileLayer, Uint32Array.from(cells));
}

function boxes(layout: Layout): unknown[] {
  return Array.from(layout.place(VIEW, 0), (at) => [at.x, at.y, at.width, at.height, at.foot]);
}

test("cells are little-endian, and must fill the grid exactly", async () => {
  const file = new Blob([deflateSync(Uint8Array.of(8, 0, 0, 0, 1, 2, 0, 0))]);
  assert.deepEqual(await readCells({ columns: 2, rows: 1 }, file), Uint32Array.of(8, 513));
  for (const columns of [1, 3, 2 ** 25])
    await assert.rejects(readCells({ columns, rows: 1 }, file), Malformed);
});

test("only the cells in view are laid out", () => {
  const cells = new Uint32Array(1000 * 1000).fill(GRASS);
  assert.equal(boxes(layoutOf({ columns: 1000, rows: 1000, x: -500, y: -500 }, cells)).length, 9);
});

test("a tall tile reaches into view from below, and stands unless its layer is flat", () => {
  const [grid, cells] = [{ columns: 1, rows: 6 }, [GRASS, 0, 0, 0, 0, TREE]];
  const grass = [0, 10, 10, 10, undefined];
  assert.deepEqual(boxes(layoutOf(grid, cells)), [grass, [-5, 60, 20, 40, 60]]);
  assert.deepEqual(boxes(layoutOf({ ...grid, flat: true }, cells))[1], [-5, 60, 20, 40, undefined]);
});

test("a diagonal flip swaps a tile's sides", () => {
  const layout = layoutOf({ columns: 1, rows: 1 }, [TREE + Cell.flipDiagonal]);
  assert.deepEqual(boxes(layout), [[-5, 10, 40, 20, 10]]);
});

test("an animated tile shows each frame for its time", () => {
  const layout = layoutOf({ columns: 1, rows: 1 }, [WATER]);
  const at = (ms: number) => [[...layout.place(VIEW, ms)][0]?.tile.x, layout.changesAt];
  assert.deepEqual([199, 200, 300].map(at), [
    [0, 200],
    [FOAM, 300],
    [0, 500],
  ]);
});

test("a repeating picture covers the view in step with where it was put", () => {
  const stamps = [{ cell: GRASS, x: 1003, y: -96, width: 10, height: 10 }];
  const layout = layoutOf({ stamps, flat: true, repeat_x: true, repeat_y: true });
  assert.deepEqual(boxes(layout), [[-7, 34, 40, 40, undefined]]);
});
