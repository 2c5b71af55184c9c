"""Set each planner against the casual player, on random levels that had no part in its tuning.

    python -m benchmarks.players.planner_levels [FAMILY ...] [--levels N]

It exits with 1 if the planner is more than a point behind on any level.
"""

from itertools import islice

import click
import numpy as np

from benchmarks.players.random_levels import RANDOM_LEVELS
from benchmarks.speed.search import first_decks
from golfsolve import Player, Rules
from golfsolve.solver.families import family_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.series import ONE_GAME

SEED = 1
FIRST_DEALS, MORE_DEALS = 500, 5000
"""A level gets more deals if the first ones leave any doubt."""
POINT = 0.01


def wins_of(rules: Rules, deals: int) -> list[Numbers]:
    """Return the planner's wins and the casual player's, as 1 or 0 for each of the same deals."""
    decks, seeds = first_decks(rules, deals), np.arange(deals)
    players = Player.PLANNER, Player.CASUAL
    return [family_of(rules).play(rules, player, decks, seeds, ONE_GAME).wins for player in players]


def rates_of(rules: Rules) -> tuple[float, float]:
    planner, casual = wins_of(rules, FIRST_DEALS)
    lead = planner - casual
    if lead.mean() - 3 * lead.std() / np.sqrt(FIRST_DEALS) < -POINT:
        planner, casual = wins_of(rules, MORE_DEALS)
    return float(planner.mean()), float(casual.mean())


def planner_keeps_up(family: str, count: int) -> bool:
    levels = list(islice(RANDOM_LEVELS[family](SEED), count))
    planner, casual = np.array([rates_of(rules) for rules in levels]).T
    lead = planner - casual
    print(
        f"Over {count} {family} levels, the planner wins {planner.mean():.1%} and the casual "
        f"player {casual.mean():.1%}.\nThe planner is more than a point ahead on "
        f"{np.sum(lead > POINT)}, and behind on {np.sum(lead < -POINT)}. Its worst levels:"
    )
    for index in lead.argsort()[:3]:
        print(f"  {planner[index]:.1%} against {casual[index]:.1%}: {levels[index].describe()}")
    return bool(lead.min() >= -POINT)


@click.command(help=__doc__)
@click.argument("families", nargs=-1, type=click.Choice(list(RANDOM_LEVELS)), metavar="[FAMILY]...")
@click.option("--levels", type=click.IntRange(1), default=200, show_default=True)
def main(families: tuple[str, ...], levels: int) -> None:
    if behind := [each for each in families or RANDOM_LEVELS if not planner_keeps_up(each, levels)]:
        raise click.ClickException(f"the planner is too far behind in {', '.join(behind)}")


if __name__ == "__main__":
    main()
