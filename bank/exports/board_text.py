"""Write one deal as black-hole-solver reads it."""

from collections.abc import Sequence

from golfsolve.solver.model.deals.positions import starting_position
from golfsolve.solver.model.rules.rule_set import Rules


def board_text(rules: Rules, columns: Sequence[Sequence[int]], cards: str) -> str:
    position = starting_position(rules, cards)
    lines = [f"Talon: {' '.join(position.stock)}"] if rules.stock else []
    lines.append(f"Foundations: {position.waste or '-'}")
    lines += [" ".join(position.tableau[slot] or "" for slot in column) for column in columns]
    return "\n".join(lines) + "\n"
