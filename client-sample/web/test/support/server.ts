import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";
import type { TestContext } from "node:test";
import { Client, Identity, type ClientOptions } from "../../src/index.js";
import { ROOT, scratch } from "./files.js";

const PROGRAM = path.join(
  process.env.SPRINGBERRY_BIN ?? path.join(ROOT, "build/bin"),
  "springberry",
);
// The tests that hold back the library's timers must not hold back their own.
const { setTimeout } = globalThis;

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    assert(Date.now() < deadline, `never came true: ${String(condition)}`);
    await new Promise((resume) => setTimeout(resume, 5));
  }
}

/** The real server, behind a relay on loopback that keeps its address and can spoil the network. */
export class Server {
  readonly identity = Identity.generate();
  url = "";
  /** Each way. */
  delayMs = 0;
  readonly #t: TestContext;
  readonly #sockets = new Set<net.Socket>();
  readonly #silenced = new WeakSet<net.Socket>();
  readonly #relay = net.createServer({ noDelay: true }, (near) => this.#carry(near));
  #flags: string[] = [];
  #process: ChildProcess | undefined;
  #port = 0;

  private constructor(t: TestContext) {
    this.#t = t;
    t.after(async () => {
      await this.stop("SIGKILL");
      this.#relay.close();
      for (const socket of this.#sockets) socket.destroy();
    });
  }

  /** `world` is a folder, or the files of one. */
  static async serve(t: TestContext, world: string | Record<string, unknown>): Promise<Server> {
    const server = new Server(t);
    const folder = scratch(t);
    for (const [name, content] of Object.entries(typeof world === "string" ? {} : world)) {
      const file = path.join(folder, "world", name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, JSON.stringify(content));
    }
    server.#flags = [
      "--world",
      typeof world === "string" ? world : path.join(folder, "world"),
      "--db",
      path.join(folder, "save.db"),
    ];
    await server.start();
    await once(server.#relay.listen(0, "127.0.0.1"), "listening");
    server.url = `http://127.0.0.1:${(server.#relay.address() as net.AddressInfo).port}/play/picnic`;
    return server;
  }

  async start(...flags: string[]): Promise<void> {
    const command = [
      "serve",
      ...this.#flags,
      "--listen",
      "127.0.0.1:0",
      "--web",
      "127.0.0.1:0",
      ...flags,
    ];
    const child = (this.#process = spawn(PROGRAM, command, { stdio: ["ignore", "pipe", "pipe"] }));
    let log = "";
    child.stderr.on("data", (chunk) => (log += String(chunk)));
    this.#port = await new Promise((resolve, reject) => {
      child.on("error", reject).on("close", () => reject(new Error(log)));
      readline.createInterface(child.stdout).on("line", (line) => {
        const port = /^web on http:\/\/[\d.]+:(\d+)/.exec(line)?.[1];
        if (port) resolve(Number(port));
      });
    });
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    this.#port = 0;
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  reload(): void {
    this.#process?.kill("SIGHUP");
  }

  /** The connections that are open now pass nothing more, as when a phone changes networks. */
  silence(): void {
    for (const socket of this.#sockets) this.#silenced.add(socket);
  }

  async join(player: string, options: Partial<ClientOptions> = {}): Promise<Client> {
    const client = new Client({ url: this.url, player, identity: this.identity, ...options });
    this.#t.after(() => client.leave());
    await client.next("ready");
    return client;
  }

  #carry(near: net.Socket): void {
    if (!this.#port) return void near.destroy();
    const far = net.connect({ host: "127.0.0.1", port: this.#port, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      const later = (act: () => void) => this.#silenced.has(from) || setTimeout(act, this.delayMs);
      this.#sockets.add(from);
      from.on("data", (chunk) => later(() => to.write(chunk)));
      from.on("close", () => later(() => to.end()));
      from.on("error", () => {}); // a close follows
    }
  }
}
