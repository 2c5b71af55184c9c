// This works out where the cards go on a screen of a given size.
//
// Lengths are in pitches, a card's width plus the gap beside it, until `arrange` turns them into
// pixels. To make the cards as large as it can, it may wrap the layout into several bands, and put
// the piles beside the tableau instead of below it.

import { fullStock } from "../../common/special-cards.js";
import { isPlainColumns, separateGroups, tiltOf } from "./shape.js";

/** The share of the screen that stays bare. */
const MARGINS = 0.03;
/** The labels under the lowest piles need this many pixels. */
const LABEL_PIXELS = 20;
const WIDTH = 0.92;
const HEIGHT = WIDTH * 1.4;
const BAND_GAP = 0.2;
const PILE_GAP = 0.45;
const WASTE_STEP = 0.42;
const WASTE_SHOWN = 3;
const WASTE_WIDTH = 1 + WASTE_STEP * (WASTE_SHOWN - 1);
const STOCK_STEP = 0.1;
const MOST_STOCK_STEPS = 6;
/** The wilds are fanned by this step, or less if they would spread over more than twice that. */
const HAND_STEP = 0.16;
/** A covered card's marks stand this far over its top edge. */
const MARK_HEIGHT = 0.27;
const [SMALLEST_PITCH, LARGEST_PITCH] = [30, 116];
/** The cards must grow by these factors to justify a less usual plan, and each further band. */
const GAIN = 1.12;
const GAIN_PER_BAND = 1.15;
/** No band is narrower than this, so that Golf's seven columns always stay side by side. */
const NARROWEST_BAND = 5;

/** @typedef {[number, number]} Point */
/** @typedef {{places: Map<Slot | string, Point>, width: number, height: number}} Plan */
/** @typedef {{name: string, width: number}} Pile */

/** Return the card size, the table's size, and functions that give each card's `[left, top]`.
 * @param {Bank} bank @param {number} screenWidth @param {number} screenHeight */
export function arrange(bank, screenWidth, screenHeight) {
  const [width, height] = [screenWidth, screenHeight - LABEL_PIXELS].map(
    (length) => length * (1 - MARGINS),
  );
  const piles = pilesOf(bank);
  const plans = wrappings(bank.rules).flatMap((tableau, extraBands) =>
    [withPilesBelow(tableau, piles), withPilesBeside(tableau, piles)].map((plan) => {
      const pitch = Math.min(width / plan.width, height / plan.height, LARGEST_PITCH);
      return { ...plan, pitch, merit: pitch / GAIN_PER_BAND ** extraBands };
    }),
  );
  const plan = plans.reduce((best, other) => (other.merit > best.merit * GAIN ? other : best));
  const pitch = Math.max(plan.pitch, SMALLEST_PITCH);
  /** @param {Slot | string} thing @returns {Point} */
  const inPixels = (thing, shift = 0) => {
    const [x, y] = plan.places.get(thing) ?? [0, 0];
    return [Math.round((x + shift + (1 - WIDTH) / 2) * pitch), Math.round(y * pitch)];
  };
  return {
    width: Math.floor(plan.width * pitch),
    height: Math.floor(plan.height * pitch) + LABEL_PIXELS,
    cardWidth: Math.floor(WIDTH * pitch),
    cardHeight: Math.floor(HEIGHT * pitch),
    turn: inPixels("turn"),
    slot: (/** @type {number} */ index) => inPixels(bank.rules.slots[index]),
    stock: (/** @type {number} */ fromBottom) => inPixels("stock", stockShift(bank, fromBottom)),
    hand: (/** @type {number} */ fromBottom) => inPixels("hand", handShift(bank, fromBottom)),
    /** @param {number} fromBottom @param {number} size */
    waste: (fromBottom, size) =>
      inPixels("waste", WASTE_STEP * Math.max(0, fromBottom - Math.max(0, size - WASTE_SHOWN))),
  };
}

/** Return a stock card's offset. The stock is fanned to show its size, unless its top is playable.
 * @param {Bank} bank @param {number} fromBottom */
function stockShift({ rules, family }, fromBottom) {
  const cardsPerStep = Math.floor(fullStock(rules) / MOST_STOCK_STEPS) + 1;
  return family.showsStockTop(rules) ? 0 : STOCK_STEP * Math.floor(fromBottom / cardsPerStep);
}

/** @param {Bank} bank @param {number} fromBottom */
function handShift({ rules: { wilds = 0 } }, fromBottom) {
  return (HAND_STEP * fromBottom) / Math.max((wilds - 1) / 2, 1);
}

