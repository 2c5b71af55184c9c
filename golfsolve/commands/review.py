"""`golfsolve review` says in a few lines what a played game's mistakes and luck came to."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.jobs.game_files import played_games_in
from golfsolve.readers.reader import FileReader
from golfsolve.solver.model.errors import shown
from golfsolve.solver.model.rules.rule_set import score_in_words

MOST_MISTAKES = 3
LEAST_SHOWN = 0.0005
"""A smaller change in the chance would be printed as none."""


@click.command(epilog=options.examples("review game.json", "review game.json --plot game.png"))
@click.argument("path", metavar="FILE")
@options.rule_options()
@options.order
@click.option("--plot", metavar="FILE", help="Draw the chance over the game (.png, .svg or .pdf).")
@options.force
@options.as_json
def review(
    path: str, choices: dict[str, Any], order: str | None, as_json: bool, **chart: Any
) -> None:
    """Separate a played game's mistakes from its luck.

    FILE has JSON with "moves", and with "cards" or "number" (- is standard input). "Copy game" in
    the exported page gives that.
    """
    file = FileReader(path, options.chosen_rules(choices), order=order, options=choices)
    games, described = played_games_in(file), None
    if chart["plot"] is not None:
        first_games = list(islice(games, 2))
        if len(first_games) > 1:
            raise golfsolve.InputError(f"`plot` draws one game, and {file.name} has more")
        games = iter(first_games)
    for number, (name, game) in enumerate(games, 1):
        found = golfsolve.review(game, **chart)
        if as_json:
            output.print_json(({} if name is None else {"id": name}) | found.to_json())
        else:
            if game.rules != described:
                print("\n" * (number > 1) + f"Rules: {(described := game.rules).describe()}")
            title = f"Game {number if name is None else shown(name)}: {_outcome(game)}"
            print(f"\n{title}\n\n{output.table([*_rows(found)], text_columns=2)}")
        print(end="", flush=True)  # A program may wait for this before it sends the next game.


def _outcome(game: golfsolve.Game) -> str:
    moves = output.counted(len(game.moves), "move")
    if not game.is_over:
        return f"unfinished after {moves}"
    return (
        f"{'won' if game.is_won else 'lost'} in {moves}, {score_in_words(game.rules, game.score)}"
    )


def _rows(found: golfsolve.Review) -> Iterator[list[str]]:
    moves, is_over = list(enumerate(found.moves, 1)), found.game.is_over
    # Without a move, nothing says whether the chance is exact, so it is not shown as exact.
    exact = [each.exact for each in found.moves] or [is_over]
    start = _chance(exact[0], found.start_chance)
    end = _chance(exact[-1] or is_over, found.end_chance)
    yield ["Chance", f"{start} at the start, {end} at the end"]
    yield ["Mistakes", _points(-found.mistakes)]
    for number, each in sorted(moves, key=lambda pair: -pair[1].mistake)[:MOST_MISTAKES]:
        if each.mistake >= LEAST_SHOWN:
            played, best = _chance(each.exact, each.chance), _chance(each.exact, each.best_chance)
            yield [
                f"  move {number}",
                f"{each.move} left {played}, where {each.best_move} kept {best}",
            ]
    yield ["Luck", _points(found.luck)]
    for label, sign in (("luckiest", 1), ("unluckiest", -1)):
        for number, each in sorted(moves, key=lambda pair: -sign * pair[1].luck)[:1]:
            if sign * each.luck >= LEAST_SHOWN:
                change = " to ".join(_chance(each.exact, each.chance + by) for by in (0, each.luck))
                yield [f"  {label}", f"{' and '.join(each.new_cards)} at move {number}: {change}"]
    if not found.game.is_won:
        yield ["Hindsight", _hindsight(found)]


def _points(change: float) -> str:
    return f"{100 * change:+.1f} points" if abs(change) >= LEAST_SHOWN else "none"


def _chance(is_exact: bool, chance: float) -> str:
    return f"{'' if is_exact else 'about '}{output.percent(round(chance, 12))}"


def _hindsight(found: golfsolve.Review) -> str:
    """Say when the game was lost for a player who could see every card."""
    stages = [found.winnable, *(each.winnable for each in found.moves)]
    if stages[-1]:
        return "the deal can still be won"
    if stages[-1] is None:
        return "the search was too large to tell whether the deal can still be won"
    lost = stages.index(False)
    if not lost:
        return "the deal could never be won, even with every card known"
    move = found.moves[lost - 1]
    words = f"the deal could no longer be won after move {lost}, {move.move}"
    if stages[lost - 1] is None:
        return f"{words}, and perhaps not before it"
    return words if move.mistake >= LEAST_SHOWN else f"{words}, though that was no mistake"
