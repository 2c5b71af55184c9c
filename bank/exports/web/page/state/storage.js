// This wraps the browser's local storage, and keeps the player's settings in it.

import { byId } from "../common/dom.js";

const SETTINGS_KEY = "golfsolve:settings";

/** Whatever the browser refuses to store is kept here until the tab is closed.
 * @type {Map<string, string>} */
const unsaved = new Map();

/** Return the value under a key, or null. Anything may have been stored, so callers check it.
 * @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  byId("unsaved").hidden = unsaved.size === 0;
}

/** List the keys of every deal's progress, in any version and for any game of this origin. */
export function progressKeys() {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is blocked, so this tab's own memory is all there is.
  }
  return [...keys].filter(isProgressKey);
}

/** @param {string} key */
export const isProgressKey = (key) => key.startsWith("golfsolve:") && key !== SETTINGS_KEY;

/** @returns {Settings} */
export function settings() {
  const { tier, warn } = load(SETTINGS_KEY) ?? {};
  return { tier: ["easy", "medium", "hard"].includes(tier) ? tier : "", warn: warn === true };
}

/** @param {Partial<Settings>} changes */
export const changeSettings = (changes) => store(SETTINGS_KEY, { ...settings(), ...changes });

/** Find out whether storage is blocked, so that the player is told before the first move. */
export const tryStorage = () => changeSettings({});
