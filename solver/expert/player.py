"""The expert plays a whole deal. Each choice is made from the view alone."""

from dataclasses import replace
from typing import NamedTuple

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.expert.evaluator import Method, evaluate, follow
from golfsolve.solver.expert.open_play import solved_line
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import starting_position, view_of
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.moves import DRAW, Move
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules

NODES_TO_GIVE_UP = 200_000


class PlayedLine(NamedTuple):
    score: int
    solution: str


def play_deal(rules: Rules, cards: str, gives_up: bool = False) -> PlayedLine:
    """Play until the game is won, or until no move is left that could lower its score.

    With `gives_up`, the line ends once the solver, which sees every card, shows that it is lost.
    The solver has no say in any move, so the same deals are won, by the same lines.
    """
    family, rules = family_of(rules), replace(rules, points=None)
    require_known_keys(rules, "the expert", *family.known_keys)
    position, may_give_up = starting_position(rules, cards), gives_up
    words, length = [], 0
    while moves := family.legal_moves(rules, view := view_of(rules, position)):
        raise_if_stopped()
        run = _obvious_run(rules, view, moves)
        if run is None:
            if may_give_up and _is_lost(rules, position):
                break
            found = evaluate(rules, view, Effort.GAME)
            # Only a beam costs much more than the search that might spare it.
            run, may_give_up = list(found.run), gives_up and found.method is Method.BEAM
        if not run:
            break
        for word in run:
            move = next(each for each in family.legal_moves(rules, position) if each.word == word)
            # A solution of the Golf family writes a draw as the card that it turns up.
            words.append(move.synonym if word == DRAW and move.synonym else word)
            position = family.after_move(rules, position, move)
            # A solution ends with its last removal.
            length = len(words) if move.places else length
    return PlayedLine(family.score(rules, position), " ".join(words[:length]))


def _obvious_run(rules: Rules, view: Position, moves: list[Move]) -> list[str] | None:
    """Return the next moves if they need no chances. There are none if no move is of any use."""
    if len(moves) == 1 or family_of(rules).is_safe(moves[0]):
        return [moves[0].word]
    line = solved_line(rules, view)
    return None if line is None else follow(rules, view, line)[0]


def _is_lost(rules: Rules, position: Position) -> bool:
    query = Query(0, verdict_only=True, max_nodes=NODES_TO_GIVE_UP)
    return family_of(rules).search_position(rules, position, query).lower_bound > 0
