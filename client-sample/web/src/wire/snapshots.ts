import { MAX_COORDINATE } from "../units.js";
import { MAX_ENTITY_ID } from "./events.js";
import { unpack } from "./messages.js";
import { between, list, long, Malformed } from "./shape.js";

// In the order of their bits.
const SELF_FIELDS = [
  "command",
  "x",
  "z",
  "stick_x",
  "stick_z",
  "y",
  "rise",
  "facing",
  "buttons",
  "grounded",
  "air_frames",
  "jump_cooldown",
  "spring_cooldown",
  "locks",
  "clock",
  "mode",
  "inside",
  "visit",
  "from_x",
  "from_y",
  "from_z",
  "to_x",
  "to_y",
  "to_z",
  "arc",
  "multiplier",
  "time",
] as const;
const ROW_FIELDS = [
  "x",
  "z",
  "facing",
  "y",
  "pose",
  "marks",
  "inside",
  "clip",
  "clip_since",
  "clip_phase",
  "direction",
] as const;

/** The subunits in one step of a row's position. */
export const ROW_GRAIN = 60;
const HISTORY = 32;

export type Row = Record<(typeof ROW_FIELDS)[number], number>;

export interface Snapshot {
  frame: number;
  self: Record<(typeof SELF_FIELDS)[number], number>;
  rows: Map<number, Row>;
}

const natural = between(0, Number.MAX_SAFE_INTEGER);

function take(numbers: Iterator<number, undefined>): number {
  const { value } = numbers.next();
  if (value === undefined) throw new Malformed("a number is missing");
  return value;
}

function changed<Name extends string>(
  names: readonly Name[],
  base: Record<Name, number> | undefined,
  mask: number,
  numbers: Iterator<number, undefined>,
): Record<Name, number> {
  const fields = {} as Record<Name, number>;
  for (let bit = 0; bit < names.length || mask > 0; bit++, mask = Math.floor(mask / 2)) {
    const difference = mask % 2 ? take(numbers) : 0;
    const name = names[bit];
    if (name) fields[name] = ((base?.[name] ?? 0) + difference) | 0;
  }
  return fields;
}

function checkPlace({ x, y, z }: Pick<Row, "x" | "y" | "z">, grain: number): void {
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) * grain > MAX_COORDINATE)
    throw new Malformed("a position is outside the world");
}

function readRows(listed: number[], base: Snapshot | undefined): Map<number, Row> {
  const rows = new Map<number, Row>();
  const numbers = listed.values();
  let id = 0;
  for (const number of numbers) {
    id += number < 0 ? -number : 1;
    if (id > MAX_ENTITY_ID) throw new Malformed("an entity id is out of range");
    if (number < 0) continue;
    const row = changed(ROW_FIELDS, base?.rows.get(id), number, numbers);
    checkPlace(row, ROW_GRAIN);
    rows.set(id, row);
  }
  return rows;
}

/** Decodes one connection's snapshots, each from an earlier one. */
export class Snapshots {
  readonly #history: Snapshot[] = [];

  /** Undefined for one that is to be ignored. */
  decode(message: Uint8Array): Snapshot | undefined {
    const parts = unpack(message);
    if (!Array.isArray(parts)) throw new Malformed("expected an array");
    if (parts[0] !== 1) return undefined;
    if (parts.length < 5) throw new Malformed("expected five elements");
    const frame = natural(parts[1]);
    const age = between(0, frame)(parts[2]);
    const base = age ? this.#history.find((old) => old.frame === frame - age) : undefined;
    if (frame <= (this.#history.at(-1)?.frame ?? 0) || (age && !base)) return undefined;

    const own = list(long)(parts[3]).values();
    const self = changed(SELF_FIELDS, base?.self, natural(take(own)), own);
    checkPlace(self, 1);
    const snapshot = { frame, self, rows: readRows(list(long)(parts[4]), base) };
    if (this.#history.push(snapshot) > HISTORY) this.#history.shift();
    return snapshot;
  }
}
