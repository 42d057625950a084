// Games by key. They are kept in memory, in the tab's storage for a reload, and one in the site's for the next visit.

/** @typedef {import("./game.js").Saved} Saved */

const PREFIX = "taquin-game-";
const LATEST = "taquin-latest";

/** @type {Map<string, Saved>} */
const inMemory = new Map();

/** Keys sort by age. @returns {string} */
export const newKey = () => `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** A browser may refuse storage, or have no room. @template T @param {() => T} use @returns {T | null} */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key @returns {Saved | null} */
export function find(key) {
  const inTab = inMemory.get(key) ?? attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  if (inTab) return inTab;
  const latest = findLatest();
  return latest?.key === key ? latest : null;
}

/** @returns {Saved & { key: string } | null} */
export const findLatest = () => attempt(() => JSON.parse(localStorage.getItem(LATEST) ?? "null"));

/** @param {string} key @param {Saved} game @returns {boolean} whether the next visit will find it */
export const keepLatest = (key, game) =>
  attempt(() => localStorage.setItem(LATEST, JSON.stringify({ ...game, key }))) !== null;

/**
 * The tab's oldest games give way to it, if that makes room.
 * @param {string} key @param {Saved} game @returns {boolean} whether a reload will find it
 */
export function keep(key, game) {
  inMemory.set(key, game);
  const text = JSON.stringify(game);
  const write = (/** @type {string} */ key, /** @type {string} */ text) =>
    attempt(() => sessionStorage.setItem(key, text)) !== null;
  if (write(key, text)) return true;

  const others = attempt(() => Object.entries(sessionStorage)) ?? [];
  const dropped = [];
  for (const other of others.filter(([other]) => other.startsWith(PREFIX) && other !== key).sort()) {
    sessionStorage.removeItem(other[0]);
    dropped.push(other);
    if (write(key, text)) return true;
  }
  dropped.forEach(([key, text]) => write(key, text));
  return false;
}
