// The playground, driven in each browser. PLAYGROUND is its program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { BROWSERS } from "./browsers.js";

const THREE_MOVES = "1 2 3/0 5 6/4 7 8";
const HARD = "8 6 7/2 5 4/3 0 1";
const EIGHTY_MOVES = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
const PHONE = { width: 320, height: 568 };

let server, address, browser;

before(async () => {
  server = spawn(process.env.PLAYGROUND, ["--port", "0", "--out", "served"], { stdio: ["ignore", "pipe", "inherit"] });
  address = (await createInterface(server.stdout)[Symbol.asyncIterator]().next()).value;
  assert.ok(address, "the playground has ended");
});

after(() => server.kill());

const linkTo = (board, site = address) => `${site}#board=${encodeURIComponent(board)}`;
const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
const hasBoard = (page, board) => page.locator(`#board[aria-label="Board ${board}"]`).waitFor();
const boardOf = async (page) => (await page.getAttribute("#board", "aria-label")).replace("Board ", "");
const focused = (page) => page.evaluate(() => document.activeElement.id);

async function open(context, board, { site, script, ...options } = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(90_000);
  if (script) await page.addInitScript(script);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(linkTo(board, site));
  await page.locator("#board[aria-label]").waitFor();
  return page;
}

async function centre(page, row, column) {
  const { width, height } = await page.locator("#board").boundingBox();
  return { position: { x: (width * (column + 0.5)) / 3, y: (height * (row + 0.5)) / 3 } };
}

async function load(page, text) {
  await page.fill("#text", text);
  await page.press("#text", "Enter");
}

async function scramble(page, size, level = "") {
  await page.fill("#size", size);
  await page.selectOption("#level", level);
  await page.click("#scramble");
}

async function assertInView(page, ...ids) {
  for (const id of ids) {
    const { y, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y >= -1 && y + height <= page.viewportSize().height + 1, `#${id} is at ${y}`);
  }
}

