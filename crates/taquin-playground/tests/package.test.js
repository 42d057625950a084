// The npm package, as it is installed from its tarball.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import init, { CubeSolver, Solver } from "taquin";

const HARD = "8 6 7/2 5 4/3 0 1";
const solver = new Solver();

test("its gzipped size stays near that in docs/benchmarks.md", () => {
  const size = (name) => gzipSync(readFileSync(`node_modules/taquin/${name}`)).length;
  const total = size("taquin_bg.wasm") + size("taquin.js");
  assert.ok(total < 728_000, `${total} bytes`);
});

test("it is built with vector instructions", () => {
  const module = new WebAssembly.Module(readFileSync("node_modules/taquin/taquin_bg.wasm"));
  const [features] = WebAssembly.Module.customSections(module, "target_features");
  assert.ok(Buffer.from(features).includes("simd128"));
});

test("it solves and checks tiles, with or without init", async () => {
  const outcome = solver.solve(HARD);
  assert.deepEqual([outcome.cost, outcome.optimal, outcome.moves.length], [31, true, 31]);
  await init();
  assert.equal(solver.check(HARD, outcome.moves).cost, 31);
  assert.deepEqual(solver.check(HARD, "U D D"), { solves: false, cost: null, illegal: 3, message: "move 3 is illegal" });
  assert.equal(solver.solve("2 1/3 0").status, "unsolvable");
  assert.equal(new Solver({ goal: "first" }).solve("7 2 4/5 0 6/8 3 1").cost, 26);
  assert.equal(new Solver({ goal: "A A/B 0" }).solve("A 0/B A").cost, 1);
});

test("tables work with 32-bit addresses", () => {
  const korf = new Solver({ goal: "first", heuristic: "pdb-small" });
  assert.equal(korf.solve("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", { seconds: 100 }).cost, 57);
  assert.equal(korf.solve("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", { seconds: 100 }).cost, 45);
});

test("a time limit falls due, and the work adds up", () => {
  const { board } = solver.scramble("7x7", { seed: 1 });
  const search = solver.begin(board);
  const early = search.advance({ seconds: 0.01 });
  const later = search.advance({ nodes: 1_000_000 });
  assert.deepEqual([early.stop, later.stop, search.hasEnded], ["time limit", "node limit", false]);
  assert.ok(later.cost <= early.cost && later.generated > early.generated);
  assert.ok(solver.check(board, later.moves).solves);
});

test("a seed gives the board that the command gives", () => {
  assert.equal(solver.scramble("4x4", { seed: 1 }).board, "2 10 1 0/4 9 14 3/12 6 15 13/5 7 11 8");
  assert.equal(solver.scramble("5x5", { seed: 1, level: "medium" }).board, "7 8 6 2 3/1 16 12 5 4/17 19 0 10 14/22 21 9 13 15/11 18 20 23 24");
  const { board, lower_bound, upper_bound } = solver.scramble("4x4", { distances: [20, 24] });
  const { cost } = solver.solve(board);
  assert.ok(20 <= lower_bound && lower_bound <= cost && cost <= upper_bound && upper_bound <= 24);
});

test("taps and hints lead to the goal", () => {
  const row = "1 2 3/4 5 6/0 7 8";
  const played = solver.play(row, solver.movesForTap(row, 8));
  assert.deepEqual(played.slid, [{ tile: 7, from: 7, to: 6 }, { tile: 8, from: 8, to: 7 }]);
  assert.ok(played.solved);
  let { board } = solver.scramble("5x5", { seed: 2 });
  for (let left = Infinity; left > 0; ) {
    const { cost, moves } = solver.hint(board, { nodes: 1000 });
    assert.ok(cost < left);
    left = cost;
    board = solver.play(board, moves.slice(0, 1)).board.text;
  }
});

test("it scrambles, solves, steps and hints a cube", () => {
  const cubes = new CubeSolver();
  let cube = cubes.scramble(1);
  const { moves } = cubes.solve(cube, { seconds: 100 });
  assert.ok(moves.length <= 20 && cubes.check(cube, moves).solves);
  assert.equal(new CubeSolver({ algorithm: "ida" }).begin("R U R' F2").advance().cost, 4);
  for (let left = Infinity; left > 0; ) {
    const hint = cubes.hint(cube, { nodes: 1000 });
    assert.ok(hint.cost < left);
    left = hint.cost;
    cube = cubes.play(cube, hint.moves.slice(0, 1));
  }
});

test("errors are exceptions with the library's messages", () => {
  for (const [call, message] of [
    [() => solver.solve("1 2 3/4 7 6/7 5 0"), /tile 7 appears twice; 8 is missing/],
    [() => solver.solve(undefined), /board: give a string/],
    [() => solver.solve(HARD, { second: 1 }), /limits: unknown field `second`/],
    [() => solver.solve(HARD, { seconds: -1 }), /0 or more/],
    [() => solver.solve(HARD, { seconds: NaN }), /NaN/],
    [() => solver.play(HARD, "D"), /off the board/],
    [() => solver.movesForTap(HARD, -1), /cell: /],
    [() => solver.scramble("1x9"), /from 2 to 128/],
    [() => solver.scramble("3x3", { distances: [32, 40] }), /none is more than 31/],
    [() => new Solver({ heuristic: "best" }), /is not a heuristic/],
    [() => new CubeSolver().solve("R Q"), /Q/],
  ]) {
    assert.throws(call, { name: "Error", message });
  }
  assert.equal(solver.solve("1 2/0 3", { nodes: Infinity }).cost, 1);
});

test("without wasm-bindgen, a module imports nothing and its time limit still falls due", async () => {
  const { instance } = await WebAssembly.instantiate(readFileSync("bare.wasm"));
  assert.equal(instance.exports.is_stopped_by_time(), 1);
});
