"""`golfsolve advise` prints each move's chance of winning."""

from typing import Any

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.jobs.advise.knowledge import as_known
from golfsolve.jobs.game_files import positions_in
from golfsolve.readers.reader import FileReader
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import waste_pile
from golfsolve.solver.model.errors import shown
from golfsolve.solver.model.rules.layout import find_columns, is_grid


@click.command(
    epilog=options.examples("advise game.txt", "advise --variant tripeaks --json - < game.json")
)
@click.argument("path", metavar="FILE")
@options.rule_options()
@options.order
@options.as_json
def advise(path: str, choices: dict[str, Any], order: str | None, as_json: bool) -> None:
    """Give each move's chance of winning, from the cards that a player can see.

    FILE has positions or played games (- is standard input). Write ?? for a card that cannot be
    seen. Ranks without suits are enough, and the stock may be a count.
    """
    file = FileReader(path, options.chosen_rules(choices), order=order, options=choices)
    described = None
    for index, (rules, position) in enumerate(positions_in(file, as_seen=True)):
        name = f"{index + 1} of the file" if position.id is None else shown(position.id)
        try:
            advice = golfsolve.advise(rules, position)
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
    heading = ["move", "from", "chance", "" if advice.moves[0].exact else "95% interval"]
    rows = [[each.move, _places(advice, each.move), *_figures(each)] for each in advice.moves]
    return f"{output.table([heading, *rows], text_columns=2)}\n\n{notes}"


def _figures(chance: golfsolve.MoveChance) -> list[str]:
    low, high = chance.interval
    return [_percent(chance.win_chance), "" if chance.exact else f"{low:.1%} to {high:.1%}"]


def _percent(chance: float) -> str:
    """Format a chance, and never round a slim one to 0% or a good one to 100%."""
    shown = f"{chance:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown) if 0 < chance < 1 else shown


def _places(advice: golfsolve.Advice, move: str) -> str:
    """Say where a move's cards lie, since a player who typed only ranks cannot go by suits."""
    rules, position = advice.rules, as_known(advice.rules, advice.position)
    places = {each.word: each.places for each in family_of(rules).legal_moves(rules, position)}
    stock_place = len(rules.slots) + len(waste_pile(position))
    piles = {stock_place - 1: "the waste", stock_place: "the stock"}
    return " and ".join(
        _slot_in_words(rules, place) if place < len(rules.slots) else piles[place]
        for place in places[move]
    )


def _slot_in_words(rules: golfsolve.Rules, slot: int) -> str:
    if not is_grid(rules.slots):
        return f"slot {slot}"
    for number, column in enumerate(find_columns(rules.slots) or (), 1):
        if slot in column:
            return f"column {number}"
    row = rules.slots[slot].y
    place = sum(other.y == row for other in rules.slots[: slot + 1])
    return f"row {row + 1}, place {place}"
