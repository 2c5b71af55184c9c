// Where the cards go on a screen of a given size.
//
// Lengths are in pitches, a card's width plus the gap beside it, until `arrange` turns them
// into pixels. To make the cards as large as it can, it may wrap the layout into several bands,
// and put the piles beside the tableau instead of below it.

import { rules } from "../engine/module.js";

/** The share of the screen that stays bare. */
const MARGINS = 0.03;
const WIDTH = 0.92;
const HEIGHT = WIDTH * 1.4;
const BAND_GAP = 0.2;
const PILE_GAP = 0.45;
const WASTE_STEP = 0.42;
const WASTE_SHOWN = 3;
const WASTE_WIDTH = 1 + WASTE_STEP * (WASTE_SHOWN - 1);
const STOCK_STEP = 0.1;
const CARDS_PER_STOCK_STEP = Math.floor(rules.stock / 6) + 1;
const stockShift = (fromBottom) => STOCK_STEP * Math.floor(fromBottom / CARDS_PER_STOCK_STEP);
const STOCK_WIDTH = rules.stock && 1 + stockShift(rules.stock - 1);
const [SMALLEST_PITCH, LARGEST_PITCH] = [30, 116];
/** How much larger the cards must get to be worth wrapping once more. */
const GAIN_PER_BAND = 1.15;
/** So Golf's seven columns always stay side by side. */
const NARROWEST_BAND = 5;

const isAbove = (upper, lower) => upper.y < lower.y && Math.abs(upper.x - lower.x) < 2;

// Plain columns can be squeezed. Elsewhere that would hide cards that nothing covers.
const isPlainColumns = rules.slots.every((slot) =>
  rules.slots
    .filter((other) => isAbove(slot, other))
    .every((other) => other.x === slot.x && slot.coveredBy.length > 0),
);
const ROW_STEP = HEIGHT * (isPlainColumns ? 0.36 : 0.52);

/** The card size, the table's size, and functions that give each card's `[left, top]`. */
export function arrange(screenWidth, screenHeight) {
  const [width, height] = [screenWidth, screenHeight].map((length) => length * (1 - MARGINS));
  const plans = wrappings().flatMap((tableau, extraBands) =>
    [withPilesBelow(tableau), withPilesBeside(tableau)].map((plan) => {
      const pitch = Math.min(width / plan.width, height / plan.height, LARGEST_PITCH);
      return { ...plan, pitch, merit: pitch / GAIN_PER_BAND ** extraBands };
    }),
  );
  const plan = plans.reduce((best, other) => (other.merit > best.merit * 1.05 ? other : best));
  const pitch = Math.max(plan.pitch, SMALLEST_PITCH);
  const inPixels = ([x, y], shift = 0) =>
    [x + shift + (1 - WIDTH) / 2, y].map((length) => Math.round(length * pitch));
  return {
    width: Math.floor(plan.width * pitch),
    height: Math.floor(plan.height * pitch),
    cardWidth: Math.floor(WIDTH * pitch),
    cardHeight: Math.floor(HEIGHT * pitch),
    slot: (index) => inPixels(plan.places.get(rules.slots[index])),
    stock: (fromBottom) => inPixels(plan.stock, stockShift(fromBottom)),
    waste: (fromBottom, size) =>
      inPixels(plan.waste, WASTE_STEP * Math.max(0, fromBottom - Math.max(0, size - WASTE_SHOWN))),
  };
}

/** The tableau in one band, in two, and so on. */
function wrappings() {
  const groups = separateGroups();
  return groups
    .map((_, extraBands) => inBands(groups, extraBands + 1))
    .filter(({ width }, extraBands) => extraBands === 0 || width >= NARROWEST_BAND);
}

/** The slots from left to right, split wherever no card overlaps the next. */
function separateGroups() {
  const groups = [];
  for (const slot of [...rules.slots].sort((a, b) => a.x - b.x)) {
    if (groups.length === 0 || slot.x - groups.at(-1).at(-1).x >= 2) groups.push([]);
    groups.at(-1).push(slot);
  }
  return groups;
}

function inBands(groups, bandCount) {
  const perBand = Math.ceil(groups.length / bandCount);
  const bands = [];
  for (let first = 0; first < groups.length; first += perBand) {
    bands.push(groups.slice(first, first + perBand).flat());
  }
  const widthOf = (band) => (band.at(-1).x - band[0].x) / 2 + 1;
  const width = Math.max(...bands.map(widthOf));
  const places = new Map();
  let top = 0;
  for (const band of bands) {
    const left = (width - widthOf(band)) / 2;
    const rows = band.map((slot) => slot.y);
    const firstRow = Math.min(...rows);
    for (const slot of band) {
      places.set(slot, [left + (slot.x - band[0].x) / 2, top + (slot.y - firstRow) * ROW_STEP]);
    }
    top += (Math.max(...rows) - firstRow) * ROW_STEP + HEIGHT + BAND_GAP;
  }
  return { places, width, height: top - BAND_GAP };
}

function withPilesBelow(tableau) {
  const beforeWaste = STOCK_WIDTH && STOCK_WIDTH + PILE_GAP;
  const width = Math.max(tableau.width, beforeWaste + WASTE_WIDTH);
  const left = (width - beforeWaste - WASTE_WIDTH) / 2;
  const top = tableau.height + PILE_GAP;
  return {
    places: shifted(tableau.places, (width - tableau.width) / 2),
    stock: [left, top],
    waste: [left + beforeWaste, top],
    width,
    height: top + HEIGHT,
  };
}

function withPilesBeside(tableau) {
  const aboveWaste = rules.stock && HEIGHT + BAND_GAP;
  const height = Math.max(tableau.height, aboveWaste + HEIGHT);
  const left = tableau.width + PILE_GAP;
  const top = (height - aboveWaste - HEIGHT) / 2;
  return {
    places: tableau.places,
    stock: [left, top],
    waste: [left, top + aboveWaste],
    width: left + WASTE_WIDTH,
    height,
  };
}

function shifted(places, distance) {
  return new Map([...places].map(([slot, [x, y]]) => [slot, [x + distance, y]]));
}
