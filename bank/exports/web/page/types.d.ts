// The types that the page's files share. docs/methods/development.md says how to check them.

type Card = import("../engine/types.js").Card;
type Deal = import("../engine/types.js").Deal;
type Game = import("../engine/types.js").Game;
type Move = import("../engine/types.js").Move;
type Rules = import("../engine/types.js").Rules;
type Slot = import("../engine/types.js").Slot;

// The engine is a script of its own, so that the worker can have its text too.
declare const openBank: typeof import("../engine/engine.js").openBank;
declare const openRules: typeof import("../engine/engine.js").openRules;

/** What as_html.py writes for a bank. */
interface ShelvedBank {
  /** The same for two banks just when their rules are the same, whatever their names. */
  fingerprint: string;
  data: import("../engine/types.js").BankData;
}

type Bank = import("../engine/types.js").Bank & {
  family: Family;
  fingerprint: string;
  title: string;
  /** Unlike the title, these two tell it from every other bank of the page. */
  name: string;
  slug: string;
};

/** A game with each card's whereabouts. A place is an index into the deal's cards. */
interface View {
  bank: Bank;
  cards: readonly Card[];
  game: Game;
  /** Places, in the order of the game's piles. */
  waste: number[];
  stock: number[];
}

/** What the player can tap: the card of a place, or a pile. */
type Target = number | "stock" | "waste";

/** What a gesture comes to: a move, or else a card left chosen, and something to say. */
interface Answer {
  move?: Move;
  chosen?: number;
  prompt?: string;
  refusal?: string;
}

/** What stands out on the table. */
interface Marks {
  hint?: Move;
  chosen?: number;
}

/** All that the page does differently for one family of games. */
interface Family {
  /** Whether the stock is gone through in passes, by a button beside it. */
  hasPasses: boolean;
  showsStockTop(rules: Rules): boolean;
  /** `games` are the start, and the game after each move. */
  piles(cards: readonly Card[], games: Game[]): Pick<View, "waste" | "stock">;
  /** Whether the player can pick the card up. */
  isFree(view: View, place: number): boolean;
  /** The cards that a move plays: none for a turn of the stock. */
  placesOf(view: View, move: Move): number[];
  /** A tap on a free card. */
  tap(view: View, place: number, chosen?: number): Answer;
  /** A free card let go over other things, the most overlapped first. */
  drop(view: View, place: number, onto: (number | "waste")[]): Answer;
  /** A tap on the stock. */
  turn(view: View): Answer;
  aim(rules: Rules): string;
  advice(view: View): string;
  moveInWords(view: View, move: Move): string;
  rulesInWords(rules: Rules, cards: readonly Card[]): string[];
}

interface Result {
  score: number;
  /** Null for one from version 1 of the storage, which did not say. */
  helped: boolean | null;
}

interface Progress {
  moves: Move[];
  /** The moves that the last restart took away. */
  restarted: Move[];
  helped: boolean;
  /** Whether any game of the deal has been played to its end. */
  ended: boolean;
  best: Result | null;
  points: number | null;
}

type Standing = "new" | "begun" | "lost" | "won";

interface Settings {
  tier: string;
  /** Whether to say, unasked, that a deal can no longer be won. */
  warn: boolean;
}

/** For the worker. */
interface Question {
  rules: Rules;
  games: Game[];
  target: number;
  /** The index of a game that is known to be able to reach the target. */
  winnable: number;
}

interface Advice {
  canWin: boolean | null;
  move: Move | null;
  /** If it cannot win, the moves to take back. */
  wayBack: number;
}

/** Where a link leads: to a deal, or to the reason why there is none. */
interface Destination {
  bank: Bank;
  deal?: Deal;
  title?: string;
  reason?: string;
  /** Whether a newer copy of the page may have the deal. */
  isOutOfDate?: boolean;
}

type Overlay = "picker" | "help" | "solution";

interface Offer {
  label: string;
  action(): void;
}

interface Notice {
  title: string;
  text: string;
  offers: Offer[];
  tone?: "won";
}

interface Sheets {
  length: number;
  /** The one that holds the deal on the table. */
  opening: number;
  at(sheet: number): { title: string; cells: HTMLElement[] };
}
