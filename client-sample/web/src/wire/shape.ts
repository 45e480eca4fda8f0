// Readers that check a decoded value and fill in what the server left out. The library's types
// are inferred from them, so the two cannot differ.
import { MAX_COORDINATE, toUnits, type Vec } from "../units.js";

/** The server sent something that the protocol does not allow. */
export class Malformed extends Error {}

export type Shape<T> = (value: unknown) => T;
export type Read<S> = S extends Shape<infer T> ? T : never;
type Fields = Record<string, Shape<unknown>>;
type Struct<F extends Fields> = { [Key in keyof F]: Read<F[Key]> };
type Tagged<Cases extends Record<string, Fields>> = {
  [Type in keyof Cases]: { type: Type } & Struct<Cases[Type]>;
}[keyof Cases];

export function between(min: number, max: number): Shape<number> {
  return (given) => {
    const value = given ?? 0;
    if (typeof value !== "number" || !Number.isInteger(value) || value < min || value > max)
      throw new Malformed(`expected a whole number from ${min} to ${max}`);
    return value;
  };
}

export const int = between(-(2 ** 31), 2 ** 31 - 1);
export const long = between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

export const bool: Shape<boolean> = (given) => {
  const value = given ?? false;
  if (typeof value !== "boolean") throw new Malformed("expected true or false");
  return value;
};

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const text: Shape<string> = (given) => {
  let value = given ?? "";
  try {
    if (value instanceof Uint8Array) value = utf8.decode(value);
  } catch {
    throw new Malformed("expected UTF-8");
  }
  if (typeof value !== "string" || value.includes("\0")) throw new Malformed("expected text");
  return value;
};

/** The first name stands for any that is unknown. */
export function oneOf<const Names extends readonly [string, ...string[]]>(
  ...names: Names
): Shape<Names[number]> {
  return (value) => {
    const name = text(value);
    return names.includes(name) ? name : names[0];
  };
}

function within<T>(place: string | number, shape: Shape<T>, value: unknown): T {
  try {
    return shape(value);
  } catch (error) {
    throw error instanceof Malformed ? new Malformed(`${place}: ${error.message}`) : error;
  }
}

export function list<T>(shape: Shape<T>): Shape<T[]> {
  return (given) => {
    const value = given ?? [];
    if (!Array.isArray(value)) throw new Malformed("expected an array");
    return value.map((element, index) => within(index, shape, element));
  };
}

const coordinates = list(between(-MAX_COORDINATE, MAX_COORDINATE));

export const vec: Shape<Vec> = (value) => {
  const parts = coordinates(value ?? [0, 0, 0]);
  if (parts.length !== 3) throw new Malformed("expected three numbers");
  return toUnits(...(parts as [number, number, number]));
};

function asMap(given: unknown): Record<string, unknown> {
  const value = given ?? {};
  if (Array.isArray(value) && value.length === 0) return {};
  if (Object.getPrototypeOf(value) !== Object.prototype) throw new Malformed("expected a map");
  return value as Record<string, unknown>;
}

export function struct<F extends Fields>(fields: F): Shape<Struct<F>> {
  const entries = Object.entries(fields);
  return (value) => {
    const given = asMap(value);
    const read: Record<string, unknown> = {};
    for (const [key, shape] of entries) read[key] = within(key, shape, given[key]);
    return read as Struct<F>;
  };
}

/** A map whose `type` picks its fields. An unknown type reads as undefined. */
export function tagged<Cases extends Record<string, Fields>>(
  cases: Cases,
): Shape<Tagged<Cases> | undefined> {
  const shapes = new Map(Object.entries(cases).map(([type, fields]) => [type, struct(fields)]));
  return (value) => {
    const type = within("type", text, asMap(value).type);
    if (!type) throw new Malformed("expected a type");
    const shape = shapes.get(type);
    return shape && ({ type, ...within(type, shape, value) } as Tagged<Cases>);
  };
}

/** A list without its elements of unknown types. */
export function known<T>(shape: Shape<T | undefined>): Shape<T[]> {
  return (value) => list(shape)(value).filter((element) => element !== undefined);
}
