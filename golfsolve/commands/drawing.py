"""A deal and its solution, for a person with the cards on the table."""

from golfsolve import Position, Result, Rules, Verdict
from golfsolve.commands.output import counted, grade_in_words
from golfsolve.solver.families import family_of
from golfsolve.solver.model.positions import starting_position

LETTERS_PER_PLACE = 2


def describe_result(result: Result, index: int) -> str:
    position = result.position or starting_position(result.rules, result.cards)
    lines = [f"{_name(result, index)}: {_verdict(result)}"]
    if result.grade:
        lines.append(f"Difficulty {grade_in_words(result.grade)}")
    lines += ["", *_layout(result.rules, position)]
    if result.solution:
        steps = family_of(result.rules).steps_in_words(position, result.solution)
        lines += ["", *(f"{number:>3}. {step}" for number, step in enumerate(steps, 1))]
    return "\n".join(lines)


def _name(result: Result, index: int) -> str:
    kind = "Position" if result.position else "Deal"
    if result.id is None and result.number is None:
        return f"{kind} {index + 1} of the file"
    return f"{kind} {result.number if result.id is None else result.id}"


def _verdict(result: Result) -> str:
    score = result.best_score
    if result.verdict is Verdict.UNKNOWN:
        return "unknown, as the search reached --max-nodes"
    if score is None:
        return result.verdict
    if score > 0:
        return (
            f"{result.verdict}, best score {score} ({counted(score, 'card')} left on the tableau)"
        )
    spare = f"{counted(-score, 'stock card')} to spare" if score else "par"
    return f"{result.verdict}, best score {score} ({spare})"


def _layout(rules: Rules, position: Position) -> list[str]:
    """The lower rows cover the upper ones."""
    rows = [""] * (int(rules.slots[-1].y) + 1)
    for slot, card in zip(rules.slots, position.tableau, strict=True):
        if card:
            rows[int(slot.y)] = (
                rows[int(slot.y)].ljust(int(LETTERS_PER_PLACE * (slot.x + 1))) + card
            )
    piles = [f"  Waste: {position.waste or 'empty'}"]
    if rules.stock:
        piles.append(f"  Stock: {' '.join(position.stock) or 'empty'}")
    return [*filter(None, rows), "", *piles]
