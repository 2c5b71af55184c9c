"""This module writes out a deal and its solution, for a person who plays with real cards."""

from golfsolve import Position, Result, Rules, Verdict
from golfsolve.commands.output import grade_in_words
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import (
    redeals_left,
    starting_position,
    waste_pile,
    waste_stays_in_play,
)
from golfsolve.solver.model.errors import shown
from golfsolve.solver.model.rules.layout import is_grid, layers_of
from golfsolve.solver.model.rules.rule_set import score_in_words

LETTERS_PER_HALF_CARD = 2


def describe_result(result: Result, index: int) -> str:
    position = result.position or starting_position(result.rules, result.cards)
    lines = [f"{_name(result, index)}: {_verdict(result)}"]
    if result.proven is not None:
        lines.append("The prover agrees" if result.proven else "Not proven by the prover")
    if result.grade:
        lines.append(f"Difficulty {grade_in_words(result.grade)}")
    lines += ["", *_tableau(result.rules, position), "", *_piles(result.rules, position)]
    lines += _steps(result.rules, position, result.solution)
    if result.best_points is not None:
        lines += ["", f"Best points {result.best_points:,}"]
        lines += _steps(result.rules, position, result.points_solution)
    return "\n".join(lines)


def _steps(rules: Rules, position: Position, solution: str | None) -> list[str]:
    steps = family_of(rules).steps_in_words(position, solution) if solution else []
    return ["", *(f"{number:>3}. {step}" for number, step in enumerate(steps, 1))] if steps else []


def _name(result: Result, index: int) -> str:
    kind = "Position" if result.position else "Deal"
    if result.id is None and result.number is None:
        return f"{kind} {index + 1} of the file"
    return f"{kind} {result.number if result.id is None else shown(result.id)}"


def _verdict(result: Result) -> str:
    score = result.best_score
    if result.verdict is Verdict.UNKNOWN:
        return "unknown, as the search reached --max-nodes"
    if score is None:
        return result.verdict
    return f"{result.verdict}, best score {score} ({score_in_words(result.rules, score)})"


def _tableau(rules: Rules, position: Position) -> list[str]:
    cards = zip(rules.slots, position.tableau, strict=True)
    if is_grid(rules.slots):  # The lower rows cover the upper ones.
        rows: dict[float, str] = {}
        for slot, card in cards:
            if card:
                indent = int(LETTERS_PER_HALF_CARD * (slot.x + 1))
                rows[slot.y] = rows.get(slot.y, "").ljust(indent) + card
        return list(rows.values())
    layers: dict[int, list[str]] = {}
    for index, layer in enumerate(layers_of(rules.slots)):
        if card := position.tableau[index]:
            layers.setdefault(layer, []).append(f"{card}@{index}")
    return [f"  Layer {layer}: {' '.join(layers[layer])}" for layer in sorted(layers)]


def _piles(rules: Rules, position: Position) -> list[str]:
    waste = waste_pile(position)[0 if waste_stays_in_play(rules) else -1 :]
    piles = [f"  Waste: {' '.join(waste) or 'empty'}"]
    if rules.stock:
        piles.append(f"  Stock: {' '.join(position.stock) or 'empty'}")
    if rules.passes > 1:
        piles.append(f"  Redeals: {redeals_left(rules, position)}")
    return piles
