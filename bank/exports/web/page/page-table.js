// The cards on the screen. A card's element says nothing of it while it lies face down.

import { isFaceUp, isUncovered, rules } from "../engine/module.js";
import { element, setAvailable, symbol } from "./page-dom.js";
import { arrange } from "./page-geometry.js";
import { cardName, counted, wasteInWords } from "./page-words.js";

const LAYERS = { tableau: 1, stock: 200, stockButton: 300, waste: 400 };
const SHAKE = { transform: [0, -8, 8, -4, 0].map((percent) => `translateX(${percent}%)`) };

export class Table {
  #root;
  #cards;
  #elements;
  #stock = element("button", { id: "stock", hidden: rules.stock === 0 });
  #waste = element("div", { id: "waste" });
  #game;
  #hint;

  /** `onMove` gets each move that the player asks for, legal or not. */
  constructor(root, onMove) {
    this.#root = root;
    this.#waste.setAttribute("role", "img");
    this.#stock.addEventListener("click", () => onMove("draw"));
    root.addEventListener("click", ({ target }) => {
      const card = this.cardOf(target);
      if (card) onMove(card);
    });
    new ResizeObserver(() => this.#withoutMotion()).observe(root.parentElement);
  }

  /** Lay out a new deal, or nothing. */
  deal(cards, game) {
    this.#game = game;
    this.#hint = undefined;
    this.#cards = cards;
    const inPlay = game ? rules.slots.length + (rules.waste !== "empty") + rules.stock : 0;
    this.#elements = Array.from({ length: inPlay }, () => element("button", { className: "card" }));
    this.#root.replaceChildren(...(game ? [...this.#elements, this.#stock, this.#waste] : []));
    this.#withoutMotion();
  }

  show(game, hint) {
    const focused = document.activeElement;
    this.#game = game;
    this.#hint = hint;
    this.#draw();
    const hasGone = this.#root.contains(focused) && !this.controls().includes(focused);
    if (hasGone) this.#focusNear(focused);
  }

  /** The face-up tableau card that a node belongs to, if any. */
  cardOf(node) {
    const slot = this.#elements.indexOf(node.closest(".card"));
    return slot >= 0 && isFaceUp(this.#game, slot) ? this.#game.tableau[slot] : undefined;
  }

  /** The uncovered cards from left to right, then the stock. */
  controls() {
    const slots = [...rules.slots.keys()].filter((slot) => isUncovered(this.#game, slot));
    slots.sort((a, b) => rules.slots[a].x - rules.slots[b].x);
    return [...slots.map((slot) => this.#elements[slot]), ...(rules.stock ? [this.#stock] : [])];
  }

  wasteBox() {
    return this.#waste.getBoundingClientRect();
  }

  shake(move) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const card = move === "draw" ? this.#game.stock[0] : move;
    this.#elements[this.#cards.indexOf(card)]?.animate(SHAKE, { duration: 280 });
  }

  #withoutMotion() {
    if (!this.#game) return;
    this.#root.classList.add("still");
    this.#draw();
    this.#root.getBoundingClientRect(); // Settle the new places before motion is back on.
    this.#root.classList.remove("still");
  }

  #draw() {
    const { clientWidth, clientHeight } = this.#root.parentElement;
    const layout = arrange(clientWidth, clientHeight);
    for (const name of ["width", "height", "cardWidth", "cardHeight"]) {
      this.#root.style.setProperty(`--${name}`, `${layout[name]}px`);
    }
    this.#elements.forEach((button, index) => {
      if (this.#game.tableau[index]) this.#drawOnTableau(button, index, layout);
      else this.#drawOnPile(button, this.#cards[index], layout);
    });
    this.#drawPiles(layout);
  }

  #drawOnTableau(button, slot, layout) {
    const card = isFaceUp(this.#game, slot) ? this.#game.tableau[slot] : null;
    const isFree = isUncovered(this.#game, slot);
    const label = [card ? cardName(card) : "face-down card", placeInWords(slot)];
    setFace(button, card);
    moveTo(button, layout.slot(slot), LAYERS.tableau + rules.slots[slot].y);
    button.setAttribute("aria-label", [...label, ...(isFree ? [] : ["covered"])].join(", "));
    setAvailable(button, isFree);
    button.tabIndex = isFree ? 0 : -1;
    button.inert = false;
    setLooks(button, { free: isFree, hint: card === this.#hint });
  }

  #drawOnPile(button, card, layout) {
    const { waste, stock } = this.#game;
    const isWaste = waste.includes(card);
    const height = isWaste ? waste.indexOf(card) : stock.length - 1 - stock.indexOf(card);
    const place = isWaste ? layout.waste(height, waste.length) : layout.stock(height);
    setFace(button, isWaste ? card : null);
    moveTo(button, place, (isWaste ? LAYERS.waste : LAYERS.stock) + height);
    button.removeAttribute("aria-label");
    button.inert = true;
    setLooks(button, {
      hint: this.#hint === "draw" && card === stock[0],
      buried: isWaste && card !== waste.at(-1),
    });
  }

  #drawPiles(layout) {
    const { waste, stock } = this.#game;
    const [bottom, top] = [0, Math.max(stock.length - 1, 0)].map(layout.stock);
    moveTo(this.#stock, bottom, LAYERS.stockButton);
    this.#stock.style.width = `${top[0] - bottom[0] + layout.cardWidth}px`;
    this.#stock.setAttribute("aria-label", `Draw, ${counted(stock.length, "card")} in the stock`);
    this.#stock.classList.toggle("empty", stock.length === 0);
    this.#stock.replaceChildren(element("span", {}, String(stock.length)));
    moveTo(this.#waste, layout.waste(0, 0), 0);
    this.#waste.setAttribute("aria-label", wasteInWords(waste));
  }

  /** Hand the keyboard's focus on from a card that has gone to the control nearest its slot. */
  #focusNear(gone) {
    const xOf = (button) => rules.slots[this.#elements.indexOf(button)]?.x ?? Infinity;
    const distance = (button) => Math.abs(xOf(button) - xOf(gone));
    this.controls().sort((a, b) => distance(a) - distance(b))[0]?.focus({ preventScroll: true });
  }
}

function placeInWords(slot) {
  const { x, y } = rules.slots[slot];
  return `column ${x / 2 + 1}, row ${y + 1}`;
}

function moveTo(node, [left, top], layer) {
  node.style.translate = `${left}px ${top}px`;
  node.style.zIndex = layer;
}

function setLooks(button, looks) {
  button.classList.remove("free", "hint", "buried");
  button.classList.add(...Object.keys(looks).filter((look) => looks[look]));
}

function setFace(button, card) {
  if (button.dataset.card === (card ?? undefined)) return;
  if (card) button.dataset.card = card;
  else delete button.dataset.card;
  button.replaceChildren(...(card ? faceOf(card) : []));
}

function faceOf([rank, suit]) {
  const isCourt = "JQK".includes(rank);
  const middle = element("span", { className: isCourt ? "middle court" : "middle" });
  if (isCourt) middle.append(symbol(`crown-${rank}`, "crown"));
  middle.append(symbol(`suit-${suit}`, "pip"));
  const corner = element("span", { className: "rank" }, rank === "T" ? "10" : rank);
  return [corner, symbol(`suit-${suit}`, "suit"), middle];
}
