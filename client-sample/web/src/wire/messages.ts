import { decode, encode, Encoder } from "@msgpack/msgpack";
import { clamp, MAX_COORDINATE, toSubunits } from "../units.js";
import { serverEvent, type ServerEvent } from "./events.js";
import type { Join, Request } from "./requests.js";
import { Malformed } from "./shape.js";

export const PROTOCOL = 1;
export const MAX_REQUEST_BYTES = 1024;
export const MAX_COMMANDS = 64;

/** What a player holds during one frame. The stick is from -100 to 100. */
export type Command = [x: number, z: number, buttons: number];

export function unpack(message: Uint8Array): unknown {
  try {
    return decode(message, { maxArrayLength: message.length });
  } catch (error) {
    throw new Malformed(`not one MessagePack value: ${(error as Error).message}`);
  }
}

/** Undefined for an event of a type that is not known. */
export function decodeEvent(message: Uint8Array): ServerEvent | undefined {
  return serverEvent(unpack(message));
}

/** Keeps out what the server would hang up on: a player can type or paste anything. */
function sendable(key: string, value: unknown): unknown {
  if (typeof value === "string") return value.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
  for (const number of [value].flat())
    if (typeof number === "number" && (number | 0) !== number)
      throw new RangeError(`${key} must be a whole number of 32 bits, not ${number}`);
  return value;
}

export function encodeRequest(request: Request | Join): Uint8Array {
  const fields: Record<string, unknown> = { ...request };
  if ("position" in request && request.position)
    fields.position = toSubunits(request.position).map((part) =>
      clamp(part, -MAX_COORDINATE, MAX_COORDINATE),
    );
  for (const key in fields) fields[key] = sendable(key, fields[key]);
  return encode(fields, { ignoreUndefined: true });
}

/** Inputs are many, and a new encoder takes a new buffer. */
const inputEncoder = new Encoder();

export function encodeInput(ack: number, first: number, commands: Command[]): Uint8Array {
  return inputEncoder.encode([1, ack, first, commands.flat()]);
}
