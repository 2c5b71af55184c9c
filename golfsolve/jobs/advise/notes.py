"""These sentences say which move to make, how far to trust the chances, and what to type."""

from collections.abc import Iterator

from golfsolve.jobs.advise.knowledge import stock_top_is_unnamed, unlisted_cards
from golfsolve.jobs.advise.move_names import move_names, run_names
from golfsolve.readers.fitting.cards import as_typed
from golfsolve.solver.expert.evaluator import Evaluation, Method
from golfsolve.solver.expert.race import GAMES
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import (
    cards_of,
    missing_from_waste,
    waste_pile,
    waste_stays_in_play,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.options import FamilyName, Level
from golfsolve.solver.model.rules.rule_set import Rules

METHODS = {
    Method.EXACT: "The chances are exact, for the best play that sees no hidden card.",
    Method.BEAM: "The chances are lower bounds: unlikely lines were left out of the calculation.",
    Method.ROLLOUTS: f"The chances are estimates, from {GAMES:,} games after each move. "
    "The best play may win more.",
}


def notes_on(rules: Rules, view: Position, found: Evaluation) -> Iterator[str]:
    if found.is_won:
        yield "The game is won."
        return
    choice, unlisted = _choice_in_words(rules, view, found), unlisted_cards(rules, view)
    if stock_top_is_unnamed(rules, view):
        yield f"Without the stock's next card, {choice[0].lower()}{choice[1:]}"
        yield f"To see that card's moves too, name it: Stock: {_pile('4S', len(view.stock))}"
    else:
        yield choice
    if len(found.run) > 1:
        yield f"The whole run is {', '.join(map(str, run_names(rules, view, found.run)))}."
    if _may_pair_a_face_down_card(rules, view):
        yield "Pairs of a face-down card and its cover are left out, as they would be guesses."
    if missing := missing_from_waste(rules, view):
        top, size = as_typed(view.waste or "4S"), len(waste_pile(view)) + missing
        yield (
            f"The stock and the waste lack {_cards(missing)}, read as removed from the game. "
            f"Any that are still in the waste change the chances, so count them: "
            f"Waste: {_pile(top, size)}"
        )
    if found.chances:
        yield METHODS[found.method]
    if unlisted and UNSEEN in cards_of(view):
        yield _unlisted_in_words(unlisted)
    if unlisted and _stock_looks_cut_short(rules, view):
        yield (
            f"The stock is read as {len(view.stock)} of its {rules.stock} cards. "
            f"If it has unseen cards too, count them: Stock: {_pile('4S', rules.stock)}"
        )


def why_not_exact(rules: Rules, view: Position) -> str:
    unlisted = unlisted_cards(rules, view)
    slots = zip(rules.slots, view.tableau, strict=True)
    if face_down := sum(card == UNSEEN and not slot.plus for slot, card in slots):
        cause = f"it has {_cards(face_down)} face down"
    elif waste_stays_in_play(rules):
        cause = f"it has {_cards(cards_of(view).count(UNSEEN))} unseen"
    elif unlisted:
        cause = f"it leaves out {_cards(unlisted)} of the waste (list them all, the top card last)"
    else:
        cause = "too many positions can follow from it"
    return f"the position is too large to work out in full, as {cause}: ask without `exact`"


def _choice_in_words(rules: Rules, view: Position, found: Evaluation) -> str:
    if found.best_move is None:
        return "No move is left: the game is lost."
    if found.is_exact and not found.best_chance:
        return "No move can win."
    names = move_names(rules, view)
    if len(names) == 1:
        return f"The only move is {names[found.best_move]}."
    choice = f"The best move is {names[found.best_move]}."
    if not found.ties:
        return choice
    *others, last = (str(names[word]) for word in found.ties)
    ties = f"{', '.join(others)} and {last}" if others else last
    if found.method is Method.ROLLOUTS:
        return f"{choice} Its lead over {ties} is within the margin of error."
    return f"{choice} It ties with {ties}."


def _may_pair_a_face_down_card(rules: Rules, view: Position) -> bool:
    pairs_with_covers = rules.family is FamilyName.PYRAMID and rules.level is Level.RELAXED
    return pairs_with_covers and UNSEEN in view.tableau


def _stock_looks_cut_short(rules: Rules, view: Position) -> bool:
    """A short stock of named cards is suspect in a game that shows little sign of play."""
    is_short = len(view.stock) < rules.stock and UNSEEN not in view.stock
    return is_short and (all(view.tableau) or not view.waste)


def _pile(top: str, size: int) -> str:
    return f"{top} +{size - 1}" if size > 1 else top


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _unlisted_in_words(cards: int) -> str:
    if cards == 1:
        return "1 card that has gone is not listed. The odds would be sharper with it."
    return f"{cards} cards that have gone are not listed. The odds would be sharper with them."
