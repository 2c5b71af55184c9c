// The page's banks, each with its family and its names.

import { byId } from "../view/dom.js";
import { golfFamily } from "../families/golf.js";
import { pyramidFamily } from "../families/pyramid.js";

const TITLES = new Map([
  ["golf", "Golf"],
  ["all-in-a-row", "All in a Row"],
  ["black-hole", "Black Hole"],
  ["tripeaks", "TriPeaks"],
  ["pyramid", "Pyramid"],
]);

/** @type {ShelvedBank[]} */
const BANKS = JSON.parse(byId("shelf").textContent ?? "");

/** @type {Bank[]} */
export const shelf = [];

for (const { data, fingerprint } of BANKS) {
  const opened = openBank(data);
  const { variant, level, family } = opened.rules;
  const title = TITLES.get(variant) ?? variant;
  const hasNamesake = BANKS.filter((other) => other.data.rules.variant === variant).length > 1;
  const name = hasNamesake ? `${title} ${level}` : title;
  shelf.push({
    ...opened,
    family: family === "pyramid" ? pyramidFamily : golfFamily,
    fingerprint,
    title,
    name: unused(name, " ", shelf.map((bank) => bank.name)),
    slug: unused(`${variant}-${level}`, "-", shelf.map((bank) => bank.slug)),
  });
}

/** The name, with a number after it if it is taken.
 * @param {string} name @param {string} joint @param {string[]} taken */
function unused(name, joint, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name + joint + number;
  return free;
}
