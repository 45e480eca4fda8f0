import type { Vec } from "../../src/index.js";

/** In units: x is to the right, y up and z away from the eye. */
export interface Box {
  min: Vec;
  max: Vec;
}

export const TURN = 2 * Math.PI;

export function sizeOf({ min, max }: Box): Vec {
  return { x: max.x - min.x, y: max.y - min.y, z: max.z - min.z };
}

export function covers({ min, max }: Box, x: number, z: number): boolean {
  return x >= min.x && x <= max.x && z >= min.z && z <= max.z;
}

/** How many times `run` lies between `from` and the box, or Infinity if that ray misses it. */
export function distanceTo(box: Box, from: Vec, run: Vec): number {
  let enter = 0;
  let leave = Infinity;
  for (const axis of ["x", "y", "z"] as const) {
    const near = (box.min[axis] - from[axis]) / (run[axis] || 1e-9);
    const far = (box.max[axis] - from[axis]) / (run[axis] || 1e-9);
    enter = Math.max(enter, Math.min(near, far));
    leave = Math.min(leave, Math.max(near, far));
  }
  return enter <= leave ? enter : Infinity;
}

/** A number from 0 to 1 that looks random and is always the same for the same arguments. */
export function scatter(a: number, b: number): number {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}
