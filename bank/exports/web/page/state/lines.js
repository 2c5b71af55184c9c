// A line of play: the games that it passes through, and the score that it aims for.

/** The start, and the game after each move. Throws if a move is not legal.
 * @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves */
export function gamesOf(bank, deal, moves) {
  let game = bank.newGame(deal.cards);
  return [game, ...moves.map((move) => (game = bank.play(game, move)))];
}

/** A solution as `legalMoves` words it. A solution names a drawn card, and a pair either way.
 * @param {Bank} bank @param {Deal} deal @param {readonly Move[] | null} solution */
export function movesOf(bank, deal, solution) {
  const games = gamesOf(bank, deal, solution ?? []);
  const sorted = (/** @type {Move} */ move) => move.split("+").sort().join();
  return (solution ?? []).map(
    (word, made) =>
      bank.legalMoves(games[made]).find((move) => sorted(move) === sorted(word)) ?? "draw",
  );
}

/** A deal is won by clearing it or, where its solution does not, by doing as well as that.
 * @param {Deal} deal */
export const goalOf = (deal) => Math.max(deal.score, 0);

/** Whether there is nothing left to play for, though there may be cards to draw.
 * @param {Bank} bank @param {Deal} deal @param {Game} game */
export const isOver = (bank, deal, game) =>
  bank.score(game) <= goalOf(deal) || bank.legalMoves(game).length === 0;
