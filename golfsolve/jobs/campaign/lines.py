"""A chosen deal gets a winning line, which the checker replays, and the scores that earn stars."""

from collections.abc import Sequence
from typing import NamedTuple

from golfsolve.bank.replay import referee_for
from golfsolve.jobs.campaign.trials import Candidate, Trials
from golfsolve.jobs.checked import checking
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.findings import Findings, Query
from golfsolve.solver.model.grading.series import Results
from golfsolve.solver.model.moves import DRAW, WILD
from golfsolve.solver.model.rules.rule_set import Rules


class Line(NamedTuple):
    score: int
    moves: list[int | str]


def player_line(trials: Trials, candidate: Candidate) -> Line:
    """Return the best of the player's games, which must have won the deal."""
    game = trials.best_game(candidate)
    return _checked(trials.rules, candidate.cards, int(game.scores[0, 0]), game)


def searched_line(trials: Trials, cards: str, cutoff: int, any_will_do: bool) -> Line | None:
    """Return a line that scores `cutoff` or less, if the search finds one within its limit."""
    rules, query = trials.rules, Query(cutoff, any_will_do, trials.request.max_nodes)
    found = family_of(rules).search(rules, to_decks([cards]), query)
    score = int(found.upper_bound[0])
    return _checked(rules, cards, score, found) if score <= cutoff else None


def _checked(rules: Rules, cards: str, score: int, found: Findings | Results) -> Line:
    (solution,) = family_of(rules).spell_lines(rules, to_decks([cards]), found.lines, found.lengths)
    with checking(cards):
        referee_for(rules).check(cards, solution, score)
    # A move's code is the place in the deal of the card that reaches the waste. A wild has none.
    places = found.lines[0, : found.lengths[0]].tolist()
    slots, deck = len(rules.slots), len(rules.deck)
    return Line(score, [at if at < slots else DRAW if at < deck else WILD for at in places])


def star_scores(line_score: int, scores: Sequence[int]) -> list[int]:
    """Return the scores that earn one, two and three stars, from a blind player's games.

    Any win earns one star, the better half of the player's wins earn two, and the best tenth earn
    three. The line sees every card, so its own score would often be beyond any player. The three
    are then moved apart, as far as the line's score leaves room.
    """
    wins = sorted(score for score in scores if score <= 0) or [line_score, line_score // 2]
    three = max(min(wins[len(wins) // 10], -2), line_score)
    two = max(min(max(wins[len(wins) // 2], three + 1), -1), line_score)
    return [0, two, three]
