// The keyboard. Enter and Space need nothing here, as every card is a button.

/** `bindings` gives the action of each key, by its name in lower case, as things stand. */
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

/** Move the focus one control on (`step` 1) or back (-1), round and round. */
export function stepFocus(controls, step) {
  const current = controls.indexOf(document.activeElement);
  const next = current < 0 ? Math.min(step, 0) : (current + step) % controls.length;
  controls.at(next)?.focus();
}
