// This updates the toolbar at the foot of the page.

import { byId, setAvailable } from "../common/dom.js";

const SOLUTION_LABELS = {
  fairSolution: "No peeking",
  solution: "Best score",
  pointsSolution: "Most points",
  foundPointsSolution: "Most points",
};

/** Bring the tools up to date with a session, or with none.
 * @param {import("../state/session.js").Session} [session]
 * @param {import("../state/session.js").Walkthrough} [walkthrough] */
export function showToolbar(session, walkthrough) {
  byId("game-tools").hidden = Boolean(walkthrough);
  byId("solution-tools").hidden = !walkthrough;
  byId("switch-solution").hidden = walkthrough?.nextKind === walkthrough?.kind;
  byId("switch-label").textContent = SOLUTION_LABELS[walkthrough?.nextKind ?? "solution"];
  setAvailable(byId("undo"), session?.canUndo);
  setAvailable(byId("restart"), session?.moves.length);
  for (const id of ["hint", "show-solution", "share"]) setAvailable(byId(id), session);
  setAvailable(byId("step-back"), walkthrough?.moves.length);
  setAvailable(byId("step-on"), walkthrough?.next);
}
