// The tarball under each tool that loads it, with that tool's default settings. OLDEST_NODE is Node 20.0's program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import { BROWSERS } from "./browsers.js";

const ENTRIES = ["taquin", "taquin/tiles"];
const COST = `new Solver().solve("8 6 7/2 5 4/3 0 1").cost`;

let browser;
before(async () => (browser = await BROWSERS.Chromium()));
after(() => browser?.close());

/** Writes `files` to a new folder beside `node_modules`. */
function project(files) {
  mkdirSync("projects", { recursive: true });
  const folder = resolve(mkdtempSync("projects/"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const programs = (entry) => ({
  "main.mjs": `import init, { Solver } from "${entry}"; init().then(() => console.log(String(${COST})));`,
  "main.cjs": `const { Solver } = require("${entry}"); console.log(String(${COST}));`,
});

for (const entry of ENTRIES) {
  test(`${entry} loads by import and by require, from Node 20.0`, () => {
    const folder = project(programs(entry));
    for (const node of [process.execPath, process.env.OLDEST_NODE]) {
      for (const main of ["main.mjs", "main.cjs"]) assert.equal(String(execFileSync(node, [join(folder, main)])), "31\n");
    }
  });

  test(`${entry} runs when esbuild has bundled it for Node`, async (context) => {
    const folder = project(programs(entry));
    // Away from the package, so that a bundle has only itself.
    const outfile = join(mkdtempSync(join(tmpdir(), "bundle-")), "bundle");
    context.after(() => rmSync(resolve(outfile, ".."), { recursive: true }));
    for (const main of ["main.mjs", "main.cjs"]) {
      for (const [format, extension] of [["esm", ".mjs"], ["cjs", ".cjs"]]) {
        const options = { bundle: true, platform: "node", format, outfile: outfile + extension };
        const { warnings } = await build({ entryPoints: [join(folder, main)], ...options });
        assert.deepEqual([warnings, String(execFileSync(process.execPath, [options.outfile]))], [[], "31\n"]);
      }
    }
  });
}

for (const version of ["vite6", "vite7"]) {
  test(`both load under ${version}, served for development and built`, async (context) => {
    const vite = await import(version);
    const root = project({
      "package.json": `{ "type": "module" }`,
      "index.html": `<script type="module" src="main.js"></script>`,
      "main.js": `
        import init, { CubeSolver } from "taquin";
        import { Solver } from "taquin/tiles";
        init().then(() => (document.body.textContent = ${COST} + " " + new CubeSolver().check("R", "R'").cost));`,
    });
    const listen = { host: "127.0.0.1", port: 0 };
    const config = { root, logLevel: "error", server: listen, preview: listen };
    const served = await (await vite.createServer(config)).listen();
    context.after(() => served.close());
    await vite.build(config);
    const built = await vite.preview(config);
    context.after(() => built.close());
    for (const server of [served, built]) {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      await page.getByText("31 1").waitFor();
      await page.close();
    }
  });
}

test("the types need no more than ES2020, and agree with a compiler that has `using`", () => {
  const program = `
    import init, { CubeSolver, PuzzleSolver, Solver, type Outcome } from "taquin";
    import * as tiles from "taquin/tiles";
    const loaded: Promise<void> = init();
    const outcomes: Outcome[] = [new CubeSolver().solve("R"), new PuzzleSolver({}).solve({}), new tiles.Solver().solve("")];
    const drawn: number = new Solver().scramble("4x4").seed;
    const given: bigint = new Solver().scramble("4x4", { seed: 1n }).seed;
    // @ts-expect-error: the types are not all "any".
    new Solver().solve("", { second: 1 });`;
  const folder = project({ "main.mts": program, "main.cts": program, "using.mts": `${program}\nusing solver = new Solver();` });
  const check = (options, ...files) => {
    const all = `--noEmit --strict --target es2020 ${options}`.split(" ");
    const paths = files.map((file) => join(folder, file));
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...all, ...paths], { stdio: "inherit" });
  };
  check("--lib es2020 --module node16", "main.mts", "main.cts");
  check("--lib esnext,dom --module esnext --moduleResolution bundler", "using.mts");
});
