// The initiator of Noise_NX_25519_ChaChaPoly_SHA256, with the protocol's nonces for two channels.
// It is built on noble since a page served by plain HTTP has no crypto.subtle.
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Malformed } from "../wire/shape.js";

export const ORDERED = 0;
export const LATEST = 1;
export type Channel = typeof ORDERED | typeof LATEST;

/** Starts a handshake message or a piece. MessagePack never uses it. */
export const MARK = 0xc1;

const SUITE = utf8ToBytes("Noise_NX_25519_ChaChaPoly_SHA256");
const PROLOGUE = utf8ToBytes("Springberry 1");
const NOTHING = new Uint8Array();
const ANSWER_BYTES = 97;
const COUNTER_BYTES = 4;
const WINDOW = 64;

function cipher(key: Uint8Array, nonce: number, associated?: Uint8Array) {
  const bytes = new Uint8Array(12);
  new DataView(bytes.buffer).setBigUint64(4, BigInt(nonce), true);
  return chacha20poly1305(key, bytes, associated);
}

function twoKeys(chain: Uint8Array, material: Uint8Array): [Uint8Array, Uint8Array] {
  const both = hkdf(sha256, material, chain, undefined, 64);
  return [both.slice(0, 32), both.slice(32)];
}

export class Handshake {
  readonly #secret: Uint8Array;
  readonly hello: Uint8Array;
  #chain: Uint8Array = SUITE;
  #hash: Uint8Array = SUITE;

  constructor(secret: Uint8Array = randomBytes(32)) {
    this.#secret = secret;
    const ephemeral = x25519.getPublicKey(secret);
    this.#mix(PROLOGUE, ephemeral, NOTHING);
    this.hello = concatBytes(Uint8Array.of(MARK), ephemeral);
  }

  #mix(...parts: Uint8Array[]): void {
    for (const part of parts) this.#hash = sha256(concatBytes(this.#hash, part));
  }

  /** Agrees on a key with `theirs`, and opens what was sealed under it. */
  #open(theirs: Uint8Array, sealed: Uint8Array): Uint8Array {
    const [chain, key] = twoKeys(this.#chain, x25519.getSharedSecret(this.#secret, theirs));
    const opened = cipher(key, 0, this.#hash).decrypt(sealed);
    this.#chain = chain;
    this.#mix(sealed);
    return opened;
  }

  finish(answer: Uint8Array): Secure {
    if (answer.length !== ANSWER_BYTES || answer[0] !== MARK)
      throw new Malformed("the server did not answer the handshake");
    try {
      const ephemeral = answer.subarray(1, 33);
      this.#mix(ephemeral);
      const serverKey = this.#open(ephemeral, answer.subarray(33, 81));
      this.#open(serverKey, answer.subarray(81));
      return new Secure(serverKey, ...twoKeys(this.#chain, NOTHING));
    } catch {
      throw new Malformed("the server's handshake is not authentic");
    }
  }
}

export class Secure {
  readonly serverKey: Uint8Array;
  readonly #sendingKey: Uint8Array;
  readonly #receivingKey: Uint8Array;
  readonly #sent: [number, number] = [0, 0];
  #received = 0;
  /** The counters accepted on the unreliable channel, each at its place in the window. */
  readonly #recent = new Array<number>(WINDOW).fill(-1);
  #newest = 0;

  constructor(serverKey: Uint8Array, sendingKey: Uint8Array, receivingKey: Uint8Array) {
    this.serverKey = serverKey;
    this.#sendingKey = sendingKey;
    this.#receivingKey = receivingKey;
  }

  seal(channel: Channel, message: Uint8Array): Uint8Array {
    const counter = this.#sent[channel]++;
    const sealed = cipher(this.#sendingKey, 2 * counter + channel).encrypt(message);
    if (channel === ORDERED) return sealed;
    const packet = concatBytes(new Uint8Array(COUNTER_BYTES), sealed);
    new DataView(packet.buffer).setUint32(0, counter, true);
    return packet;
  }

  /** Undefined for an unreliable packet that is forged, repeated or too old. */
  open(channel: Channel, packet: Uint8Array): Uint8Array | undefined {
    if (channel === LATEST) return this.#openLatest(packet);
    const message = this.#decrypt(2 * this.#received, packet);
    if (!message) throw new Malformed("an event is not authentic");
    this.#received++;
    return message;
  }

  #openLatest(packet: Uint8Array): Uint8Array | undefined {
    if (packet.length < COUNTER_BYTES) return undefined;
    const counter = new DataView(packet.buffer, packet.byteOffset).getUint32(0, true);
    if (counter <= this.#newest - WINDOW || this.#recent[counter % WINDOW] === counter)
      return undefined;
    const message = this.#decrypt(2 * counter + LATEST, packet.subarray(COUNTER_BYTES));
    if (!message) return undefined;
    this.#recent[counter % WINDOW] = counter;
    this.#newest = Math.max(this.#newest, counter);
    return message;
  }

  #decrypt(nonce: number, sealed: Uint8Array): Uint8Array | undefined {
    try {
      return cipher(this.#receivingKey, nonce).decrypt(sealed);
    } catch {
      return undefined;
    }
  }
}
