// These are the keyboard's shortcuts. Enter and Space need none, as every card is a button.

/** @param {() => Record<string, () => void>} bindings the action of each key as things stand,
 * by its name in lower case */
export function enableKeys(bindings) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const action = bindings()[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** Move the focus to the next or the previous control, and wrap round at the ends.
 * @param {HTMLElement[]} controls @param {1 | -1} step */
export function stepFocus(controls, step) {
  const current = controls.findIndex((control) => control === document.activeElement);
  const next = current < 0 ? Math.min(step, 0) : (current + step) % controls.length;
  controls.at(next)?.focus();
}
