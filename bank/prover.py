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
from functools import cache, lru_cache, reduce
from itertools import combinations, pairwise
from math import prod
from operator import and_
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
ONE_WILD = 1 << 63
"""This is above the bit of every slot."""
NO_POINTS = {"run": [], "peaks": [], "draw": 0, "clear": 0, "stock_left": 0}
COMMON_KEYS = {"variant", "level", "draw", "waste", "stock", "slots", "order", "fixed", "meta"}
GOLF_KEYS = COMMON_KEYS | {"decks", "jokers", "deck", "points", "goal", "wilds"}
PYRAMID_KEYS = COMMON_KEYS | {"family", "passes", "stock_top"}
PYRAMID_SLOT_KEYS = {"x", "y", "covered_by", "face_down", "rotation", "layer", "user_id", "meta"}
GOLF_SLOT_KEYS = PYRAMID_SLOT_KEYS | {"goal", "plus", "locked_by"}

Data = dict[str, Any]
Ending = tuple[int, int]
"""An ending is a way to stop: the cards needed, and the unused draws (in Pyramid, redeals)."""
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
        slot_keys = PYRAMID_SLOT_KEYS if self._is_pyramid else GOLF_SLOT_KEYS
        unknown |= {key for slot in rules["slots"] for key in slot} - slot_keys
        if unknown := unknown | (rules.get("points", {}).keys() - NO_POINTS.keys()):
            raise UnknownKeyError(f"the prover does not know the rule key {min(unknown)!r}")
        self._layout = GolfLayout(rules["slots"])
        self._masks = None if self._is_pyramid else BitsetMasks.if_small(self._layout)
        self.uses_only_bitsets = self._masks is not None and "points" not in rules
        """If this is true, no search is a walk, and each takes milliseconds."""

    def best_score(self, position: Data, below: int = ABOVE_ALL_SCORES) -> int | None:
        """Return the lowest score of any game, or None if no game scores less than `below`.

        A walk that passes its limits raises TooLargeError, here and in `best_points`.
        """
        # A score below `below` leaves at least this many draws or redeals unused.
        spare = max(1 - below, 0)
        draws = len(position["stock"]) + len(position.get("reserve", []))
        if spare > (position["redeals"] if self._is_pyramid else draws):
            return None
        if self._is_pyramid:
            endings = Pyramid(self._rules, position).walk(spare, Budget(self._poll))
        elif self._masks:
            endings = self._golf(position).sweep(self._masks, spare, self._poll)
        else:
            walk = self._golf(position).walk(spare, Budget(self._poll))
            endings = (ending for ending, _ in walk)
        best = min(left or -unused for left, unused in endings)
        return best if best < below else None

    def best_points(self, position: Data) -> int:
        """Return the most points that can still be gained. The rules must have points."""
        return max(points for _, points in self._golf(position).walk(0, Budget(self._poll)))

    def _golf(self, position: Data) -> "Golf":
        return Golf(self._rules, self._layout, position)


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


class GolfLayout:
    """This says what each slot waits for, in terms of the slots whose cards are played.

    A plus slot is empty exactly when its covers are. So to wait for it is to wait for them, and a
    tableau need not record it. A lock makes a card wait just as a cover does.
    """

    def __init__(self, slots: list[Data]) -> None:
        @cache
        def waits_for(slot: int) -> frozenset[int]:
            others = [*slots[slot]["covered_by"], *slots[slot].get("locked_by", [])]
            return frozenset().union(*(waits_for(s) if "plus" in slots[s] else {s} for s in others))

        self.waits_for = [waits_for(slot) for slot in range(len(slots))]
        self.plus: dict[int, int] = {
            s: each["plus"] for s, each in enumerate(slots) if "plus" in each
        }
        self.played = [slot for slot in range(len(slots)) if slot not in self.plus]
        self.goals = [slot for slot in self.played if "goal" in slots[slot]]
        covering = {cover for slot in slots for cover in slot["covered_by"]}
        self.peaks = mask_of(set(self.played) - covering)


