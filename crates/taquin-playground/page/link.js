// A position in an address, as `#board=1+2/0+3&goal=first`.

import { GOALS } from "./game.js";

/** @param {string} board @param {string} goal @returns {string} */
export function hashOf(board, goal) {
  return `#board=${board.replaceAll(" ", "+")}${goal === GOALS[0] ? "" : `&goal=${goal}`}`;
}

/** @param {string} text @returns {{ board: string, goal: string } | null} null unless it is a link to a position */
export function readLink(text) {
  const fields = new URLSearchParams(/^\S*?#(\S*)$/.exec(text.trim())?.[1]);
  const board = fields.get("board");
  return board === null ? null : { board, goal: fields.get("goal") ?? GOALS[0] };
}
