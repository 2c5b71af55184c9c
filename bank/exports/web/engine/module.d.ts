// Written by `golfsolve export`: the declarations of the module beside this file.

// Each of these is `never` for a bank that does without the thing.
type IfPyramid<T> = T;
type IfJokers<T> = T;
type IfWilds<T> = T;
type IfRepeatedCards<T> = T;
type IfMaxNodes<T> = T;
type IfSecret<T> = T;
type IfLongNumbers<T> = T;

export type Rank = "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "T" | "J" | "Q" | "K";
export type Suit = "C" | "D" | "H" | "S";
/** A rank and a suit: "TD" is the ten of diamonds. "JK" is a joker. */
export type Card = `${Rank}${Suit}` | IfJokers<"JK">;
/**
 * A card to play, or a draw from the stock. Where the deck holds a card more than once, a play of
 * it names its slot: "7H@12". "wild" puts a joker from the player's hand on the waste. In Pyramid
 * a card alone is a king, and a pair is "5H+8C".
 */
export type Move =
  | Card
  | "draw"
  | IfWilds<"wild">
  | IfRepeatedCards<`${Card}@${number}`>
  | IfPyramid<`${Card}+${string}` | "redeal">;
export type Difficulty = "easy" | "medium" | "hard";

/** One place of the tableau. `x` and `y` count half cards: a card is 2 wide and 2 tall. */
export interface Slot {
  readonly x: number;
  readonly y: number;
  /** The slots that must be empty before this one's card can be played. */
  readonly coveredBy: readonly number[];
  /** Whether the card lies face down until it is uncovered. */
  readonly faceDown: boolean;
  /** If any slot is a goal, the game is won when all the goal slots are empty. */
  readonly goal?: true;
  /**
   * Once uncovered, a plus slot empties itself and adds this many cards to the end of the stock.
   * Its own card is never seen or played.
   */
  readonly plus?: number;
  /** These slots must also be empty before this one's card can be played, but do not cover it. */
  readonly lockedBy?: readonly number[];
  /** Degrees clockwise about the card's centre. */
  readonly rotation?: number;
  /** The rule file's layer, where it gave one beside the covers. `drawingOrder` allows for it. */
  readonly layer?: number;
  /** The slot's `id` in the rule file. */
  readonly userId?: number | string;
  /** The slot's `meta` in the rule file, with its keys as they were. */
  readonly meta?: unknown;
}

/** What each move is worth. */
export interface Points {
  /**
   * The points for the first, second, ... card since the last draw. The list continues by its last
   * difference.
   */
  readonly run: readonly number[];
  /** The points for the first, second, ... card taken from a slot that covers no other. */
  readonly peaks: readonly number[];
  readonly draw: number;
  readonly clear: number;
  /** The points for each card left in the stock, once the game is won. */
  readonly stockLeft: number;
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
  /** The key is absent for Golf and its relatives. */
  readonly family?: "pyramid";
  /** In Pyramid, how many times the player may go through the stock. */
  readonly passes?: number;
  /** In Pyramid, whether the stock's next card is face up and can be played. */
  readonly stockTop?: "up" | "down";
  /** How many decks are shuffled together. The key is absent for one deck. */
  readonly decks?: number;
  /** How many jokers are added. The key is absent for none. */
  readonly jokers?: number;
  /** Every card before the shuffle, separated by spaces. It replaces `decks` and `jokers`. */
  readonly deck?: string;
  /** The places of the shuffled deck in slot order, unless it is dealt from first to last. */
  readonly order?: readonly number[];
  /** The cards that always lie at one place of a deal. */
  readonly fixed?: Readonly<Record<number, Card>>;
  readonly points?: Points;
  /** How many jokers the player starts with in hand. They are no part of the deck. */
  readonly wilds?: number;
  /** The game is won when this many tableau cards of this rank have been played. */
  readonly goal?: { readonly rank: Rank; readonly count: number };
  /** The rule file's `meta`, with its keys as they were. */
  readonly meta?: unknown;
}

