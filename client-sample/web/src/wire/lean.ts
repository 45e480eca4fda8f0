import { clamp } from "../units.js";
import { Malformed } from "./shape.js";

/** Each half of a byte holds three bits of a number, lowest first, and this if more follow. */
const MORE = 8;
const LONGEST_NUMBER = MORE ** 16;
/** In frames, as an age or a span. */
export const LONGEST_FORECAST = 96;

/** The numbers in a lean snapshot's bytes. */
export function unpackNibbles(bytes: unknown): number[] {
  if (!(bytes instanceof Uint8Array)) throw new Malformed("expected bytes");
  const numbers: number[] = [];
  let bits = 0;
  let weight = 1;
  for (let at = 0; at < 2 * bytes.length; at++) {
    if (weight === LONGEST_NUMBER) throw new Malformed("a number is too long");
    const nibble = ((bytes[at >> 1] ?? 0) >> (at % 2 ? 4 : 0)) & 15;
    bits += (nibble % MORE) * weight;
    weight *= MORE;
    if (nibble >= MORE) continue;
    numbers.push(bits % 2 ? -(bits + 1) / 2 : bits / 2);
    bits = 0;
    weight = 1;
  }
  return numbers;
}

/** The fields that are forecast, each with its range. */
export type Ranges<Name extends string> = [name: Name, min: number, max: number][];

/** `base` after `age` more frames of what it did in the `span` since `earlier`. */
export function forecast<Name extends string, Fields extends Record<Name, number>>(
  ranges: Ranges<Name>,
  earlier: Fields | undefined,
  base: Fields | undefined,
  { age, span }: { age: number; span: number },
): Fields | undefined {
  if (!earlier || !base) return base;
  const expected = { ...base };
  for (const [name, min, max] of ranges) {
    const change = Math.trunc(((base[name] - earlier[name]) * age) / span);
    (expected as Record<Name, number>)[name] = clamp(base[name] + change, min, max);
  }
  return expected;
}