/** @param {Bank} bank @returns {Pile[]} */
function pilesOf(bank) {
  const [stock, wilds] = [fullStock(bank.rules), bank.rules.wilds];
  return [
    ...(stock ? [{ name: "stock", width: 1 + stockShift(bank, stock - 1) }] : []),
    ...(stock && bank.family.hasPasses ? [{ name: "turn", width: 1 }] : []),
    { name: "waste", width: WASTE_WIDTH },
    ...(wilds ? [{ name: "hand", width: 1 + handShift(bank, wilds - 1) }] : []),
  ];
}

/** Lay the tableau out in one band, in two bands, and so on.
 * @param {Rules} rules */
function wrappings({ slots, goal }) {
  const groups = separateGroups(slots);
  const rowStep = HEIGHT * (isPlainColumns(slots) ? 0.36 : 0.52);
  const hasMarks = goal || slots.some((slot) => slot.goal || slot.lockedBy);
  return groups
    .map((_, extraBands) => inBands(groups, extraBands + 1, rowStep, hasMarks ? MARK_HEIGHT : 0))
    .filter(({ width }, extraBands) => extraBands === 0 || width >= NARROWEST_BAND);
}

/** @param {Slot[][]} groups @param {number} bandCount @param {number} rowStep
 * @param {number} headroom @returns {Plan} */
function inBands(groups, bandCount, rowStep, headroom) {
  const perBand = Math.ceil(groups.length / bandCount);
  const bands = [];
  for (let first = 0; first < groups.length; first += perBand) {
    const slots = groups.slice(first, first + perBand).flat();
    bands.push({ slots, ...boundsOf(slots, rowStep) });
  }
  const width = Math.max(...bands.map(({ left, right }) => right - left));
  const places = new Map();
  let height = -BAND_GAP;
  for (const { slots, left, right, top, bottom } of bands) {
    const [across, down] = [(width - left - right) / 2, height + BAND_GAP + headroom - top];
    for (const slot of slots) places.set(slot, [across + slot.x / 2, down + slot.y * rowStep]);
    height = down + bottom;
  }
  return { places, width, height };
}

/** Find the box around some slots, with room for the corners of their rotated cards.
 * @param {Slot[]} slots @param {number} rowStep */
function boundsOf(slots, rowStep) {
  const boxes = slots.map((slot) => {
    const angle = (Math.abs(tiltOf(slot)) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const wider = (WIDTH * cos + HEIGHT * sin - WIDTH) / 2;
    const taller = (HEIGHT * cos + WIDTH * sin - HEIGHT) / 2;
    const [x, y] = [slot.x / 2, slot.y * rowStep];
    return { left: x - wider, right: x + 1 + wider, top: y - taller, bottom: y + HEIGHT + taller };
  });
  return {
    left: Math.min(...boxes.map((box) => box.left)),
    right: Math.max(...boxes.map((box) => box.right)),
    top: Math.min(...boxes.map((box) => box.top)),
    bottom: Math.max(...boxes.map((box) => box.bottom)),
  };
}

/** @param {Plan} tableau @param {Pile[]} piles @returns {Plan} */
function withPilesBelow(tableau, piles) {
  const pilesWidth = piles.reduce((sum, pile) => sum + pile.width + PILE_GAP, -PILE_GAP);
  const width = Math.max(tableau.width, pilesWidth);
  const places = shifted(tableau.places, (width - tableau.width) / 2);
  const top = tableau.height + PILE_GAP;
  let left = (width - pilesWidth) / 2;
  for (const pile of piles) {
    places.set(pile.name, [left, top]);
    left += pile.width + PILE_GAP;
  }
  return { places, width, height: top + HEIGHT };
}

/** @param {Plan} tableau @param {Pile[]} piles @returns {Plan} */
function withPilesBeside(tableau, piles) {
  const step = HEIGHT + PILE_GAP;
  const pilesHeight = piles.length * step - PILE_GAP;
  const height = Math.max(tableau.height, pilesHeight);
  const places = new Map(tableau.places);
  const [left, top] = [tableau.width + PILE_GAP, (height - pilesHeight) / 2];
  piles.forEach((pile, index) => places.set(pile.name, [left, top + index * step]));
  return { places, width: left + WASTE_WIDTH, height };
}

/** @param {Plan["places"]} places @param {number} distance @returns {Plan["places"]} */
function shifted(places, distance) {
  return new Map([...places].map(([slot, [x, y]]) => [slot, [x + distance, y]]));
}
