"""Measure how good the advice is.

python -m benchmarks.players.advice gap [--deals N]   # estimates against exact chances
python -m benchmarks.players.advice play [--deals N]  # wins by the advice and by the planner
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import numpy as np

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.players.tiers import estimate
from golfsolve import Position, Rules
from golfsolve.jobs.advise.chances import GAMES
from golfsolve.jobs.advise.job import estimated_moves, exact_moves
from golfsolve.solver.golf.game import after_move
from golfsolve.solver.golf.players.games import play_many, wins_from
from golfsolve.solver.model.cards import CARDS
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.positions import unseen_cards
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.moves import DRAW, Move

ENDGAMES, WHOLE_GAMES = 100, 80
STOCKS = range(3, 9)


def endgames(rules: Rules) -> Iterator[Position]:
    """Yield the planner's first choice in each game, once the stock is down to a few cards."""
    for number in count(1):
        game, stock = golfsolve.Game(rules, number), STOCKS[number % len(STOCKS)]
        for move in golfsolve.play(rules, number, "planner", seed=number).moves:
            if len(game.position.stock) <= stock and len(game.legal_moves()) > 1:
                yield game.view()
                break
            game = game.play(move)


def gaps(rules: Rules, listed: bool) -> Iterator[tuple[float, float, float]]:
    """Yield the best exact chance, and its lead over its estimate and over the estimates' move."""
    for position in endgames(rules):
        position = position if listed else replace(position, buried=())
        exact = exact_moves(rules, position)
        if exact and 0 < exact[0].win_chance < 1:
            estimates = {each.move: each.win_chance for each in estimated_moves(rules, position)}
            best, favourite = exact[0], next(iter(estimates))
            chosen = next(each for each in exact if each.move == favourite)
            yield (
                best.win_chance,
                best.win_chance - estimates[best.move],
                best.win_chance - chosen.win_chance,
            )


def print_gaps(deals: int) -> None:
    print_heading(
        "variant", "cards gone", "mean exact chance", "mean gap", "largest gap", "chance lost"
    )
    for variant in ("golf", "tripeaks"):
        for listed in (True, False):
            rows = list(islice(gaps(golfsolve.rules(variant), listed), deals))
            chance, gap, lost = 100 * np.array(rows).T
            print_row(
                variant,
                "listed" if listed else "not listed",
                f"{chance.mean():.0f}%",
                f"{gap.mean():.1f}",
                f"{gap.max():.0f}",
                f"{lost.mean():.2f}",
            )


def planners_chance(rules: Rules, position: Position, random: np.random.Generator) -> float:
    """Use fresh shuffles, because those of the advice would flatter the move that they chose."""
    codes = np.array([CARDS.index(card) for card in unseen_cards(rules, position)], np.uint8)
    orders = random.permuted(np.tile(codes, (GAMES, 1)), axis=1)
    return wins_from(rules, position, orders) / GAMES


def follow_advice(game: golfsolve.Game, random: np.random.Generator) -> tuple[bool, float]:
    """Return whether the advice wins this deal, and that result less a control variate.

    The control variate is the luck of the draws: the planner's chance with the card that came, less
    its chance before the card was seen. That is 0 on average, so it keeps the mean and reduces the
    variance. From the first exact advice on, that advice's chance stands for the result.
    """
    rules, luck, net = game.rules, 0.0, None
    while moves := game.legal_moves():
        seen, word = game.view(), moves[0]
        if len(moves) > 1:
            best = golfsolve.advise(rules, seen).moves[0]
            word = best.move
            if best.exact and net is None:
                net = best.win_chance - luck
        game = game.play(word)
        if word == DRAW and net is None:
            luck += planners_chance(rules, game.view(), random)
            luck -= planners_chance(rules, after_move(rules, seen, Move(DRAW)), random)
    return game.is_won, game.is_won - luck if net is None else net


def print_play(deals: int) -> None:
    rules, random = golfsolve.rules("golf", "classic"), np.random.default_rng(0)
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, deals + 1))
    planner_won = play_many(rules, Player.PLANNER, decks, np.arange(deals)).wins
    rows = []
    for done, cards in enumerate(spell(decks), 1):
        start = golfsolve.Game(rules, cards)
        planner = planners_chance(rules, start.view(), random)
        rows.append((*follow_advice(start, random), planner))
        if done % 20 == 0 or done == deals:
            won, net, planners = np.array(rows).T
            print(
                f"Deals 1 to {done}: the advice won {won.sum():.0f}, "
                f"the planner {planner_won[:done].sum()}. Net of luck, {net.mean():.1%} against "
                f"{planners.mean():.1%}: a lead of {estimate(100 * (net - planners))} points",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the advice.")
    parser.add_argument("study", nargs="?", choices=["gap", "play"], default="gap")
    parser.add_argument("--deals", type=int, help="by default 100 for gap, and 80 for play")
    arguments = parser.parse_args()
    if arguments.study == "gap":
        print_gaps(arguments.deals or ENDGAMES)
    else:
        print_play(arguments.deals or WHOLE_GAMES)


if __name__ == "__main__":
    main()
