"""Engines are costly to make, so the last ones are kept, with their memory warm."""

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
        """An engine for these rules that no other thread has."""
        engine = self._take(rules) or self._new_engine(rules)
        try:
            yield engine
        finally:
            self._idle.append((rules, engine))

    def _take(self, rules: Rules) -> Engine | None:
        """One for other rules is dropped, so a loop over many rules keeps its memory flat."""
        try:
            its_rules, engine = self._idle.pop()
        except IndexError:
            return None
        return engine if its_rules == rules else None
