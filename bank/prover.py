"""The independent prover: it tries every game, to show that no better one exists.

Like the checker, it imports only the standard library and shares no code with the solver. It is
forward dynamic programming: it visits each reachable position once, with no bound and no prune that
could be wrong. A small Golf layout is searched a whole bitset of tableaux at a time. Larger ones,
points and Pyramid are walked one position at a time, and the walk gives up if there are too many.

It takes rules that the checker has accepted, and a position in the checker's form.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import prod
from typing import Any

MOST_BITS = 2**24
"""A layout that needs a longer bitset than this is walked instead."""
MOST_VISITED = 10_000_000
"""A walk gives up after visiting this many positions, which bounds its time."""
MOST_HELD = 1_000_000
"""A walk gives up when this many positions wait for a visit, which bounds its memory."""
PYRAMID_COST = 4
"""A visit in Pyramid goes through the whole stock, so it counts as this many."""

RANKS = "A23456789TJQK"
JOKER, NO_CARD = 13, 14
"""These two follow the ranks 0 to 12. NO_CARD is the top of an empty waste."""
ABOVE_ALL_SCORES = 256
NO_POINTS = {"run": [], "peaks": [], "draw": 0, "clear": 0, "stock_left": 0}
COMMON_KEYS = {"variant", "level", "draw", "waste", "stock", "slots", "order", "fixed", "meta"}
GOLF_KEYS = COMMON_KEYS | {"decks", "jokers", "deck", "points"}
PYRAMID_KEYS = COMMON_KEYS | {"family", "passes", "stock_top"}
SLOT_KEYS = {"x", "y", "covered_by", "face_down", "rotation", "layer", "user_id", "meta"}

Data = dict[str, Any]
Ending = tuple[int, int]
"""An ending is a way to stop: the cards left, and the unused draws (in Pyramid, redeals)."""
Moment = tuple[int, int]
"""A moment in Pyramid is the redeals used, and the place in the pile where the stock begins."""


class TooLargeError(Exception):
    """The search was given up, and shows nothing."""


class UnknownKeyError(Exception):
    """The rules have a key that the prover does not know, so it would search another game."""


class Prover:
    """A prover searches under one rule set. It often calls `poll`, which may raise to stop it."""

    def __init__(self, rules: Data, poll: Callable[[], None] = lambda: None) -> None:
        self._rules, self._poll = rules, poll
        self._is_pyramid = rules.get("family") == "pyramid"
        unknown = rules.keys() - (PYRAMID_KEYS if self._is_pyramid else GOLF_KEYS)
        unknown |= {key for slot in rules["slots"] for key in slot} - SLOT_KEYS
        if unknown := unknown | (rules.get("points", {}).keys() - NO_POINTS.keys()):
            raise UnknownKeyError(f"the prover does not know the rule key {min(unknown)!r}")
        self._masks = None if self._is_pyramid else BitsetMasks.if_small(rules["slots"])
        self.uses_only_bitsets = self._masks is not None and "points" not in rules
        """If this is true, no search is a walk, and each takes milliseconds."""

    def best_score(self, position: Data, below: int = ABOVE_ALL_SCORES) -> int | None:
        """Return the lowest score of any game, or None if no game scores less than `below`.

        A walk that passes its limits raises TooLargeError, here and in `best_points`.
        """
        # A score below `below` leaves at least this many draws or redeals unused.
        spare = max(1 - below, 0)
        if spare > (position["redeals"] if self._is_pyramid else len(position["stock"])):
            return None
        if self._is_pyramid:
            endings = Pyramid(self._rules, position).walk(spare, Budget(self._poll))
        elif self._masks:
            endings = Golf(self._rules, position).sweep(self._masks, spare, self._poll)
        else:
            walk = Golf(self._rules, position).walk(spare, Budget(self._poll))
            endings = (ending for ending, _ in walk)
        best = min(left or -unused for left, unused in endings)
        return best if best < below else None

    def best_points(self, position: Data) -> int:
        """Return the most points that can still be gained. The rules must have points."""
        return max(points for _, points in Golf(self._rules, position).walk(0, Budget(self._poll)))


class Budget:
    """A budget counts a walk's positions, and raises TooLargeError when they pass a limit."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self._poll, self._visited = poll, 0

    def spend(self, visited: int, held: int) -> None:
        self._poll()
        self._visited += visited
        if self._visited > MOST_VISITED or held > MOST_HELD:
            raise TooLargeError


