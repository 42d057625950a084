// The npm package, as it is installed from its tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import init, { CubeSolver, PuzzleSolver, Solver } from "taquin";

const HARD = "8 6 7/2 5 4/3 0 1";
const solver = new Solver();

test("the script for tiles is within 400 KB with gzip, and has the same solver", async () => {
  const { length } = gzipSync(readFileSync("node_modules/taquin/tiles.js"));
  assert.ok(length <= 400_000, `${length} bytes`);
  const tiles = await import("taquin/tiles");
  assert.deepEqual(Object.keys(tiles), ["Search", "Solver", "default"]);
  assert.equal(new tiles.Solver({ metric: "multi" }).solve("1 2 3/4 5 6/0 7 8").cost, 1);
});

test("init loads the module once, and it has vector instructions", async (context) => {
  const compile = context.mock.method(WebAssembly, "compile");
  const fresh = await import(`${pathToFileURL("node_modules/taquin/tiles.js")}?fresh`);
  await Promise.all([fresh.default(), fresh.default()]);
  // Node compiles a small module of its own.
  const [call, ...others] = compile.mock.calls.filter((it) => it.arguments[0].length > 500_000);
  assert.deepEqual(others, []);
  const [features] = WebAssembly.Module.customSections(await call.result, "target_features");
  assert.ok(Buffer.from(features).includes("simd128"));
  assert.equal(new fresh.Solver().solve(HARD).cost, 31);
});

