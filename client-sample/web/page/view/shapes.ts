import { BufferGeometry, Float32BufferAttribute } from "three";

import type { Vec } from "../../src/index.js";
import { type Box, sizeOf, TURN } from "./box.js";

const RIM_CORNERS = 28;
const EDGE = 0.07;

/** How a face is shaded: above 0 it tends to dusk, and below 0 to white. */
export const Shade = { top: 0, slope: 0.08, front: 0.22, flank: 0.38, lit: -0.25 } as const;

/** The faces that share a texture, gathered into one geometry. */
export class Surface {
  private readonly positions: number[] = [];
  private readonly uvs: number[] = [];
  private readonly shades: number[] = [];
  private readonly indices: number[] = [];
  private readonly plans: number[] = [];
  /** The least and greatest x and z of the solid being added. Indoors, they decide its light. */
  plan: readonly number[] = [];

  /** A tile of the texture is `wide` by `high` units. */
  constructor(
    readonly wide: number,
    readonly high: number,
  ) {}

  /** `u` and `v` are in units, rightwards and upwards. */
  vertex(x: number, y: number, z: number, u: number, v: number, shade: number): void {
    this.positions.push(x, y, z);
    this.uvs.push(u / this.wide, -v / this.high);
    this.shades.push(shade);
    this.plans.push(...this.plan);
  }

  /** Joins the last `count` vertices into a convex face. */
  close(count: number): void {
    const first = this.positions.length / 3 - count;
    for (let i = 2; i < count; i++) this.indices.push(first, first + i - 1, first + i);
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("uv", new Float32BufferAttribute(this.uvs, 2))
      .setAttribute("shade", new Float32BufferAttribute(this.shades, 1))
      .setAttribute("plan", new Float32BufferAttribute(this.plans, 4))
      .setIndex(this.indices);
  }
}

function addPatch(
  on: Surface,
  x: number,
  y: number,
  z: number,
  w: number,
  d: number,
  shade: number,
): void {
  if (w <= 0 || d <= 0) return;
  on.vertex(x, y, z, x, z, shade);
  on.vertex(x + w, y, z, x + w, z, shade);
  on.vertex(x + w, y, z + d, x + w, z + d, shade);
  on.vertex(x, y, z + d, x, z + d, shade);
  on.close(4);
}

/** A raised top has a light and a dark edge, which tell it from the ground behind. */
export function addTop(on: Surface, box: Box, edged: boolean): void {
  const { min, max } = box;
  const { x: wide, z: deep } = sizeOf(box);
  const edge = edged ? Math.min(EDGE, wide / 3, deep / 3) : 0;
  const between = deep - 2.5 * edge;
  const z = min.z + 1.5 * edge;
  addPatch(on, min.x, max.y, min.z, wide, 1.5 * edge, Shade.lit);
  addPatch(on, min.x, max.y, z, edge, between, Shade.lit);
  addPatch(on, min.x + edge, max.y, z, wide - 2 * edge, between, Shade.top);
  addPatch(on, max.x - edge, max.y, z, edge, between, Shade.front);
  addPatch(on, min.x, max.y, max.z - edge, wide, edge, Shade.front);
}

/** A wall from the ground plan's `a` to `b`, each with the height of its top as y. */
function addWall(on: Surface, a: Vec, b: Vec, bottom: number, shade: number): void {
  const along = a.x === b.x ? "z" : "x";
  const foot = shade + Math.min(0.12, (a.y - bottom) * 0.06);
  on.vertex(a.x, bottom, a.z, a[along], bottom, foot);
  on.vertex(b.x, bottom, b.z, b[along], bottom, foot);
  on.vertex(b.x, b.y, b.z, b[along], b.y, shade);
  on.vertex(a.x, a.y, a.z, a[along], a.y, shade);
  on.close(4);
}

/** The corners of a box's top, anticlockwise from the near left. */
export function topCorners({ min, max }: Box): [Vec, Vec, Vec, Vec] {
  return [
    { x: min.x, y: max.y, z: min.z },
    { x: max.x, y: max.y, z: min.z },
    { x: max.x, y: max.y, z: max.z },
    { x: min.x, y: max.y, z: max.z },
  ];
}

