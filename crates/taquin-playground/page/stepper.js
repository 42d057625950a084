// Stepping through a solution, and watching it.
//
// Its steps are moves of the game like any other, so they are counted and can be undone. How far it has got is
// read from the game's moves, whoever made them.

import { button, element, enable, moveCount, say } from "./elements.js";
import { sharedLength } from "./position.js";

const STEP_MILLISECONDS = 220;
const FRAME_MILLISECONDS = 30;
/** A long solution is shown faster, so as to take no longer than this. */
const SHOW_MILLISECONDS = 30_000;

export class Stepper {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {import("./keeper.js").Keeper} */ #keeper;
  /** @type {import("./play.js").PlayPanel} */ #play;
  /** @type {HTMLInputElement} */ #slider = element("position", HTMLInputElement);
  /** The game's moves up to the board that was solved. @type {string} */ #before = "";
  /** @type {string | null} */ #best = null;
  /** The solution in use. A better one must wait until the board is on it. @type {string} */ #followed = "";
  /** @type {ReturnType<typeof setInterval> | null} */ #watching = null;
  /** @type {boolean} */ #isStepping = false;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./keeper.js").Keeper} keeper
   * @param {import("./play.js").PlayPanel} play
   */
  constructor(game, keeper, play) {
    this.#game = game;
    this.#keeper = keeper;
    this.#play = play;
    const jump = (/** @type {number} */ made) => {
      this.#pause();
      this.#goTo(made);
    };
    button("watch").onclick = () => (this.#watching === null ? this.#watch() : this.#pause());
    button("back").onclick = () => this.#made > 0 && jump(this.#made - 1);
    button("forward").onclick = () => this.#made < this.#followed.length && jump(this.#made + 1);
    this.#slider.oninput = () => jump(this.#slider.valueAsNumber);
    game.addEventListener("change", () => {
      if (!this.#isStepping) this.#pause();
      this.#show();
    });
  }

  /** Forgets the solution. The next is for the board as it is now. */
  startHere() {
    this.#pause();
    this.#before = this.#game.moves;
    this.#followed = "";
    this.offer(null);
  }

  /** @param {string | null} solution the best so far */
  offer(solution) {
    this.#best = solution;
    this.#show();
  }

  /** How many of the solution's moves the game has. @returns {number} */
  get #made() {
    return Math.max(0, sharedLength(this.#game.moves, this.#before + this.#followed) - this.#before.length);
  }

  #watch() {
    if (this.#followed === "") return;
    if (this.#made === this.#followed.length) this.#goTo(0);
    const perMove = Math.min(STEP_MILLISECONDS, SHOW_MILLISECONDS / this.#followed.length);
    // By the clock, so that slow frames do not make it last longer.
    const began = performance.now() - this.#made * perMove;
    const advance = () => {
      this.#goTo(1 + Math.round((performance.now() - began) / perMove));
      if (this.#made === this.#followed.length) this.#pause();
    };
    this.#watching = setInterval(advance, Math.max(perMove, FRAME_MILLISECONDS));
    say("watch", "Pause");
    this.#play.showActivity("Playing the solution…");
    advance();
    this.#play.reveal();
  }

  #pause() {
    if (this.#watching === null) return;
    clearInterval(this.#watching);
    this.#watching = null;
    say("watch", "Watch");
    this.#play.showActivity("");
  }

  /** @param {number} made */
  #goTo(made) {
    // The player's own moves are about to be taken back.
    if (!(this.#before + this.#followed).startsWith(this.#game.moves)) this.#keeper.branch();
    this.#isStepping = true;
    this.#game.goTo(this.#before + this.#followed.slice(0, made));
    this.#isStepping = false;
  }

  #show() {
    if (this.#best?.startsWith(this.#followed.slice(0, this.#made))) this.#followed = this.#best;
    const made = this.#made;
    const { length } = this.#followed;
    enable("back", made > 0);
    enable("watch", length > 0);
    enable("forward", made < length);
    this.#slider.disabled = length === 0;
    this.#slider.max = String(Math.max(1, length));
    this.#slider.valueAsNumber = made;
    say("progress", length ? `${made.toLocaleString("en")} / ${length.toLocaleString("en")}` : "");
    const isOnIt = this.#game.moves === this.#before + this.#followed.slice(0, made);
    say("route", this.#best === null ? "" : this.#route(isOnIt));
  }

  /** @param {boolean} isOnIt whether the board is one of the solution's @returns {string} */
  #route(isOnIt) {
    const from = this.#before ? `the board after ${moveCount(this.#before.length)}` : "the start";
    const way = this.#followed ? " Stepping or watching returns to it, and the browser's Back to your own moves." : "";
    if (!isOnIt) return `This solution is for ${from}, and you have left it.${way}`;
    if (this.#followed !== this.#best) return "You are following a longer solution. Step back to reach the best.";
    return this.#before ? `This solution is for ${from}.` : "";
  }
}
