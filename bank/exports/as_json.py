"""The `json` format is one object, which export.schema.json describes."""

from collections.abc import Iterator
from typing import Any

from golfsolve.bank.exports.contents import Contents, inert_json, iso_date
from golfsolve.solver.model.rules.layout import drawing_order, is_grid

FORMAT = "golfsolve-export"


def as_json(contents: Contents) -> Iterator[str]:
    """Yield the object's text, with a line for each deal."""
    rules = contents.header.rules
    # Slot order draws a grid, so the exports that earlier releases wrote of one stay as they were.
    has_order = contents.header.version > 2 or not is_grid(rules.slots)
    fields = {
        "format": FORMAT,
        "version": contents.header.version,
        "count": contents.count,
        "epoch": iso_date(contents.epoch),
        "last_day": iso_date(contents.last_day),
        **({"has_later_days": True} if contents.has_later_days else {}),
        "recipe": _recipe(contents),
        "rules": rules.to_json(),
        **({"drawing_order": drawing_order(rules.slots)} if has_order else {}),
    }
    yield "{\n"
    for name, value in fields.items():
        yield f'"{name}":{inert_json(value)},\n'
    yield '"deals":['
    for index, record in enumerate(contents.records()):
        yield f"{',' if index else ''}\n{inert_json(record)}"
    yield "\n]}\n"


def _recipe(contents: Contents) -> dict[str, Any]:
    """Return the bank's recipe, without anything that reveals the days left out."""
    recipe = contents.header.recipe
    if not contents.has_later_days:
        return recipe.to_json()
    data = recipe.for_first(contents.count).to_json()
    source = {key: value for key, value in data["source"].items() if key not in ("deals", "sha256")}
    return data | {"source": source}
