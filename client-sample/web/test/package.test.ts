import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT, scratch } from "./support/files.js";
import { Server } from "./support/server.js";

const run = promisify(execFile);

const TYPED_USE = `
import type { Client } from "springberry-client";
export function listen(client: Client): void {
  client.on("chat", (event) => event.text.trim());
  // @ts-expect-error: a chat event has no such field
  client.on("chat", (event) => event.money);
}`;

test("the packed library installs with its types, and runs the first example", async (t) => {
  const cwd = scratch(t);
  await run("npm", ["pack", "--pack-destination", cwd]);
  const [tarball] = fs.readdirSync(cwd);
  fs.writeFileSync(path.join(cwd, "package.json"), '{"type": "module"}');
  await run("npm", ["install", "--prefer-offline", "--no-audit", `./${tarball}`], { cwd });

  fs.writeFileSync(path.join(cwd, "use.ts"), TYPED_USE);
  const flags = "--strict --noEmit --module nodenext --lib es2022 use.ts".split(" ");
  await run(path.resolve("node_modules/.bin/tsc"), flags, { cwd });

  const server = await Server.serve(t, path.join(ROOT, "deploy/worlds/demo"));
  fs.copyFileSync("examples/first.js", path.join(cwd, "first.js"));
  const { stdout } = await run(process.execPath, ["first.js", server.url], {
    cwd,
    timeout: 60_000,
  });
  assert.match(stdout, /^Ada found .+\nThe party has [1-9]/);
});

test("the manual shows that example", () => {
  const page = fs.readFileSync(path.join(ROOT, "docs/client/typescript.md"), "utf8");
  assert(page.includes(fs.readFileSync("examples/first.js", "utf8")));
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(fs.readFileSync("package-lock.json", "utf8"), /"resolved"/);
});