def rank_of(card: str) -> int:
    return JOKER if card == "JK" else RANKS.index(card[0])


def mask_of(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


class BitsetMasks:
    """These masks let a big integer serve as a bitset, with one bit for each tableau.

    The slots are cut into chains, in which each covers the next and so must go before it. A
    tableau's bit has a mixed-radix number, with a digit for each chain: how many of its cards have
    gone. A play adds 1 to one digit, so one mask and one shift make it in a whole bitset at once.
    For example, two columns of 2 cards give 9 tableaux, numbered `a + 3 * b`. A play from the first
    column shifts a bitset by 1, and one from the second shifts it by 3.
    """

    @classmethod
    def if_small(cls, slots: list[Data]) -> "BitsetMasks | None":
        """Cut the slots into chains greedily. Return None if a bitset would exceed MOST_BITS."""
        chains: list[list[int]] = []
        waiting = list(range(len(slots)))
        while waiting:
            slot = next(s for s in reversed(waiting) if not {*slots[s]["covered_by"]} & {*waiting})
            waiting.remove(slot)
            above = [chain for chain in chains if chain[-1] in slots[slot]["covered_by"]]
            if above:
                max(above, key=len).append(slot)
            else:
                chains.append([slot])
        return cls(slots, chains) if prod(len(c) + 1 for c in chains) <= MOST_BITS else None

    def __init__(self, slots: list[Data], chains: list[list[int]]) -> None:
        self.shift = [0] * len(slots)
        """For each slot, this is what its play adds to a tableau's number."""
        self.by_cards_gone = [1]
        """Entry n is the bitset of the tableaux from which n cards have gone."""
        gone: dict[int, int] = {}  # For each slot, this has the tableaux in which it is empty.
        size = 1
        for chain in chains:  # A new digit repeats each bitset so far, once for each of its values.
            offsets = [digit * size for digit in range(len(chain) + 1)]
            gone = {slot: sum(bits << at for at in offsets) for slot, bits in gone.items()}
            for depth, slot in enumerate(chain, 1):
                self.shift[slot] = size
                gone[slot] = sum((1 << size) - 1 << at for at in offsets[depth:])
            shorter, self.by_cards_gone = self.by_cards_gone, [0] * (len(gone) + 1)
            for digit, at in enumerate(offsets):
                for count, bits in enumerate(shorter):
                    self.by_cards_gone[count + digit] |= bits << at
            size *= len(offsets)
        self.uncovered = [(1 << size) - 1 ^ gone[slot] for slot in range(len(slots))]
        """For each slot, this has the tableaux in which it holds a card that nothing covers."""
        for index, slot_data in enumerate(slots):
            for cover in slot_data["covered_by"]:
                self.uncovered[index] &= gone[cover]


class Golf:
    """This searches every game from one position of the Golf family.

    A game is a series of runs with a draw between each two. A run is the plays made in a row, and
    may be empty. After a draw, the waste's top is the same in every game, so the tableau alone
    tells positions apart. Both searches stop drawing when `spare` cards are left in the stock.
    """

    def __init__(self, rules: Data, position: Data) -> None:
        self.rules, self.position = rules, position
        self.ranks = {slot: rank_of(card) for slot, card in enumerate(position["tableau"]) if card}
        self.slots_of: dict[int, list[int]] = defaultdict(list)
        for slot, rank in self.ranks.items():
            self.slots_of[rank].append(slot)
        self.points_table: Data = rules.get("points", NO_POINTS)
        self.streak_points: list[int] = list(self.points_table["run"]) or [0]
        while len(self.streak_points) < position["streak"] + len(self.ranks):
            self.streak_points.append(2 * self.streak_points[-1] - self.streak_points[-2:][0])
        covering = [cover for slot in rules["slots"] for cover in slot["covered_by"]]
        self.peaks = mask_of(range(len(rules["slots"]))) ^ mask_of(covering)
        # For each top rank of the waste, these are the tableau's ranks that may be played on it.
        self.ranks_on = [
            [rank for rank in self.slots_of if self._fits(rank, top)] for top in range(NO_CARD + 1)
        ]

    def _fits(self, rank: int, top: int) -> bool:
        if top == NO_CARD or JOKER in (rank, top):
            return True
        if self.rules["level"] == "strict" and RANKS[top] == "K":
            return False
        return abs(rank - top) == 1 or (abs(rank - top) == 12 and self.rules["level"] == "relaxed")

    def _slots_on(self, top: int) -> list[int]:
        return [slot for rank in self.ranks_on[top] for slot in self.slots_of[rank]]

    def _must_play(self, top: int) -> bool:
        """Tell whether a card that can be played forbids a draw."""
        return self.rules["draw"] == "stuck" or top == NO_CARD

    def _run_starts(self, spare: int) -> Iterator[tuple[int, int]]:
        """Yield, for each run, the rank that it starts on and the cards then in the stock."""
        waste, stock = self.position["waste"], self.position["stock"]
        tops = [rank_of(waste[-1]) if waste else NO_CARD, *map(rank_of, stock)]
        return zip(tops, range(len(stock), spare - 1, -1), strict=False)

    def sweep(self, masks: BitsetMasks, spare: int, poll: Callable[[], None]) -> Iterator[Ending]:
        """Yield the best ending before each draw, by dynamic programming over whole bitsets."""
        size = len(self.position["tableau"])
        before_draw = 1 << sum(masks.shift[slot] for slot in range(size) if slot not in self.ranks)
        for first, in_stock in self._run_starts(spare):
            poll()
            reached = self._runs(masks, first, before_draw)
            anywhere = before_draw = 0
            for top, tableaux in reached.items():
                anywhere |= tableaux
                for slot in self._slots_on(top) if self._must_play(top) else ():
                    tableaux ^= tableaux & masks.uncovered[slot]
                before_draw |= tableaux
            gone = next(n for n in range(size, -1, -1) if anywhere & masks.by_cards_gone[n])
            yield size - gone, in_stock
            if gone == size:
                return

    def _runs(self, masks: BitsetMasks, first: int, start: int) -> dict[int, int]:
        """Return, by top rank, all the tableaux that plays alone lead to from those in `start`.

        This is a worklist algorithm: it passes on only new tableaux, until it finds none.
        """
        reached = defaultdict(int, {first: start})
        # For each rank, these are the tableaux on whose top it fits, and has not been tried yet.
        untried = dict.fromkeys(self.ranks_on[first], start)
        while untried:
            rank = next(iter(untried))
            tableaux, before = untried.pop(rank), reached[rank]
            for slot in self.slots_of[rank]:
                if playable := tableaux & masks.uncovered[slot]:
                    reached[rank] |= playable << masks.shift[slot]
            if reached[rank] != before:
                new = reached[rank] ^ before
                for other in self.ranks_on[rank]:
                    untried[other] = untried[other] | new if other in untried else new
        return reached

    def walk(self, spare: int, budget: Budget) -> Iterator[tuple[Ending, int]]:
        """Yield the best ending and the most points, for each draw, streak and top rank.

        Here a tableau is a mask of the slots that still hold a card. The dicts map each tableau to
        the most points gained on the way to it, since the points to come do not depend on the way.
        """
        before_draw, streak = {mask_of(self.ranks): 0}, self.position["streak"]
        for first, in_stock in self._run_starts(spare):
            run, before_draw = {first: before_draw}, {}
            while run := {top: tableaux for top, tableaux in run.items() if tableaux}:
                longer: dict[int, dict[int, int]] = defaultdict(dict)
                for top, tableaux in run.items():
                    budget.spend(len(tableaux), len(before_draw))
                    yield (min(map(int.bit_count, tableaux)), in_stock), max(tableaux.values())
                    no_draw = {0}  # A clear tableau ends the game.
                    for slot in self._slots_on(top):
                        card, covers = 1 << slot, mask_of(self.rules["slots"][slot]["covered_by"])
                        playable = [left for left in tableaux if left & (card | covers) == card]
                        for left in playable:
                            points = tableaux[left] + self._gain(left, slot, streak, in_stock)
                            keep_most(longer[self.ranks[slot]], left ^ card, points)
                        budget.spend(0, sum(map(len, longer.values())))
                        no_draw.update(playable if self._must_play(top) else ())
                    for left in tableaux.keys() - no_draw if in_stock > spare else ():
                        keep_most(before_draw, left, tableaux[left] + self.points_table["draw"])
                run, streak = longer, streak + 1
            streak = 0

    def _gain(self, left: int, slot: int, streak: int, in_stock: int) -> int:
        """Return the points for playing `slot` from the tableau `left`."""
        gain = self.streak_points[streak]
        if self.peaks >> slot & 1:
            gone = (self.peaks & ~left).bit_count()
            gain += sum(self.points_table["peaks"][gone : gone + 1])  # Past the list, it is 0.
        if left == 1 << slot:
            gain += self.points_table["clear"] + self.points_table["stock_left"] * in_stock
        return gain


def keep_most(best: dict[int, int], key: int, value: int) -> None:
    if key not in best or best[key] < value:
        best[key] = value


class Pyramid:
    """This searches every game from one position of Pyramid.

    The pile is the waste and the stock laid end to end. Draws and redeals never change its order,
    so a position is the cards left and a `Moment`. Draws lead from a moment to every later one, so
    for each set of cards the earliest moment dominates, and only that one is kept.
    """

    def __init__(self, rules: Data, position: Data) -> None:
        cards = [*position["tableau"], *position["waste"], *position["stock"]]
        self.rules, self.redeals = rules, position["redeals"]
        self.values = {place: rank_of(card) + 1 for place, card in enumerate(cards) if card}
        self.size = len(position["tableau"])
        self.pile = range(self.size, len(cards))
        self.first_in_stock = len(cards) - len(position["stock"])
        slots = [slot for slot in self.values if slot < self.size]
        self.covers = {slot: mask_of(rules["slots"][slot]["covered_by"]) for slot in slots}
        self.tableau_groups = []
        """This lists the tableau's kings and pairs, each with the cards that must go first."""
        for group in [*combinations(slots, 1), *combinations(slots, 2)]:
            if sum(self.values[slot] for slot in group) == 13:
                covers = self.covers[group[0]] | self.covers[group[-1]]
                may_cover = mask_of(group) if rules["level"] == "relaxed" else 0
                self.tableau_groups.append((mask_of(group), covers & ~may_cover))
        self.on_tableau = lru_cache(maxsize=2**14)(self._on_tableau)

    def walk(self, spare: int, budget: Budget) -> Iterator[Ending]:
        """Yield an ending for each set of cards that can be reached with `spare` redeals unused."""
        tableau = (1 << self.size) - 1
        counted = -1 if self.rules["level"] == "strict" else tableau
        # A position is a mask of the cards left. A removal lowers their count, so the positions
        # are visited by falling count, and each one's earliest moment is final by its turn.
        by_count: list[dict[int, Moment]] = [{} for _ in range(len(self.values) + 1)]
        by_count[-1][mask_of(self.values)] = (0, self.first_in_stock)
        too_late = (self.redeals - spare + 1, 0)
        while by_count:
            for left, moment in by_count.pop().items():
                budget.spend(PYRAMID_COST, sum(map(len, by_count[-2:])))
                yield (left & counted).bit_count(), self.redeals - moment[0]
                if not left & counted:
                    continue
                for cards, when in self._removals(left, moment):
                    after = left ^ cards
                    earliest = by_count[after.bit_count()]
                    if when < earliest.get(after, too_late):
                        earliest[after] = when

    def _removals(self, left: int, now: Moment) -> Iterator[tuple[int, Moment]]:
        """Yield each removal's cards, and the moment after it when made at the first chance."""
        removals, partners = self.on_tableau(left & (1 << self.size) - 1)
        for cards in removals:
            yield cards, now
        used, stock_start = now
        pile = [place for place in self.pile if left >> place & 1]
        drawn = bisect_left(pile, stock_start)
        for index, place in enumerate(pile):
            # The waste's top card is available now. One beneath it has to wait for a redeal.
            for partner in partners[self.values[place]]:
                yield 1 << place | partner, (used + (index < drawn - 1), place + 1)
        for under, place in pairwise(pile) if self.rules["stock_top"] == "up" else ():
            # Two cards of the pile meet when the first is on the waste and the second is next.
            if self.values[under] + self.values[place] == 13:
                yield 1 << under | 1 << place, (used + (place < stock_start), place + 1)

    def _on_tableau(self, left: int) -> tuple[list[int], list[list[int]]]:
        """Return the removals within the tableau, and by value the partners of a pile's card."""
        removals = [cards for cards, on in self.tableau_groups if not (cards & ~left or on & left)]
        partners: list[list[int]] = [[] for _ in range(13)] + [[0]]  # A king goes with nothing.
        for slot, covers in self.covers.items():
            if left >> slot & 1 and not covers & left and self.values[slot] < 13:
                partners[13 - self.values[slot]].append(1 << slot)
        return removals, partners
