// These functions replay a line of moves, and tell when a game is over.

/** Return the starting position, and the position after each move. An illegal move throws.
 * @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves */
export function gamesOf(bank, deal, moves) {
  let game = bank.newGame(deal.cards);
  return [game, ...moves.map((move) => (game = bank.play(game, move)))];
}

/** Spell a solution as `legalMoves` does. A stored solution names the card that is drawn, and gives
 * a pair in either order.
 * @param {Bank} bank @param {Deal} deal @param {readonly Move[] | null} solution */
export function movesOf(bank, deal, solution) {
  const games = gamesOf(bank, deal, solution ?? []);
  const sorted = (/** @type {Move} */ move) => move.split("+").sort().join();
  return (solution ?? []).map(
    (word, made) =>
      bank.legalMoves(games[made]).find((move) => sorted(move) === sorted(word)) ?? "draw",
  );
}

/** Find the stored winning line that the player has followed for longest, the fair one on a tie.
 * @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves */
export function closestLine(bank, deal, moves) {
  const [fair, best] = [deal.fairSolution, deal.solution].map((solution) => {
    const line = movesOf(bank, deal, solution);
    const departure = moves.findIndex((move, made) => move !== line[made]);
    return { line, followed: departure < 0 ? moves.length : departure };
  });
  const isFair = deal.fairSolution !== null && fair.followed >= best.followed;
  return { ...(isFair ? fair : best), isFair };
}

/** Return the score that wins a deal: 0, or its solution's score if that leaves cards.
 * @param {Deal} deal */
export const winningScore = (deal) => Math.max(deal.score, 0);

/** Tell whether a game is won or has no move left.
 * @param {Bank} bank @param {Deal} deal @param {Game} game */
export const isOver = (bank, deal, game) =>
  bank.score(game) <= winningScore(deal) || bank.legalMoves(game).length === 0;
