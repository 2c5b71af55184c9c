"""An object pool of search engines, which are costly to make."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from golfsolve.solver.model.rules.rule_set import Rules

Engine = TypeVar("Engine")


class Engines(Generic[Engine]):
    def __init__(self, new_engine: Callable[[Rules], Engine]) -> None:
        self._new_engine = new_engine
        self._idle: list[tuple[Rules, Engine]] = []

    @contextmanager
    def lend(self, rules: Rules) -> Iterator[Engine]:
        """Lend an engine for these rules, which no other thread has until the block ends."""
        engine = self._take(rules) or self._new_engine(rules)
        try:
            yield engine
        finally:
            self._idle.append((rules, engine))

    def _take(self, rules: Rules) -> Engine | None:
        """Take an idle engine. One for other rules is dropped, so that memory stays bounded."""
        try:
            its_rules, engine = self._idle.pop()
        except IndexError:
            return None
        return engine if its_rules == rules else None
