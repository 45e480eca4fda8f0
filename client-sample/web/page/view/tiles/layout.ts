// Which tiles of a layer show in a part of the map, and where. Lengths are in the map's pixels.
import { Cell, type EventOf, type Stamp, type Tile, type TileLayer } from "../../../src/index.js";

export interface Region {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A tile as it is drawn, placed like a stamp but from the map's origin. */
export interface Placed extends Stamp {
  tile: Tile;
  /** The y of the line that it stands on, if it stands. */
  foot: number | undefined;
  /** How many times its picture repeats across it and down it. */
  across: number;
  down: number;
}

type Grid = Pick<EventOf<"tiles">, "tile_width" | "tile_height" | "tiles">;

/** The start and the number of the repeats of a stretch that cover `from` to `to`. */
function repeats(start: number, length: number, from: number, to: number): [number, number] {
  const first = start + Math.floor((from - start) / length) * length;
  return [first, Math.ceil((to - first) / length)];
}

export class Layout {
  /** When an animated tile of the last `place` next changes, in milliseconds. */
  changesAt = Infinity;
  /** How far a tile may reach beyond its cell. */
  private readonly overhang: number;
  private readonly mayStand: boolean;
  private ms = 0;

  constructor(
    private readonly map: Grid,
    private readonly layer: TileLayer,
    private readonly cells: Uint32Array,
  ) {
    this.mayStand = !layer.above && !layer.flat;
    const used = new Uint8Array(map.tiles.length + 1);
    for (const cell of cells) used[cell >>> Cell.tileShift] = 1;
    const cellSide = Math.min(map.tile_width, map.tile_height);
    this.overhang = map.tiles
      .filter((_, index) => used[index + 1])
      .flatMap((tile) => [tile, ...tile.frames.map((frame) => map.tiles[frame.tile - 1] ?? tile)])
      .reduce((most, { width, height, offset_x, offset_y }) => {
        const moved = Math.max(Math.abs(offset_x), Math.abs(offset_y));
        return Math.max(most, Math.max(width, height, cellSide) - cellSide + moved);
      }, 0);
  }

  /** In drawing order. The cost is by the size of the region, not of the grid. */
  *place(region: Region, ms: number): Generator<Placed> {
    this.ms = ms;
    this.changesAt = Infinity;
    const { map, layer, cells, overhang } = this;
    const columnAt = (x: number) => Math.floor((x - layer.x) / map.tile_width);
    const rowAt = (y: number) => Math.floor((y - layer.y) / map.tile_height);
    const firstColumn = Math.max(columnAt(region.left - overhang), 0);
    const lastColumn = Math.min(columnAt(region.right + overhang), layer.columns - 1);
    const lastRow = Math.min(rowAt(region.bottom + overhang), layer.rows - 1);
    for (let row = Math.max(rowAt(region.top - overhang), 0); row <= lastRow; row++)
      for (let column = firstColumn; column <= lastColumn; column++) {
        const placed = this.inCell(cells[row * layer.columns + column] ?? 0, column, row);
        if (placed) yield placed;
      }
    for (const stamp of layer.stamps) {
      const placed = this.stamped(stamp, region);
      if (placed) yield placed;
    }
  }

  private inCell(cell: number, column: number, row: number): Placed | undefined {
    const { tile_width, tile_height } = this.map;
    const tile = this.shown(cell);
    if (!tile) return undefined;
    const swapped = cell & Cell.flipDiagonal;
    const width = tile.fit ? tile_width : swapped ? tile.height : tile.width;
    const height = tile.fit ? tile_height : swapped ? tile.width : tile.height;
    const bottom = this.layer.y + (row + 1) * tile_height;
    const x = this.layer.x + column * tile_width + tile.offset_x;
    const y = bottom + tile.offset_y;
    const foot = this.mayStand && height > tile_height ? bottom : undefined;
    return { tile, cell, x, y, width, height, rotation: 0, foot, across: 1, down: 1 };
  }

  private stamped(stamp: Stamp, { left, top, right, bottom }: Region): Placed | undefined {
    const { layer } = this;
    let [x, y, across, down] = [layer.x + stamp.x, layer.y + stamp.y, 1, 1];
    if (stamp.width <= 0 || stamp.height <= 0) return undefined;
    if (layer.repeat_x) [x, across] = repeats(x, stamp.width, left, right);
    if (layer.repeat_y) {
      [y, down] = repeats(y, stamp.height, top, bottom);
      y += down * stamp.height;
    }
    const [width, height] = [stamp.width * across, stamp.height * down];
    const reach = width + height;
    if (x < left - reach || x > right + reach || y < top - reach || y > bottom + reach)
      return undefined;
    const tile = this.shown(stamp.cell);
    const foot = this.mayStand ? y : undefined;
    return tile && { ...stamp, tile, x, y, width, height, foot, across, down };
  }

  /** The tile that a cell shows now. */
  private shown(cell: number): Tile | undefined {
    const { tiles } = this.map;
    const tile = cell ? tiles[(cell >>> Cell.tileShift) - 1] : undefined;
    if (!tile?.frames.length) return tile;
    const cycle = tile.frames.reduce((sum, frame) => sum + frame.ms, 0);
    let end = this.ms - (this.ms % cycle);
    for (const frame of tile.frames) {
      end += frame.ms;
      if (end > this.ms) {
        this.changesAt = Math.min(this.changesAt, end);
        return tiles[frame.tile - 1];
      }
    }
    return tile;
  }
}
