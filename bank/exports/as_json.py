"""The `json` and `numbers` formats."""

from collections.abc import Iterable, Iterator

from golfsolve.bank.exports.contents import Contents, inert_json, iso_date
from golfsolve.solver.model.errors import InputError

FORMAT, VERSION = "golfsolve-export", 1


def as_json(contents: Contents) -> Iterator[str]:
    """The object that export.schema.json describes, with a line for each deal."""
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "count": contents.header.count,
        "epoch": iso_date(contents.epoch),
        "last_day": iso_date(contents.last_day),
        "recipe": vars(contents.header.recipe),
        "rules": contents.header.rules.to_json(),
    }
    yield "{\n"
    for name, value in fields.items():
        yield f'"{name}":{inert_json(value)},\n'
    yield '"deals":['
    yield from _with_commas(f"\n{inert_json(record)}" for record in contents.records())
    yield "\n]}\n"


def as_numbers(contents: Contents) -> Iterator[str]:
    if not contents.numbers_deal_the_cards:
        origin = "PySolFC's shuffle" if contents.source == "pysolfc" else "a file"
        raise InputError(
            f"this bank's deals come from {origin}, so numbers alone would not deal them: "
            "export it as json or js, which carry the cards"
        )
    if contents.solutions:
        raise InputError("the numbers format has no place for solutions: use json, js or csv")
    yield "["
    yield from _with_commas(str(deal.number) for deal in contents.deals)
    yield "]\n"


def _with_commas(items: Iterable[str]) -> Iterator[str]:
    return (f",{item}" if index else item for index, item in enumerate(items))
