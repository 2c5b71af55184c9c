// The types that the engine's files and the page share. module.d.ts has the public ones.

import type { Game, Move, Rules } from "./module.js";

export * from "./module.js";

/** What `openBank` gives: the very names that an exported module has. */
export type Bank = typeof import("./module.js");

/** What `openRules` gives: those of them that need no deals. */
export type Engine = Omit<
  Bank,
  "source" | "count" | "epoch" | "lastDay" | "hasLaterDays" | "dealAt" | "dealOn"
>;

/** What as_js.py writes for a bank. It is plain data. */
export interface BankData
  extends Pick<Bank, "rules" | "source" | "count" | "epoch" | "lastDay" | "hasLaterDays"> {
  readonly blockSize: number;
  readonly blocks: readonly Block[];
}

/** The lowest value, a radix, and as text one huge number with a digit for each value. */
export type Integers = readonly [number, number, string];

/** Some deals, as a column for each field. packing.py writes it. */
export interface Block {
  readonly scores: Integers;
  readonly proven?: Integers;
  readonly firstNumber?: number;
  readonly gaps?: Integers;
  readonly numbers?: readonly (number | string | null)[];
  readonly cards?: readonly string[];
  readonly ids?: readonly (string | null)[];
  readonly grades?: readonly [tiers: Integers, winPercents: Integers, meanTenths: Integers];
  readonly solutions?: readonly string[];
  readonly bestPoints?: readonly (number | null)[];
  readonly pointsSolutions?: readonly (string | null)[];
}

/** What a family of games says about one rule set. */
export interface Family extends Pick<Engine, "legalMoves" | "play" | "score"> {
  /** What a new game has beside its piles. */
  readonly counters: Pick<Game, "redeals" | "streak" | "points">;
  /**
   * The first move of a line that reaches the target, which the game has not reached yet.
   * False if there is none, and null past the limit.
   */
  search(game: Game, target: number, limit: number): Move | false | null;
}

export type Families = Readonly<Record<string, (rules: Rules) => Family>>;
