// The search's side of adviser.js. It runs in a worker, after the engine's script.

/** @param {Question} question @returns {Advice} */
function advise({ rules, games, target, winnable }) {
  const { canWin, hint } = openRules(rules);
  const made = games.length - 1;
  const move = hint(games[made], { target });
  const verdict = move ? true : canWin(games[made], { target });
  if (verdict !== false) return { canWin: verdict, move, wayBack: 0 };

  // A lost game stays lost, so the turning point can be found by halving.
  let lost = made;
  while (lost - winnable > 1) {
    const middle = Math.floor((winnable + lost) / 2);
    if (canWin(games[middle], { target })) winnable = middle;
    else lost = middle;
  }
  return { canWin: false, move: null, wayBack: made - winnable };
}

onmessage = ({ data }) => postMessage(advise(data));
