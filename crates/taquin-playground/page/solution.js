// Solving the board. The search and its figures stay until the game has another start or goal.

import { brief, button, messageOf, moveCount, say, showBusy } from "./elements.js";
import { Searcher } from "./searcher.js";

/** @typedef {import("./worker.js").Report} Report */

export class SolutionPanel {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {import("./stepper.js").Stepper} */ #stepper;
  /** @type {Searcher} */ #searcher = new Searcher();
  /** @type {Report | null} */ #report = null;
  /** @type {boolean} */ #isBuilding = false;
  /** @type {string} */ #failure = "";

  /** @param {import("./game.js").Game} game @param {import("./stepper.js").Stepper} stepper */
  constructor(game, stepper) {
    this.#game = game;
    this.#stepper = stepper;
    button("solve").onclick = () => (this.#searcher.isBusy ? this.#searcher.stop() : this.#solve());
    game.addEventListener("begin", () => this.#clear());
  }

  #clear() {
    this.#searcher.stop();
    this.#report = null;
    this.#isBuilding = false;
    this.#failure = "";
    this.#stepper.startHere();
    this.#show();
  }

  async #solve() {
    this.#clear();
    const problem = { board: this.#game.text, goal: this.#game.goal };
    const solving = this.#searcher.run("solve", problem, ({ reports: [report], isBuilding }) => {
      this.#report = report;
      this.#isBuilding = isBuilding;
      this.#stepper.offer(report.moves);
      this.#show();
    });
    this.#show();
    await solving.catch((error) => (this.#failure = messageOf(error)));
    this.#show();
  }

  #show() {
    const report = this.#report;
    say("solve", this.#searcher.isBusy ? "Cancel" : "Solve");
    showBusy("solve", this.#searcher.isBusy);
    say("best", report?.cost?.toLocaleString("en") ?? "–");
    say("bound", report?.lower_bound?.toLocaleString("en") ?? "–");
    say("nodes", report ? brief(report.generated) : "–");
    say("seconds", report?.seconds.toFixed(2) ?? "–");
    say("verdict", this.#failure || this.#verdict());
  }

  /** @returns {string} */
  #verdict() {
    const report = this.#report;
    if (report?.status === "unsolvable") return "This board cannot be solved: half of all boards cannot.";
    if (report?.optimal) return `${moveCount(report.cost ?? 0)}, proved to be the fewest.`;
    if (!this.#searcher.isBusy) return report ? "Cancelled, so a shorter solution may exist." : "";
    if (this.#isBuilding) return "This board is hard. Building pattern databases, which takes some seconds…";
    return "Searching until the two figures meet…";
  }
}
