// This draws a card's face. While a card lies face down, its element reveals nothing about it.

import { element, symbol } from "../../common/dom.js";
import { JOKER_CARD } from "../../common/words.js";

/** @param {HTMLElement} button @param {Card | undefined} card undefined for a card's back */
export function setFace(button, card) {
  if (button.dataset.card === card) return;
  if (card) button.dataset.card = card;
  else delete button.dataset.card;
  const parts = card ? [indexStrip(card, "upper"), middleOf(card), indexStrip(card, "lower")] : [];
  button.replaceChildren(...parts);
}

/** Make the strip that shows the rank and the suit.
 * @param {Card} card @param {string} edge */
function indexStrip(card, edge) {
  const [rank, suit] = card;
  const parts =
    card === JOKER_CARD
      ? [element("span", { class: "joker" }, "JOKER")]
      : [
          element("span", { class: "rank" }, rank === "T" ? "10" : rank),
          symbol(`suit-${suit}`, "suit"),
        ];
  return element("span", { class: `index ${edge}` }, ...parts);
}

/** @param {Card} card */
function middleOf(card) {
  if (card === JOKER_CARD) return element("span", { class: "middle court" }, symbol("cap", "cap"));
  const [rank, suit] = card;
  const pip = symbol(`suit-${suit}`, "pip");
  if (!"JQK".includes(rank)) return element("span", { class: "middle" }, pip);
  return element("span", { class: "middle court" }, symbol(`crown-${rank}`, "crown"), pip);
}
