// Keeps each game with its entry in the tab's history, so that a reload, Back and Forward return to it.
//
// An entry holds only a key, since browsers limit how often it may be rewritten. The game is under that key in the
// tab's storage. The last one that was played is also in the site's, for the next visit.

import { messageOf, say } from "./elements.js";
import { hashOf, readLink } from "./link.js";

/** @typedef {import("./game.js").Saved} Saved */

const FIRST_BOARD = "5 1 3 4/2 13 7 8/14 6 0 11/9 10 15 12";
const LATEST = "taquin-latest";
/** A solution that is played changes the game every frame. */
const SAVE_MILLISECONDS = 200;

/** @param {string} start @param {string} goal @returns {Saved} */
const newGame = (start, goal) => ({ start, goal, moves: "", joined: [] });

/** @returns {string} */
const newKey = () => `taquin-game-${Math.random().toString(36).slice(2)}`;

export class Keeper {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {() => void} */ #reveal;
  /** @type {string} */ #key = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #saving;
  /** Whether the player has changed the game since it was opened. @type {boolean} */ #isPlayed = false;

  /** @param {import("./game.js").Game} game @param {() => void} reveal scrolls to the board and the notice */
  constructor(game, reveal) {
    this.#game = game;
    this.#reveal = reveal;
    history.scrollRestoration = "manual";
    game.addEventListener("change", () => {
      this.#isPlayed = true;
      this.#saving ??= setTimeout(() => this.#save(), SAVE_MILLISECONDS);
    });
    addEventListener("popstate", () => this.openEntry());
    addEventListener("pagehide", () => this.#save());
    // A phone may discard a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** Shows the game of the current entry: its own, or else its link's, or else the last one. */
  openEntry() {
    this.#save();
    say("notice", "");
    const isFirst = this.#key === "";
    const own = history.state?.key;
    this.#key = own ?? newKey();
    history.replaceState({ key: this.#key }, "");
    const isOpened = (own && this.#restore(() => sessionStorage.getItem(own))) || this.#openLink();
    if (!isOpened && isFirst && !this.#restore(() => localStorage.getItem(LATEST))) {
      this.#game.restore(newGame(FIRST_BOARD, "last"));
    }
    // Only looking at a friend's board must not replace the game for the next visit.
    this.#isPlayed = false;
    this.#saving ??= setTimeout(() => this.#save(), SAVE_MILLISECONDS);
    this.#reveal();
  }

  /** Begins a game in a new entry. It throws if `start` is no board. @param {string} start @param {string} goal */
  begin(start, goal) {
    this.#save();
    this.#game.restore(newGame(start, goal));
    say("notice", "");
    this.#key = newKey();
    history.pushState({ key: this.#key }, "", location.pathname + location.search);
  }

  /** Puts the position in the address. @returns {string} the link */
  share() {
    history.replaceState(history.state, "", hashOf(this.#game.text, this.#game.goal));
    return location.href;
  }

  /** @returns {boolean} whether the address leads to a board */
  #openLink() {
    const link = readLink(location.hash);
    try {
      if (link) this.#game.restore(newGame(link.board, link.goal));
      return link !== null;
    } catch (error) {
      say("notice", `This link cannot be opened, and may have been cut off: ${messageOf(error)}.`);
      return false;
    }
  }

  /** @param {() => string | null} read @returns {boolean} whether it gave a game */
  #restore(read) {
    try {
      this.#game.restore(JSON.parse(read() ?? ""));
      return true;
    } catch {
      // There is none, or the browser allows no storage. Saving reports that.
      return false;
    }
  }

  #save() {
    if (this.#saving === undefined) return;
    clearTimeout(this.#saving);
    this.#saving = undefined;
    try {
      const text = JSON.stringify(this.#game.saved);
      sessionStorage.setItem(this.#key, text);
      if (this.#isPlayed) localStorage.setItem(LATEST, text);
    } catch {
      say("notice", "The browser's storage is full or turned off, so a reload will lose the latest moves.");
    }
  }
}
