/** A point or a size, in units. y is up, and a position is at the feet. */
export interface Vec {
  x: number;
  y: number;
  z: number;
}

/** Subunits to the unit. */
export const UNIT = 3600;
export const MAX_COORDINATE = 100_000 * UNIT;
export const FRAMES_PER_SECOND = 60;
export const FRAMES_PER_SNAPSHOT = 3;
export const FACINGS = 32;
export const ORIGIN: Readonly<Vec> = Object.freeze({ x: 0, y: 0, z: 0 });

export const Button = { jump: 1, interact: 2, throw: 4 } as const;
export const Pose = { idle: 0, walk: 1, rise: 2, fall: 3, itemGet: 4 } as const;
export const Mark = {
  hidden: 1,
  held: 2,
  blinking: 4,
  trapped: 8,
  paused: 16,
  inert: 32,
  swimming: 64,
  talks: 128,
  on: 256,
} as const;
/** Values of `inside`, which is otherwise an interior's index. */
export const Inside = { outdoors: -1, everywhere: -2 } as const;

export function insidesMeet(a: number, b: number): boolean {
  return a === b || a === Inside.everywhere || b === Inside.everywhere;
}

export function toUnits(x: number, y: number, z: number): Vec {
  return { x: x / UNIT, y: y / UNIT, z: z / UNIT };
}

/** Exact for whatever came from `toUnits`. */
export function toSubunits({ x, y, z }: Vec): [number, number, number] {
  return [Math.round(x * UNIT), Math.round(y * UNIT), Math.round(z * UNIT)];
}

export function addScaled(a: Vec, b: Vec, factor: number): Vec {
  return { x: a.x + b.x * factor, y: a.y + b.y * factor, z: a.z + b.z * factor };
}

export function distance(a: Vec, b: Vec): number {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