export interface Deal {
  /** The deal's place in the bank, from 0. */
  readonly index: number;
  /** Its day as YYYY-MM-DD; null without an epoch. */
  readonly date: string | null;
  /**
   * Its number in the bank's `source`. A secret deal has none, and a deal from a file may have
   * none. One of PySolFC's that is too long for a JavaScript number comes as its digits.
   */
  readonly number: number | null | IfLongNumbers<string>;
  /** Its name in the file that it came from, which may be any text. */
  readonly id: string | null;
  /** The whole deck: the tableau by slot, the first waste card if any, the stock, the reserve. */
  readonly cards: readonly Card[];
  /** What its solution scores. The deal can be won if this is 0 or less. */
  readonly score: number;
  /** The lowest possible score, or null where `--max-nodes` cut the proof short. */
  readonly bestScore: number | IfMaxNodes<null>;
  /**
   * The moves that reach `score`, with a Golf draw as the card drawn; null without `--solutions`.
   */
  readonly solution: readonly (Exclude<Move, "draw"> | IfPyramid<"draw">)[] | null;
  /**
   * A win by the expert, which never looks at a hidden card. Null unless the bank was made with
   * `--fair` and exported with `--solutions`.
   */
  readonly fairSolution: Deal["solution"];
  /** The most points that the deal allows; null if the rules have none, or it is not proven. */
  readonly bestPoints: number | null;
  /** The moves that gain `bestPoints`, which need not win; also null without `--solutions`. */
  readonly pointsSolution: readonly Move[] | null;
  /** Under `--max-nodes`, the most points that were found, proven or not; otherwise null. */
  readonly foundPoints: number | null;
  /** The moves that gain `foundPoints`; also null without `--solutions`. */
  readonly foundPointsSolution: readonly Move[] | null;
  /** The share of games that the grader's model player won, to 0.01; null if not graded. */
  readonly winChance: number | null;
  /** The model player's mean score, to 0.1; null if not graded. */
  readonly meanScore: number | null;
  /** The deal's tier; null if the bank is not graded. */
  readonly difficulty: Difficulty | null;
}

/** A game in progress. It is plain data, and no function here changes it. */
export interface Game {
  /** The card of each slot, or null where it has gone. */
  readonly tableau: readonly (Card | null)[];
  /** The waste pile, with its top card last. */
  readonly waste: readonly Card[];
  /** The stock, with the next card to draw first. */
  readonly stock: readonly Card[];
  /** Where the rules have plus slots, the cards that those will add to the stock, in order. */
  readonly reserve?: readonly Card[];
  /** Where the rules have wilds, those still in hand. */
  readonly wilds?: number;
  /** Where the goal is a rank, how many cards of it are still needed. */
  readonly goalLeft?: number;
  /** In Pyramid, the redeals left. */
  readonly redeals?: number;
  /** Where the rules have points, the cards played since the last draw. */
  readonly streak?: number;
  /** Where the rules have points, those gained so far. */
  readonly points?: number;
}

/** What `canWin` and `hint` search for. */
export interface Goal {
  /** The score to reach or better, such as a deal's `score`. By default 0, which is any win. */
  readonly target?: number;
  /**
   * How many positions the search may keep before it gives up. The default, 2,000,000, is more
   * than any deal of Golf or TriPeaks has.
   */
  readonly limit?: number;
}

export const rules: Rules;
/** The slots in the order in which to draw them, so that each lies on those before it. */
export const drawingOrder: readonly number[];
/** Where the bank's deals came from. Only "mulberry32" numbers go with `shuffle`. */
export const source: "mulberry32" | "pysolfc" | "file" | IfSecret<"secret">;
/** How many deals there are here. */
export const count: number;
/** The day of the first deal as YYYY-MM-DD; null if exported without `--epoch`. */
export const epoch: string | null;
/** The last day that has a deal here; null if none has. */
export const lastDay: string | null;
/** Whether the bank goes on after `lastDay`, with days that `--to` left out. */
export const hasLaterDays: boolean;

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
 * @throws TypeError unless `cards` is the rules' whole deck.
 */
export function newGame(cards: readonly Card[]): Game;

/** Whether the slot has a card that nothing covers. It may still be locked. */
export function isUncovered(game: Game, slot: number): boolean;

/** Whether the slot has a card that the player may see, as a plus slot never has. */
export function isFaceUp(game: Game, slot: number): boolean;

/**
 * The cards that can be played, in slot order, then "draw", "redeal" or "wild" if allowed. Empty at
 * the end. A pair comes once, and its cards go by slot, then the waste's, then the stock's.
 */
export function legalMoves(game: Game): Move[];

/**
 * The game after a move. In Golf the stock's next card means "draw", so a solution plays as it
 * is. A pair may come in either order.
 * @throws RangeError if the move is not legal.
 */
export function play(game: Game, move: Move): Game;

/**
 * The cards that a win still needs or, with none needed, minus the stock cards left (in Pyramid,
 * the redeals left). 0 or less is a win.
 */
export function score(game: Game): number;

/** The points gained so far; null if the rules have none. */
export function points(game: Game): number | null;

/**
 * Whether the game can still be won, by a player who knows every card; null past the limit.
 * @throws RangeError unless the target and the limit are numbers.
 */
export function canWin(game: Game, goal?: Goal): boolean | null;

/**
 * One of `legalMoves` after which the game can still be won. Null if there is none, if the target
 * is reached already, or past the limit.
 * @throws RangeError unless the target and the limit are numbers.
 */
export function hint(game: Game, goal?: Goal): Move | null;

export {};
