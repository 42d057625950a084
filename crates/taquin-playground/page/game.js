// A game: a start, a goal and the moves made. It knows nothing of the page.

import { after, sharedLength, sizeOf, textOf, undone } from "./position.js";
import { Solver } from "./taquin/tiles.js";

/** @typedef {import("./position.js").Position} Position */
/**
 * @typedef {object} Saved
 * @property {string} start
 * @property {string} goal
 * @property {string} moves
 * @property {number[]} joined
 */

export const GOALS = ["last", "first", "snail"];

/** @type {Map<string, Solver>} */
const rulesByGoal = new Map();

/** @param {string} goal @returns {Solver} */
export function rulesOf(goal) {
  if (!GOALS.includes(goal)) throw new Error(`the goal must be one of ${GOALS.join(", ")}`);
  const rules = rulesByGoal.get(goal) ?? new Solver({ goal });
  rulesByGoal.set(goal, rules);
  return rules;
}

/** Sends "begin" when it has another start or goal, and then "change", as it does after each move. */
export class Game extends EventTarget {
  /** @type {Position} */ position = { rows: 1, columns: 1, tiles: [0] };
  /** @type {Position} */ goalPosition = this.position;
  /** @type {string} */ goal = GOALS[0];
  /** The blank's moves from the start, by the player or by a solution. @type {string} */ moves = "";
  /** @type {boolean} */ isSolvable = true;
  /** If it is not, a goal that it can reach. @type {string | undefined} */ otherGoal;
  /** @type {string} */ #start = "";
  /** The places in `moves` of those that the same tap made as the move before. @type {number[]} */ #joined = [];

  /** @returns {string} */
  get text() {
    return textOf(this.position);
  }

  /** @returns {boolean} */
  get isSolved() {
    return this.position.tiles.every((tile, cell) => tile === this.goalPosition.tiles[cell]);
  }

  /** @returns {Saved} */
  get saved() {
    return { start: this.#start, goal: this.goal, moves: this.moves, joined: [...this.#joined] };
  }

  /** It throws, and changes nothing, if `saved` is no game. @param {Saved} saved */
  restore({ start, goal, moves, joined }) {
    const rules = rulesOf(goal);
    const board = rules.read(start);
    if (!/^[UDLR]*$/.test(moves) || rules.check(start, moves).illegal !== null) throw new Error("a move is illegal");
    this.#joined = [...joined];
    this.#start = board.text;
    this.moves = moves;
    this.position = after(board, moves);
    this.goal = goal;
    this.goalPosition = rules.goal(sizeOf(board));
    this.isSolvable = rules.isSolvable(start) !== false;
    this.otherGoal = this.isSolvable ? undefined : rules.reachableGoal(start);
    this.dispatchEvent(new Event("begin"));
    this.dispatchEvent(new Event("change"));
  }

  /** The board and the moves stay. @param {string} goal */
  aimAt(goal) {
    this.restore({ ...this.saved, goal });
  }

  /** Slides the tile in `cell`, and those between it and the gap. @param {number} cell */
  tap(cell) {
    const moves = rulesOf(this.goal).movesForTap(this.text, cell);
    for (let place = 1; place < moves.length; place++) this.#joined.push(this.moves.length + place);
    this.#replace(this.moves.length, moves.join(""));
  }

  /** Makes a move of the blank, if it is legal. @param {string} move */
  step(move) {
    if (rulesOf(this.goal).check(this.text, move).illegal === null) this.#replace(this.moves.length, move);
  }

  /** Takes back the last move, or all those of the last tap. */
  undo() {
    let kept = Math.max(0, this.moves.length - 1);
    while (this.#joined.includes(kept)) kept--;
    this.#replace(kept, "");
  }

  /** Takes back and makes moves until these are the game's. @param {string} moves legal ones, from the start */
  goTo(moves) {
    const kept = sharedLength(this.moves, moves);
    this.#replace(kept, moves.slice(kept));
  }

  /** Puts `added` in place of the moves after the first `kept`. @param {number} kept @param {string} added */
  #replace(kept, added) {
    const dropped = this.moves.slice(kept);
    if (dropped === "" && added === "") return;
    if (dropped !== "") this.#joined = this.#joined.filter((place) => place < kept);
    this.position = after(after(this.position, undone(dropped)), added);
    this.moves = this.moves.slice(0, kept) + added;
    this.dispatchEvent(new Event("change"));
  }
}
