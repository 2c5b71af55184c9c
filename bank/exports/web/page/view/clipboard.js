// This copies text, or shows it to be copied by hand where the browser has no clipboard for us.

import { dialogById, inputById } from "../common/dom.js";

/** Tell whether the text reached the clipboard. Pages served over plain HTTP have none.
 * @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    inputById("copy-text").value = text;
    dialogById("copy").showModal();
    inputById("copy-text").select();
    return false;
  }
}
