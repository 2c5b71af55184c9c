// A player can save all progress as a file and load it again, as browsers may delete their storage.

import { KEY_PREFIX, mergedProgress } from "./progress.js";
import { isProgressKey, load, progressKeys, store } from "./storage.js";

const FORMAT = "golfsolve-progress";
const VERSION = 1;

export function backupText() {
  const entries = Object.fromEntries(progressKeys().map((key) => [key, load(key)]));
  return JSON.stringify({ format: FORMAT, version: VERSION, entries });
}

/** Merge a saved file into what is stored, and return the number of its deals.
 * @param {string} text
 * @throws {Error} with a message for the player, if it is not such a file. */
export function restoreBackup(text) {
  const { format, version, entries } = parsed(text) ?? {};
  if (format !== FORMAT || !(entries instanceof Object)) {
    throw new Error("That is not a file of saved progress.");
  }
  if (version !== VERSION) throw new Error("That file needs a newer copy of this page.");
  const keys = Object.keys(entries).filter(isProgressKey);
  for (const key of keys) {
    if (key.startsWith(KEY_PREFIX)) store(key, mergedProgress(load(key), entries[key]));
    else store(key, load(key) ?? entries[key]);
  }
  return keys.length;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
