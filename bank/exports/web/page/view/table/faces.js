// This draws a card's face. While a card lies face down, its element reveals nothing about it.

import { element, symbol } from "../../common/dom.js";
import { JOKER_CARD, cardName } from "../../common/words.js";

/** Each lock and its keys take one of this many colours, which special-cards.css has. */
const LOCK_COLOURS = 5;

/** @type {WeakMap<HTMLElement, string>} */
const drawnFaces = new WeakMap();

/** @param {HTMLElement} button @param {Face} face */
export function setFace(button, face) {
  const { card, plus, isWild, marks } = face;
  if (drawnFaces.get(button) === JSON.stringify(face)) return;
  drawnFaces.set(button, JSON.stringify(face));
  if (card && !isWild) button.dataset.card = card;
  else delete button.dataset.card;
  const hasMark = (/** @type {Mark["kind"]} */ kind) => marks.some((mark) => mark.kind === kind);
  const [goal, locked] = [hasMark("goal"), hasMark("lock")];
  const looks = { back: !card && !plus, plus, wild: isWild, goal, locked, marked: marks.length };
  for (const [name, isOn] of Object.entries(looks)) button.classList.toggle(name, Boolean(isOn));
  button.replaceChildren(...partsOf(face));
  const classes = marks.length > 1 ? "marks several" : "marks";
  if (marks.length > 0) button.append(element("span", { class: classes }, ...marks.map(badge)));
}

/** Name a face for screen readers.
 * @param {Face} face */
export function faceInWords({ card, plus, isWild }) {
  if (plus) return `plus card that adds ${plus} to the stock`;
  if (isWild) return "wild";
  return card ? cardName(card) : "face-down card";
}

/** @param {Face} face */
function partsOf({ card, plus, isWild }) {
  if (plus) {
    return ["upper", "lower"].map((edge) =>
      element("span", { class: `index ${edge}` }, element("b", {}, `+${plus}`)),
    );
  }
  if (isWild) {
    return [
      element("span", { class: "index" }, element("span", { class: "joker" }, "WILD")),
      element("span", { class: "middle" }, symbol("cap", "cap")),
    ];
  }
  return card ? [indexStrip(card, "upper"), middleOf(card), indexStrip(card, "lower")] : [];
}

/** @param {Mark} mark */
function badge({ kind, number }) {
  const attributes = { class: "mark", "data-mark": kind };
  const made = element("span", attributes, symbol(`mark-${kind}`, "sign"));
  if (number) made.append(element("b", {}, String(number)));
  if (kind !== "goal") made.dataset.colour = String(((number ?? 1) - 1) % LOCK_COLOURS);
  return made;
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