class BitsetMasks:
    """These masks let a big integer serve as a bitset, with one bit for each tableau.

    The slots are cut into chains, in which each covers or locks the next, and so goes first. A
    tableau's bit has a mixed-radix number, with a digit for each chain: how many of its cards have
    gone. A play adds 1 to one digit, so one mask and one shift make it in a whole bitset at once.
    For example, two columns of 2 cards give 9 tableaux, numbered `a + 3 * b`. A play from the first
    column shifts a bitset by 1, and one from the second shifts it by 3.
    """

    @classmethod
    def if_small(cls, layout: GolfLayout) -> "BitsetMasks | None":
        """Cut the slots into chains greedily. Return None if a bitset would exceed MOST_BITS."""
        chains: list[list[int]] = []
        waiting = layout.played.copy()
        while waiting:
            slot = next(s for s in reversed(waiting) if layout.waits_for[s].isdisjoint(waiting))
            waiting.remove(slot)
            above = [chain for chain in chains if chain[-1] in layout.waits_for[slot]]
            if above:
                max(above, key=len).append(slot)
            else:
                chains.append([slot])
        return cls(layout, chains) if prod(len(c) + 1 for c in chains) <= MOST_BITS else None

    def __init__(self, layout: GolfLayout, chains: list[list[int]]) -> None:
        self.shift: dict[int, int] = {}
        """For each slot, this is what its play adds to a tableau's number."""
        gone: dict[int, int] = {}  # For each slot, this has the tableaux in which it is empty.
        size = 1
        for chain in chains:  # A new digit repeats each bitset so far, once for each of its values.
            offsets = [digit * size for digit in range(len(chain) + 1)]
            gone = {slot: sum(bits << at for at in offsets) for slot, bits in gone.items()}
            for depth, slot in enumerate(chain, 1):
                self.shift[slot] = size
                gone[slot] = sum((1 << size) - 1 << at for at in offsets[depth:])
            size *= len(offsets)
        self.every = (1 << size) - 1
        free = [reduce(and_, (gone[s] for s in others), self.every) for others in layout.waits_for]
        self.playable = {slot: free[slot] & ~gone[slot] for slot in layout.played}
        """For each slot, this has the tableaux in which it holds a card that waits for no other."""
        self._gone = gone | {slot: free[slot] for slot in layout.plus}
        self.by_total = lru_cache(maxsize=2)(self._by_total)

    def _by_total(self, weights: tuple[tuple[int, int], ...]) -> dict[int, int]:
        """Group the tableaux by the total weight of their empty slots. `weights` is by slot."""
        groups = {0: self.every}
        for slot, weight in weights:
            before, groups = groups, defaultdict(int)
            for total, tableaux in before.items():
                emptied = tableaux & self._gone[slot]
                groups[total] |= tableaux ^ emptied
                groups[total + weight] |= emptied
        return dict(groups)


