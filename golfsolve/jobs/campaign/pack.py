"""The pack is one JSON object, which pack.schema.json describes."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfsolve.bank.exports.contents import inert_json
from golfsolve.bank.files import open_input, replacing
from golfsolve.jobs.campaign.levels import Fit, Request
from golfsolve.solver.families import family_of
from golfsolve.solver.model.rules.layout import drawing_order
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play, reserve_size

FORMAT, VERSION = "golfsolve-pack", 1


@dataclass(frozen=True)
class CampaignLevel:
    """This is one level of a pack. Its `rules` have the stock that was chosen."""

    rules: Rules
    target: float
    win_rate: float | None
    """This is None if the level has no deal."""
    near_miss: float | None
    """This is None if no game was lost."""
    deals: list[dict[str, Any]]
    """Each deal is plain data, as in the pack."""
    shortfall: str | None
    """This says how the level misses what was asked of it, if it does."""
    is_new: bool
    """This run worked the level out, and did not find it saved."""

    def to_json(self) -> dict[str, Any]:
        """Return the level as the pack has it."""
        return {
            "rules": self.rules.to_json(),
            "drawing_order": drawing_order(self.rules.slots),
            "target": self.target,
            "win_rate": self.win_rate,
            "near_miss": self.near_miss,
            "shortfall": self.shortfall,
            "deals": self.deals,
        }


def shortfall_in_words(rules: Rules, request: Request, fit: Fit) -> str | None:
    faults = []
    if len(fit.deals) < request.deals:
        reason = family_of(rules).why_never_won(rules)
        found = f"only {len(fit.deals)} of {request.deals} winnable deals were found"
        faults.append(f"{found}: {reason}" if reason else found)
    if error := fit.win_rate_error(request):
        side, remedy = ("above", "smaller") if error > 0 else ("below", "larger")
        is_at_end = fit.stock == request.stocks[0 if error > 0 else -1]
        spare_cards = len(rules.deck) - cards_in_play(rules) - reserve_size(rules)
        has_room = fit.stock if error > 0 else spare_cards
        faults.append(
            f"its win rate of {fit.win_rate:.1%} is {100 * abs(error):.1f} points {side} "
            f"the target of {request.target:.1%}"
            + (f" (try a stock {remedy} than {fit.stock})" if is_at_end and has_room else "")
        )
    if short := fit.near_miss_shortfall(request):
        faults.append(
            f"{fit.near_miss:.1%} of its losses are near misses, which is {100 * short:.1f} points "
            f"below the {request.near_miss:.1%} that near_miss asks for"
        )
    return "; ".join(faults) or None


def is_pack(path: Path) -> bool:
    """A pack of a later version does not count, since this release cannot write it again."""
    with open_input(path) as file, suppress(ValueError, KeyError, TypeError, RecursionError):
        pack = json.load(file)
        return bool(pack["format"] == FORMAT and pack["version"] <= VERSION)
    return False


def write_pack(path: Path, player: str, levels: Sequence[CampaignLevel]) -> None:
    with replacing(path) as file:
        file.writelines(text.encode() for text in _pack_text(player, levels))


def _pack_text(player: str, levels: Sequence[CampaignLevel]) -> Iterator[str]:
    """Give each deal a line of its own, so that a diff of two packs shows what changed."""
    yield f'{{"format":"{FORMAT}","version":{VERSION},"player":"{player}","levels":['
    for index, level in enumerate(levels):
        fields = level.to_json()
        deals = ",\n".join(map(inert_json, fields.pop("deals")))
        opening = inert_json(fields).removesuffix("}")
        yield f'{"," if index else ""}\n{opening},"deals":[\n{deals}\n]}}'
    yield "\n]}\n"
