"""The `boards` format is the text that black-hole-solver reads."""

from collections.abc import Iterator

from golfsolve.bank.exports.board_text import board_text
from golfsolve.bank.exports.contents import Contents, inert_json
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.known_keys import unknown_keys
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import further_keys

UNSUPPORTED_KEYS = {"family", "decks", "jokers", "deck"}
"""With any of these keys, black-hole-solver would misread a board or play another game."""


def as_boards(contents: Contents) -> Iterator[str]:
    rules = contents.header.rules
    if further_keys(rules).keys() & UNSUPPORTED_KEYS:
        raise InputError(
            "the boards format is for Golf and its relatives with one plain deck, and "
            f"{quoted(rules.variant)} is not such a game: use json or csv"
        )
    if unknown := unknown_keys(rules):
        raise InputError(
            f"the boards format cannot follow the rule {', '.join(sorted(unknown))}, "
            "so black-hole-solver would play another game: use json or csv"
        )
    columns = find_columns(rules.slots)
    if columns is None:
        raise InputError(
            f"the boards format needs a layout of separate columns, and {quoted(rules.variant)} "
            "is not one: use json or csv"
        )
    for index, record in enumerate(contents.records()):
        if index:
            yield "\n"
        yield board_text(rules, columns, record["cards"])
        # black-hole-solver has no comments, but it ignores whatever follows the last column.
        facts = {name: value for name, value in record.items() if name != "cards"}
        yield f"# {inert_json(facts)}\n"