test("it carries its dependencies' notices", () => {
  assert.match(readFileSync("node_modules/taquin/THIRD-PARTY-NOTICES", "utf8"), /wasm-bindgen[^]*Permission is hereby/);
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

test("a seed has 64 bits, and comes back as it was given", () => {
  const [one, next] = [2n ** 60n, 2n ** 60n + 1n].map((seed) => solver.scramble("4x4", { seed }));
  assert.deepEqual([one.seed, next.seed], [2n ** 60n, 2n ** 60n + 1n]);
  assert.notEqual(one.board, next.board);
  assert.equal(solver.scramble("4x4", { seed: 1n }).board, solver.scramble("4x4", { seed: 1 }).board);
  const drawn = solver.scramble("4x4", { seed: undefined });
  assert.equal(solver.scramble("4x4", { seed: drawn.seed }).board, drawn.board);
  assert.equal(new CubeSolver().scramble(7n), new CubeSolver().scramble(7));
  for (const call of [
    (seed) => solver.scramble("4x4", { seed }),
    (seed) => new Solver({ seed }),
    (seed) => new CubeSolver().scramble(seed),
    (seed) => new PuzzleSolver("pancake:5").scramble(seed),
  ]) {
    assert.throws(() => call(2 ** 60), /seed: .*give a BigInt/);
    assert.throws(() => call(2n ** 64n), /seed: give a whole number/);
    assert.throws(() => call(1.5), /1\.5/);
  }
});

test("it reads a flat list of a given size, and tells which goal a board can reach", () => {
  assert.equal(solver.read("1 2 3 4 0 5", "2x3").text, "1 2 3/4 0 5");
  assert.equal(new Solver({ goal: "snail" }).goal("3x3").text, "1 2 3/8 0 4/7 6 5");
  assert.deepEqual([solver.isSolvable(HARD), solver.isSolvable("2 8 3/1 6 4/7 0 5")], [true, false]);
  assert.equal(solver.reachableGoal("2 8 3/1 6 4/7 0 5"), "snail");
});

// Two loops of three beads that share one. A also twists two of them.
const loop = (permutation, orientationDelta) => ({ BEADS: { permutation, orientationDelta } });
const BEADS = {
  name: "loops",
  orbits: [{ orbitName: "BEADS", numPieces: 5, numOrientations: 2 }],
  defaultPattern: { BEADS: { pieces: [0, 1, 2, 3, 4], orientation: [0, 0, 0, 0, 0] } },
  moves: { A: loop([2, 0, 1, 3, 4], [0, 1, 1, 0, 0]), B: loop([0, 1, 4, 2, 3], [0, 0, 0, 0, 0]) },
};

/** The pattern after `moves`, by KPuzzle's own rule. */
function turned(pattern, moves) {
  const once = ({ BEADS: { pieces, orientation } }, name) => {
    const { permutation, orientationDelta } = BEADS.moves[name].BEADS;
    const twist = (from, slot) => (orientation[from] + orientationDelta[slot]) % 2;
    return { BEADS: { pieces: permutation.map((from) => pieces[from]), orientation: permutation.map(twist) } };
  };
  return moves.flatMap((move) => (move.endsWith("'") ? [move[0], move[0]] : [move])).reduce(once, pattern);
}

test("it solves KPuzzle patterns in as few moves as a breadth-first search", () => {
  const distances = new Map([[JSON.stringify(BEADS.defaultPattern), 0]]);
  for (const [text, distance] of distances) {
    for (const move of ["A", "A'", "B", "B'"]) {
      const next = JSON.stringify(turned(JSON.parse(text), [move]));
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  assert.equal(distances.size, 60);
  const beads = new PuzzleSolver(BEADS);
  for (const [text, distance] of distances) {
    const { cost, optimal, moves } = beads.solve(JSON.parse(text));
    assert.deepEqual([cost, optimal], [distance, true]);
    assert.deepEqual(turned(JSON.parse(text), moves), BEADS.defaultPattern);
  }
  assert.equal(beads.solve({ BEADS: { pieces: [1, 0, 2, 3, 4] } }).status, "unsolvable");
});

test("a defined puzzle takes settings, algs and other formats, and has every solver's calls", () => {
  const beads = new PuzzleSolver(JSON.stringify(BEADS));
  const start = beads.scramble(3);
  const { moves, cost } = beads.begin(start).advance();
  assert.deepEqual([beads.check(start, moves).cost, beads.play(start, moves)], [cost, beads.play("A", "A'")]);
  assert.equal(beads.hint("[A, B]", { nodes: 1e6 }).cost, 4);
  assert.equal(beads.check("A", ["A", "A"]).cost, 2);
  assert.equal(new PuzzleSolver(BEADS, { moves: ["A"] }).solve("B").status, "unsolvable");
  const goal = turned(BEADS.defaultPattern, ["B"]);
  assert.deepEqual(new PuzzleSolver(BEADS, { goal }).solve(BEADS.defaultPattern).moves, ["B"]);
  const kpattern = { patternData: goal, kpuzzle: { isSolved() {} } };
  assert.equal(new PuzzleSolver(BEADS, { goal: kpattern }).solve(kpattern).cost, 0);
  assert.equal(new PuzzleSolver("A = (1 2 3 4 5)", { metric: "steps", algorithm: "ida" }).solve("A2").cost, 2);
  assert.deepEqual(new PuzzleSolver("pancake:5").solve("3 2 1 4 5").moves, ["F3"]);

  const topspin = new PuzzleSolver("topspin:20,4", { table_memory: 2 ** 24 });
  const far = topspin.scramble(1);
  const short = topspin.solve(far, { nodes: 1e6 });
  assert.ok(!short.optimal && topspin.check(far, short.moves).solves);
});

test("after memory runs out, solvers go on with their settings and searches say that they are lost", () => {
  const program = `
    import assert from "node:assert/strict";
    import { Solver } from "taquin/tiles";
    const settings = { goal: "first" };
    const solver = new Solver(settings);
    settings.goal = "last";
    const search = solver.begin("1 0/2 3");
    for (let round = 0; round < 3; round++) {
      assert.throws(() => solver.solve("1 ".repeat(40e6)), { name: "Error", message: /want of memory/ });
      assert.equal(solver.solve("7 2 4/5 0 6/8 3 1").cost, 26);
    }
    assert.throws(() => search.advance(), /search was lost/);
    search.free();
    solver.free();
    assert.throws(() => solver.solve("1 0/2 3"), /has been freed/);
    console.log("went on");`;
  const output = execFileSync(process.execPath, ["--wasm-max-mem-pages=1000", "--input-type=module", "-e", program]);
  assert.equal(String(output), "went on\n");
});

test("a solver works through a proxy, and a caller's mistake ends no search", () => {
  const search = new Proxy(solver, {}).begin(HARD);
  assert.throws(() => [HARD].map(solver.read), TypeError);
  assert.equal(new Proxy(search, {}).advance().cost, 31);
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
    [() => solver.read(HARD, "2x3"), /2x3/],
    [() => solver.solve(HARD, { nodes: () => 1 }), /nodes: give a plain value/],
    [() => new CubeSolver().solve("R Q"), /Q/],
    [() => new CubeSolver().check("R", "Rw'"), /not one face turn/],
    [() => new CubeSolver().play("R", "Rw'"), /not one face turn/],
    [() => new PuzzleSolver(), /definition: give a string or a plain object/],
    [() => new PuzzleSolver({ ...BEADS, orbits: undefined }), /orbits/],
    [() => new PuzzleSolver(BEADS, { metrik: "steps" }), /unknown field `metrik`/],
    [() => new PuzzleSolver(BEADS).solve("A C"), /C/],
  ]) {
    assert.throws(call, { name: "Error", message });
  }
  assert.equal(solver.solve("1 2/0 3", { nodes: Infinity }).cost, 1);
});

test("without wasm-bindgen, a module imports nothing and its time limit still falls due", async () => {
  const { instance } = await WebAssembly.instantiate(readFileSync("bare.wasm"));
  assert.equal(instance.exports.is_stopped_by_time(), 1);
});
