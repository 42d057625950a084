// Finding the page's elements, and writing to them. Text is only ever set as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @param {string} id @returns {HTMLButtonElement} */
export const button = (id) => element(id, HTMLButtonElement);

/**
 * A screen reader repeats a live region whenever it is written, so the same text is not written twice.
 * @param {string} id @param {string} text @returns {void}
 */
export function say(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}

/** A button that was `disabled` would lose the focus. @param {string} id @param {boolean} isUsable @returns {void} */
export function enable(id, isUsable) {
  button(id).setAttribute("aria-disabled", String(!isUsable));
}

/** Shows a spinner in a button. @param {string} id @param {boolean} isBusy @returns {void} */
export function showBusy(id, isBusy) {
  button(id).classList.toggle("busy", isBusy);
}

/** @param {unknown} error @returns {string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Shows `error` beside a field and puts the focus there, or clears that place if there is none.
 * @param {string} field @param {unknown} [error] @returns {void}
 */
export function complain(field, error) {
  say(`${field}-error`, error === undefined ? "" : messageOf(error));
  element(field, HTMLElement).setAttribute("aria-invalid", String(error !== undefined));
  if (error === undefined) return;
  element(field, HTMLElement).focus();
  element(`${field}-error`, HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {number} count @returns {string} such as "1.2M" */
export const brief = (count) =>
  count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} count @returns {string} such as "1 move" */
export const moveCount = (count) => `${count.toLocaleString("en")} move${count === 1 ? "" : "s"}`;
