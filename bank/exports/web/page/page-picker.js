// The dialog that offers the deals, a sheet at a time: a month of dailies, or a run of games.

import { count, dealAt, dealOn, epoch } from "../engine/module.js";
import { linkTo, openCount, openIndexes, suggestDeal, today } from "./page-catalog.js";
import { byId, element, onPress, setAvailable } from "./page-dom.js";
import { isBeaten } from "./page-progress.js";
import { dateInWords, dealName } from "./page-words.js";

const GAMES_PER_SHEET = 35;
const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

export class Picker {
  #current;
  #sheets;
  #sheet;

  constructor() {
    byId("tiers").hidden = count === 0 || !dealAt(0).difficulty;
    byId("jump").hidden = Boolean(epoch);
    byId("game-number").max = count;
    byId("tiers").addEventListener("change", () => this.#list());
    onPress("earlier", () => this.#turnTo(this.#sheet - 1));
    onPress("later", () => this.#turnTo(this.#sheet + 1));
    byId("jump").addEventListener("submit", (event) => {
      event.preventDefault();
      location.hash = linkTo(dealAt(byId("game-number").valueAsNumber - 1));
      byId("picker").close();
    });
    byId("picker").addEventListener("click", ({ target }) => {
      if (target.closest("a")) byId("picker").close();
    });
  }

  /** The tier that the player chose, or "" for all. */
  get tier() {
    return byId("tiers").querySelector(":checked").value;
  }

  open(currentDeal) {
    this.#current = currentDeal;
    const latest = dealAt(openCount() - 1);
    byId("today").hidden = latest.date !== today();
    byId("today").href = linkTo(latest);
    this.#list();
    byId("picker").showModal();
  }

  #list() {
    const suggestion = suggestDeal(this.tier, this.#current);
    byId("play-tier").hidden = !suggestion;
    byId("play-tier").href = suggestion ? linkTo(suggestion) : "#";
    byId("play-tier").textContent = this.tier ? `Another ${this.tier} deal` : "Another deal";
    const link = (deal, text) => dealLink(deal, text, deal.index === this.#current?.index);
    this.#sheets = (epoch ? monthSheets : gameSheets)(this.tier, link);
    this.#turnTo(this.#sheets.holding(this.#current));
  }

  #turnTo(sheet) {
    this.#sheet = sheet;
    const { title, cells } = this.#sheets.at(sheet);
    byId("sheet-title").textContent = title;
    byId("sheet").replaceChildren(...cells);
    setAvailable(byId("earlier"), sheet > 0);
    setAvailable(byId("later"), sheet < this.#sheets.length - 1);
  }
}

function gameSheets(tier, link) {
  const indexes = openIndexes(tier);
  return {
    length: Math.ceil(indexes.length / GAMES_PER_SHEET),
    holding: (deal) => Math.floor(Math.max(indexes.indexOf(deal?.index), 0) / GAMES_PER_SHEET),
    at(sheet) {
      const first = sheet * GAMES_PER_SHEET;
      const deals = indexes.slice(first, first + GAMES_PER_SHEET).map((index) => dealAt(index));
      const span = `${first + 1} to ${first + deals.length} of ${indexes.length}`;
      return {
        title: deals.length ? span : `No ${tier} deals`,
        cells: deals.map((deal) => link(deal, String(deal.index + 1))),
      };
    },
  };
}

function monthSheets(tier, link) {
  const monthOf = (date) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));
  const latest = dealAt(openCount() - 1);
  const cell = (date) => {
    const text = String(Number(date.slice(8)));
    const deal = epoch <= date && date <= latest.date ? dealOn(date) : null;
    const isOffered = deal && (!tier || deal.difficulty === tier);
    return isOffered ? link(deal, text) : element("span", {}, text);
  };
  return {
    length: monthOf(latest.date) - monthOf(epoch) + 1,
    holding: (deal) => monthOf((deal ?? latest).date) - monthOf(epoch),
    at(sheet) {
      const dates = datesOfMonth(sheet);
      const days = dates.map(cell);
      days[0].style.gridColumn = new Date(dates[0]).getUTCDay() || WEEKDAYS.length;
      return {
        title: dateInWords(dates[0], { month: "long", year: "numeric" }),
        cells: [...WEEKDAYS.map((name) => element("b", { ariaHidden: "true" }, name)), ...days],
      };
    },
  };
}

function datesOfMonth(monthsAfterEpoch) {
  const day = new Date(epoch);
  day.setUTCMonth(day.getUTCMonth() + monthsAfterEpoch, 1);
  const dates = [];
  do {
    dates.push(day.toISOString().slice(0, 10));
    day.setUTCDate(day.getUTCDate() + 1);
  } while (day.getUTCDate() > 1);
  return dates;
}

function dealLink(deal, text, isCurrent) {
  const beaten = isBeaten(deal);
  const label = [dealName(deal), deal.difficulty, beaten && "done"].filter(Boolean).join(", ");
  const link = element("a", { href: linkTo(deal), title: label }, text);
  link.setAttribute("aria-label", label);
  link.setAttribute("aria-current", String(isCurrent));
  link.classList.toggle("beaten", beaten);
  if (deal.difficulty) link.dataset.tier = deal.difficulty;
  return link;
}
