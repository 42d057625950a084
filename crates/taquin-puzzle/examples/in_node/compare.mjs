// Times the cube from its definition with WebAssembly's vectors and without, in turn. Both are built
// with the npm package's profile. Usage: node compare.mjs [SEED [WALKS [LENGTH]]]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const ROUNDS = 2;
const [seed = 24, walks = 20, length = 13] = process.argv.slice(2).map(Number);

function build(name, RUSTFLAGS) {
  const command = "build --example in_node --target wasm32-unknown-unknown --profile web";
  const messages = execFileSync("cargo", [...command.split(" "), "--message-format", "json-render-diagnostics"], {
    cwd: new URL("../..", import.meta.url),
    env: { ...process.env, RUSTFLAGS },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const files = String(messages).trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
  return { name, bytes: readFileSync(files.find((file) => file.endsWith("in_node.wasm"))) };
}

const builds = [build("scalar", "-Ctarget-feature=-simd128"), build("simd128", "-Ctarget-feature=+simd128")];
const digests = new Set();
for (let round = 0; round < ROUNDS; round++) {
  for (const { name, bytes } of builds) {
    const { instance } = await WebAssembly.instantiate(bytes);
    const before = process.cpuUsage();
    digests.add(instance.exports.solve_walks(seed, walks, length));
    const { user, system } = process.cpuUsage(before);
    console.log(`${name}: ${((user + system) / 1e6).toFixed(2)} s, of which ${(system / 1e6).toFixed(2)} in the system`);
  }
}
assert.equal(digests.size, 1, "the builds differ in their solutions or nodes");
