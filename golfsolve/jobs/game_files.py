"""A file's played games are replayed here, because the readers lie below `Game`."""

from collections.abc import Iterator
from dataclasses import replace

from golfsolve.game import Game
from golfsolve.readers.fitting.order import Order
from golfsolve.readers.reader import FilePath, FileReader, GameRecord
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import GolfsolveError, InputError
from golfsolve.solver.model.rules.rule_set import Rules


def read_positions(
    path: FilePath, rules: Rules, *, shuffle: str = "mulberry32", order: Order = None
) -> Iterator[Position]:
    """Yield each game in progress in a file, as `read_deals` does.

    A whole deal counts as one, and a played game gives the position after its moves.
    """
    return (position for _, position in positions_in(FileReader(path, rules, shuffle, order)))


def positions_in(file: FileReader, as_seen: bool = False) -> Iterator[tuple[Rules, Position]]:
    """Yield each position with its rules. `as_seen` hides what a played game's player never saw."""
    for found in file.games():
        if isinstance(found, Position):
            yield file.rules, found
        else:
            game = _replayed(file, found)
            yield game.rules, replace(game.view() if as_seen else game.position, id=found.deal.id)


def played_games_in(file: FileReader) -> Iterator[tuple[str | None, Game]]:
    """Yield each played game with its id, and refuse anything else."""
    for number, found in enumerate(file.games(), 1):
        if isinstance(found, Position):
            raise InputError(
                f"{file.name}: game {number} is not a played game, "
                'which is JSON with "moves", and with "cards" or "number"'
            )
        yield found.deal.id, _replayed(file, found)


def _replayed(file: FileReader, record: GameRecord) -> Game:
    try:
        game = Game(record.rules, record.deal)
        for move in record.moves:
            game = game.play(move)
    except GolfsolveError as error:
        raise InputError(f"{file.name}: {record.where}: {error}") from None
    return game
