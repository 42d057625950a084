// Getting boards into the game, scrambled or pasted, and choosing its goal.

import { button, complain, element, say, showBusy } from "./elements.js";
import { rulesOf } from "./game.js";
import { readLink } from "./link.js";
import { isSmall, sizeOf, textOf } from "./position.js";
import { Searcher } from "./searcher.js";

export class NewBoardPanel {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {import("./keeper.js").Keeper} */ #keeper;
  /** @type {import("./play.js").PlayPanel} */ #play;
  /** @type {Searcher} */ #scrambler = new Searcher();
  /** @type {HTMLInputElement} */ #size = element("size", HTMLInputElement);
  /** @type {HTMLTextAreaElement} */ #text = element("text", HTMLTextAreaElement);
  /** @type {HTMLSelectElement} */ #goal = element("goal", HTMLSelectElement);
  /** The start that the size was last taken from. @type {string} */ #sized = "";

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./keeper.js").Keeper} keeper
   * @param {import("./play.js").PlayPanel} play
   */
  constructor(game, keeper, play) {
    this.#game = game;
    this.#keeper = keeper;
    this.#play = play;
    game.addEventListener("begin", () => this.#show());
    onSubmit("scramble-form", () => this.#scramble());
    onSubmit("paste-form", () => this.#load());
    submitOnEnter(this.#text);
    submitOnEnter(element("level", HTMLSelectElement));
    button("stop-scramble").onclick = () => this.#scrambler.stop();
    // After a click, the next arrow key is meant for a tile. From the keyboard it is for the next goal.
    let isClicked = false;
    this.#goal.onpointerdown = () => (isClicked = true);
    this.#goal.onkeydown = () => void (isClicked = false);
    this.#goal.onchange = () => {
      if (isClicked) this.#goal.blur();
      const wasScrambling = this.#scrambler.isBusy;
      game.aimAt(this.#goal.value);
      if (wasScrambling) this.#scramble();
    };
  }

  #show() {
    const { position, goal, goalPosition, saved } = this.#game;
    this.#scrambler.stop();
    this.#goal.value = goal;
    say("goal-board", isSmall(position) ? textOf(goalPosition) : "");
    // A change of goal leaves a size that was typed for the next board.
    if (saved.start !== this.#sized) this.#size.value = sizeOf(position);
    this.#sized = saved.start;
    complain("size");
    complain("text");
  }

  async #scramble() {
    const level = /** @type {"easy" | "medium" | "hard" | ""} */ (element("level", HTMLSelectElement).value);
    const wanted = { size: this.#size.value, goal: this.#game.goal, level: level || undefined };
    complain("size");
    const scrambling = this.#scrambler.run("scramble", wanted);
    this.#showWork();
    const board = await scrambling.catch((error) => complain("size", error));
    this.#showWork();
    if (!board) return;
    this.#keeper.begin(board, wanted.goal, true);
    if (document.activeElement !== this.#text) this.#play.focus();
  }

  #showWork() {
    const { isBusy } = this.#scrambler;
    if (!isBusy && document.activeElement === button("stop-scramble")) button("scramble").focus();
    showBusy("scramble", isBusy);
    say("scramble", isBusy ? "Scrambling…" : "Scramble");
    button("stop-scramble").hidden = !isBusy;
  }

  #load() {
    const link = readLink(this.#text.value);
    try {
      this.#keeper.begin(link?.board ?? this.#typedBoard(), link?.goal ?? this.#game.goal, link === null);
      this.#play.focus();
    } catch (error) {
      complain("text", error);
    }
  }

  /** The size in its field settles the shape of a flat list, but gives way to a board of another. @returns {string} */
  #typedBoard() {
    const rules = rulesOf(this.#game.goal);
    try {
      return rules.read(this.#text.value, this.#size.value).text;
    } catch (asSized) {
      try {
        return rules.read(this.#text.value).text;
      } catch (error) {
        throw /give the size/.test(String(error)) ? asSized : error;
      }
    }
  }
}

/** @param {string} form @param {() => void} act @returns {void} */
function onSubmit(form, act) {
  element(form, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

/** Shift and Enter still begin a new line. @param {HTMLTextAreaElement | HTMLSelectElement} field @returns {void} */
function submitOnEnter(field) {
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target !== field) return;
    event.preventDefault();
    field.form?.requestSubmit();
  };
}
