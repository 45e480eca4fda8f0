import { MAX_COORDINATE } from "../units.js";
import { MAX_ENTITY_ID } from "./events.js";
import { forecast, LONGEST_FORECAST, unpackNibbles, type Ranges } from "./lean.js";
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
const USUAL = 1;
const LEAN = 3;

const placeRanges = (limit: number): Ranges<"x" | "z"> => [
  ["x", -limit, limit],
  ["z", -limit, limit],
];
const ROW_RANGES = placeRanges(MAX_COORDINATE / ROW_GRAIN);
const SELF_RANGES: Ranges<"command" | "x" | "z" | "time"> = [
  ["command", 0, 2 ** 31 - 1],
  ["time", 0, 2 ** 30 - 1],
  ...placeRanges(MAX_COORDINATE),
];

export type Row = Record<(typeof ROW_FIELDS)[number], number>;

export interface Snapshot {
  frame: number;
  self: Record<(typeof SELF_FIELDS)[number], number>;
  rows: Map<number, Row>;
  /** Only if it is lean: how many just before it were not sent, being the same as the last. */
  withheld?: number;
}

type Numbers = ReturnType<number[]["values"]>;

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

function readRows(numbers: Numbers, expected: (id: number) => Row | undefined): Map<number, Row> {
  const rows = new Map<number, Row>();
  let id = 0;
  for (const number of numbers) {
    id += number < 0 ? -number : 1;
    if (id > MAX_ENTITY_ID) throw new Malformed("an entity id is out of range");
    if (number < 0) continue;
    const row = changed(ROW_FIELDS, expected(id), number, numbers);
    checkPlace(row, ROW_GRAIN);
    rows.set(id, row);
  }
  return rows;
}

function readSelf(numbers: Numbers, expected: Snapshot["self"] | undefined): Snapshot["self"] {
  const self = changed(SELF_FIELDS, expected, natural(take(numbers)), numbers);
  checkPlace(self, 1);
  return self;
}

function readUsual(parts: unknown[], frame: number, base: Snapshot | undefined): Snapshot {
  const self = readSelf(list(long)(parts[3]).values(), base?.self);
  return { frame, self, rows: readRows(list(long)(parts[4]).values(), (id) => base?.rows.get(id)) };
}

/** Decodes one connection's snapshots, each from an earlier one. */
export class Snapshots {
  readonly #history: Snapshot[] = [];

  /** Undefined for one that is to be ignored. */
  decode(message: Uint8Array): Snapshot | undefined {
    const parts = unpack(message);
    if (!Array.isArray(parts)) throw new Malformed("expected an array");
    const lean = parts[0] === LEAN;
    if (!lean && parts[0] !== USUAL) return undefined;
    if (parts.length < (lean ? 4 : 5)) throw new Malformed("too few elements");
    const frame = natural(parts[1]);
    const age = between(0, frame)(parts[2]);
    const base = age ? this.#find(frame - age) : undefined;
    if (frame <= (this.#history.at(-1)?.frame ?? 0) || (age && !base)) return undefined;

    const snapshot = lean ? this.#readLean(parts[3], frame, base) : readUsual(parts, frame, base);
    if (snapshot && this.#history.push(snapshot) > HISTORY) this.#history.shift();
    return snapshot;
  }

  #find(frame: number): Snapshot | undefined {
    return this.#history.find((old) => old.frame === frame);
  }

  #readLean(bytes: unknown, frame: number, base: Snapshot | undefined): Snapshot | undefined {
    const numbers = unpackNibbles(bytes).values();
    const age = base ? frame - base.frame : 0;
    const span = between(0, age && age <= LONGEST_FORECAST ? LONGEST_FORECAST : 0)(take(numbers));
    const withheld = between(0, 2 ** 31 - 1)(take(numbers));
    const earlier = span ? this.#find(frame - age - span) : undefined;
    if (span && !earlier) return undefined;

    const trend = { age, span };
    const self = readSelf(numbers, forecast(SELF_RANGES, earlier?.self, base?.self, trend));
    const rows = readRows(numbers, (id) =>
      forecast(ROW_RANGES, earlier?.rows.get(id), base?.rows.get(id), trend),
    );
    return { frame, self, rows, withheld };
  }
}
