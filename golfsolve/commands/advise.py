"""`golfsolve advise` prints each move's chance of winning."""

from typing import Any

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.jobs.advise.knowledge import as_known
from golfsolve.jobs.advise.move_names import move_names
from golfsolve.jobs.game_files import positions_in
from golfsolve.readers.reader import FileReader
from golfsolve.solver.expert.evaluator import Method
from golfsolve.solver.model.errors import shown


@click.command(
    epilog=options.examples(
        "advise game.txt",
        "advise --exact game.txt",
        "advise --variant tripeaks --json - < game.json",
    )
)
@click.argument("path", metavar="FILE")
@click.option("--exact", is_flag=True, help="Work the chances out in full, or say why not.")
@options.rule_options()
@options.order
@options.as_json
def advise(
    path: str, exact: bool, choices: dict[str, Any], order: str | None, as_json: bool
) -> None:
    """Give each move's chance of winning, from the cards that a player can see.

    FILE has positions or played games (- is standard input). Write ?? for a card that cannot be
    seen. Ranks without suits are enough, and the stock may be a count. This is TriPeaks:

    \b
      ??       ??       ??
      ?? ??    ?? ??    ?? ??
      ?? ?? ?? ?? ?? ?? ?? ?? ??
      4 9 K 7 2 J 5 9 Q 3
      Waste: 8
      Stock: 23
    """
    file = FileReader(path, options.chosen_rules(choices), order=order, options=choices)
    described = None
    for index, (rules, position) in enumerate(positions_in(file, as_seen=True)):
        name = f"{index + 1} of the file" if position.id is None else shown(position.id)
        try:
            advice = golfsolve.advise(rules, position, exact=exact)
        except golfsolve.InputError as error:
            raise golfsolve.InputError(f"position {name}: {error}") from None
        if as_json:
            output.print_json(advice.to_json())
        else:
            if rules != described:
                print("\n" * (index > 0) + f"Rules: {(described := rules).describe()}")
            print(f"\nPosition {name}\n\n{_describe(advice)}")
        print(end="", flush=True)  # A program may wait for this before it sends the next position.


def _describe(advice: golfsolve.Advice) -> str:
    notes = "\n".join(advice.notes)
    if not advice.moves:
        return notes
    names = move_names(advice.rules, as_known(advice.rules, advice.position))
    rows = [["move", "from", "at least" if advice.method == Method.BEAM else "chance"]]
    for each in advice.moves:
        rows.append(
            [names[each.move].cards, names[each.move].places, output.percent(each.win_chance)]
        )
    if advice.method == Method.ROLLOUTS:
        intervals = ("{:.1%} to {:.1%}".format(*each.interval) for each in advice.moves)
        rows = [[*row, cell] for row, cell in zip(rows, ["95% interval", *intervals], strict=True)]
    return f"{output.table(rows, text_columns=2)}\n\n{notes}"
