import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";

/** npm runs the tests in the package's folder. */
export const ROOT = path.resolve("../..");

export function vectors<T>(name: string): T {
  return JSON.parse(fs.readFileSync(path.join(ROOT, `protocol/vectors/${name}.json`), "utf8")) as T;
}

export function scratch(t: TestContext): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "springberry-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
