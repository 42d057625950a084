// Drawing a board, and turning taps and drags on it into cells and moves. It is a canvas, since the
// largest board has 16,383 tiles.

/** @typedef {import("./position.js").Position} Position */

const SLIDE_MILLISECONDS = 110;
const DRAG_PIXELS = 24;
/** Smaller tiles have only their colour. */
const LEGIBLE_PIXELS = 20;
/** A cell's side in the units of the drawing, and the margin round its tile. */
const SIDE = 100;
const GROOVE = 4;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class BoardView {
  /** @type {HTMLCanvasElement} */ #canvas;
  /** @type {Position} */ #position = { rows: 1, columns: 1, tiles: [0] };
  /** Where each tile slides from. @type {number[]} */ #origins = [];
  /** Each tile's cell in the goal. @type {number[]} */ #homes = [];
  /** @type {number} */ #began = 0;
  /** @type {number} */ #frame = 0;
  /** @type {number | null} */ #marked = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(cell: number) => void} onTap
   * @param {(move: string) => void} onDrag gets the move of the blank
   */
  constructor(canvas, onTap, onDrag) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#redraw()).observe(canvas);
    // A finger that moves scrolls or zooms the page. The browser then sends no click.
    /** @type {PointerEvent | null} */ let pressed = null;
    canvas.onpointerdown = (event) => {
      pressed = event.pointerType === "mouse" ? event : null;
      if (pressed) canvas.setPointerCapture(event.pointerId);
    };
    canvas.onclick = (event) => {
      const from = pressed ?? event;
      const right = event.clientX - from.clientX;
      const down = event.clientY - from.clientY;
      if (Math.hypot(right, down) < DRAG_PIXELS) onTap(this.#cellAt(from));
      else if (Math.abs(right) > Math.abs(down)) onDrag(right > 0 ? "L" : "R");
      else onDrag(down > 0 ? "U" : "D");
      pressed = null;
    };
  }

  /** Tiles are coloured by their places in `goal`. @param {Position} goal */
  aimAt(goal) {
    this.#homes = [];
    goal.tiles.forEach((tile, cell) => (this.#homes[tile] = cell));
  }

  /** @param {Position} position @param {boolean} slides whether tiles glide from where they were */
  show(position, slides) {
    const before = slides && !stillness.matches ? this.#position : position;
    this.#origins = [];
    before.tiles.forEach((tile, cell) => (this.#origins[tile] = cell));
    this.#position = position;
    this.#began = performance.now();
    this.#marked = null;
    this.#canvas.style.setProperty("--aspect", String(position.columns / position.rows));
    this.#canvas.classList.toggle("thin", Math.max(position.rows, position.columns) > 12);
    this.#redraw();
  }

  /** Rings the tile in `cell`, until the board changes. @param {number} cell */
  mark(cell) {
    this.#marked = cell;
    this.#redraw();
  }

  /** @param {MouseEvent} event @returns {number} */
  #cellAt({ clientX, clientY }) {
    const { rows, columns } = this.#position;
    const box = this.#canvas.getBoundingClientRect();
    const place = (/** @type {number} */ share, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const row = place((clientY - box.top) / box.height, rows);
    return row * columns + place((clientX - box.left) / box.width, columns);
  }

  #redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const done = Math.min(1, (performance.now() - this.#began) / SLIDE_MILLISECONDS);
      this.#draw(1 - (1 - done) ** 2);
      if (done < 1) this.#redraw();
    });
  }

  /** @param {number} done how much of the slide is over, from 0 to 1 */
  #draw(done) {
    const canvas = this.#canvas;
    const { rows, columns, tiles } = this.#position;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    // The cells fill the canvas, as `#cellAt` takes them to.
    pen.scale(canvas.width / columns / SIDE, canvas.height / rows / SIDE);
    const pixel = (SIDE * columns) / canvas.clientWidth;
    const isLegible = SIDE >= LEGIBLE_PIXELS * pixel;
    const digits = String(tiles.length - 1).length;
    pen.font = `600 ${SIDE * Math.min(0.4, 1.15 / digits)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const between = (/** @type {number} */ from, /** @type {number} */ to) =>
      SIDE * (from + (to - from) * done);
    tiles.forEach((tile, cell) => {
      if (tile === 0) return;
      const origin = this.#origins[tile];
      const x = between(origin % columns, cell % columns);
      const y = between(Math.floor(origin / columns), Math.floor(cell / columns));
      pen.fillStyle = this.#colour(tile, cell);
      if (!isLegible) return pen.fillRect(x, y, SIDE, SIDE);
      pen.beginPath();
      pen.roundRect(x + GROOVE, y + GROOVE, SIDE - 2 * GROOVE, SIDE - 2 * GROOVE, SIDE * 0.08);
      pen.fill();
      pen.fillStyle = "#22262b";
      pen.fillText(String(tile), x + SIDE / 2, y + SIDE * 0.53);
    });
    if (this.#marked === null) return;
    pen.strokeStyle = "#2f7df6";
    pen.lineWidth = Math.max(3 * pixel, SIDE * 0.06);
    pen.beginPath();
    const x = SIDE * ((this.#marked % columns) + 0.5);
    const y = SIDE * (Math.floor(this.#marked / columns) + 0.5);
    pen.arc(x, y, Math.max(SIDE * 0.36, 8 * pixel), 0, 2 * Math.PI);
    pen.stroke();
  }

  /**
   * On a small board a tile is green at home. On a large one its colour shows where its home is.
   * @param {number} tile @param {number} cell @returns {string}
   */
  #colour(tile, cell) {
    const { rows, columns } = this.#position;
    const home = this.#homes[tile];
    if (Math.max(rows, columns) <= 10) return home === cell ? "#a8dba8" : "#f3e9d2";
    const hue = Math.round((300 * Math.floor(home / columns)) / rows);
    return `hsl(${hue} 70% ${Math.round(88 - (20 * (home % columns)) / columns)}%)`;
  }
}
