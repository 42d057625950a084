// A chart of bounds against nodes, which are on a logarithmic axis.

import { brief } from "./elements.js";

/** @typedef {{ name: string, points: [nodes: number, bound: number][] }} Series */

/** About the width of a digit. */
const DIGIT = 7.5;
const RIGHT = 18;
const TOP = 22;
const BOTTOM = 36;

/**
 * @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text]
 * @returns {SVGElement}
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** A series' name is its class in the style sheet. @param {SVGSVGElement} svg @param {Series[]} all */
export function drawChart(svg, all) {
  const { width, height } = svg.getBoundingClientRect();
  const points = all.flatMap((series) => series.points);
  const bounds = points.length ? points.map(([, bound]) => bound) : [0, 40];
  const decades = Math.ceil(Math.log10(Math.max(points.length ? 10 : 1e6, ...points.map(([nodes]) => nodes))));
  const spread = Math.max(...bounds) - Math.min(...bounds);
  const gap = [1, 2, 5, 10, 20, 50].find((gap) => spread <= 4 * gap) ?? Math.ceil(spread / 400) * 100;
  const least = Math.floor(Math.min(...bounds) / gap) * gap;
  const most = Math.max(least + gap, Math.ceil(Math.max(...bounds) / gap) * gap);
  const left = 10 + DIGIT * String(most).length;
  const x = (/** @type {number} */ nodes) => left + ((width - left - RIGHT) * Math.log10(nodes)) / decades;
  const y = (/** @type {number} */ bound) =>
    height - BOTTOM - ((height - BOTTOM - TOP) * (bound - least)) / (most - least);

  svg.replaceChildren(
    shape("text", { x: 0, y: 11 }, "moves proved to be needed"),
    shape("text", { x: width, y: height - 2, "text-anchor": "end" }, "nodes searched"),
  );
  for (let bound = least; bound <= most; bound += gap) {
    svg.append(
      shape("line", { x1: left, x2: width - RIGHT, y1: y(bound), y2: y(bound) }),
      shape("text", { x: left - 6, y: y(bound) + 4, "text-anchor": "end" }, String(bound)),
    );
  }
  for (let decade = 0; decade <= decades; decade += decades > width / 55 ? 2 : 1) {
    const at = { x: x(10 ** decade), y: height - BOTTOM + 16, "text-anchor": "middle" };
    svg.append(shape("text", at, brief(10 ** decade)));
  }
  for (const { name, points } of all.filter((series) => series.points.length)) {
    const steps = points.map(([nodes, bound], place) =>
      place ? `H${x(nodes)}V${y(bound)}` : `M${x(nodes)} ${y(bound)}`);
    const [nodes, bound] = points[points.length - 1];
    svg.append(
      shape("path", { class: name, d: steps.join("") }),
      shape("circle", { class: name, cx: x(nodes), cy: y(bound), r: 4 }),
    );
  }
}
