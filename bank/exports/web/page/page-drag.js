// Dragging an uncovered card to the waste, by mouse, pen or finger.

/** A press that moves less than this many pixels is a tap. */
const TAP_SLACK = 8;

/** `onDrop` gets the element of a card that was let go at the box that `targetBox` gives. */
export function enableDragging(root, targetBox, onDrop) {
  let drag = null;
  let justDragged = false;

  root.addEventListener("pointerdown", (event) => {
    justDragged = false;
    const card = event.target.closest(".card.free");
    if (!card || drag || event.button !== 0) return;
    drag = { card, pointerId: event.pointerId, x: event.clientX, y: event.clientY };
    card.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
    if (Math.hypot(right, down) > TAP_SLACK) drag.card.classList.add("dragged");
    if (!drag.card.classList.contains("dragged")) return;
    drag.card.style.transform = `translate(${right}px, ${down}px)`;
  });

  const letGo = (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const { card } = drag;
    drag = null;
    justDragged = card.classList.contains("dragged");
    const landed = justDragged && isNear(card.getBoundingClientRect(), targetBox());
    card.classList.remove("dragged");
    card.style.transform = "";
    if (landed && event.type === "pointerup") onDrop(card);
  };
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  // A mouse ends a drag with a click, which must not play the card. Keys click with detail 0.
  const swallow = (event) => justDragged && event.detail > 0 && event.stopPropagation();
  root.addEventListener("click", swallow, { capture: true });
}

/** Whether a card touches the waste, whose fan spreads a card's width to the right. */
function isNear(card, waste) {
  const across = card.right > waste.left && card.left < waste.right + waste.width;
  return across && card.bottom > waste.top && card.top < waste.bottom;
}
