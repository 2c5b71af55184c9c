// This Web Worker answers the questions of adviser.js. It runs after the engine's script.

/** @param {Question} question @returns {Advice} */
function advise({ rules, games, target, known }) {
  const { canWin, hint } = openRules(rules);
  const made = games.length - 1;
  const verdict = canWin(games[made], { target });
  if (verdict !== false) return { canWin: verdict, move: verdict && hint(games[made], { target }) };

  // A lost game stays lost, so a binary search finds the last position that could be won.
  let [winnable, lost, isCertain] = [known.index, made, true];
  while (lost - winnable > 1) {
    const middle = Math.floor((winnable + lost) / 2);
    const wins = canWin(games[middle], { target });
    if (wins) winnable = middle;
    else [lost, isCertain] = [middle, wins === false];
  }
  const better = winnable === known.index ? known.move : hint(games[winnable], { target });
  return { canWin: false, move: null, mistake: { index: winnable, better, isCertain } };
}

onmessage = ({ data }) => postMessage(advise(data));
