"""Where deals come from, in batches, and how far a run has got through them."""

import os

from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.shuffles import Shuffle
from golfsolve.sources.listed import FileSource
from golfsolve.sources.numbered import NumberedSource

Source = NumberedSource | FileSource


def open_source(
    rules: Rules, start: int | None, shuffle: str | None, deals_from: str | os.PathLike[str] | None
) -> Source:
    if deals_from is None:
        chosen = Shuffle.MULBERRY32 if shuffle is None else shuffle
        return NumberedSource(rules, chosen, 1 if start is None else start)
    if start is not None or shuffle is not None:
        raise InputError(
            "`start` and `shuffle` are for numbered deals, and cannot go with `deals_from`"
        )
    return FileSource(rules, deals_from)
