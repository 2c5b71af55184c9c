// This opens the banks that are embedded in the page, and gives each its family and its names.

import { byId } from "../common/dom.js";
import { golfFamily } from "../families/golf.js";
import { pyramidFamily } from "../families/pyramid.js";

const TITLES = new Map([
  ["golf", "Golf"],
  ["all-in-a-row", "All in a Row"],
  ["black-hole", "Black Hole"],
  ["tripeaks", "TriPeaks"],
  ["pyramid", "Pyramid"],
]);

/** @type {EmbeddedBank[]} */
const EMBEDDED = JSON.parse(byId("bank-data").textContent ?? "");

/** @type {Bank[]} */
export const BANKS = [];

for (const { data, rulesHash } of EMBEDDED) {
  const opened = openBank(data);
  const { variant, level, family } = opened.rules;
  const title = TITLES.get(variant) ?? variant;
  const hasNamesake = EMBEDDED.filter((other) => other.data.rules.variant === variant).length > 1;
  const name = hasNamesake ? `${title} ${level}` : title;
  BANKS.push({
    ...opened,
    family: family === "pyramid" ? pyramidFamily : golfFamily,
    rulesHash,
    title,
    name: uniqueName(name, " ", BANKS.map((bank) => bank.name)),
    slug: uniqueName(`${variant}-${level}`, "-", BANKS.map((bank) => bank.slug)),
  });
}

/** Return the name, with a number after it if it is taken.
 * @param {string} name @param {string} separator @param {string[]} taken */
function uniqueName(name, separator, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name + separator + number;
  return free;
}
