// These are helpers for building the page. None parses markup, so a user's text stays text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Find the nearest element around an event's target that matches a selector.
 * @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const targetIn = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {string} tag @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Make a picture from one of the SVG symbols at the top of page.html.
 * @param {string} id @param {string} className */
export function symbol(id, className) {
  const [picture, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  picture.setAttribute("class", className);
  picture.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#${id}`);
  picture.append(use);
  return picture;
}

/** Set `aria-disabled`. Unlike `disabled`, it lets a button keep the focus and explain itself.
 * @param {HTMLElement} button @param {unknown} isAvailable */
export const setAvailable = (button, isAvailable) =>
  button.setAttribute("aria-disabled", String(!isAvailable));

/** Apply a change. If that removes the focused element, focus the one that `fallback` chooses.
 * @param {() => void} change @param {(gone: Element) => HTMLElement} fallback */
export function keepingFocus(change, fallback) {
  const focused = document.activeElement;
  change();
  if (focused && focused !== document.body && !canHoldFocus(document.activeElement)) {
    fallback(focused).focus({ preventScroll: true });
  }
}

const OUT_OF_USE = "[hidden], [inert], dialog:not([open]), [tabindex='-1'][aria-disabled='true']";

/** @param {Element | null} node */
const canHoldFocus = (node) => node && node !== document.body && !node.closest(OUT_OF_USE);
