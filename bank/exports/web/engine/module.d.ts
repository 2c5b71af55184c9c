// Written by `golfsolve export`: the declarations of the module beside this file.

export type Rank = "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "T" | "J" | "Q" | "K";
export type Suit = "C" | "D" | "H" | "S";
/** A rank and a suit: "TD" is the ten of diamonds. */
export type Card = `${Rank}${Suit}`;
/** A tableau card to play, or a draw from the stock. */
export type Move = Card | "draw";
export type Difficulty = "easy" | "medium" | "hard";

/** One place of the tableau. `x` and `y` count half cards: a card is 2 wide and 2 tall. */
export interface Slot {
  readonly x: number;
  readonly y: number;
  /** The slots that must be empty before this one's card can be played. */
  readonly coveredBy: readonly number[];
  /** Whether the card lies face down until it is uncovered. */
  readonly faceDown: boolean;
}

export interface Rules {
  /** A built-in variant, or the name in a rule file, which may be any text. */
  readonly variant: string;
  readonly level: "classic" | "relaxed" | "strict";
  readonly draw: "any" | "stuck";
  /** How the waste starts. */
  readonly waste: "dealt" | "empty" | Card;
  /** How many cards the stock starts with. */
  readonly stock: number;
  readonly slots: readonly Slot[];
}

export interface Deal {
  /** The deal's place in the bank, from 0. */
  readonly index: number;
  /** Its day as YYYY-MM-DD; null without an epoch. */
  readonly date: string | null;
  /** Its number in the bank's `source`; a deal from a file may have none. */
  readonly number: number | null;
  /** Its name in the file that it came from, which may be any text. */
  readonly id: string | null;
  /** All 52 cards: the tableau by slot, the first waste card if any, then the stock. */
  readonly cards: readonly Card[];
  /** The lowest score that the deal allows. It can be won if this is 0 or less. */
  readonly bestScore: number;
  /** The cards as they reach the waste in a best game; null without `--solutions`. */
  readonly solution: readonly Card[] | null;
  /** The share of games that the grader's model player won, to 0.01; null if not graded. */
  readonly winChance: number | null;
  /** That player's mean score, to 0.1; null if not graded. */
  readonly meanScore: number | null;
  /** Null if the bank is not graded. */
  readonly difficulty: Difficulty | null;
}

/** A game in progress. It is plain data, and no function here changes it. */
export interface Game {
  /** The card of each slot, or null where it has gone. */
  readonly tableau: readonly (Card | null)[];
  /** The top card is last. */
  readonly waste: readonly Card[];
  /** The next card to draw is first. */
  readonly stock: readonly Card[];
}

export const rules: Rules;
/** Where the bank's deals came from. Only "mulberry32" numbers go with `shuffle`. */
export const source: "mulberry32" | "pysolfc" | "file";
/** How many deals the bank has. */
export const count: number;
/** The day of the first deal as YYYY-MM-DD; null if exported without `--epoch`. */
export const epoch: string | null;
/** The last day that has a deal; null if none has. */
export const lastDay: string | null;

/**
 * The cards of any golfsolve deal number, in the bank or not, so perhaps not winnable.
 * @throws RangeError unless `number` is a whole number from 0 to 4294967295.
 */
export function shuffle(number: number): Card[];

/**
 * The bank's deal at `index`.
 * @throws RangeError unless `index` is a whole number from 0 to `count - 1`.
 */
export function dealAt(index: number): Deal;

/**
 * The deal of a day: a YYYY-MM-DD date, or the date in UTC of a moment, by default now.
 * @throws RangeError if that is no date, or not one from `epoch` to `lastDay`.
 */
export function dealOn(day?: string | Date): Deal;

/**
 * The start of a game, from a deal's `cards` or from `shuffle`.
 * @throws TypeError unless `cards` is a whole deck.
 */
export function newGame(cards: readonly Card[]): Game;

/** Whether the slot has a card that nothing covers. */
export function isUncovered(game: Game, slot: number): boolean;

/** Whether the slot has a card that the player may see. */
export function isFaceUp(game: Game, slot: number): boolean;

/** The cards that can be played, in slot order, then "draw" if allowed. Empty at the end. */
export function legalMoves(game: Game): Move[];

/**
 * The game after a move. The stock's next card means "draw", so a solution plays as it is.
 * @throws RangeError if the move is not legal.
 */
export function play(game: Game, move: Move): Game;

/** The tableau cards left or, with none left, minus the stock cards left. 0 or less is a win. */
export function score(game: Game): number;