/** The eye never sees a far side. */
export function addSides(on: Surface, [a, b, c, d]: [Vec, Vec, Vec, Vec], bottom: number): void {
  addWall(on, a, b, bottom, Shade.front);
  addWall(on, b, c, bottom, Shade.flank);
  addWall(on, d, a, bottom, Shade.flank);
}

function wholeTiles(length: number, tile: number): number {
  return Math.max(Math.round(length / tile), 2) * tile;
}

/** Sides that show whole tiles, at least two each way, as a window's panes must. */
export function addPanes(on: Surface, [a, b, c, d]: [Vec, Vec, Vec, Vec], bottom: number): void {
  for (const [from, to] of [
    [a, b],
    [b, c],
    [d, a],
  ] as const) {
    const u = wholeTiles(Math.hypot(to.x - from.x, to.z - from.z), on.wide);
    const v = wholeTiles(from.y - bottom, on.high);
    on.vertex(from.x, bottom, from.z, 0, 0, Shade.slope);
    on.vertex(to.x, bottom, to.z, u, 0, Shade.slope);
    on.vertex(to.x, to.y, to.z, u, v, Shade.slope);
    on.vertex(from.x, from.y, from.z, 0, v, Shade.slope);
    on.close(4);
  }
}

/** The steps of a ramp, listed from its foot, as one slope. */
export function addRamp(top: Surface, side: Surface, first: Box, last: Box, whole: Box): void {
  const axis = first.min.x !== last.min.x || first.max.x !== last.max.x ? "x" : "z";
  const rising = last.min[axis] + last.max[axis] > first.min[axis] + first.max[axis];
  const corners = topCorners(whole);
  for (const corner of corners) {
    if (corner[axis] === (rising ? whole.min : whole.max)[axis]) corner.y = first.max.y;
    top.vertex(corner.x, corner.y, corner.z, corner.x, corner.z, Shade.slope);
  }
  top.close(4);
  addSides(side, corners, whole.min.y);
}

/** The rim is fuller than a circle, so that nobody seems to stand on air at a corner. */
function rim(box: Box, corner: number, spread: number): { x: number; z: number } {
  const size = sizeOf(box);
  const x = Math.cos((TURN * corner) / RIM_CORNERS);
  const z = Math.sin((TURN * corner) / RIM_CORNERS);
  const reach = spread / Math.cbrt(Math.abs(x ** 3) + Math.abs(z ** 3));
  return {
    x: box.min.x + (size.x * (1 + x * reach)) / 2,
    z: box.min.z + (size.z * (1 + z * reach)) / 2,
  };
}

/** A post or a cap, whose foot is `flare` times as wide as its top. */
export function addRoundSide(on: Surface, box: Box, flare: number): void {
  const size = sizeOf(box);
  const pitch = (1.7 * (size.x + size.z)) / RIM_CORNERS;
  const add = (corner: number, y: number, spread: number): void => {
    const { x, z } = rim(box, corner, spread);
    on.vertex(x, y, z, corner * pitch, y, 0.26 + 0.18 * Math.cos((TURN * corner) / RIM_CORNERS));
  };
  for (let i = 0; i < RIM_CORNERS; i++) {
    add(i, box.min.y, flare);
    add(i + 1, box.min.y, flare);
    add(i + 1, box.max.y, 1);
    add(i, box.max.y, 1);
    on.close(4);
  }
}

export function addRoundTop(on: Surface, box: Box, stretched: boolean): void {
  const size = sizeOf(box);
  const add = (corner: number, spread: number, shade: number): void => {
    const { x, z } = rim(box, corner, spread);
    const u = stretched ? ((x - box.min.x) / size.x) * on.wide : x;
    const v = stretched ? ((z - box.min.z) / size.z) * on.high : z;
    on.vertex(x, box.max.y, z, u, v, shade);
  };
  for (let i = 0; i < RIM_CORNERS; i++) add(i, 0.93, Shade.top);
  on.close(RIM_CORNERS);
  for (let i = 0; i < RIM_CORNERS; i++) {
    add(i, 1, Shade.lit);
    add(i + 1, 1, Shade.lit);
    add(i + 1, 0.93, Shade.lit);
    add(i, 0.93, Shade.lit);
    on.close(4);
  }
}
