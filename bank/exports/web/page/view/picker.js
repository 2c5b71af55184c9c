// The dialog that offers a bank's deals, a sheet at a time.

import { goTo } from "../state/address.js";
import { chosenTier, isGraded, nextInTier, todaysDeal } from "../state/catalog.js";
import { changeInWords } from "../state/clock.js";
import { byId, inputById, setAvailable } from "./dom.js";
import { linkTo } from "../state/links.js";
import { sheetsOf } from "./sheets.js";
import { changeSettings } from "../state/storage.js";

/** @param {Bank} bank @param {Deal} [current] */
export function fillPicker(bank, current) {
  const tier = chosenTier(bank);
  byId("tiers").hidden = !isGraded(bank);
  for (const radio of byId("tiers").querySelectorAll("input")) {
    radio.checked = radio.value === tier;
    radio.onchange = () => {
      changeSettings({ tier: radio.value });
      fillPicker(bank, current);
    };
  }

  byId("jump").hidden = Boolean(bank.epoch);
  inputById("game-number").max = String(bank.count);
  byId("jump").onsubmit = (event) => {
    event.preventDefault();
    goTo(linkTo(bank, bank.dealAt(inputById("game-number").valueAsNumber - 1)));
  };

  byId("day-change").textContent = bank.epoch ? changeInWords() : "";
  byId("another").textContent = tier ? `Another ${tier} deal` : "Another deal";
  pointAt(byId("today"), bank, todaysDeal(bank));
  pointAt(byId("another"), bank, nextInTier(bank, tier, current));

  const sheets = sheetsOf(bank, tier, current);
  turnTo(sheets, sheets.opening);
}

/** @param {HTMLElement} link @param {Bank} bank @param {Deal} [deal] */
function pointAt(link, bank, deal) {
  link.hidden = !deal;
  if (deal) link.setAttribute("href", linkTo(bank, deal));
}

/** @param {Sheets} sheets @param {number} sheet */
function turnTo(sheets, sheet) {
  const { title, cells } = sheets.at(sheet);
  byId("sheet-title").textContent = title;
  byId("sheet").replaceChildren(...cells);
  for (const [id, other] of Object.entries({ earlier: sheet - 1, later: sheet + 1 })) {
    const exists = 0 <= other && other < sheets.length;
    setAvailable(byId(id), exists);
    byId(id).onclick = () => exists && turnTo(sheets, other);
  }
}
