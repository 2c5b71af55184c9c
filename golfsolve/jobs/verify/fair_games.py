"""The expert plays a fair bank's deals again.

This is no independent proof, as it is the same expert that made the bank. It shows that the bank is
what that expert gives, and so that no line in it came from a look at a hidden card.
"""

from golfsolve.bank.claims import Claim
from golfsolve.game import Game
from golfsolve.jobs.checked import checked_fair_line
from golfsolve.solver.expert.version import EXPERT_VERSION
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import cards_in_reach
from golfsolve.solver.model.rules.rule_set import Rules


def replay_expert(rules: Rules, cards: str, claim: Claim) -> bool | str:
    """Return True if the claim holds, False if it is another version's, or else the refutation."""
    if claim.expert != EXPERT_VERSION:
        return False
    line = checked_fair_line(rules, cards)
    if claim.fair_solution is None:
        return line is None or "the expert should lose it, but wins it"
    if line is None:
        return "the expert should win it, but loses it"
    game = Game(rules, cards)
    for played, claimed in zip(line.split(), claim.fair_solution.split(), strict=False):
        # With nothing hidden any win is fair, and a later solver may well choose another.
        if UNSEEN not in cards_in_reach(rules, game.view()):
            break
        game, other = game.play(played), game.play(claimed)
        if game.moves != other.moves:
            return (
                f"move {len(game.moves)} of fair_solution is {other.moves[-1]}, "
                f"but the expert plays {game.moves[-1]}"
            )
    return True
