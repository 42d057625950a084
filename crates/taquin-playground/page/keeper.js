// Keeps each game with its entry in the tab's history, so that a reload, Back and Forward return to it.
//
// An entry holds only the game's key, since browsers limit how often it may be rewritten.

import { messageOf, say } from "./elements.js";
import { hashOf, readLink } from "./link.js";
import { find, findLatest, keep, keepLatest, newKey } from "./store.js";

/** @typedef {import("./game.js").Saved} Saved */

const FIRST_BOARD = "5 1 3 4/2 13 7 8/14 6 0 11/9 10 15 12";
/** A solution that is played changes the game every frame. */
const SAVE_MILLISECONDS = 200;

/** @param {string} start @param {string} goal @returns {Saved} */
const newGame = (start, goal) => ({ start, goal, moves: "", joined: [] });

/** @returns {string} */
const bareAddress = () => location.pathname + location.search;

export class Keeper {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {() => void} */ #reveal;
  /** @type {string} */ #key = "";
  /** The entry's link, if it has one. @type {string} */ #hash = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #saving;
  /** Whether the game is for the next visit. A friend's board is not, until it is played. @type {boolean} */
  #isOwn = false;
  /** Whether storage took the last game that was for the next visit. @type {boolean} */
  #isLatestKept = true;
  /** @type {boolean} */ #isOpening = false;

  /** @param {import("./game.js").Game} game @param {() => void} reveal scrolls to the board and the notice */
  constructor(game, reveal) {
    this.#game = game;
    this.#reveal = reveal;
    history.scrollRestoration = "manual";
    game.addEventListener("change", () => this.#isOpening || this.#notePlay());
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
    const storedKey = history.state?.key;
    // Following the entry's own link replaces it, key and all.
    const isOwnLink = this.#hash !== "" && location.hash === this.#hash;
    this.#key = storedKey ?? (isOwnLink ? this.#key : newKey());
    this.#writeEntry("replaceState");
    const stored = find(this.#key);
    const isOpened = this.#openStored(stored) || this.#openLink();
    if (storedKey && !stored && !location.hash) say("notice", "The browser no longer has the game that was here.");
    if (!isOpened && isFirst && !this.#openStored(findLatest())) this.#open(newGame(FIRST_BOARD, "last"));
    this.#isOwn = false;
    this.#saveSoon();
    this.#reveal();
  }

  /**
   * Begins a game in a new entry. It throws if `start` is no board.
   * @param {string} start @param {string} goal @param {boolean} isOwn false for a link's board
   */
  begin(start, goal, isOwn) {
    this.#save();
    this.#open(newGame(start, goal));
    this.#isOwn = isOwn;
    this.branch();
  }

  /** Leaves the game as it is in this entry, and goes on in a new one. */
  branch() {
    this.#save();
    say("notice", "");
    this.#key = newKey();
    this.#writeEntry("pushState", bareAddress());
    this.#saveSoon();
  }

  /** Puts the position in the address, until it changes. @returns {string} the link */
  share() {
    this.#writeEntry("replaceState", hashOf(this.#game.text, this.#game.goal));
    return location.href;
  }

  /** @param {"pushState" | "replaceState"} write @param {string} [address] by default the same */
  #writeEntry(write, address) {
    history[write]({ key: this.#key }, "", address);
    this.#hash = location.hash;
  }

  #notePlay() {
    this.#isOwn = true;
    // Following a link to the address that is already shown would replace this entry.
    if (location.hash) this.#writeEntry("replaceState", bareAddress());
    this.#saveSoon();
  }

  /** @param {Saved} saved */
  #open(saved) {
    this.#isOpening = true;
    try {
      this.#game.restore(saved);
    } finally {
      this.#isOpening = false;
    }
  }

  /** @returns {boolean} whether the address leads to a board */
  #openLink() {
    const link = readLink(location.hash);
    try {
      if (link) this.#open(newGame(link.board, link.goal));
      return link !== null;
    } catch (error) {
      say("notice", `This link cannot be opened, and may have been cut off: ${messageOf(error)}.`);
      return false;
    }
  }

  /** @param {Saved | null} saved @returns {boolean} whether it is a game */
  #openStored(saved) {
    try {
      if (saved) this.#open(saved);
      return saved !== null;
    } catch (error) {
      say("notice", `The stored game cannot be opened: ${messageOf(error)}.`);
      return false;
    }
  }

  #saveSoon() {
    this.#saving ??= setTimeout(() => this.#save(), SAVE_MILLISECONDS);
  }

  #save() {
    if (this.#saving === undefined) return;
    clearTimeout(this.#saving);
    this.#saving = undefined;
    const { saved } = this.#game;
    if (this.#isOwn) this.#isLatestKept = keepLatest(this.#key, saved);
    const loser = !keep(this.#key, saved) ? "a reload" : !this.#isLatestKept ? "closing the tab" : "";
    say("storage", loser && `The browser's storage is full or turned off, so ${loser} will lose moves.`);
  }
}
