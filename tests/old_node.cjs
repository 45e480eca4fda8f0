// What the TypeScript library takes from Node.js 20, so that its tests also run on Debian 12's 18.
globalThis.crypto ??= require("node:crypto").webcrypto;
process.getBuiltinModule ??= require;
