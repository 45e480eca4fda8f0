import { ed25519 } from "@noble/curves/ed25519.js";
import { blake2b } from "@noble/hashes/blake2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Join } from "../wire/requests.js";
import { keyText } from "./address.js";

type SignedLogin = Pick<Join, "token" | "login_key" | "signature" | "hash_signature">;

function derive(purpose: string, bytes: Uint8Array): Uint8Array {
  return blake2b(concatBytes(utf8ToBytes(`${purpose}\0`), bytes), { dkLen: 32 });
}

/** The fields of a `join` that prove a token to the server with that key, and to no other. */
export function signLogin(token: string, serverKey: Uint8Array): SignedLogin {
  const secret = utf8ToBytes(token);
  const seed = derive("login key", secret);
  const hashSeed = derive("hash key", blake2b(secret, { dkLen: 32 }));
  const key = ed25519.getPublicKey(seed);
  const statement = concatBytes(utf8ToBytes("Springberry login\0"), serverKey, key);
  return {
    token: keyText(blake2b(serverKey, { key: derive("server token", secret), dkLen: 32 })),
    login_key: keyText(key),
    signature: keyText(ed25519.sign(statement, seed)),
    hash_signature: keyText(ed25519.sign(statement, hashSeed)),
  };
}
