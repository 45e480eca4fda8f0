import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { unzlibSync } from "fflate";
import type { MapCache } from "../types.js";
import { blueprint, type Blueprint } from "../wire/blueprint.js";
import { blueprintEvent, serverEvent, type ServerEvent } from "../wire/events.js";
import { encodeRequest, MAX_REQUEST_BYTES, unpack } from "../wire/messages.js";
import type { Join } from "../wire/requests.js";
import { Malformed } from "../wire/shape.js";
import { MAX_EVENT_BYTES } from "./pieces.js";

const MAX_HELD = 8;
const CACHE_KEY = "springberry.blueprints";
/** A fifth of what browsers give an origin, so that the player's settings always have room. */
const MAX_CACHED_CHARACTERS = 1_000_000;

interface Held {
  hash: string;
  data: string;
}

function hashed(data: string): Held {
  return { hash: bytesToHex(blake2b(utf8ToBytes(data), { dkLen: 16 })), data };
}

function inflate(data: string): Uint8Array {
  try {
    const deflated = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    return unzlibSync(deflated, { out: new Uint8Array(MAX_EVENT_BYTES) });
  } catch (error) {
    throw new Malformed(`a blueprint is damaged: ${(error as Error).message}`);
  }
}

/** The large maps that one server has sent. It keeps the same list, and so sends each only once. */
export class Blueprints {
  readonly #cache: MapCache | undefined;
  #server = "";
  /** The latest used first. */
  #held: Held[] = [];
  #pending: Blueprint | undefined;

  constructor(cache?: MapCache) {
    this.#cache = cache;
  }

  /** Starts a link: adds as many of that server's hashes to the join as it has room for. */
  offer(join: Join, server: string): Join {
    if (server !== this.#server) this.#held = this.#load(server);
    this.#server = server;
    this.#pending = undefined;
    const features = [...(join.features ?? [])];
    for (const name of ["blueprints", ...this.#held.map(({ hash }) => `blueprint:${hash}`)]) {
      const longer = encodeRequest({ ...join, features: [...features, name] });
      if (longer.length > MAX_REQUEST_BYTES) break;
      features.push(name);
    }
    return { ...join, features };
  }

  /** The events that a message stands for, as a client without blueprints would hear them. */
  read(message: Uint8Array): ServerEvent[] {
    const value = unpack(message);
    const event = serverEvent(value);
    if (!event) {
      const told = blueprintEvent(value);
      if (told) this.#take(told.hash, told.data, new Set(told.omitted));
      return [];
    }
    if (event.type !== "map" || !this.#pending) return [event];
    const { colliders, entities } = this.#pending;
    this.#pending = undefined;
    return [
      { ...event, colliders },
      { type: "entities", frame: event.frame, entities },
    ];
  }

  #take(hash: string, data: string, omitted: Set<number>): void {
    const used = data ? hashed(data) : this.#held.find((held) => held.hash === hash);
    if (used?.hash !== hash) throw new Malformed("a blueprint is missing, or lacks its hash");
    const { colliders, entities } = blueprint(unpack(inflate(used.data)));
    this.#pending = { colliders, entities: entities.filter(({ id }) => !omitted.has(id)) };
    if (this.#held[0]?.hash === hash) return;
    this.#held = [used, ...this.#held.filter((held) => held.hash !== hash)].slice(0, MAX_HELD);
    this.#store();
  }

  /** A damaged line has another hash, which the server never asks for. */
  #load(server: string): Held[] {
    const [owner, ...lines] = this.#cache?.getItem(CACHE_KEY)?.split("\n") ?? [];
    return owner === server ? lines.slice(0, MAX_HELD).map(hashed) : [];
  }

  #store(): void {
    let lines = this.#server;
    for (const { data } of this.#held)
      if (lines.length + data.length < MAX_CACHED_CHARACTERS) lines += `\n${data}`;
    try {
      this.#cache?.setItem(CACHE_KEY, lines);
    } catch {
      // A full cache costs only time.
    }
  }
}
