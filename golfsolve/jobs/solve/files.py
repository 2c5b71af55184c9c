"""`golfsolve solve` takes its deals or positions from files, as they are needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any

from golfsolve.jobs.game_files import positions_in
from golfsolve.jobs.solve.job import HAS_UNSEEN_CARDS
from golfsolve.readers.reader import FileReader
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import cards_in_reach
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.sources.arrivals import Arrivals, ReadAhead
from golfsolve.sources.listed import can_be_read_twice, with_progress


def games_by_rules(
    files: Sequence[str],
    reader_for: Callable[..., FileReader],
    are_positions: bool,
    progress: ProgressReport | None,
) -> Iterator[tuple[Rules, Iterable[Any]]]:
    """Return each run of games that have the same rules, since a played game may have its own.

    A file that can be read twice is first read through, so that a fault shows before any answer.
    """
    read = _known_positions if are_positions else _deals
    on_disk = list(filter(can_be_read_twice, files))
    for file in on_disk:
        for _ in with_progress(read(reader_for(file, is_quiet=True)), progress):
            pass
    arrivals: Any = Arrivals if len(on_disk) == len(files) else ReadAhead
    games = arrivals(chain.from_iterable(read(reader_for(file)) for file in files))
    runs = groupby(games, lambda pair: pair[0])
    return ((rules, arrivals(game for _, game in run)) for rules, run in runs)


def _deals(file: FileReader) -> Iterator[tuple[Rules, Any]]:
    return ((file.rules, deal) for deal in file.deals())


def _known_positions(file: FileReader) -> Iterator[tuple[Rules, Any]]:
    for number, (rules, position) in enumerate(positions_in(file), 1):
        if UNSEEN in cards_in_reach(rules, position):
            raise InputError(f"{file.name}: position {number} {HAS_UNSEEN_CARDS}")
        yield rules, position