class Golf:
    """This searches every game from one position of the Golf family.

    A game is a series of runs with a draw between each two. A run is the plays and wilds in a row,
    and may be empty. After a draw, the waste's top is the same in every game, so the tableau and
    the wilds in hand tell positions apart. The tableau also says how many cards the goal needs, and
    how many the plus slots have added. Both searches stop drawing when the stock and the reserve
    together have `spare` cards left.
    """

    def __init__(self, rules: Data, layout: GolfLayout, position: Data) -> None:
        self.rules, self.layout, self.position = rules, layout, position
        tableau = position["tableau"]
        self.ranks = {slot: rank_of(tableau[slot]) for slot in layout.played if tableau[slot]}
        self.slots_of: dict[int, list[int]] = defaultdict(list)
        for slot, rank in self.ranks.items():
            self.slots_of[rank].append(slot)
        self.plus = {slot: count for slot, count in layout.plus.items() if tableau[slot]}
        self.wilds: int = position.get("wilds", 0)
        # A win needs `needed` of the cards in the slots `counted`.
        if "goal" in rules:
            self.counted = self.slots_of.get(RANKS.index(rules["goal"]["rank"]), [])
            self.needed: int = position["goal_left"]
        else:
            self.counted = [slot for slot in layout.goals or layout.played if tableau[slot]]
            self.needed = len(self.counted)
        self.points_table: Data = rules.get("points", NO_POINTS)
        self.streak_points: list[int] = list(self.points_table["run"]) or [0]
        while len(self.streak_points) < position["streak"] + len(self.ranks):
            self.streak_points.append(2 * self.streak_points[-1] - self.streak_points[-2:][0])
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
        """Yield, for each run, the rank that it starts on and the cards then in the stock.

        The count leaves out what plus slots add on the way, so it may be below 0.
        """
        waste, stock = self.position["waste"], self.position["stock"]
        draws = [*stock, *self.position.get("reserve", [])]
        tops = [rank_of(waste[-1]) if waste else NO_CARD, *map(rank_of, draws)]
        return ((tops[drawn], len(stock) - drawn) for drawn in range(len(tops) - spare))

    def sweep(self, masks: BitsetMasks, spare: int, poll: Callable[[], None]) -> Iterator[Ending]:
        """Yield the best endings before each draw, by dynamic programming over whole bitsets."""
        by_counted = masks.by_total(tuple((slot, 1) for slot in self.counted))
        by_added = masks.by_total(tuple(self.plus.items()))
        won = by_counted.get(self.needed, 0)
        start = 1 << sum(shift for slot, shift in masks.shift.items() if slot not in self.ranks)
        before_draw = [start] + [0] * self.wilds  # Entry n is for games that have used n wilds.
        for first, in_stock in self._run_starts(spare):
            may_draw = sum(bits for added, bits in by_added.items() if in_stock + added > 0) & ~won
            anywhere = before_wild = 0
            for used, tableaux_at_start in enumerate(before_draw):
                poll()
                starts = {JOKER: before_wild}
                starts[first] = starts.get(first, 0) | tableaux_at_start
                before_wild = before_draw[used] = 0
                for top, tableaux in self._runs(masks, starts, won).items():
                    before_wild |= tableaux
                    for slot in self._slots_on(top) if self._must_play(top) else ():
                        tableaux ^= tableaux & masks.playable[slot]
                    before_draw[used] |= tableaux & may_draw
                anywhere |= before_wild
            if wins := anywhere & won:
                yield 0, in_stock + max(added for added, bits in by_added.items() if bits & wins)
                if not self.plus:  # Only a plus slot could make up for more draws.
                    return
            elif anywhere:
                most = next(n for n in reversed(range(len(by_counted))) if anywhere & by_counted[n])
                yield self.needed - most, 0

    def _runs(self, masks: BitsetMasks, starts: dict[int, int], won: int) -> dict[int, int]:
        """Return, by top rank, all the tableaux that plays alone lead to from those in `starts`.

        This is a worklist algorithm: it passes on only new tableaux, until it finds none.
        """
        reached = defaultdict(int, starts)
        # For each rank, these are the tableaux on whose top it fits, and has not been tried yet.
        untried: dict[int, int] = {}

        def pass_on(top: int, new: int) -> None:
            if new := new ^ (new & won):  # A win ends the game.
                for rank in self.ranks_on[top]:
                    untried[rank] = untried[rank] | new if rank in untried else new

        for top, tableaux in starts.items():
            pass_on(top, tableaux)
        while untried:
            rank = next(iter(untried))
            tableaux, before = untried.pop(rank), reached[rank]
            for slot in self.slots_of[rank]:
                if playable := tableaux & masks.playable[slot]:
                    reached[rank] |= playable << masks.shift[slot]
            if reached[rank] != before:
                pass_on(rank, reached[rank] ^ before)
        return reached

    def walk(self, spare: int, budget: Budget) -> Iterator[tuple[Ending, int]]:
        """Yield the best endings and the most points, for each draw, streak and top rank.

        Here a tableau is a mask of the slots that still hold a card, plus ONE_WILD for each wild in
        hand. The dicts map each tableau to the most points gained on the way to it, since the
        points to come do not depend on the way.
        """
        if not self.needed:
            yield (0, len(self.position["stock"])), 0
            return
        streak = self.position["streak"]
        before_draw = {mask_of(self.ranks) + self.wilds * ONE_WILD: 0}
        for first, in_stock in self._run_starts(spare):
            run, before_draw = {first: before_draw}, {}
            may_draw = in_stock + sum(self.plus.values()) > spare
            while run := {top: tableaux for top, tableaux in run.items() if tableaux}:
                longer: dict[int, dict[int, int]] = defaultdict(dict)
                for top, tableaux in self._with_wilds(run).items():
                    budget.spend(len(tableaux), len(before_draw))
                    yield from self._endings(tableaux, in_stock)
                    no_draw: set[int] = set()
                    for slot in self._slots_on(top):
                        card, waits = 1 << slot, mask_of(self.layout.waits_for[slot])
                        playable = [left for left in tableaux if left & (card | waits) == card]
                        for left in playable:
                            points = tableaux[left] + self._gain(left, slot, streak)
                            keep_most(longer[self.ranks[slot]], left ^ card, points)
                        budget.spend(0, sum(map(len, longer.values())))
                        no_draw.update(playable if self._must_play(top) else ())
                    for left in tableaux.keys() - no_draw if may_draw else ():
                        if in_stock > 0 or in_stock + self._added(left) > 0:
                            keep_most(before_draw, left, tableaux[left] + self.points_table["draw"])
                run, streak = longer, streak + 1
            streak = 0

    def _with_wilds(self, run: dict[int, dict[int, int]]) -> dict[int, dict[int, int]]:
        """Add the positions after a wild, which keeps the streak.

        A wild on a joker is left out: it changes nothing but the wilds in hand.
        """
        if not self.wilds:
            return run
        on_joker = dict(run.get(JOKER, {}))
        for top in run.keys() - {JOKER}:
            for left, points in run[top].items():
                if left >= ONE_WILD:
                    keep_most(on_joker, left - ONE_WILD, points)
        return run | {JOKER: on_joker}

    def _endings(self, tableaux: dict[int, int], in_stock: int) -> Iterator[tuple[Ending, int]]:
        """Yield each win, and take it out of `tableaux`. Then yield the best of the others."""
        counted, unneeded = mask_of(self.counted), len(self.counted) - self.needed
        for left in [left for left in tableaux if (left & counted).bit_count() == unneeded]:
            unused = in_stock + self._added(left)
            bonus = self.points_table["clear"] + self.points_table["stock_left"] * unused
            yield (0, unused), tableaux.pop(left) + bonus
        if tableaux:
            fewest = min((left & counted).bit_count() for left in tableaux)
            yield (fewest - unneeded, 0), max(tableaux.values())

    def _added(self, left: int) -> int:
        """Count the cards that plus slots have added on the way to the tableau `left`."""
        waits_for = self.layout.waits_for
        return sum(n for slot, n in self.plus.items() if not left & mask_of(waits_for[slot]))

    def _gain(self, left: int, slot: int, streak: int) -> int:
        """Return the points for playing `slot` from the tableau `left`, but not for a win."""
        gain, peaks = self.streak_points[streak], self.layout.peaks
        if peaks >> slot & 1:
            gone = (peaks & ~left).bit_count()
            gain += sum(self.points_table["peaks"][gone : gone + 1])  # Past the list, it is 0.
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
