// This opens the banks that are embedded in the page, and gives each its family and its names.

import { byId } from "../common/dom.js";
import { shown } from "../common/words.js";
import { golfFamily } from "../families/golf.js";
import { pyramidFamily } from "../families/pyramid.js";

const TITLES = new Map([
  ["golf", "Golf"],
  ["all-in-a-row", "All in a Row"],
  ["black-hole", "Black Hole"],
  ["tripeaks", "TriPeaks"],
  ["pyramid", "Pyramid"],
]);

/** This is null on a page that `golfsolve export` wrote.
 * @type {Site | null} */
export const SITE = JSON.parse(byId("site-data").textContent ?? "");

/** @type {EmbeddedBank[]} */
const EMBEDDED = JSON.parse(byId("bank-data").textContent ?? "");

/** @type {Bank[]} */
export const BANKS = [];

for (const { data, practice, id, title, withdrawn = [], ...rulesForms } of EMBEDDED) {
  const { variant, level, family } = data.rules;
  const variantTitle = TITLES.get(variant) ?? shown(variant);
  const hasNamesake = EMBEDDED.filter((other) => other.data.rules.variant === variant).length > 1;
  const name = title ?? (hasNamesake ? `${variantTitle} ${level}` : variantTitle);
  const rulesSlug = uniqueName(`${variant}-${level}`, "-", BANKS.map((bank) => bank.rulesSlug));
  const shared = {
    ...rulesForms,
    family: family === "pyramid" ? pyramidFamily : golfFamily,
    title: variantTitle,
    name: uniqueName(name, " ", BANKS.map((bank) => bank.name)),
    slug: id ?? rulesSlug,
    rulesSlug,
    withdrawn,
  };
  /** @type {Bank} */
  const bank = { ...openBank(data), ...shared };
  if (practice) bank.practice = { ...openBank(practice), ...shared, practiceFor: bank };
  BANKS.push(bank);
}

/** Return the name, with a number after it if it is taken.
 * @param {string} name @param {string} separator @param {string[]} taken */
function uniqueName(name, separator, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name + separator + number;
  return free;
}
