// The picker is the dialog that lists a bank's deals, one page at a time.

import { byId, inputById, setAvailable } from "../common/dom.js";
import { chosenTier, isGraded, isOutOfDate, nextInTier, todaysDeal } from "../state/catalog.js";
import { changeInWords } from "../state/clock.js";
import { linkTo, permalink } from "../state/links.js";
import { goTo } from "../state/navigation.js";
import { changeSettings } from "../state/storage.js";
import { goToToday } from "./notices.js";
import { pickerPages } from "./picker-pages.js";

let shownPage = 0;

/** @param {Bank} bank @param {Deal} [current] */
export function fillPicker(bank, current, staysOnPage = false) {
  const tier = chosenTier(bank);
  byId("tiers").hidden = !isGraded(bank);
  for (const radio of byId("tiers").querySelectorAll("input")) {
    radio.checked = radio.value === tier;
    radio.onchange = () => {
      changeSettings({ tier: radio.value });
      fillPicker(bank, current, Boolean(bank.epoch));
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
  byId("today").hidden = !todaysDeal(bank) && !isOutOfDate(bank);
  byId("today").setAttribute("href", permalink(bank));
  byId("today").onclick = (event) => {
    event.preventDefault();
    goToToday(bank);
  };
  pointAt(byId("another"), bank, nextInTier(bank, tier, current));

  const pages = pickerPages(bank, tier, current);
  turnTo(pages, staysOnPage ? shownPage : pages.initial);
}

/** @param {HTMLElement} link @param {Bank} bank @param {Deal} [deal] */
function pointAt(link, bank, deal) {
  link.hidden = !deal;
  if (deal) link.setAttribute("href", linkTo(bank, deal));
}

/** @param {PickerPages} pages @param {number} page */
function turnTo(pages, page) {
  const { title, cells } = pages.at(page);
  shownPage = page;
  byId("grid-title").textContent = title;
  byId("deal-grid").replaceChildren(...cells);
  for (const [id, other] of Object.entries({ earlier: page - 1, later: page + 1 })) {
    const exists = 0 <= other && other < pages.length;
    setAvailable(byId(id), exists);
    byId(id).onclick = () => exists && turnTo(pages, other);
  }
}
