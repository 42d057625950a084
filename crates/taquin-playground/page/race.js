// Two searches of the board side by side, each with its own heuristic. The results name both, since the player may
// change either afterwards.

import { drawChart } from "./chart.js";
import { brief, button, element, messageOf, moveCount, say, showBusy } from "./elements.js";
import { isSmall, sizeOf } from "./position.js";
import { Searcher } from "./searcher.js";

/** @typedef {import("./worker.js").Report} Report */

const LANES = ["first", "second"];

/**
 * Each bound, at the nodes that it took to prove it.
 * @param {Report} report @returns {[number, number][]}
 */
function pointsOf({ iterations, generated, lower_bound }) {
  /** @type {[number, number][]} */ const points = [];
  let nodes = 1;
  for (const iteration of iterations) {
    points.push([nodes, iteration.bound]);
    nodes += iteration.generated + iteration.generated_in_dives;
  }
  return lower_bound === null ? [] : [...points, [Math.max(nodes, generated), lower_bound]];
}

/** @param {Report} report @returns {string} */
function resultOf({ cost, lower_bound, generated, seconds }) {
  if (lower_bound === null) return "no solution";
  const found = cost === null ? `at least ${moveCount(lower_bound)}` : moveCount(cost);
  return `${found}, ${brief(generated)} node${generated === 1 ? "" : "s"}, ${seconds.toFixed(2)} s`;
}

/**
 * @typedef {object} Race
 * @property {string} board
 * @property {string} title the board, or its size
 * @property {string[]} names the heuristics'
 * @property {import("./worker.js").News} news
 */

export class RacePanel {
  /** @type {import("./game.js").Game} */ #game;
  /** @type {SVGSVGElement} */ #chart = element("chart", SVGSVGElement);
  /** @type {Searcher} */ #searcher = new Searcher();
  /** @type {Race | null} */ #race = null;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    button("race").onclick = () => (this.#searcher.isBusy ? this.#searcher.stop() : this.#run());
    game.addEventListener("begin", () => this.#clear());
    game.addEventListener("change", () => say("race-status", this.#status()));
    new ResizeObserver(() => this.#show()).observe(this.#chart);
  }

  #clear() {
    this.#searcher.stop();
    this.#race = null;
    say("race-error", "");
    this.#show();
  }

  async #run() {
    this.#clear();
    const { text: board, goal, position } = this.#game;
    const chosen = LANES.map((lane) => element(lane, HTMLSelectElement).selectedOptions[0]);
    /** @type {Race} */
    const race = (this.#race = {
      board,
      title: isSmall(position) ? board : `a ${sizeOf(position)} board`,
      names: chosen.map((option) => option.text),
      news: { reports: [], isBuilding: false },
    });
    const racing = this.#searcher.run("race", { board, goal, heuristics: chosen.map(({ value }) => value) }, (news) => {
      race.news = news;
      this.#show();
    });
    this.#show();
    await racing.catch((error) => say("race-error", messageOf(error)));
    this.#show();
  }

  #show() {
    const reports = this.#race?.news.reports ?? [];
    say("race", this.#searcher.isBusy ? "Cancel" : "Race");
    showBusy("race", this.#searcher.isBusy);
    say("race-status", this.#status());
    LANES.forEach((lane, place) =>
      say(`${lane}-result`, reports[place] ? `${this.#race?.names[place]}: ${resultOf(reports[place])}` : ""));
    drawChart(this.#chart, reports.map((report, place) => ({ name: LANES[place], points: pointsOf(report) })));
  }

  /** @returns {string} */
  #status() {
    if (!this.#race) return "";
    const { board, title, news } = this.#race;
    const { isBusy } = this.#searcher;
    if (isBusy && news.isBuilding) return "Building pattern databases, which takes some seconds…";
    if (!isBusy && news.reports.length === 0) return "";
    const moved = board === this.#game.text ? "" : " The tiles have moved since.";
    return `${isBusy ? "Racing" : "Raced"} from ${title}.${moved}`;
  }
}
