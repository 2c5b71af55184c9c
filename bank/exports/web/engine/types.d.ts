// The engine's files and the page share these types. module.d.ts has the public ones.

import type { Game, Move, Rules } from "./module.js";

export * from "./module.js";

/** `openBank` returns the very names that an exported module has. */
export type Bank = typeof import("./module.js");

/** `openRules` returns those names of a bank that need no deals. */
export type Engine = Omit<Bank, Facts | "dealAt" | "dealOn">;

type Facts = "drawingOrder" | "source" | "count" | "epoch" | "lastDay" | "hasLaterDays";

/** as_js.py writes this plain data for a bank. */
export interface BankData extends Pick<Bank, "rules" | Facts> {
  readonly blockSize: number;
  readonly blocks: readonly Block[];
}

/** Packed integers: the lowest value, a radix, and one large number with a digit for each value. */
export type Integers = readonly [number, number, string];

/** A block holds some deals, with a column for each field. packing.py writes it. */
export interface Block {
  readonly scores: Integers;
  readonly proven?: Integers;
  readonly firstNumber?: number;
  readonly gaps?: Integers;
  readonly numbers?: readonly (number | string | null)[];
  readonly cards?: readonly string[];
  readonly ids?: readonly (string | null)[];
  /** A deal without a grade has the tier after the last. */
  readonly grades?: readonly [tiers: Integers, winPercents: Integers, meanTenths: Integers];
  readonly solutions?: readonly string[];
  readonly fairSolutions?: readonly (string | null)[];
  readonly bestPoints?: readonly (number | null)[];
  readonly pointsSolutions?: readonly (string | null)[];
  readonly foundPoints?: readonly (number | null)[];
  readonly foundPointsSolutions?: readonly (string | null)[];
}

/** A family of games implements this for one rule set. */
export interface Family extends Pick<Engine, "legalMoves" | "play" | "score"> {
  /** A new game has these fields beside its piles. */
  readonly counters: Pick<Game, "redeals" | "streak" | "points" | "wilds" | "goalLeft">;
  /**
   * Return the first move of a line that reaches the target, which the game has not reached yet.
   * Return false if there is no such line, and null if the search hits the limit.
   */
  search(game: Game, target: number, limit: number): Move | false | null;
}

export type Families = Readonly<Record<string, (rules: Rules) => Family>>;
