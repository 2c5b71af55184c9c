// This fills the dialog with the player's statistics, which also saves and loads progress.

import { byId, element, inputById } from "../common/dom.js";
import { numeral, plural, texts } from "../common/words.js";
import { backupText, restoreBackup } from "../state/backup.js";
import { today } from "../state/clock.js";
import { statisticsOf } from "../state/statistics.js";

/** @param {Bank} bank */
export function fillStatistics(bank) {
  const { played, won, streak, longestStreak, bars } = statisticsOf(bank);
  const longest = Math.max(...bars.map(({ count }) => count));
  byId("statistics-game").textContent = texts(bank.name, bank.practiceFor && "practice").join(", ");
  byId("played").textContent = numeral(played);
  byId("share-won").textContent = played ? `${Math.round((100 * won) / played)}%` : "–";
  byId("current-streak").textContent = numeral(streak);
  byId("longest-streak").textContent = numeral(longestStreak);
  byId("no-scores").hidden = played > 0;
  byId("spread").replaceChildren(...bars.map((bar) => barRow(bar, longest)));
  byId("backup-status").textContent = "";
}

/** @param {Bar} bar @param {number} longest */
function barRow({ from, to, count }, longest) {
  let range = from === to ? numeral(to) : `${numeral(from)} to ${numeral(to)}`;
  if (from === -Infinity) range = `${numeral(to)} or less`;
  if (to === Infinity) range = `${numeral(from)} or more`;
  const bar = element("span", { class: to <= 0 ? "bar cleared" : "bar" }, numeral(count));
  bar.style.width = `${(100 * count) / longest}%`;
  return element("tr", {}, element("th", { scope: "row" }, range), element("td", {}, bar));
}

export function saveBackup() {
  const href = URL.createObjectURL(new Blob([backupText()], { type: "application/json" }));
  element("a", { href, download: `solitaire-progress-${today()}.json` }).click();
}

/** Load the file that the player has chosen.
 * @param {() => void} refresh Shows the new progress. */
export async function loadBackup(refresh) {
  const input = inputById("backup-file");
  const file = input.files?.[0];
  if (!file) return;
  try {
    const count = restoreBackup(await file.text());
    refresh();
    byId("backup-status").textContent = `Loaded your progress on ${plural(count, "deal")}.`;
  } catch (error) {
    byId("backup-status").textContent = /** @type {Error} */ (error).message;
  }
  input.value = ""; // Otherwise the same file could not be chosen again.
}
