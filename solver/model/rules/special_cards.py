"""The Golf family's goals, wilds, plus slots and locks: how they are read, checked and named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.errors import InputError, quoted, whole_number
from golfsolve.solver.model.rules.layout import MOST_SLOTS, Slot, find_circle, slot_name

MOST_WILDS = 8
SPECIAL_SLOT_KEYS = ("goal", "plus", "locked_by")
_RANK_NAMED = {rank: rank for rank in RANKS} | {str(n): rank for n, rank in enumerate(RANKS, 1)}


@dataclass(frozen=True)
class Goal:
    """The game is won when `count` tableau cards of `rank`, such as `A`, have been played."""

    rank: str
    count: int


def goal_from(setting: object) -> Goal:
    """Read the level's key `goal`."""
    if isinstance(setting, Goal):
        setting = vars(setting)
    if not isinstance(setting, Mapping) or setting.keys() != {"rank", "count"}:
        raise InputError(
            f'goal must be a table such as {{ rank = "A", count = 2 }}, not {quoted(setting)}'
        )
    rank = _RANK_NAMED.get(quoted(setting["rank"]).strip("'").upper())
    if rank is None:
        raise InputError(f"goal.rank must be one of {RANKS}, not {quoted(setting['rank'])}")
    return Goal(rank, whole_number(setting["count"], "goal.count", 1, MOST_SLOTS))


def check_special_slots(slots: Sequence[Slot]) -> None:
    """Refuse a plus slot or a lock that no game could follow."""
    for index, slot in enumerate(slots):
        if fault := _fault_in_slot(index, slot):
            raise InputError(f"slot {slot_name(index, slot.user_id)} {fault}")
    if circle := find_circle([slot.covered_by + slot.locked_by for slot in slots]):
        names = ", ".join(slot_name(index, slots[index].user_id) for index in circle)
        has_lock = any(set(slots[index].locked_by).intersection(circle) for index in circle)
        what = "the locks and the covering go" if has_lock else "the covering goes"
        raise InputError(f"{what} in a circle, through slots {names}: none can ever be played")


def _fault_in_slot(index: int, slot: Slot) -> str | None:
    if index in slot.locked_by:
        return "is locked by itself, so it can never be played"
    if slot.plus and slot.goal:
        return "is a plus slot, whose card is never played, so it cannot be a goal"
    if slot.plus and slot.locked_by:
        return "is a plus slot, which empties itself once uncovered, so it cannot be locked"
    if slot.plus and not slot.covered_by:
        return "is a plus slot that starts uncovered: cover it, or add its cards to stock"
    return None


def special_cards_in_words(slots: Sequence[Slot], goal: Goal | None, wilds: int) -> list[str]:
    counts = {
        "goal card": sum(slot.goal for slot in slots),
        "locked card": sum(bool(slot.locked_by) for slot in slots),
        "plus card": sum(bool(slot.plus) for slot in slots),
        "wild": wilds,
    }
    words = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return [f"a goal of {goal.count} of rank {goal.rank}", *words] if goal else words
