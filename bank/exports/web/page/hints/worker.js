// This Web Worker answers the questions of adviser.js. It runs after the engine's script.

/** @param {Question} question @returns {Advice} */
function advise({ rules, games, target, winnable }) {
  const { canWin, hint } = openRules(rules);
  const made = games.length - 1;
  const move = hint(games[made], { target });
  const verdict = move ? true : canWin(games[made], { target });
  if (verdict !== false) return { canWin: verdict, move, movesBack: 0 };

  // A lost game stays lost, so a binary search finds the last position that could be won.
  let lost = made;
  while (lost - winnable > 1) {
    const middle = Math.floor((winnable + lost) / 2);
    if (canWin(games[middle], { target })) winnable = middle;
    else lost = middle;
  }
  return { canWin: false, move: null, movesBack: made - winnable };
}

onmessage = ({ data }) => postMessage(advise(data));
