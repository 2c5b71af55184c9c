"""`golfsolve bench` prints this machine's speed."""

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.jobs.bench.job import DEALS, GameSpeed, Timing

HEADING = ["game", "answer", "deals/s", "nodes/deal", "slowest deal", "peak MB", "start-up"]


@click.command(epilog=options.examples("bench", "bench --peer ./multi-bhs-solver"))
@click.option(
    "--peer", metavar="PROGRAM", help="Race black-hole-solver's multi-board program on the deals."
)
@click.option(
    "--count", type=int, default=DEALS, show_default=True, metavar="N", help="Deals of each game."
)
@options.as_json
def bench(peer: str | None, count: int, as_json: bool) -> None:
    """Measure this machine's speed on fixed deals, on one core."""
    result = golfsolve.bench(count, peer=peer)
    if as_json:
        output.print_json(result.to_json())
        return
    print(f"golfsolve {result.version} on {result.machine}: deals 1 to {count}, one core")
    print(f"Compiling, or finding the cache ready: {result.compile_seconds:.1f} s\n")
    rows = [
        _row(game, answer, timing)
        for game in result.games
        for answer, timing in (
            ("verdict", game.verdicts),
            ("best score", game.best_scores),
            ("best points", game.best_points),
        )
        if timing is not None
    ]
    print(output.table([HEADING, *rows], text_columns=2))
    raced = [
        [
            game.game,
            f"{1000 * game.peer_seconds / count:.1f}",
            f"{1000 * game.verdicts.seconds / count:.3f}",
            f"{game.ratio:,.0f}",
        ]
        for game in result.games
        if game.peer_seconds is not None
    ]
    if raced:
        print("\n" + output.table([["game", "peer ms/deal", "golfsolve ms/deal", "ratio"], *raced]))
        print("All verdicts agree.")


def _row(game: GameSpeed, answer: str, timing: Timing) -> list[str]:
    return [
        game.game,
        answer,
        f"{timing.deals / timing.seconds:,.0f}",
        "-" if timing is game.best_points else f"{timing.nodes / timing.deals:,.0f}",
        f"{1000 * timing.slowest_seconds:.1f} ms (#{timing.slowest_deal})",
        "?" if game.peak_megabytes is None else f"{game.peak_megabytes:.0f}",
        f"{game.start_up_seconds:.2f} s",
    ]
