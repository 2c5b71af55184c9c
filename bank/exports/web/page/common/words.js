// These functions put cards, numbers and deals into words.

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const NUMBERS = new Intl.NumberFormat("en-GB");

export const JOKER_CARD = "JK";

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {Card} card */
export function cardName(card) {
  if (card === JOKER_CARD) return "joker";
  return `${rankName(card[0])} of ${SUIT_NAMES[card[1]]}`;
}

/** @param {number} number */
export const numeral = (number) => NUMBERS.format(number).replace("-", "−");

/** @param {number} number @param {string} noun */
export const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export function dateInWords(date, parts = { dateStyle: "medium" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** This escapes the controls that would reorder the text around a user's name or id.
 * @param {string} text */
export const shown = (text) =>
  text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);

/** @param {Deal} deal */
export function dealName(deal, isToday = false) {
  const day = isToday ? "Today’s deal" : deal.date && dateInWords(deal.date);
  const name = day ?? `Game ${deal.index + 1}`;
  return deal.id ? `${name} · ${shown(deal.id)}` : name;
}

/** @param {Game} game */
export function wasteInWords({ waste }) {
  const top = waste.at(-1);
  return `Waste, ${top ? cardName(top) : "empty"}`;
}

/** Give a score, and how it was reached.
 * @param {Result} result */
export const resultInWords = (result) => texts(numeral(result.score), ...aidsOf(result)).join(", ");

/** Only a first attempt with no undo is "without help", since both show the hidden cards.
 * @param {Result} result */
export function aidsOf({ helped, undos, attempts }) {
  const used = texts(helped && "help", undos > 0 && plural(undos, "undo")).join(" and ");
  const aids = texts(used && `with ${used}`, attempts > 1 && `on attempt ${attempts}`);
  return aids.length === 0 && helped === false ? ["without help"] : aids;
}

/** @param {number} score */
export const parInWords = (score) =>
  score === 0 ? "par" : `${Math.abs(score)} ${score < 0 ? "under" : "over"} par`;

/** Keep the truthy parts, so that a caller can write `condition && text`.
 * @param {unknown[]} parts */
export const texts = (...parts) => parts.filter(Boolean).map(String);
