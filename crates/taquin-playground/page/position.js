// Boards as the page holds them. The moves given here are already known to be legal.

/** @typedef {Omit<import("./taquin/tiles.js").Board, "text">} Position */

/** @type {Record<string, string>} */
const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/**
 * The cell that the blank, in `cell`, steps to.
 * @param {Position} position @param {number} cell @param {string} move @returns {number}
 */
export function stepFrom({ columns }, cell, move) {
  return cell + (move === "U" ? -columns : move === "D" ? columns : move === "L" ? -1 : 1);
}

/** @param {Position} position @param {Iterable<string>} moves @returns {Position} */
export function after(position, moves) {
  const tiles = [...position.tiles];
  let blank = tiles.indexOf(0);
  for (const move of moves) {
    const next = stepFrom(position, blank, move);
    tiles[blank] = tiles[next];
    tiles[next] = 0;
    blank = next;
  }
  return { rows: position.rows, columns: position.columns, tiles };
}

/** @param {Position} position @returns {string} such as "1 2/3 0" */
export function textOf({ columns, tiles }) {
  const separator = (/** @type {number} */ cell) => (cell === 0 ? "" : cell % columns ? " " : "/");
  return tiles.map((tile, cell) => separator(cell) + tile).join("");
}

/** @param {Position} position @returns {string} such as "4x4" */
export const sizeOf = ({ rows, columns }) => `${rows}x${columns}`;

/** Whether it is small enough to spell out. @param {Position} position @returns {boolean} */
export const isSmall = ({ tiles }) => tiles.length <= 25;

/** The moves that undo `moves`. @param {string} moves @returns {string[]} */
export const undone = (moves) => Array.from(moves, (move) => OPPOSITE[move]).reverse();

/** How many moves two lists begin with alike. @param {string} one @param {string} other @returns {number} */
export function sharedLength(one, other) {
  // A list can have millions of moves, and the engine compares whole strings far faster.
  if (one.startsWith(other) || other.startsWith(one)) return Math.min(one.length, other.length);
  let length = 0;
  while (one[length] === other[length]) length++;
  return length;
}
