// This draws the cards and the piles.

import { byId, element, setAvailable } from "../../common/dom.js";
import { fullStock, keysLeft, markInWords } from "../../common/special-cards.js";
import { plural, wasteInWords } from "../../common/words.js";
import { enableGestures } from "../../input/gestures.js";
import { flyFrom, shake, swell } from "./effects.js";
import { faceInWords, setFace } from "./faces.js";
import { arrange } from "./geometry.js";
import { faceOf } from "./placement.js";
import { isLayered, tiltOf } from "./shape.js";

/** Unless a level gives its own layers, uncovered cards lie on top, so none is out of reach. */
const LAYERS = {
  pile: 0, covered: 1, uncovered: 100, stock: 200, hand: 450, waste: 500, gone: 800,
};

/** @typedef {ReturnType<typeof arrange>} Layout */

export class CardTable {
  #felt = byId("felt");
  #root = byId("table");
  #stock = byId("stock");
  #turn = byId("turn");
  #waste = byId("waste");
  #hand = byId("hand");
  /** The cards' elements, indexed by place.
   * @type {HTMLElement[]} */
  #cards = [];
  /** @type {View | undefined} */
  #view;
  /** This changes only with the deal or the felt's size, so a move measures nothing.
   * @type {Layout | undefined} */
  #layout;
  /** @type {Highlights} */
  #highlights = {};

