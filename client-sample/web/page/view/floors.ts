import type { Vec } from "../../src/index.js";
import { type Box, covers } from "./box.js";

const CELL = 8;
const MAX_CELLS_OF_A_BOX = 64;
/** How far above a figure's feet a top may be and still be what it stands on. */
const FOOTING = 0.3;
const LEAST_ROOM = 3;
const NONE: readonly Box[] = [];

const cellOf = (coordinate: number): number => Math.floor(coordinate / CELL);
const keyOf = (column: number, row: number): number => column * 32768 + row;

/** The tops that things can stand on, found by place. */
export class Floors {
  private readonly cells = new Map<number, Box[]>();
  /** Those that are large or may move, which every search tries. */
  private readonly loose: Box[] = [];

  add(box: Box, moves: boolean): void {
    const [left, right] = [cellOf(box.min.x), cellOf(box.max.x)];
    const [near, far] = [cellOf(box.min.z), cellOf(box.max.z)];
    if (moves || (right - left + 1) * (far - near + 1) > MAX_CELLS_OF_A_BOX) {
      this.loose.push(box);
      return;
    }
    for (let column = left; column <= right; column++)
      for (let row = near; row <= far; row++) {
        const cell = this.cells.get(keyOf(column, row)) ?? [];
        cell.push(box);
        this.cells.set(keyOf(column, row), cell);
      }
  }

  /** The highest that is under a point. */
  under(x: number, y: number, z: number): Box | undefined {
    return this.best(x, y + FOOTING, z, height);
  }

  /** An interior has no shape of its own, so the smallest floor under the viewer stands for it. */
  room(at: Vec): Box | undefined {
    return this.best(at.x, at.y + FOOTING, at.z, snugness);
  }

  private best(x: number, y: number, z: number, score: (box: Box) => number): Box | undefined {
    const cell = this.cells.get(keyOf(cellOf(x), cellOf(z))) ?? NONE;
    let best: Box | undefined;
    for (let i = 0; i < cell.length + this.loose.length; i++) {
      const box = (i < cell.length ? cell[i] : this.loose[i - cell.length]) as Box;
      if (box.max.y <= y && covers(box, x, z) && score(box) > (best ? score(best) : -Infinity))
        best = box;
    }
    return best;
  }
}

function height(box: Box): number {
  return box.max.y;
}

function snugness(box: Box): number {
  const x = box.max.x - box.min.x;
  const z = box.max.z - box.min.z;
  return Math.min(x, z) < LEAST_ROOM ? -Infinity : -x * z;
}