function playing() {
  test("it plays with the mouse and the keys, hints, undoes and shares", async (context) => {
    const page = await open(context, THREE_MOVES);
    await page.keyboard.press("ArrowRight");
    await page.click("#board", await centre(page, 0, 2));
    assert.equal(await boardOf(page), THREE_MOVES);
    await page.click("#hint");
    await shows(page, "status", "Slide 4: 3 moves to go.");
    await page.keyboard.press("ArrowUp");
    await page.click("#board", await centre(page, 2, 2));
    await shows(page, "status", "Solved in 3 moves!");
    await page.click("#undo");
    await page.click("#share");
    assert.ok(page.url().endsWith("#board=1+2+3/4+5+6/0+7+8"));

    const { x, y } = await page.locator("#board").boundingBox();
    await page.mouse.move(x + 200, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 100, y + 60);
    await page.mouse.up();
    assert.equal(await boardOf(page), "1 2 3/4 5 6/7 0 8");
  });

  test("a game survives a reload, a friend's link, a new board and a new visit", async (context) => {
    const page = await open(context, "1 2 3/4 0 6/7 5 8");
    await load(page, THREE_MOVES);
    await page.keyboard.press("ArrowUp");
    await page.click("#board", await centre(page, 2, 2));
    const isKept = async () => {
      await shows(page, "status", "Solved in 3 moves!");
      await page.click("#undo");
      assert.equal(await boardOf(page), "1 2 3/4 5 6/0 7 8");
      await page.click("#board", await centre(page, 2, 2));
    };
    await page.reload();
    await isKept();
    for (const leave of [() => page.goto(linkTo(HARD)), () => page.goto(linkTo(HARD, `${address}?other`)), () => load(page, HARD)]) {
      await leave();
      await hasBoard(page, HARD);
      await page.evaluate(() => void setTimeout(() => history.back()));
      await isKept();
    }
    await page.goto(linkTo(HARD));
    await hasBoard(page, HARD);
    await page.goto(`${address}?again`);
    await isKept();
  });

  test("a link that is followed again leaves the game that was played from it", async (context) => {
    const page = await open(context, THREE_MOVES);
    await page.keyboard.press("ArrowUp");
    const follow = (link) => page.evaluate((href) => Object.assign(document.createElement("a"), { href }).click(), link);
    await follow(linkTo(THREE_MOVES));
    await shows(page, "status", "Your move.");
    await page.evaluate(() => history.back());
    await shows(page, "status", "1 move");
    await page.click("#share");
    const shared = await page.evaluate(() => location.href);
    await follow(shared);
    await page.click("#undo");
    await hasBoard(page, THREE_MOVES);
    // The position is the link's again, but the address is not.
    await page.keyboard.press("ArrowUp");
    await follow(shared);
    await shows(page, "status", "Your move.");
  });

  test("old games give way in full storage, and Back works with none", async (context) => {
    const full = await open(context, THREE_MOVES);
    await full.evaluate(() => {
      for (let [size, key] = [2 ** 20, 0]; size >= 1; key++) {
        try {
          sessionStorage.setItem(`taquin-game-0${key}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await load(full, HARD);
    await full.keyboard.press("ArrowLeft");
    await full.reload();
    await shows(full, "status", "1 move");
    assert.ok(await full.evaluate(() => sessionStorage.getItem(history.state.key)));

    const script = `Storage.prototype.setItem = () => { throw new DOMException("refused", "SecurityError"); }`;
    const none = await open(context, THREE_MOVES, { script });
    await none.keyboard.press("ArrowUp");
    await load(none, HARD);
    await shows(none, "storage", "a reload will lose moves");
    await none.evaluate(() => history.back());
    await shows(none, "status", "1 move");
    await none.reload();
    await shows(none, "notice", "no longer has the game");
  });

  test("a game that cannot be kept for the next visit says so", async (context) => {
    const script = `Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } })`;
    const page = await open(context, THREE_MOVES, { script });
    await page.keyboard.press("ArrowUp");
    await shows(page, "storage", "closing the tab will lose moves");
    await page.goto(linkTo(HARD));
    await hasBoard(page, HARD);
    await page.waitForFunction(() => sessionStorage.getItem(history.state.key));
    await shows(page, "storage", "closing the tab will lose moves");
  });

  test("a game that only the site's storage has is not called lost", async (context) => {
    const script = `Object.defineProperty(window, "sessionStorage", { get() { throw new Error("refused"); } })`;
    const page = await open(context, THREE_MOVES, { script });
    await page.keyboard.press("ArrowUp");
    await page.reload();
    await shows(page, "status", "1 move");
    assert.equal(await page.textContent("#notice"), "");
  });

  test("an impossible board says why at once, and the goal can be chosen", async (context) => {
    const page = await open(context, "1 2 3/4 5 6/8 7 0");
    await shows(page, "status", "cannot be solved: two tiles would have to swap");
    await load(page, "2 8 3/1 6 4/7 0 5");
    await shows(page, "status", "It suits the snail goal.");
    await page.click("#other-goal");
    await page.click("#solve");
    await shows(page, "verdict", "5 moves, proved");
    await page.click("#share");
    const link = page.url();
    await page.selectOption("#goal", "first");
    await load(page, "1 0/2 3");
    await page.keyboard.press("ArrowRight");
    await shows(page, "status", "Solved in 1 move!");
    await load(page, link);
    assert.deepEqual([await boardOf(page), await page.inputValue("#goal")], ["2 8 3/1 6 4/7 0 5", "snail"]);
  });

  test("on a thin board, a click slides the tile that is drawn there", async (context) => {
    const row = (first) => Array.from({ length: 16 }, (_, place) => first + place).join(" ");
    const page = await open(context, `${row(1)}/${row(17).replace("31 32", "0 31")}`);
    // The last run of painted pixels in the lower row.
    const drawn = await page.waitForFunction(() => {
      const canvas = document.getElementById("board");
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height * 0.6, canvas.width, 1);
      const isPainted = Array.from({ length: canvas.width }, (_, x) => data[4 * x + 3] > 0);
      const right = isPainted.lastIndexOf(true);
      const share = (isPainted.lastIndexOf(false, right) + right) / 2 / canvas.width;
      return right > 0 && { x: share * canvas.clientWidth, y: canvas.clientHeight * 0.75 };
    });
    await page.click("#board", { position: await drawn.jsonValue() });
    await shows(page, "status", "Solved in 1 move!");
  });
}

function solving() {
  test("a solution's steps count as moves, and can be undone", async (context) => {
    const page = await open(context, THREE_MOVES);
    await page.keyboard.press("ArrowDown");
    await page.click("#solve");
    await shows(page, "verdict", "4 moves, proved to be the fewest.");
    for (const id of ["forward", "forward", "back"]) await page.click(`#${id}`);
    for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await shows(page, "status", "Solved in 5 moves!");
    for (let undone = 0; undone < 5; undone++) await page.click("#undo");
    assert.deepEqual([await boardOf(page), await focused(page)], [THREE_MOVES, "undo"]);
    await page.click("#watch");
    await shows(page, "status", "Solved in 5 moves!");
  });

  test("a result names its board once that is left, and watching keeps the player's own moves", async (context) => {
    const page = await open(context, "1 2/3 0");
    await page.click("#solve");
    await shows(page, "verdict", "0 moves, proved");
    await page.keyboard.press("ArrowDown");
    await shows(page, "route", "is for the start, and you have left it");
    await page.click("#solve");
    await shows(page, "verdict", "1 move, proved");
    for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
    await page.click("#watch");
    await shows(page, "status", "Solved in 2 moves!");
    await page.evaluate(() => history.back());
    await shows(page, "status", "4 moves");
  });

  test("a move, a hint and a step leave the search and its solution", async (context) => {
    const page = await open(context, "1 2/3 0");
    await scramble(page, "7x6");
    await shows(page, "status", "Your move.");
    await page.click("#solve");
    await shows(page, "progress", /^0 \/ \d/);
    await page.press("#back", "Enter");
    for (const key of ["ArrowUp", "ArrowDown", "ArrowDown", "h"]) await page.keyboard.press(key);
    await shows(page, "status", "moves to go.");
    await page.click("#forward");
    const seconds = await page.textContent("#seconds");
    await page.locator("#seconds", { hasNotText: seconds }).waitFor();
    await page.click("#solve");
    await shows(page, "verdict", "Cancelled");
    await page.locator("#position").press("End");
    await shows(page, "status", "Solved in");
  });

  test("a live region is written only when it has news", async (context) => {
    const page = await open(context, "1 2/3 0");
    await scramble(page, "10x10");
    await shows(page, "status", "Your move.");
    await page.click("#solve");
    await shows(page, "progress", /\d/);
    await page.evaluate(() => {
      window.writes = 0;
      const observer = new MutationObserver((records) => (window.writes += records.length));
      const regions = document.querySelectorAll("[role=status], [role=alert], output");
      regions.forEach((region) => observer.observe(region, { childList: true }));
    });
    await page.click("#watch");
    await page.waitForFunction(() => document.getElementById("position").valueAsNumber >= 60);
    assert.ok((await page.evaluate(() => window.writes)) <= 4);
  });

  test("long work shows itself, and a hint does not end it", async (context) => {
    const page = await open(context, EIGHTY_MOVES);
    await page.click("#solve");
    await shows(page, "verdict", "Building pattern databases");
    assert.equal(await page.locator("#solve.busy").count(), 1);
    await page.click("#solve");
    await page.fill("#size", "128x128");
    await page.selectOption("#level", "hard");
    const sign = await page.evaluate(() => {
      ["scramble", "hint"].forEach((id) => document.getElementById(id).click());
      return document.querySelector("#scramble.busy")?.textContent;
    });
    assert.equal(sign, "Scrambling…");
    await hasBoard(page, "128x128");
  });

  test("a race's results name their heuristics and their board, and go with the game", async (context) => {
    const board = "5 1 3 4/2 13 7 8/14 6 0 11/9 10 15 12";
    const page = await open(context, board);
    await page.selectOption("#second", "pdb-small");
    await page.click("#race");
    await shows(page, "race-status", "Building");
    await page.click("#race");
    await page.selectOption("#second", "walking-distance");
    await page.click("#race");
    await shows(page, "race-status", `Raced from ${board}.`);
    await page.selectOption("#first", "pdb-small");
    await page.click("#solve");
    await shows(page, "verdict", "proved");
    await page.click("#forward");
    await shows(page, "first-result", /^Manhattan: 24 moves/);
    await shows(page, "second-result", /^Walking distance: 24 moves/);
    await shows(page, "race-status", "The tiles have moved since.");
    assert.equal(await page.locator("#chart path").count(), 2);
    await load(page, HARD);
    assert.deepEqual([await page.textContent("#first-result"), await page.textContent("#best")], ["", "–"]);
  });

  test("after a download fails, the next try works", async (context) => {
    let broken = null;
    const proxy = createServer((request, response) => {
      if (request.url === broken) return response.writeHead(503, { "content-type": "text/javascript" }).end();
      get(new URL(request.url, address), (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, { ...answer.headers, "cache-control": "no-store" })));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    context.after(() => proxy.close().closeAllConnections());
    const page = await open(context, HARD, { site: `http://127.0.0.1:${proxy.address().port}/` });
    for (broken of ["/worker.js", "/taquin/tiles.js"]) {
      await page.click("#solve");
      await shows(page, "verdict", "could not be downloaded");
    }
    broken = null;
    await page.click("#solve");
    await shows(page, "verdict", "31 moves, proved");
  });
}

function fields() {
  test("a flat list takes the size in its field, and Enter hands the keys to the board", async (context) => {
    const page = await open(context, HARD);
    await page.fill("#size", "2x3");
    await load(page, "1 2 3 4 0 4");
    await shows(page, "text-error", "tile 4 appears twice");
    assert.equal(await focused(page), "text");
    await load(page, "1 2 3 4 0 5");
    await page.keyboard.press("ArrowLeft");
    await shows(page, "status", "Solved in 1 move!");
    await load(page, "1 2\n_ 3");
    assert.deepEqual([await boardOf(page), await page.textContent("#text-error")], ["1 2/0 3", ""]);
  });

  test("a shuffled board is never solved already", async (context) => {
    const page = await open(context, HARD);
    await page.fill("#size", "2x2");
    await page.selectOption("#level", "");
    // One in twelve would be, so ninety all miss it once in 2,500 runs.
    const statuses = await page.evaluate(async () => {
      const [size, board, status] = ["size", "board", "status"].map((id) => document.getElementById(id));
      const seen = new Set();
      for (let round = 0; round < 90; round++) {
        size.focus();
        size.form.requestSubmit();
        while (document.activeElement !== board) await new Promise((resume) => setTimeout(resume));
        seen.add(status.textContent);
      }
      return [...seen];
    });
    assert.deepEqual(statuses, ["Your move."]);
  });

  test("bad input gets a message in view, and stays text", async (context) => {
    const page = await open(context, "1 2/3 <img>", { viewport: PHONE });
    await shows(page, "notice", "<img>");
    await assertInView(page, "notice");
    assert.equal(await page.locator("img").count(), 0);
    await scramble(page, "1x500");
    await shows(page, "size-error", "from 2 to 128");
    await assertInView(page, "size-error");
    await page.goto(linkTo("8 6 7/2 5 4/3"));
    await shows(page, "notice", /cut off(?!.*img)/);
    await assertInView(page, "notice");
  });

  test("on a phone, the board is beside the solution's buttons, and no figure is cut off", async (context) => {
    const page = await open(context, HARD, { viewport: PHONE, colorScheme: "dark" });
    await page.click("#solve");
    await shows(page, "verdict", "proved");
    await page.click("#watch");
    await assertInView(page, "board", "solve", "watch");
    await scramble(page, "128x128");
    await hasBoard(page, "128x128");
    await assertInView(page, "board");
    await page.selectOption("#second", "hamming");
    await page.click("#race");
    await page.click("#solve");
    await shows(page, "best", /\d,\d{3},\d{3}/);
    await shows(page, "first-result", "at least");
    const cut = await page.evaluate(() => {
      const isCut = (figure) => {
        const [own, room] = [figure, figure.closest("svg, dl")].map((it) => it.getBoundingClientRect());
        return own.left < room.left - 1 || own.right > room.right + 1 || figure.matches("dd") && figure.scrollWidth > own.width + 1;
      };
      return [...document.querySelectorAll("dd, #chart text")].filter(isCut).map((it) => it.textContent);
    });
    assert.deepEqual(cut, []);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  });
}

/** Only Chromium's own protocol makes whole gestures. */
function touching() {
  test("a finger taps a tile, but scrolls and zooms the page", async (context) => {
    const page = await open(context, THREE_MOVES, { viewport: PHONE, hasTouch: true, isMobile: true });
    const protocol = await page.context().newCDPSession(page);
    const gesture = async (fingersAt) => {
      for (let step = 0; step <= 10; step++) {
        await protocol.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: fingersAt(step) });
      }
      await protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await page.tap("#board", await centre(page, 1, 1));
    await hasBoard(page, "1 2 3/5 0 6/4 7 8");
    await gesture((step) => [{ x: 160, y: 240 - 6 * step }]);
    await page.waitForFunction(() => scrollY > 0);
    await page.evaluate(() => scrollTo(0, 0));
    await gesture((step) => [-1, 1].map((side, id) => ({ id, x: 160 + side * (30 + 8 * step), y: 150 })));
    await page.waitForFunction(() => visualViewport.scale > 1);
    assert.equal(await page.textContent("#status"), "1 move");
  });
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    before(async () => (browser = await launch()));
    after(() => browser?.close());
    playing();
    solving();
    fields();
    if (name === "Chromium") touching();
  });
}
