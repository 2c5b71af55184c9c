// The page's files share these types. `tsc --project jsconfig.json` checks them.

type Card = import("../engine/types.js").Card;
type Deal = import("../engine/types.js").Deal;
type Game = import("../engine/types.js").Game;
type Move = import("../engine/types.js").Move;
type Rules = import("../engine/types.js").Rules;
type Slot = import("../engine/types.js").Slot;

// The engine is a separate script, so that the worker can load its text too.
declare const openBank: typeof import("../engine/engine.js").openBank;
declare const openRules: typeof import("../engine/engine.js").openRules;

/** site_page.py writes this for a site. */
interface Site {
  title: string;
  resultsUrl: string | null;
}

/** as_html.py writes this for each bank. Only a site's banks have the optional fields. */
interface EmbeddedBank {
  /** Two banks have the same hash just when their rules are the same, apart from their names. */
  rulesHash: string;
  /** The rules as golfsolve reads them. */
  ruleFile: object;
  data: import("../engine/types.js").BankData;
  practice?: import("../engine/types.js").BankData;
  id?: string;
  title?: string | null;
  withdrawn?: string[];
}

type Bank = import("../engine/types.js").Bank & {
  family: Family;
  rulesHash: string;
  ruleFile: object;
  /** The name of the variant. */
  title: string;
  /** Unlike the title, the name and the slugs are unique among the page's banks. */
  name: string;
  /** Links name the bank by this, which is a site's id for it, or else `rulesSlug`. */
  slug: string;
  rulesSlug: string;
  /** The days whose first deals were replaced. */
  withdrawn: string[];
  /** A daily bank offers this one until its first day. */
  practice?: Bank;
  /** A practice bank points back to its daily one. */
  practiceFor?: Bank;
};

/** A view is a game with the location of each card. A place is an index into its cards. */
interface View {
  bank: Bank;
  /** The deal's cards as far as the reserve's last, and then a joker for each wild. */
  cards: readonly Card[];
  game: Game;
  /** The places of the cards in each pile, in the same order as in `game`. */
  waste: number[];
  stock: number[];
  reserve: number[];
  /** The wilds still held, the next to be played first. */
  hand: number[];
}

type Piles = Pick<View, "waste" | "stock" | "reserve" | "hand">;

/** A mark shows that a card is special. Locks and keys are numbered if a level has several. */
interface Mark {
  kind: "goal" | "lock" | "key";
  number?: number;
}

/** This is all that a card's element shows. */
interface Face {
  /** A face-down card and a plus card have none. */
  card?: Card;
  plus?: number;
  isWild: boolean;
  marks: Mark[];
}

/** The player can tap the card of a place, or a pile. */
type Target = number | "stock" | "waste" | "hand";

/** A gesture results in a move, or else in a message and perhaps a chosen card. */
interface Outcome {
  move?: Move;
  chosen?: number;
  prompt?: string;
  refusal?: string;
}

/** These are highlighted on the table. */
interface Highlights {
  hint?: Move;
  chosen?: number;
}

/** A family holds all that the page does differently for one family of games. */
interface Family {
  /** Whether the stock is gone through in passes, by a button beside it. */
  hasPasses: boolean;
  showsStockTop(rules: Rules): boolean;
  /** Find the piles' cards. `games` has the starting position, and the one after each move. */
  piles(rules: Rules, cards: readonly Card[], games: Game[]): Piles;
  /** Whether the player can pick the card up. */
  isFree(view: View, place: number): boolean;
  /** Return the places of the cards that a move plays. A draw, a redeal or a wild has none. */
  placesOf(view: View, move: Move): number[];
  /** Interpret a tap on a free card. */
  tap(view: View, place: number, chosen?: number): Outcome;
  /** Interpret the drop of a free card. `onto` has what it overlaps, the most overlapped first. */
  drop(view: View, place: number, onto: (number | "waste")[]): Outcome;
  /** Interpret a tap on the stock. */
  turn(view: View): Outcome;
  aim(rules: Rules): string;
  advice(view: View): string;
  moveInWords(view: View, move: Move): string;
  rulesInWords(rules: Rules, cards: readonly Card[]): string[];
}

interface Result {
  score: number;
  /** This is null for a result from version 1 of the storage, which did not record help. */
  helped: boolean | null;
  undos: number;
  attempts: number;
}

interface Progress {
  moves: Move[];
  /** The moves that the last restart took away. */
  restarted: Move[];
  /** Help, undos and attempts count over all the games of the deal. */
  helped: boolean;
  undos: number;
  attempts: number;
  /** Whether any game of the deal has been played to its end. */
  ended: boolean;
  /** The result of the game in `moves`, once that has ended. */
  result: Result | null;
  best: Result | null;
  points: number | null;
}

type DealStatus = "new" | "begun" | "lost" | "won";

/** A bar of the statistics counts the scores in a range, either end of which may be infinite. */
interface Bar {
  from: number;
  to: number;
  count: number;
}

interface Settings {
  tier: string;
  /** Whether to say, unasked, that a deal can no longer be won. */
  warn: boolean;
}

/** The adviser sends this to its worker. */
interface Question {
  rules: Rules;
  games: Game[];
  target: number;
  /** The index of a game that is known to be able to reach the target, and its next move there. */
  known: { index: number; move: Move | null };
}

interface Advice {
  canWin: boolean | null;
  move: Move | null;
  /** Whether the move is the fair solution's, and so relies on no hidden card. */
  isFair?: boolean;
  /** This is there just when the game cannot be won. */
  mistake?: Mistake;
}

/** A mistake is the move after which a game could no longer be won. */
interface Mistake {
  index: number;
  /** This move would have kept the game winnable. */
  better: Move | null;
  /** This is false if the search hit its limit, so that the real mistake may have come later. */
  isCertain: boolean;
}

type SolutionKind = "fairSolution" | "solution" | "pointsSolution" | "foundPointsSolution";

/** A link leads to a deal, or else to the reason why there is none. */
interface Destination {
  bank: Bank;
  deal?: Deal;
  title?: string;
  reason?: string;
  /** Whether a newer copy of the page may have the deal. */
  needsReload?: boolean;
}

type Overlay = "picker" | "help" | "statistics" | "solution";

interface EntryState {
  overlay?: Overlay;
  cards?: string;
  index?: number;
}

interface NoticeButton {
  label: string;
  action(): void;
}

interface Notice {
  title: string;
  text: string;
  buttons: NoticeButton[];
  tone?: "won";
}

interface PickerPages {
  length: number;
  /** The index of the page that holds the deal on the table. */
  initial: number;
  at(page: number): { title: string; cells: HTMLElement[] };
}
