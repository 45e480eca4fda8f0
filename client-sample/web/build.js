// node build.js page|library|tests [FOLDER]: builds one of them, by default into a folder of dist/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// Debian 12 builds the page with Node.js 18, which has no import.meta.filename.
const script = fileURLToPath(import.meta.url);
const here = path.dirname(script);
const root = path.join(here, "../..");

function filesIn(folder, ending) {
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => path.join(folder, name));
}

/** The server's own movement step, as WebAssembly. It is compiled again when a source changes. */
function compileMotion() {
  const sources = [
    path.join(here, "src/motion/exports.c"),
    ...filesIn(path.join(root, "protocol/motion"), ".c"),
    path.join(root, "base/arena.c"),
    path.join(root, "base/memory.c"),
  ];
  const headers = ["protocol/motion", "base"].flatMap((at) => filesIn(path.join(root, at), ".h"));
  const hash = createHash("sha256");
  for (const file of [script, ...sources, ...headers]) hash.update(fs.readFileSync(file));
  const output = path.join(here, `dist/motion-${hash.digest("hex").slice(0, 16)}.wasm`);
  if (!fs.existsSync(output)) {
    fs.mkdirSync(path.dirname(output), { recursive: true });
    const flags =
      "--target=wasm32-wasi -mexec-model=reactor -std=c17 -D_GNU_SOURCE -O2 -ffp-contract=off -Wall -Wextra -Wconversion -Wshadow -Wl,--strip-all";
    const command = [...flags.split(" "), `-I${root}`, ...sources, "-o", output];
    execFileSync(process.env.CLANG ?? "clang", command, { stdio: "inherit" });
  }
  return fs.readFileSync(output);
}

const motion = {
  name: "motion",
  setup(bundler) {
    bundler.onResolve({ filter: /^motion\.wasm$/ }, ({ path }) => ({ path, namespace: "motion" }));
    bundler.onLoad({ filter: /./, namespace: "motion" }, () => ({
      contents: compileMotion(),
      loader: "binary",
    }));
  },
};

const common = {
  absWorkingDir: here,
  bundle: true,
  format: "esm",
  target: "es2022",
  plugins: [motion],
  logLevel: "warning",
};

/** The licence of each package that went into a bundle. */
function licences(inputs) {
  const folders = inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  return [...new Set(folders.filter(Boolean))]
    .sort()
    .map((folder) => {
      const text = fs.readFileSync(path.resolve(here, folder, "LICENSE"), "utf8");
      return `${folder.split("node_modules/").at(-1)}\n\n${text}`;
    })
    .join("\n\n");
}

/** index.html names app/main.js and app/style.css, which get their contents' hashes. It also
 * preloads the scripts that main.js imports, so that all come at once. */
async function page(folder = path.join(here, "dist/page")) {
  const app = path.resolve(folder, "app");
  fs.rmSync(app, { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    entryPoints: ["page/main.ts", "page/style.css"],
    entryNames: "[name]-[hash]",
    splitting: true,
    loader: { ".svg": "dataurl" },
    external: ["ws"],
    outdir: app,
    minify: true,
    metafile: true,
  });
  let html = fs.readFileSync(path.join(here, "page/index.html"), "utf8");
  const chunks = fs.readdirSync(app).filter((name) => /^(?!main-).*\.js$/.test(name));
  const preloads = chunks.map((name) => `<link rel="modulepreload" href="app/${name}" />`);
  html = html.replace("<!--chunks-->", preloads.join(""));
  for (const name of fs.readdirSync(app))
    html = html.replaceAll(`app/${name.replace(/-\w+\./, ".")}`, `app/${name}`);
  fs.writeFileSync(path.join(folder, "index.html"), html);
  fs.writeFileSync(path.join(folder, "licences.txt"), licences(Object.keys(metafile.inputs)));
}

async function library() {
  const outdir = path.join(here, "dist/lib");
  fs.rmSync(outdir, { recursive: true, force: true });
  await build({ ...common, entryPoints: ["src/index.ts"], packages: "external", outdir });
  const tsc = path.join(here, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.library.json"], {
    cwd: here,
    stdio: "inherit",
  });
}

async function tests() {
  const outdir = path.join(here, "dist/test");
  fs.rmSync(outdir, { recursive: true, force: true });
  const entryPoints = filesIn(path.join(here, "test"), ".test.ts");
  await build({ ...common, entryPoints, packages: "external", platform: "node", outdir });
}

const [name, folder] = process.argv.slice(2);
const target = new Map(Object.entries({ page, library, tests })).get(name);
if (!target) throw new Error("usage: node build.js page [FOLDER] | library | tests");
await target(folder);
