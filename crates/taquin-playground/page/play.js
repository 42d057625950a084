// The board, its status line, and the player's input.

import { BoardView } from "./board-view.js";
import { button, element, enable, messageOf, moveCount, say, showBusy } from "./elements.js";
import { sizeOf, stepFrom } from "./position.js";
import { Searcher } from "./searcher.js";

/** A key names the way that a tile goes, and the blank goes the other. @type {Record<string, string>} */
const ARROWS = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };
/** A longer board is not read out. */
const SPOKEN_CELLS = 100;
/** @type {Record<string, string>} */
const GOAL_NAMES = { last: "gap-last", first: "gap-first", snail: "snail" };

export class PlayPanel {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {HTMLCanvasElement} */ #canvas = element("board", HTMLCanvasElement);
  /** @type {BoardView} */ #view;
  /** @type {Searcher} */ #hints = new Searcher();
  /** @type {boolean} */ #slides = false;
  /** @type {string} */ #activity = "";

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#view = new BoardView(this.#canvas, (cell) => game.tap(cell), (move) => game.step(move));
    game.addEventListener("begin", () => this.#begin());
    game.addEventListener("change", () => this.#show());
    button("undo").onclick = () => game.undo();
    button("hint").onclick = () => this.#hint();
    button("other-goal").onclick = () => {
      game.aimAt(game.otherGoal ?? game.goal);
      this.focus();
    };
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Scrolls to the board and its messages. */
  reveal() {
    element("play", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** The same, and the keys then go to the board. */
  focus() {
    this.#canvas.focus({ preventScroll: true });
    this.reveal();
  }

  /** The status line has this in place of the count, until it is "". @param {string} activity */
  showActivity(activity) {
    this.#activity = activity;
    this.#showStatus();
  }

  #begin() {
    const { goalPosition, otherGoal } = this.#game;
    this.#view.aimAt(goalPosition);
    this.#slides = false;
    button("other-goal").hidden = otherGoal === undefined;
    say("other-goal", otherGoal ? `Use the ${GOAL_NAMES[otherGoal]} goal` : "");
  }

  #show() {
    const { position, moves } = this.#game;
    this.#hints.stop();
    this.#view.show(position, this.#slides);
    this.#slides = true;
    const spoken = position.tiles.length <= SPOKEN_CELLS ? this.#game.text : sizeOf(position);
    this.#canvas.setAttribute("aria-label", `Board ${spoken}`);
    enable("undo", moves !== "");
    this.#showStatus();
  }

  #showStatus() {
    say("status", this.#activity || this.#standing());
  }

  /** @returns {string} */
  #standing() {
    const { isSolvable, isSolved, otherGoal, moves } = this.#game;
    if (isSolved) return moves ? `Solved in ${moveCount(moves.length)}!` : "Solved.";
    if (isSolvable) return moves ? moveCount(moves.length) : "Your move.";
    const other = otherGoal ? ` It suits the ${GOAL_NAMES[otherGoal]} goal.` : "";
    return `This board cannot be solved: two tiles would have to swap, and no slides do that.${other}`;
  }

  async #hint() {
    const game = this.#game;
    if (game.isSolved || !game.isSolvable) return this.#showStatus();
    showBusy("hint", true);
    try {
      const report = await this.#hints.run("hint", { board: game.text, goal: game.goal });
      if (!report?.moves) return;
      const cell = stepFrom(game.position, game.position.tiles.indexOf(0), report.moves[0]);
      const left = `${report.optimal ? "" : "at most "}${moveCount(report.cost ?? 0)}`;
      this.#view.mark(cell);
      say("status", `Slide ${game.position.tiles[cell]}: ${left} to go.`);
    } catch (error) {
      say("status", messageOf(error));
    } finally {
      showBusy("hint", this.#hints.isBusy);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isArrow = event.key in ARROWS;
    const fields = isArrow ? "input, textarea, select" : "input:not([type=range]), textarea, select";
    const isForField = event.target instanceof Element && event.target.matches(fields);
    if (isForField || event.altKey || event.ctrlKey || event.metaKey) return;
    if (isArrow) this.#game.step(ARROWS[event.key]);
    else if (event.key.toLowerCase() === "h") this.#hint();
    else if (event.key.toLowerCase() === "z") this.#game.undo();
    else return;
    event.preventDefault();
  }
}
