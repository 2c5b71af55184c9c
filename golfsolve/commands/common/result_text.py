"""This module writes out a deal and its solution, for a person who plays with real cards."""

from golfsolve import Position, Result, Rules, Verdict
from golfsolve.commands.common.output import grade_in_words
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import (
    redeals_left,
    starting_position,
    waste_pile,
    waste_stays_in_play,
    with_defaults,
)
from golfsolve.solver.model.errors import shown
from golfsolve.solver.model.rules.layout import Slot, is_grid, layers_of
from golfsolve.solver.model.rules.rule_set import repeated_cards, score_in_words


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
    elif result.found_points is not None:
        lines += ["", f"Most points found {result.found_points:,}, not proven the best"]
        lines += _steps(result.rules, position, result.found_points_solution)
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
    """Show a slot's number wherever a solution or a note on special cards may name it."""
    has_locks = any(slot.locked_by for slot in rules.slots)
    on_grid = is_grid(rules.slots)
    numbered = not on_grid or has_locks or repeated_cards(rules)
    labels = {
        index: _label(slot, card, f"@{index}" if numbered else "")
        for index, (slot, card) in enumerate(zip(rules.slots, position.tableau, strict=True))
        if card
    }
    lines: dict[float, str] = {}
    if on_grid:  # The lower rows cover the upper ones.
        letters_per_half_card = max(max(map(len, labels.values()), default=0) // 2 + 1, 2)
        for index, label in labels.items():
            slot = rules.slots[index]
            indent = 2 + int(letters_per_half_card * slot.x)
            lines[slot.y] = lines.get(slot.y, "").ljust(indent) + label
    else:
        layers = layers_of(rules.slots)
        for index, label in labels.items():
            layer = layers[index]
            lines[layer] = lines.get(layer, f"  Layer {layer}:") + f" {label}"
    return [lines[row] for row in sorted(lines)]


def _label(slot: Slot, card: str, number: str) -> str:
    return f"+{slot.plus}{number}" if slot.plus else f"{card}{number}{'*' * slot.goal}"


def _piles(rules: Rules, position: Position) -> list[str]:
    waste = waste_pile(position)[0 if waste_stays_in_play(rules) else -1 :]
    piles = [f"Waste: {' '.join(waste) or 'empty'}"]
    if rules.stock or position.stock:
        piles.append(f"Stock: {' '.join(position.stock) or 'empty'}")
    if rules.passes > 1:
        piles.append(f"Redeals: {redeals_left(rules, position)}")
    return [f"  {line}" for line in piles + _special_cards(rules, with_defaults(rules, position))]


def _special_cards(rules: Rules, position: Position) -> list[str]:
    lines = [f"Reserve: {' '.join(position.reserve)}"] if position.reserve else []
    if rules.wilds:
        lines.append(f"Wilds: {position.wilds}")
    if rules.goal:
        lines.append(f"Goal left: {position.goal_left} of rank {rules.goal.rank}")
    if any(slot.goal for slot in rules.slots):
        lines.append("Goal: the cards marked *")
    for index, slot in enumerate(rules.slots):
        if keys := [str(key) for key in slot.locked_by if position.tableau[key]]:
            lines.append(f"Slot {index} is locked by slot{'s' * (len(keys) > 1)} {', '.join(keys)}")
    return lines
