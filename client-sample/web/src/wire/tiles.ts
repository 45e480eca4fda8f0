// What a map painted in Tiled looks like. Lengths are in its pixels, with y running down.
import { artFile } from "./art.js";
import { between, bool, int, list, Malformed, struct, text, type Read } from "./shape.js";

/** A cell is a tile's number, shifted left over the bits that turn it. Tiles count from 1. */
export const Cell = { flipDiagonal: 1, flipY: 2, flipX: 4, tileShift: 3 } as const;

const MAX_LAYER_CELLS = 16 * 1024 * 1024;
const CELL_BYTES = 4;

const tile = struct({
  image: int,
  x: int,
  y: int,
  width: int,
  height: int,
  offset_x: int,
  offset_y: int,
  fit: bool,
  frames: list(struct({ tile: int, ms: int })),
});

const stamp = struct({ cell: int, x: int, y: int, width: int, height: int, rotation: int });

const layer = struct({
  name: text,
  x: int,
  y: int,
  opacity: int,
  tint: text,
  above: bool,
  flat: bool,
  repeat_x: bool,
  repeat_y: bool,
  columns: between(0, MAX_LAYER_CELLS),
  rows: between(0, MAX_LAYER_CELLS),
  cells: (value) => (value ? artFile(value) : undefined),
  stamps: list(stamp),
});

const positive = between(1, 2 ** 31 - 1);

export const tiles = {
  map: text,
  tile_size: positive,
  tile_width: positive,
  tile_height: positive,
  x: int,
  y: int,
  width: int,
  height: int,
  background: text,
  images: list(struct({ file: artFile, transparent: text })),
  tiles: list(tile),
  layers: list(layer),
};

export type Tile = Read<typeof tile>;
export type Stamp = Read<typeof stamp>;
export type TileLayer = Read<typeof layer>;

/** A `Blob`, for programs that have the DOM's types or Node's. The rest must still compile. */
type AnyBlob = typeof globalThis extends { Blob: { prototype: infer Known } } ? Known : never;

/** A layer's cells, row by row, from the file that its `cells` names. */
export async function readCells(
  { columns, rows }: Pick<TileLayer, "columns" | "rows">,
  file: AnyBlob,
): Promise<Uint32Array> {
  if (columns * rows > MAX_LAYER_CELLS) throw new Malformed(`over ${MAX_LAYER_CELLS} cells`);
  const cells = new Uint32Array(columns * rows);
  const bytes = new Uint8Array(cells.buffer);
  const wrongSize = new Malformed(`expected ${columns} by ${rows} cells`);
  let filled = 0;
  const write = (piece: Uint8Array) => {
    if (filled + piece.length > bytes.length) throw wrongSize;
    bytes.set(piece, filled);
    filled += piece.length;
  };
  await file
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }));
  if (filled < bytes.length) throw wrongSize;
  const view = new DataView(cells.buffer);
  for (let i = 0; i < cells.length; i++) cells[i] = view.getUint32(i * CELL_BYTES, true);
  return cells;
}
