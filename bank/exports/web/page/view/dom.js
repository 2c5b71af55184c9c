// Small aids to building the page. Nothing parses markup, so a user's text can only be text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** The element that an event happened in, of those that match a selector.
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

/** One of the symbols at the top of page.html.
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

/** Unlike `disabled`, this lets a button keep the keyboard's focus, and say why it is refused.
 * @param {HTMLElement} button @param {unknown} isAvailable */
export function setAvailable(button, isAvailable) {
  button.setAttribute("aria-disabled", String(!isAvailable));
}

/** Make a change. If it takes away the element in focus, the focus goes to `heir`.
 * @param {() => void} change @param {(gone: Element) => HTMLElement} heir */
export function keepingFocus(change, heir) {
  const focused = document.activeElement;
  change();
  if (focused && focused !== document.body && !canHoldFocus(document.activeElement)) {
    heir(focused).focus({ preventScroll: true });
  }
}

const OUT_OF_USE = "[hidden], [inert], dialog:not([open]), [tabindex='-1'][aria-disabled='true']";

/** @param {Element | null} node */
const canHoldFocus = (node) => node && node !== document.body && !node.closest(OUT_OF_USE);
