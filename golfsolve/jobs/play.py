"""Playing one deal to its end, by a built-in player or by the caller's policy."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from golfsolve.bank.checker import require
from golfsolve.bank.replay import referee_for
from golfsolve.game import Game
from golfsolve.jobs.checked import checking
from golfsolve.jobs.solve.job import solve
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import one_of, whole_number
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import ONE_GAME
from golfsolve.solver.model.moves import DRAW, REDEAL
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.sources.given import GivenDeal, as_deal
from golfsolve.work.local.pool import run_alone

Policy = Callable[[Position, tuple[str, ...]], str]
"""A policy is given a view and its legal moves, and returns one of those moves."""


def play(rules: Rules, deal: GivenDeal, player: str | Policy, seed: int = 0) -> Game:
    """Play a deal to its end, and return the game. The checker replays it.

    `player` is `perfect`, `expert`, `planner`, `casual`, or a function `policy(view, legal_moves)`
    that returns a move. `seed` fixes the random choices of the planner and the casual player.
    """
    require_rules(rules)
    dealt, seed = as_deal(rules, Shuffle.MULBERRY32, deal), whole_number(seed, "`seed`", 0)
    if callable(player):
        game = _follow_policy(rules, dealt, player)
    else:
        game = _follow_line(rules, dealt, one_of(Player, player, "player"), seed)
    with checking(dealt.cards):
        score = referee_for(rules).score(dealt.cards, game.moves)
        require(score == game.score, f"it scores {score}, not the claimed {game.score}")
    return game


def _follow_policy(rules: Rules, deal: Deal, policy: Policy) -> Game:
    game, family = Game(rules, deal), family_of(rules)
    # The moves come from the view, because relaxed Pyramid has moves that name a face-down card.
    while moves := family.legal_moves(rules, view := game.view()):
        try:
            game = game.play(policy(view, tuple(move.word for move in moves)))
        except Exception as error:
            name = deal.cards if deal.number is None else deal.number
            error.add_note(f"The policy was playing deal {name}, after the moves {game.moves}.")
            raise
    return game


def _follow_line(rules: Rules, deal: Deal, player: Player, seed: int) -> Game:
    game, family, decks = Game(rules, deal), family_of(rules), to_decks([deal.cards])
    if player is Player.PERFECT:
        line = solve(replace(rules, points=None), deal).solution or ""
    elif player is Player.EXPERT:
        line = run_alone(lambda: play_deal(rules, deal.cards)).solution
    else:
        found = run_alone(lambda: family.play(rules, player, decks, np.array([seed]), ONE_GAME))
        (line,) = family.spell_lines(rules, decks, found.lines, found.lengths)
    for word in line.split():
        game = game.play(word)
    # A line ends at its last removal, but a player who has not won goes through the stock.
    while turns := {DRAW, REDEAL}.intersection(game.legal_moves()):
        game = game.play(turns.pop())
    return game
