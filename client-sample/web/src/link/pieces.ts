import { concatBytes } from "@noble/hashes/utils.js";
import { Malformed } from "../wire/shape.js";
import { MARK } from "./noise.js";

export const MAX_EVENT_BYTES = 16 * 1024 * 1024;

/** Joins the pieces of events that are too large for one Noise message. */
export class Pieces {
  #parts: Uint8Array[] = [];
  #size = 0;

  /** The whole event, or undefined while more is to come. */
  add(message: Uint8Array): Uint8Array | undefined {
    if (message[0] !== MARK) {
      if (this.#size > 0) throw new Malformed("an event came between another's pieces");
      return message;
    }
    const more = message[1];
    if (message.length < 3 || (more !== 0 && more !== 1))
      throw new Malformed("a piece has no proper head");
    this.#size += message.length - 2;
    if (this.#size > MAX_EVENT_BYTES) throw new Malformed("an event is over 16 MiB");
    this.#parts.push(message.subarray(2));
    if (more) return undefined;
    this.#size = 0;
    return concatBytes(...this.#parts.splice(0));
  }
}
