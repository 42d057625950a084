// The searches, off the page's thread. Long ones go a step at a time, and look for a stop in between.

import { Solver } from "./taquin/tiles.js";

/** @typedef {import("./taquin/tiles.js").Outcome} Outcome */
/** @typedef {import("./taquin/tiles.js").Search} Search */
/** An outcome whose moves are one string, which is far quicker to send.
 * @typedef {Omit<Outcome, "moves"> & { moves: string | null }} Report */
/** A report for each search so far, and whether the next must wait for tables.
 * @typedef {{ reports: Report[], isBuilding: boolean }} News */
/** @typedef {(news: News) => void} Tell */
/** @typedef {{ board: string, goal: string }} Problem */

const STEP_SECONDS = 0.05;
/** Up to this size, tables take only seconds to build. */
const SMALL_CELLS = 16;
const SECONDS_WITHOUT_TABLES = 1;

/** One for each goal and heuristic, so that tables are built once. @type {Map<string, Solver>} */
const solvers = new Map();
let isStopped = false;

/** @param {string} goal @param {string} [heuristic] @returns {Solver} */
function solverFor(goal, heuristic = "auto") {
  const key = `${goal} ${heuristic}`;
  const solver = solvers.get(key) ?? new Solver({ goal, heuristic, algorithm: heuristic === "auto" ? "auto" : "ida" });
  solvers.set(key, solver);
  return solver;
}

/** @param {Outcome} outcome @returns {Report} */
const reportOf = (outcome) => ({ ...outcome, moves: outcome.moves?.join("") ?? null });

/**
 * Advances a search for each heuristic in turn, until all have ended or the page says stop.
 * @param {Problem} problem @param {string[]} heuristics @param {(reports: Report[]) => void} tell
 * @returns {Promise<void>}
 */
async function searchInTurn({ board, goal }, heuristics, tell) {
  /** @type {Search[]} */ const searches = [];
  try {
    for (const heuristic of heuristics) searches.push(solverFor(goal, heuristic).begin(board));
    // Each step hands over its whole solution, which on a large board takes a while itself.
    const seconds = STEP_SECONDS + board.length / 100_000;
    do {
      tell(searches.map((search) => reportOf(search.advance({ seconds }))));
      await new Promise((resume) => setTimeout(resume));
    } while (!isStopped && searches.some((search) => !search.hasEnded));
  } finally {
    searches.forEach((search) => search.free());
  }
}

const jobs = {
  /** @param {Problem} problem @returns {Report} */
  hint: ({ board, goal }) => reportOf(solverFor(goal).hint(board, { seconds: 2 * STEP_SECONDS })),

  /** @param {{ size: string, goal: string, level?: "easy" | "medium" | "hard" }} wanted @returns {string} */
  scramble({ size, goal, level }) {
    const solver = solverFor(goal);
    // A uniform board may be the goal itself, as one 2x2 in twelve is.
    for (;;) {
      const { board } = solver.scramble(size, { level });
      if (board !== solver.goal(size).text) return board;
    }
  },

  /** @param {Problem} problem @param {Tell} tell @returns {Promise<void>} */
  solve(problem, tell) {
    const solver = solverFor(problem.goal);
    const { rows, columns } = solver.read(problem.board);
    let mayBuild = rows * columns <= SMALL_CELLS;
    return searchInTurn(problem, ["auto"], (reports) => {
      const isBuilding = mayBuild && !reports[0].optimal && reports[0].seconds > SECONDS_WITHOUT_TABLES;
      tell({ reports, isBuilding });
      if (!isBuilding) return;
      solver.prepare(`${rows}x${columns}`);
      mayBuild = false;
    });
  },

  /** @param {Problem & { heuristics: string[] }} wanted @param {Tell} tell @returns {Promise<void>} */
  race({ heuristics, ...problem }, tell) {
    const hasTables = heuristics.includes("pdb-small");
    if (hasTables && solverFor(problem.goal).read(problem.board).tiles.length > SMALL_CELLS) {
      throw new Error(`Here pattern databases are for up to ${SMALL_CELLS} cells; larger ones take too long to build.`);
    }
    tell({ reports: [], isBuilding: hasTables });
    return searchInTurn(problem, heuristics, (reports) => tell({ reports, isBuilding: false }));
  },
};

/** @typedef {typeof jobs} Jobs */

/** @param {MessageEvent<{ job: keyof Jobs | "stop", input: never }>} event */
onmessage = async ({ data: { job, input } }) => {
  isStopped = job === "stop";
  if (job === "stop") return;
  try {
    postMessage({ result: await jobs[job](input, (news) => postMessage({ news })) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
