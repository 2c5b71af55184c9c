// These functions describe a layout's shape, whatever the screen. Positions are in half cards.

/** @param {Slot} one @param {Slot} other */
const isInLine = (one, other) => Math.abs(one.x - other.x) < 2;

/** Return a slot's rotation from -90 to 90 degrees. That fills the same rectangle, and no card
 * stands on its head.
 * @param {Slot} slot */
export const tiltOf = ({ rotation = 0 }) => rotation - 180 * Math.round(rotation / 180);

/** Tell whether each card is covered by just the one below it, so that rows can be squeezed.
 * @param {readonly Slot[]} slots */
export function isPlainColumns(slots) {
  return slots.every((slot) => {
    const column = slots.filter((other) => other !== slot && isInLine(slot, other));
    const covers = slot.coveredBy.map((cover) => slots[cover]);
    return (
      tiltOf(slot) === 0 &&
      column.every(({ x, y }) => x === slot.x && (y < slot.y || covers.length > 0)) &&
      covers.every(({ x, y }) => x === slot.x && y === slot.y + 1)
    );
  });
}

/** Tell whether a cover may hide a card's upper corners, as none does on a grid.
 * @param {readonly Slot[]} slots */
export const isLayered = (slots) =>
  slots.some((slot) => Math.abs(tiltOf(slot)) > 30) ||
  slots.some(({ y, coveredBy }) => coveredBy.some((cover) => slots[cover].y < y + 1));

/** Split the slots into groups from left to right, wherever no card overlaps or covers another
 * across the split.
 * @param {readonly Slot[]} slots */
export function separateGroups(slots) {
  const covers = slots.flatMap((slot) => slot.coveredBy.map((cover) => [slot.x, slots[cover].x]));
  const isCrossed = (/** @type {number} */ x) => covers.some(([a, b]) => a < x !== b < x);
  /** @type {Slot[][]} */
  const groups = [];
  for (const slot of [...slots].sort((a, b) => a.x - b.x)) {
    const last = groups.at(-1)?.at(-1);
    if (!last || (!isInLine(last, slot) && !isCrossed(slot.x))) groups.push([]);
    groups[groups.length - 1].push(slot);
  }
  return groups;
}