  /** @param {(target: Target) => void} onTap
   * @param {(place: number, onto: (number | "waste")[]) => void} onDrop */
  constructor(onTap, onDrop) {
    enableGestures(this.#root, {
      cardToDrag: (thing) => this.#cardToDrag(thing),
      onTap: (thing) => onTap(this.#targetOf(thing)),
      onDrop: (card, where) => onDrop(this.#cards.indexOf(card), this.#lyingUnder(card, where)),
    });
    new ResizeObserver(() => this.#layOut()).observe(this.#felt);
  }

  /** Lay out a new deal, or nothing.
   * @param {View} [view] */
  deal(view) {
    this.#view = view;
    this.#highlights = {};
    this.#root.hidden = !view;
    for (const card of this.#cards.splice(0)) card.remove();
    if (!view) return;
    const { rules, family } = view.bank;
    this.#cards = view.cards.map(() => element("button", { class: "card" }));
    this.#root.prepend(...this.#cards);
    this.#root.classList.toggle("layered", isLayered(rules.slots));
    this.#stock.hidden = fullStock(rules) === 0;
    this.#hand.hidden = !rules.wilds;
    this.#turn.hidden = rules.stock === 0 || !family.hasPasses;
    this.#layOut();
  }

  /** @param {View} view @param {Highlights} highlights */
  show(view, highlights) {
    const before = this.#view;
    this.#view = view;
    this.#highlights = highlights;
    if (!this.#layout) return;
    this.#draw(view, this.#layout);
    if (before) this.#showAddedCards(before, view, this.#layout);
  }

  /** List what the arrow keys go through: the free cards from left to right, then the piles. */
  controls() {
    const free = this.#cards.filter((card) => card.matches(".free"));
    const piles = [this.#stock, this.#turn, this.#hand].filter(
      (pile) => !pile.hidden && pile.tabIndex === 0,
    );
    return this.#view ? [...free.sort((a, b) => this.#xOf(a) - this.#xOf(b)), ...piles] : [];
  }

  /** Find the control that should inherit the focus from a card or a pile, if `gone` is one.
   * @param {Element} gone */
  controlNear(gone) {
    if (!this.#root.contains(gone)) return undefined;
    const distance = (/** @type {Element} */ node) => Math.abs(this.#xOf(node) - this.#xOf(gone));
    return this.controls().sort((a, b) => distance(a) - distance(b)).at(0);
  }

  /** Shake what was tapped in vain. If that is a locked card, point out its keys.
   * @param {Target} target */
  refuse(target) {
    const view = this.#view;
    if (target === "waste" || !view) return;
    if (typeof target === "string") return shake(this.#cards[view[target][0]] ?? byId(target));
    shake(this.#cards[target]);
    if (!view.game.tableau[target]) return;
    for (const key of keysLeft(view, target)) swell(this.#cards[key]);
  }

  /** Fly the cards that have just joined the stock from the plus cards that added them.
   * @param {View} before @param {View} view @param {Layout} layout */
  #showAddedCards(before, view, layout) {
    const added = before.reserve.filter((place) => view.stock.includes(place));
    if (added.length === 0) return;
    swell(byId("stock-count"));
    view.bank.rules.slots.forEach(({ plus = 0 }, slot) => {
      if (!before.game.tableau[slot] || view.game.tableau[slot]) return;
      flyFrom(added.splice(0, plus).map((place) => this.#cards[place]), layout.slot(slot));
    });
  }

  /** Return the x of a card's slot. The piles count as lying to the right of every slot.
   * @param {Element} node */
  #xOf(node) {
    const place = this.#cards.findIndex((card) => card === node);
    return this.#view?.bank.rules.slots[place]?.x ?? Number.MAX_SAFE_INTEGER;
  }

  /** @param {HTMLElement} thing @returns {Target} */
  #targetOf(thing) {
    if (thing === this.#waste) return "waste";
    if (thing === this.#hand) return "hand";
    return this.#cards.includes(thing) ? this.#cards.indexOf(thing) : "stock";
  }

  /** A free card can be dragged, and so can a wild, and the stock's top card, which draws it.
   * @param {HTMLElement} thing @returns {HTMLElement | undefined} */
  #cardToDrag(thing) {
    if (thing === this.#stock) return this.#cards[this.#view?.stock[0] ?? -1];
    if (thing === this.#hand) return this.#cards[this.#view?.hand[0] ?? -1];
    return thing.matches(".free") ? thing : undefined;
  }

  /** List the free cards and the waste that a dropped card touches, the most overlapped first.
   * @param {HTMLElement} card @param {DOMRect} where */
  #lyingUnder(card, where) {
    const overlap = (/** @type {HTMLElement} */ thing) => {
      const { left, right, top, bottom } = thing.getBoundingClientRect();
      const across = Math.min(right, where.right) - Math.max(left, where.left);
      const down = Math.min(bottom, where.bottom) - Math.max(top, where.top);
      return Math.max(across, 0) * Math.max(down, 0);
    };
    return [...this.#cards.filter((other) => other !== card && other.matches(".free")), this.#waste]
      .filter((thing) => overlap(thing) > 0)
      .sort((a, b) => overlap(b) - overlap(a))
      .map((thing) => (thing === this.#waste ? "waste" : this.#cards.indexOf(thing)));
  }

  /** Fit the cards to the felt, and move them there without animation. */
  #layOut() {
    if (!this.#view) return;
    const { offsetWidth, offsetHeight } = this.#felt;
    this.#layout = arrange(this.#view.bank, offsetWidth, offsetHeight);
    const { width, height, cardWidth, cardHeight } = this.#layout;
    for (const [name, length] of Object.entries({ width, height, cardWidth, cardHeight })) {
      this.#root.style.setProperty(`--${name}`, `${length}px`);
    }
    this.#felt.classList.toggle("scrolls", width > offsetWidth || height > offsetHeight);
    this.#root.classList.add("still");
    this.#draw(this.#view, this.#layout);
    this.#root.getBoundingClientRect(); // This applies the new positions while animation is off.
    this.#root.classList.remove("still");
  }

  /** @param {View} view @param {Layout} layout */
  #draw(view, layout) {
    const { hint } = this.#highlights;
    const hinted = hint ? view.bank.family.placesOf(view, hint) : [];
    this.#cards.forEach((card, place) => {
      const { point, layer, where } = locateCard(view, layout, place);
      const isFree = view.bank.family.isFree(view, place);
      const face = faceOf(view, place);
      const slot = (view.game.tableau[place] || face.plus) && view.bank.rules.slots[place];
      setFace(card, face);
      moveTo(card, point, layer);
      card.style.rotate = slot && slot.rotation ? `${tiltOf(slot)}deg` : "";
      setAvailable(card, isFree);
      card.inert = !isFree && !view.game.tableau[place];
      card.tabIndex = isFree ? 0 : -1;
      const label = [faceInWords(face), where, ...face.marks.map(markInWords)];
      card.setAttribute("aria-label", label.join(", "));
      if (place === this.#highlights.chosen) card.setAttribute("aria-pressed", "true");
      else card.removeAttribute("aria-pressed");
      card.classList.toggle("free", isFree);
      card.classList.toggle("covered", Boolean(slot) && !view.bank.isUncovered(view.game, place));
      card.classList.toggle("buried", view.waste.slice(0, -1).includes(place));
      card.classList.toggle("gone", layer === LAYERS.gone);
      card.classList.toggle("hint", hinted.includes(place));
    });
    this.#drawPiles(view, layout, hint === "draw" || hint === "redeal");
    this.#drawHand(view, layout, hint === "wild");
  }

  /** @param {View} view @param {Layout} layout @param {boolean} isHinted */
  #drawHand({ hand }, layout, isHinted) {
    spread(this.#hand, layout.hand(0), layout.hand(Math.max(hand.length - 1, 0)));
    this.#hand.setAttribute("aria-label", `Play a wild, ${hand.length} left`);
    this.#hand.classList.toggle("hint", isHinted);
    byId("hand-count").textContent = String(hand.length);
  }

  /** @param {View} view @param {Layout} layout @param {boolean} isHinted */
  #drawPiles({ bank, game }, layout, isHinted) {
    const { stock, waste, redeals = 0 } = game;
    const { passes = 1 } = bank.rules;
    const canRedeal = stock.length === 0 && bank.legalMoves(game).includes("redeal");
    const action = canRedeal ? "Redeal" : "Draw";
    const pass = passes - redeals;
    const left = `${plural(stock.length, "card")} in the stock`;

    spread(this.#stock, layout.stock(0), layout.stock(Math.max(stock.length - 1, 0)));
    this.#stock.setAttribute("aria-label", `${action}, ${left}`);
    this.#stock.classList.toggle("hint", isHinted && this.#turn.hidden);
    // Where there is a button to draw with, that is the one for keys and screen readers.
    this.#stock.tabIndex = this.#turn.hidden ? 0 : -1;
    this.#stock.setAttribute("aria-hidden", String(!this.#turn.hidden));
    byId("stock-count").textContent = String(stock.length);

    moveTo(this.#turn, layout.turn, LAYERS.pile);
    setAvailable(this.#turn, stock.length > 0 || canRedeal);
    this.#turn.setAttribute("aria-label", `${action}, ${left}, pass ${pass} of ${passes}`);
    this.#turn.classList.toggle("hint", isHinted);
    for (const control of [this.#stock, this.#turn]) control.classList.toggle("redeal", canRedeal);
    byId("turn-action").textContent = action;
    byId("pass").textContent = `Pass ${pass}/${passes}`;

    const size = Math.max(waste.length, 1);
    spread(this.#waste, layout.waste(0, size), layout.waste(size - 1, size));
    this.#waste.setAttribute("aria-label", wasteInWords(game));
  }
}

/** Find a card's position and layer, and describe them. A card that has left the game fades away.
 * @param {View} view @param {Layout} layout @param {number} place */
function locateCard({ bank, game, waste, stock, reserve, hand }, layout, place) {
  if (game.tableau[place]) {
    const { x, y } = bank.rules.slots[place];
    const isUncovered = bank.isUncovered(game, place);
    const isLifted = isUncovered && bank.rules.slots.every(({ layer }) => layer === undefined);
    const position = `column ${Math.round(x) / 2 + 1}, row ${Math.round(y) + 1}`;
    return {
      point: layout.slot(place),
      layer: (isLifted ? LAYERS.uncovered : LAYERS.covered) + bank.drawingOrder.indexOf(place),
      where: isUncovered ? position : `${position}, covered`,
    };
  }
  if (waste.includes(place)) {
    const height = waste.indexOf(place);
    const point = layout.waste(height, waste.length);
    return { point, layer: LAYERS.waste + height, where: "waste" };
  }
  if (stock.includes(place)) {
    const height = stock.length - 1 - stock.indexOf(place);
    return { point: layout.stock(height), layer: LAYERS.stock + height, where: "stock" };
  }
  if (hand.includes(place)) {
    const height = hand.length - 1 - hand.indexOf(place);
    return { point: layout.hand(height), layer: LAYERS.hand + height, where: "in hand" };
  }
  if (reserve.includes(place)) {
    return { point: layout.stock(0), layer: LAYERS.gone, where: "out of play" };
  }
  const point = place < game.tableau.length ? layout.slot(place) : layout.turn;
  return { point, layer: LAYERS.gone, where: "removed" };
}

/** @param {HTMLElement} node @param {number[]} point @param {number} layer */
function moveTo(node, [left, top], layer) {
  node.style.translate = `${left}px ${top}px`;
  node.style.zIndex = String(layer);
}

/** Stretch a pile's outline under all its cards.
 * @param {HTMLElement} pile @param {number[]} bottomCard @param {number[]} topCard */
function spread(pile, bottomCard, topCard) {
  moveTo(pile, bottomCard, LAYERS.pile);
  pile.style.width = `calc(1em + ${topCard[0] - bottomCard[0]}px)`;
}
