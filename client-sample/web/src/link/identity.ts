import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const SECRET_BYTES = 32;

/** One secret, from which the token for each name is made, as in the other clients' identity files. */
export class Identity {
  readonly #secret: Uint8Array;

  private constructor(secret: Uint8Array) {
    this.#secret = secret;
  }

  static generate(): Identity {
    return new Identity(randomBytes(SECRET_BYTES));
  }

  /** Reads an identity file's text, or what `toString` gave. */
  static parse(text: string): Identity {
    const digits = text.replace(/#.*/g, "").trim();
    if (!/^[0-9a-f]{64}$/i.test(digits))
      throw new Error("not an identity: expected 64 hexadecimal digits");
    return new Identity(hexToBytes(digits));
  }

  /** The one kept in a browser's storage, made on first use. */
  static inStorage(
    storage: { getItem(key: string): string | null; setItem(key: string, value: string): void },
    key = "springberry.identity",
  ): Identity {
    const kept = storage.getItem(key);
    if (kept !== null) return Identity.parse(kept);
    const identity = Identity.generate();
    storage.setItem(key, identity.toString());
    return identity;
  }

  /** The one kept in a file, made on first use. For Node only. */
  static inFile(path: string): Identity {
    const fs = process.getBuiltinModule("node:fs");
    if (!fs.existsSync(path))
      fs.writeFileSync(path, `${Identity.generate().toString()}\n`, {
        flag: "wx",
        mode: 0o600,
        flush: true,
      });
    const text = fs.readFileSync(path, "utf8");
    try {
      return Identity.parse(text);
    } catch (error) {
      throw new Error(`${path}: ${(error as Error).message}`);
    }
  }

  token(session: string, player: string): string {
    return bytesToHex(
      blake2b(utf8ToBytes(`${session}\0${player}\0`), { key: this.#secret, dkLen: 32 }),
    );
  }

  /** The secret itself: whoever has it can play under this player's names. */
  toString(): string {
    return bytesToHex(this.#secret);
  }
}
