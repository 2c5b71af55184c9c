"""The independent checker: it replays solutions and reads banks, and trusts nothing in them.

A solution is a certificate, and this is its verifier. It imports only the standard library and
repeats the rules on purpose, so that it and the solver cannot be wrong in the same way. It shows
that a score can be reached. That none is better is for prover.py to show.

A score is the number of cards still needed after a loss. After a win it is minus the number of
draws (in Pyramid, redeals) that were not needed, so lower is always better.

Run it alone:  python checker.py BANK
"""

import hashlib
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, starmap
from pathlib import Path
from typing import Any, BinaryIO

FORMAT = "golfsolve-bank"
VERSION = 3
LONGEST_LINE = 64 * 1024
LAST_NUMBER = 2**32 - 1
LAST_PYSOL_NUMBER = 10**20
RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
JOKER = "JK"
CARDS = frozenset([*DECK, JOKER])
TIERS = ("easy", "medium", "hard")
RULE_KEYS = ("variant", "level", "draw", "waste", "stock", "slots")
FOUND_POINTS_KEYS = ("found_points", "found_points_solution")
RECIPE_KEYS = ("source", "max_left", "grader", "difficulty")
FAMILY_KEYS = {
    "golf": ("order", "fixed", "decks", "jokers", "deck", "points"),
    "pyramid": ("order", "fixed", "family", "passes", "stock_top"),
}
VERSION_3_KEYS = {"golf": ("meta", "wilds", "goal"), "pyramid": ("meta",)}
LABEL_KEYS = ("rotation", "layer", "user_id", "meta")
VERSION_3_SLOT_KEYS = {"golf": (*LABEL_KEYS, "goal", "plus", "locked_by"), "pyramid": LABEL_KEYS}

Data = dict[str, Any]
Words = str | list[str]
"""Cards or moves come as text, with one space between two words, or as a list."""


class RejectedError(Exception):
    """A solution or a bank is wrong. The message says where and why."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RejectedError(otherwise)


def is_whole(value: Any, low: int, high: int = 2**63) -> bool:
    """Tell whether `value` is an integer from `low` to `high`. A bool or a float is not one."""
    return type(value) is int and low <= value <= high


def require_keys(data: Any, what: str, *keys: str, optional: Sequence[str] = ()) -> None:
    """Require an object with all of `keys`, any of `optional`, and nothing else.

    An unknown key could change what the others mean, so it is refused like a missing one.
    """
    require(isinstance(data, dict), f"{what}: missing, or not an object")
    for key in data:
        require(key in keys or key in optional, f"{what}: unknown key {key!r:.40}")
    for key in keys:
        require(key in data, f"{what}: {key} is missing")


class Referee:
    """A referee judges games under one rule set, which it reads from plain data.

    A game starts from a deal's cards, or from a position: `tableau` (None where a card has gone),
    `waste` (top last), `stock` (next draw first), `redeals` (those left) and `streak`. Where the
    rules need them, it also has `wilds`, `reserve` (what plus slots will add) and `goal_left`.
    """

    def __init__(self, rules: Any, version: int = VERSION) -> None:
        check_rules(rules, version)
        self.size = len(rules["slots"])
        self.stock_start = self.size + (rules["waste"] != "empty")
        self.stock_end: int = self.stock_start + rules["stock"]
        self.reserve_end: int = self.stock_end + sum(slot.get("plus", 0) for slot in rules["slots"])
        self.counters = {"redeals": rules.get("passes", 1) - 1, "streak": 0}
        if "wilds" in rules:
            self.counters["wilds"] = rules["wilds"]
        if "goal" in rules:
            self.counters["goal_left"] = rules["goal"]["count"]
        self.deck = deck_of(rules)
        self.cards, self.sorted_deck = set(self.deck), sorted(self.deck)
        self.order: list[int] = rules.get("order", [])
        self.fixed = {int(place): card for place, card in rules.get("fixed", {}).items()}
        if rules["waste"] in CARDS:
            first = self.fixed.setdefault(self.size, rules["waste"])
            require(first == rules["waste"], "rules: two cards are fixed as the first waste card")
        size = len(self.deck)
        require(self.reserve_end <= size, f"rules: they need more than {size} cards")
        require(sorted(self.order) in ([], list(range(size))), "rules: order is no permutation")
        require(all(place < size for place in self.fixed), "rules: a fixed place is past the deck")
        lacking = Counter(self.fixed.values()) - Counter(self.deck)
        require(not lacking, "rules: the deck lacks a fixed card")
        self._game = Pyramid(rules) if rules.get("family") == "pyramid" else Golf(rules, self.deck)

    def check(self, start: Words | Data, solution: Words, score: int) -> None:
        """Raise RejectedError unless `solution` is a legal game with this score."""
        if (actual := self.replay(start, solution)) != score:
            raise RejectedError(f"the solution scores {actual}, not the claimed {score}")

    def replay(self, start: Words | Data, solution: Words) -> int:
        """Play a solution out, and return its score."""
        position, moves = self._position(start), _words(solution)
        score = self._game.play(position, moves)
        if moves and not self._game.removes(position, moves[-1]):
            needless = "wild" if moves[-1] == "wild" else "draw"
            raise RejectedError(f"the solution ends with a needless {needless}")
        return score

    def score(self, start: str | Data, moves: Sequence[str]) -> int:
        """Return the score of a player's moves, which may say `draw` and may end with one."""
        return self._game.play(self._position(start), moves, by_player=True)

    def points(self, start: str | Data, solution: str) -> int:
        """Play a line out, and add up its points."""
        if not isinstance(self._game, Golf) or self._game.points_table is None:
            raise RejectedError("these rules have no points")
        return self._game.points(self._position(start), _words(solution))

    def check_points(self, start: str | Data, solution: str, points: int) -> None:
        gained = self.points(start, solution)
        require(gained == points, f"the line gains {gained} points, not the claimed {points}")

    def _position(self, start: Words | Data) -> Data:
        return start if isinstance(start, dict) else self.opening(start)

    def opening(self, cards: Words) -> Data:
        """Return the position that a deal starts from, if its cards are a deal of these rules."""
        deck = cards.split(" ") if isinstance(cards, str) else cards
        if not self._is_full_deck(deck):
            raise RejectedError(self._fault_in_deck(deck))
        for place, card in self.fixed.items():
            if deck[place] != card:
                is_waste = self.size == place < self.stock_start
                where = "the waste starts with" if is_waste else f"place {place} has"
                raise RejectedError(f"{where} {deck[place]}, not {card}")
        position: Data = {
            "tableau": deck[: self.size],
            "waste": deck[self.size : self.stock_start],
            "stock": deck[self.stock_start : self.stock_end],
            **self.counters,
        }
        if self.reserve_end > self.stock_end:
            position["reserve"] = deck[self.stock_end : self.reserve_end]
        return position

    def _is_full_deck(self, deck: list[str]) -> bool:
        # Where no card repeats, a comparison of sets is quicker than a sort.
        if len(deck) == len(self.deck) == len(self.cards):
            return not self.cards.difference(deck)
        return sorted(deck) == self.sorted_deck

    def _fault_in_deck(self, deck: list[str]) -> str:
        for card, count in Counter(deck).items():
            held = self.deck.count(card)
            if not held:
                return f"the deck has {card!r:.20}, which is not a card of this game"
            if count > held:
                return f"the deck has {card} more than {'once' if held == 1 else f'{held} times'}"
        return f"the deck lacks {' '.join(sorted((Counter(self.deck) - Counter(deck)).elements()))}"

    def deal(self, number: int) -> str:
        """Return a deal number's cards: a Fisher-Yates shuffle by the generator mulberry32."""
        deck, state, mask = self.deck.copy(), number, 0xFFFFFFFF
        for place in range(len(deck) - 1, 0, -1):
            state = (state + 0x6D2B79F5) & mask
            bits = (state ^ state >> 15) * (state | 1) & mask
            bits ^= (bits + (bits ^ bits >> 7) * (bits | 61)) & mask
            other = (bits ^ bits >> 14) * (place + 1) >> 32
            deck[place], deck[other] = deck[other], deck[place]
        if self.order:
            deck = [deck[place] for place in self.order]
        for card in self.fixed.values():
            deck.remove(card)
        for place in sorted(self.fixed):
            deck.insert(place, self.fixed[place])
        return " ".join(deck)


class Golf:
    """In the Golf family, a move plays an uncovered card one rank from the waste's, or draws.

    A play is written as its card, with `@slot` if the deck repeats that card. A draw is written as
    the card that it turns up. The move `wild` puts a joker from the player's hand on the waste.
    """

    def __init__(self, rules: Data, deck: list[str]) -> None:
        self.level: str = rules["level"]
        self.must_be_stuck: bool = rules["draw"] == "stuck"
        self.covered_by: list[list[int]] = [slot["covered_by"] for slot in rules["slots"]]
        slots = list(enumerate(rules["slots"]))
        self.waits_for = [slot["covered_by"] + slot.get("locked_by", []) for _, slot in slots]
        self.plus: dict[int, int] = {at: slot["plus"] for at, slot in slots if "plus" in slot}
        self.goal_slots = {at for at, slot in slots if "goal" in slot}
        self.goal_rank: str | None = rules["goal"]["rank"] if "goal" in rules else None
        self.every_card_counts = not (self.plus or self.goal_slots or self.goal_rank)
        won = "the goal is reached" if self.goal_slots or self.goal_rank else "the tableau is clear"
        self.game_over = f"the game is over, as {won}"
        self.points_table: Data | None = rules.get("points")
        self.cards = set(deck)
        self.repeated = {card for card, count in Counter(deck).items() if count > 1}
        self.fits_on = {top: {c for c in self.cards if self._fits(c, top)} for top in self.cards}
        # Any card may be played on an empty waste, or on a wild.
        self.fits_on[""] = self.fits_on[JOKER] = self.cards

    def _fits(self, card: str, top: str) -> bool:
        if JOKER in (card, top):
            return True
        if self.level == "strict" and top[0] == "K":
            return False
        distance = abs(RANKS.index(card[0]) - RANKS.index(top[0]))
        return distance == 1 or (distance == 12 and self.level == "relaxed")

    def _play_words(self, position: Data) -> list[str | None]:
        """Return, for each slot, the word that plays its card."""
        cards: list[str | None] = position["tableau"]
        if not self.repeated:
            return cards
        return [f"{card}@{at}" if card in self.repeated else card for at, card in enumerate(cards)]

    def removes(self, position: Data, word: str) -> bool:
        """Tell whether a legal move takes a card from the tableau, as no draw or wild does."""
        is_draw = word in position["stock"] or word in position.get("reserve", ())
        return not is_draw and word != "wild"

    def play(self, position: Data, moves: Sequence[str], by_player: bool = False) -> int:
        """Return the score after the moves, or raise RejectedError at the first illegal one.

        With `by_player`, a draw may also be written `draw`.
        """
        tableau, stock = list(position["tableau"]), list(position["stock"])
        slot_named = {word: slot for slot, word in enumerate(self._play_words(position))}
        waits_for, fits_on, every_card_counts = self.waits_for, self.fits_on, self.every_card_counts
        needed, wilds = self._cards_needed(position), position.get("wilds", 0)
        top = position["waste"][-1] if position["waste"] else ""
        drawn, fault, words, any_draw = 0, None, iter(moves), by_player and "draw"
        for word in words:
            if (slot := slot_named.get(word)) is not None:
                card = tableau[slot]
                for other in waits_for[slot]:
                    if tableau[other]:
                        fault = fault or self._why_it_waits(slot, other, tableau[other])
                if fault or card not in fits_on[top]:
                    fault = fault or self._why_no_fit(slot, card, top)
                    break
                top, tableau[slot] = card, None
                if every_card_counts:
                    needed -= 1
                elif not needed:
                    fault = self.game_over
                    break
                else:
                    needed -= self._counts(slot, card)
                    self._empty_plus_slots(position, tableau, stock)
            elif needed and drawn < len(stock) and word in (stock[drawn], any_draw):
                if (self.must_be_stuck or not top) and (fault := self._why_no_draw(tableau, top)):
                    break
                top = stock[drawn]
                drawn += 1
            elif needed and word == "wild" and wilds:
                top, wilds = JOKER, wilds - 1
            else:
                fault = self._why_not_next(position, stock, drawn, word)
                break
        if fault:
            raise _illegal(
                len(moves) - len([*words]) - 1, word, fault if needed else self.game_over
            )
        return needed or drawn - len(stock)

    def _cards_needed(self, position: Data) -> int:
        if self.every_card_counts:
            return len([*filter(None, position["tableau"])])
        if self.goal_rank:
            return int(position["goal_left"])
        return sum(self._counts(at, card) for at, card in enumerate(position["tableau"]) if card)

    def _counts(self, slot: int, card: str) -> bool:
        """Tell whether this card is one of those that a win needs."""
        if self.goal_rank:
            return card != JOKER and card[0] == self.goal_rank
        return slot in self.goal_slots if self.goal_slots else slot not in self.plus

    def _empty_plus_slots(self, position: Data, tableau: list[Any], stock: list[str]) -> None:
        """Empty the plus slots that nothing covers, and add the reserve's next cards to `stock`."""
        for slot, count in self.plus.items():
            if tableau[slot] and not any(tableau[cover] for cover in self.covered_by[slot]):
                added = len(stock) - len(position["stock"])
                stock += position["reserve"][added : added + count]
                tableau[slot] = None
                self._empty_plus_slots(position, tableau, stock)

    def _why_it_waits(self, slot: int, other: int, card: str) -> str:
        if slot in self.plus:
            return "it is out of play"
        name = f"the plus card in slot {other}" if other in self.plus else card
        return f"it is {'covered' if other in self.covered_by[slot] else 'locked'} by {name}"

    def _why_no_fit(self, slot: int, card: str | None, top: str) -> str:
        if card:
            return f"it does not go on {top} at level {self.level}"
        return "it is out of play" if slot in self.plus else "it has been played already"

    def _why_not_next(self, position: Data, stock: list[str], drawn: int, word: str) -> str:
        """Explain a word that is not the play of a tableau card, the next draw or a held wild."""
        if word == "wild":
            return "no wild is left" if "wilds" in position else "these rules have no wilds"
        if word == "draw" and drawn == len(stock):
            return "the stock is empty"
        if word in self.repeated and word in position["tableau"]:
            return f"it is not the next draw, and a play of it must name its slot, as {word}@0"
        if word in stock[drawn:]:
            return f"the next stock card is {stock[drawn]}"
        if word in stock or word in position["waste"]:
            return "it is on the waste already"
        if word[:2] in self.repeated and word[2:3] == "@":
            return "that slot does not hold it"
        if word in position.get("reserve", ()):
            return "no plus slot has added it to the stock yet"
        return "it is out of play" if word in self.cards else "it is not a card"

    def _why_no_draw(self, tableau: list[str | None], top: str) -> str | None:
        if not top:
            return "with an empty waste, the first move must be a play"
        fitting = self.fits_on[top]
        for card, others in zip(tableau, self.waits_for, strict=True):
            if card in fitting and not any(tableau[other] for other in others):
                return f"a draw is allowed only when stuck, and {card} can be played"
        return None

    def points(self, position: Data, moves: Sequence[str]) -> int:
        """Return the points that the moves gain, or raise RejectedError if one is illegal."""
        assert self.points_table is not None
        score, plays = self.play(position, moves), self._play_words(position)
        covering = {cover for covers in self.covered_by for cover in covers}
        peaks = set(range(len(self.covered_by))).difference(covering, self.plus)
        peaks_gone = sum(position["tableau"][slot] is None for slot in peaks)
        peak_points = iter(self.points_table["peaks"][peaks_gone:])
        streak_points = list(self.points_table["run"]) or [0]
        total, streak = 0, position["streak"]
        for word in moves:
            if word == "wild":
                continue
            if word not in plays:
                total, streak = total + self.points_table["draw"], 0
                continue
            while len(streak_points) <= streak:  # The list goes on by its last step.
                streak_points.append(2 * streak_points[-1] - streak_points[-2:][0])
            total += streak_points[streak]
            total += next(peak_points, 0) if plays.index(word) in peaks else 0
            streak += 1
        if moves and score <= 0:
            total += self.points_table["clear"] - score * self.points_table["stock_left"]
        return total


class Pyramid:
    """In Pyramid, a move removes a king or a pair that adds up to 13, or draws, or redeals."""

    def __init__(self, rules: Data) -> None:
        self.level: str = rules["level"]
        self.stock_top_is_up: bool = rules["stock_top"] == "up"
        self.covered_by: list[list[int]] = [slot["covered_by"] for slot in rules["slots"]]
        self.value = {card: RANKS.index(card[0]) + 1 for card in DECK}
        groups = [*permutations(DECK, 1), *permutations(DECK, 2)]
        self.removals = {"+".join(cards): cards for cards in groups if self._total(cards) == 13}

    def _total(self, cards: Sequence[str]) -> int:
        return sum(self.value[card] for card in cards)

    def removes(self, position: Data, word: str) -> bool:
        return word not in ("draw", "redeal")

    def play(self, position: Data, moves: Sequence[str], by_player: bool = False) -> int:
        """Return the score after the moves, or raise RejectedError at the first illegal one."""
        slot_of = {card: slot for slot, card in enumerate(position["tableau"]) if card}
        tableau, waste = list(position["tableau"]), list(position["waste"])
        stock, redeals = position["stock"][::-1], position["redeals"]  # A pile's top is last.
        # These are the cards that must all go for a win.
        counted = (slot_of, waste, stock) if self.level == "strict" else (slot_of,)
        for made, word in enumerate(moves):
            if not slot_of and not any(counted):
                raise _illegal(made, word, "the game is over, as it is won")
            if word == "draw":
                if not stock:
                    raise _illegal(made, word, "the stock is empty")
                waste.append(stock.pop())
            elif word == "redeal":
                if fault := self._why_no_redeal(stock, waste, redeals):
                    raise _illegal(made, word, fault)
                stock[:], waste[:], redeals = waste[::-1], [], redeals - 1
            else:
                if fault := self._why_no_removal(word, slot_of, tableau, waste, stock):
                    raise _illegal(made, word, fault)
                for card in self.removals[word]:
                    if card in slot_of:
                        tableau[slot_of.pop(card)] = None
                    else:
                        (waste if waste and waste[-1] == card else stock).pop()
        return sum(map(len, counted)) or -int(redeals)

    def _why_no_redeal(self, stock: list[str], waste: list[str], redeals: int) -> str | None:
        if stock:
            return "the stock is not empty yet"
        if not redeals:
            return "no pass is left"
        return None if waste else "the waste is empty"

    def _why_no_removal(
        self,
        word: str,
        slot_of: dict[str, int],
        tableau: list[str | None],
        waste: list[str],
        stock: list[str],
    ) -> str | None:
        if not (cards := self.removals.get(word)):
            return self._why_not_13(word.split("+"))
        # At level relaxed, a card's partner may cover it. The partner is tested in turn.
        may_cover = cards if self.level == "relaxed" else ()
        for card in cards:
            if card in slot_of:
                for cover in self.covered_by[slot_of[card]]:
                    if tableau[cover] and tableau[cover] not in may_cover:
                        return f"{card} is covered by {tableau[cover]}"
            elif waste and waste[-1] == card:
                continue
            elif not (self.stock_top_is_up and stock and stock[-1] == card):
                return self._why_out_of_reach(card, waste, stock)
        return None

    def _why_not_13(self, cards: list[str]) -> str:
        if len(cards) > 2 or not all(card in self.value for card in cards):
            return "it is not a card, a pair, draw or redeal"
        total = self._total(cards)
        return f"they add up to {total}, not 13" if cards[1:] else "only a king goes alone"

    def _why_out_of_reach(self, card: str, waste: list[str], stock: list[str]) -> str:
        if card in waste:
            return f"{card} is buried in the waste, under {waste[-1]}"
        return f"{card} is still in the stock" if card in stock else f"{card} is not in play"


def _words(solution: Words) -> list[str]:
    if isinstance(solution, list):
        return solution
    return solution.split(" ") if solution else []


def _illegal(moves_before: int, word: str, rule: str) -> RejectedError:
    is_plain = word in CARDS or re.fullmatch(r"draw|redeal|wild|\w\w(@[0-9]{1,2}|\+\w\w)", word)
    shown = word if is_plain else repr(word[:20])
    return RejectedError(f"move {moves_before + 1} ({shown}): {rule}")


def deck_of(rules: Data) -> list[str]:
    """Return the cards in their order before the shuffle."""
    if "deck" in rules:
        return str(rules["deck"]).split(" ")
    return DECK * int(rules.get("decks", 1)) + [JOKER] * int(rules.get("jokers", 0))


def check_rules(rules: Any, version: int) -> None:
    """Raise RejectedError unless `rules` is a rule set that this format version can hold."""
    is_pyramid = version > 1 and isinstance(rules, dict) and rules.get("family") == "pyramid"
    family = "pyramid" if is_pyramid else "golf"
    later_keys = FAMILY_KEYS[family] if version > 1 else ()
    later_keys += VERSION_3_KEYS[family] if version > 2 else ()
    require_keys(rules, "rules", *RULE_KEYS, optional=later_keys)
    require(isinstance(rules["variant"], str), "rules: variant is not text")
    require(rules["level"] in ("classic", "relaxed", "strict"), "rules: unknown level")
    require(rules["draw"] in ("any", "stuck"), "rules: unknown draw rule")
    require(rules["waste"] in ("dealt", "empty", *CARDS), "rules: unknown start of the waste")
    require(is_whole(rules["stock"], 0), "rules: stock is not a count")
    if is_pyramid:
        draw_and_waste = rules["draw"], rules["waste"]
        require(draw_and_waste == ("any", "empty"), "rules: they are not Pyramid's")
        require(is_whole(rules.get("passes"), 1, 9), "rules: passes is not from 1 to 9")
        require(rules.get("stock_top") in ("up", "down"), "rules: unknown stock_top")
    _check_slots(rules["slots"], version, VERSION_3_SLOT_KEYS[family] if version > 2 else ())
    _check_special_cards(rules)
    _check_dealing(rules)
    if "points" in rules:
        gain = rules["points"]
        require_keys(gain, "rules: points", "run", "peaks", "draw", "clear", "stock_left")
        lists = [gain["run"], gain["peaks"], [gain["draw"], gain["clear"], gain["stock_left"]]]
        require(all(_are_whole(each, -(2**63)) for each in lists), "rules: bad points")


def _are_whole(values: Any, low: int, high: int = 2**63) -> bool:
    return isinstance(values, list) and all(is_whole(value, low, high) for value in values)


def _check_slots(slots: Any, version: int, optional: Sequence[str]) -> None:
    require(isinstance(slots, list) and slots, "rules: slots is not a list of slots")
    numbers = (int, float) if version > 1 else (int,)
    for index, slot in enumerate(slots):
        what = f"rules: slot {index}"
        require_keys(slot, what, "x", "y", "covered_by", "face_down", optional=optional)
        require(all(type(slot[k]) in numbers and slot[k] >= 0 for k in "xy"), f"{what}: bad place")
        require(isinstance(slot["face_down"], bool), f"{what}: face_down is not true or false")
        first, which = (0, "other") if version > 1 else (index + 1, "later")
        covers = slot["covered_by"]
        require(
            _are_whole(covers, first, len(slots) - 1) and index not in covers,
            f"{what}: it can be covered only by {which} slots",
        )
        require(_are_whole(slot.get("locked_by", []), 0, len(slots) - 1), f"{what}: bad locked_by")
        require(type(slot.get("rotation", 0)) in numbers, f"{what}: rotation is not a number")
        require(is_whole(slot.get("layer", 0), -(2**63)), f"{what}: layer is not a whole number")
    # Each round clears the slots that wait for no other. Only a circle can leave some for ever.
    waits_for = [{*slot["covered_by"], *slot.get("locked_by", [])} for slot in slots]
    cleared: set[int] = set()
    for _ in slots:
        cleared |= {index for index, others in enumerate(waits_for) if cleared >= others}
    has_locks = any("locked_by" in slot for slot in slots)
    what = "the locks and the covering go" if has_locks else "the covering goes"
    require(len(cleared) == len(slots), f"rules: {what} in a circle")


def _check_special_cards(rules: Data) -> None:
    require(is_whole(rules.get("wilds", 1), 1, 8), "rules: wilds is not from 1 to 8")
    if "goal" in rules:
        require_keys(rules["goal"], "rules: goal", "rank", "count")
        require(rules["goal"]["rank"] in list(RANKS), "rules: the goal's rank is unknown")
        require(is_whole(rules["goal"]["count"], 1), "rules: the goal's count is not a count")
    for index, slot in enumerate(rules["slots"]):
        what = f"rules: slot {index}"
        if "goal" in slot:
            require(slot["goal"] is True, f"{what}: goal is not true")
            require("goal" not in rules, f"{what}: it is a goal, and so is a rank")
        if "plus" in slot:
            require(is_whole(slot["plus"], 1), f"{what}: plus is not a count")
            require(slot["covered_by"], f"{what}: a plus slot starts uncovered")
            require(not slot.keys() & {"goal", "locked_by"}, f"{what}: plus has a goal or a lock")


def _check_dealing(rules: Data) -> None:
    require(is_whole(rules.get("decks", 1), 1, 4), "rules: decks is not from 1 to 4")
    require(is_whole(rules.get("jokers", 0), 0, 8), "rules: jokers is not from 0 to 8")
    require("deck" not in rules or not rules.keys() & {"decks", "jokers"}, "rules: two decks")
    require(CARDS.issuperset(deck_of(rules)), "rules: deck is not a row of cards")
    require(_are_whole(rules.get("order", []), 0), "rules: order is not a list of places")
    fixed = rules.get("fixed", {})
    require(isinstance(fixed, dict), "rules: fixed is not an object")
    for place, card in fixed.items():
        is_place = re.fullmatch(r"0|[1-9][0-9]{0,2}", place)
        require(is_place and isinstance(card, str), "rules: fixed is not cards by their places")


def check_recipe(recipe: Any, version: int) -> None:
    """Raise RejectedError unless `recipe` is one that this format version can hold."""
    later_keys = ["max_nodes", "aim", "graders"] if version > 1 else []
    later_keys += ["player", "min_left", "expert", "experts"] if version > 2 else []
    require_keys(recipe, "recipe", *RECIPE_KEYS, optional=later_keys)
    require(is_whole(recipe["max_left"], -255), "recipe: max_left is not a score")
    require(recipe["grader"] is None or is_whole(recipe["grader"], 1), "recipe: bad grader")
    require(is_whole(recipe.get("max_nodes", 1), 1), "recipe: max_nodes is not a count")
    require(recipe.get("aim", "best") == "best", "recipe: unknown aim")
    require(is_whole(recipe.get("min_left", 0), -255), "recipe: min_left is not a score")
    require(recipe.get("player", "casual") == "casual", "recipe: unknown player")
    require(recipe["grader"] or "player" not in recipe, "recipe: a player needs a grader")
    require(is_whole(recipe.get("expert", 1), 1), "recipe: bad expert")
    require("expert" in recipe or "experts" not in recipe, "recipe: experts needs an expert")
    for key in ("graders", "experts"):
        require(isinstance(recipe.get(key, []), list), f"recipe: {key} is not a list")
        for entry in recipe.get(key, []):
            require_keys(entry, f"recipe: {key}", "version", "from")
            require(is_whole(entry["version"], 1), f"recipe: bad version in {key}")
            require(is_whole(entry["from"], 0), f"recipe: bad {key}")
    difficulty = recipe["difficulty"]
    entry = rf"({'|'.join(TIERS)}|any|[01](\.[0-9]+)?-[01](\.[0-9]+)?)"
    is_list = isinstance(difficulty, str) and re.fullmatch(rf"{entry}(,{entry})*", difficulty)
    require(difficulty in (None, *TIERS) or (version > 1 and is_list), "recipe: unknown difficulty")
    require(recipe["grader"] or not difficulty, "recipe: a difficulty needs a grader")
    _check_source(recipe["source"], version)


def _check_source(source: Any, version: int) -> None:
    kind = source.get("kind") if isinstance(source, dict) else None
    if kind == "file" or (kind == "secret" and version > 1):
        digest = "sha256" if kind == "file" else "key_id"
        require_keys(source, "recipe: source", "kind", "deals", digest)
        require(is_whole(source["deals"], 0), "recipe: deals is not a count")
        require(isinstance(source[digest], str), f"recipe: {digest} is not text")
    else:
        require_keys(source, "recipe: source", "kind", "start")
        require(kind in ("mulberry32", "pysolfc"), "recipe: unknown source")
        first, last = int(kind == "pysolfc"), _last_number(source, version)
        require(is_whole(source["start"], first, last), "recipe: start is no deal number")


def _last_number(source: Data, version: int) -> int:
    return LAST_PYSOL_NUMBER if source["kind"] == "pysolfc" and version > 1 else LAST_NUMBER


def recipe_digest(rules: Data, recipe: Data) -> str:
    """Return the digest of the rules and recipe, which the deal lines' digest does not cover."""
    text = json.dumps([rules, recipe], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def cards_digest(cards: str) -> bytes:
    """Return a short stand-in for a deal, so that a search for repeats takes little memory."""
    return hashlib.blake2b(cards.encode(), digest_size=15).digest()


class BankReader:
    """A reader streams a bank. The bank is known to be sound only once `deals` has ended."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        try:
            line = self._read_line()
            require(line, "the file is empty")
            self.header = _parse_line(line.removeprefix(b"\xef\xbb\xbf"))
            self._check_header()
        except RejectedError as error:
            raise RejectedError(f"line 1: {error}") from None

    def _read_line(self) -> bytes:
        line = self._file.readline(LONGEST_LINE + 1)
        if len(line) > LONGEST_LINE:
            raise RejectedError(f"the line is longer than {LONGEST_LINE} bytes")
        if line and not line.endswith(b"\n"):
            raise RejectedError("the line has no end: the file is cut short")
        return line[:-2] + b"\n" if line.endswith(b"\r\n") else line

    def _check_header(self) -> None:
        header = self.header
        require(header.get("format") == FORMAT, "this is not a golfsolve bank")
        version: Any = header.get("version")
        require(is_whole(version, 1), "the header has no version")
        require(version <= VERSION, f"the bank has version {version}: it needs a newer golfsolve")
        require(is_whole(header.get("count"), 0), "the header has no count")
        require(isinstance(header.get("sha256"), str), "the header has no sha256")
        Referee(header.get("rules"), version)  # This refuses rules that are unsound.
        check_recipe(header.get("recipe"), version)
        require(
            header.get("recipe_sha256") == recipe_digest(header["rules"], header["recipe"]),
            "the rules and recipe do not match recipe_sha256: the header was edited",
        )

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Yield each deal's line number and line, ended by LF. Check only the count and digest."""
        count, digest = self.header["count"], hashlib.sha256()
        for line_number in range(2, count + 2):
            try:
                if not (line := self._read_line()):
                    raise RejectedError(f"the bank ends after {line_number - 2} of {count} deals")
            except RejectedError as error:
                raise RejectedError(f"line {line_number}: {error}") from None
            digest.update(line)
            yield line_number, line
        require(not self._file.read(1), f"line {count + 2}: text after the last of {count} deals")
        require(
            digest.hexdigest() == self.header["sha256"],
            f"line 1: sha256 does not match lines 2 to {count + 1}: the bank was edited",
        )

    def deals(self) -> Iterator[Data]:
        """Yield each deal's fields, after replaying its solution."""
        return starmap(DealChecker(self.header).check, self.lines())


class DealChecker:
    """This checks deal lines in order, against a sound header and the lines that it has seen."""

    def __init__(self, header: Data) -> None:
        self.header = header
        self._referee = Referee(header["rules"], header["version"])
        self.first_seen: dict[bytes, int] = {}
        """This has the line number of each deal so far, by the digest of its cards."""
        self.last_number = -1
        """This is the latest deal number, if the source's numbers must rise."""

    def check(self, line_number: int, line: bytes) -> Data:
        """Return the fields of a line that is sound, and raise RejectedError for any other."""
        deal: Data = {}
        try:
            deal = _parse_line(line)
            self._check_game(deal)
            earlier = self.first_seen.setdefault(cards_digest(deal["cards"]), line_number)
            if earlier != line_number:
                raise RejectedError(f"it repeats the deal on line {earlier}")
            self._check_number(deal)
            self._check_fair_game(deal)
            self._check_points(deal)
            self._check_grade(deal, line_number - 2)
        except RejectedError as error:
            raise RejectedError(f"line {line_number}{_deal_label(deal)}: {error}") from None
        return deal

    def _check_game(self, deal: Data) -> None:
        require(isinstance(deal.get("cards"), str), "cards is missing, or not text")
        require(isinstance(deal.get("solution"), str), "solution is missing, or not text")
        require(isinstance(deal.get("id", ""), str), "id is not text")
        recipe = self.header["recipe"]
        # Under a limit, the solution's score may not be proven to be the best.
        key = "score" if "max_nodes" in recipe else "best_score"
        if not is_whole(deal.get(key), -255, 255):
            raise RejectedError(f"{key} is missing, or not a score")
        score, best = deal[key], deal.get("best_score", "")
        require(best is None or is_whole(best, score, score), "best_score is not its score")
        self._referee.check(deal["cards"], deal["solution"], score)
        if score > recipe["max_left"]:
            raise RejectedError(f"its score is above the recipe's {recipe['max_left']}")
        if score < recipe.get("min_left", score):
            raise RejectedError(f"its score is below the recipe's {recipe['min_left']}")

    def _check_fair_game(self, deal: Data) -> None:
        """Check that the expert's line wins. No replay can show that it was played blind."""
        recipe = self.header["recipe"]
        if "expert" not in recipe:
            return
        require(isinstance(deal.get("fair_solution"), str), "fair_solution is missing, or not text")
        try:
            score = self._referee.replay(deal["cards"], deal["fair_solution"])
        except RejectedError as error:
            raise RejectedError(f"fair_solution: {error}") from None
        require(score <= 0, f"fair_solution does not win: it scores {score}")
        lowest = recipe.get("min_left", -255) if deal["best_score"] is None else deal["best_score"]
        require(score >= lowest, f"fair_solution scores {score}, and none should be below {lowest}")

    def _check_points(self, deal: Data) -> None:
        if "points" not in self.header["rules"]:
            return
        if any(deal.get(key) is not None for key in FOUND_POINTS_KEYS):
            self._check_found_points(deal)
        points, line = deal.get("best_points", ""), deal.get("points_solution", "")
        if points is None and line is None and "max_nodes" in self.header["recipe"]:
            return
        require(is_whole(points, 0), "best_points is missing, or not a count")
        require(isinstance(deal.get("points_solution"), str), "points_solution is not text")
        self._referee.check_points(deal["cards"], line, points)

    def _check_found_points(self, deal: Data) -> None:
        points: Any = deal.get("found_points")
        require(is_whole(points, 0), "found_points is missing, or not a count")
        line: Any = deal.get("found_points_solution")
        require(isinstance(line, str), "found_points_solution is missing, or not text")
        require(deal.get("best_points") in (None, points), "best_points is not its found_points")
        self._referee.check_points(deal["cards"], line, points)

    def _check_number(self, deal: Data) -> None:
        number: Any = deal.get("number")
        source = self.header["recipe"]["source"]
        if source["kind"] == "secret":
            require(number is None, "a secret deal has no number")
        if number is None and "start" not in source:
            return
        last = _last_number(source, self.header["version"])
        require(is_whole(number, 0, last), "it has no deal number")
        # PySolFC's shuffle needs a library, so `golfsolve verify` checks those numbers itself.
        if source["kind"] != "pysolfc":
            require(self._referee.deal(number) == deal["cards"], "that number deals other cards")
        if "start" in source:
            require(number >= source["start"], "its number is before the recipe's start")
            require(number > self.last_number, "its number is out of order")
            self.last_number = number

    def _check_grade(self, deal: Data, index: int) -> None:
        """Check that a grade is well formed and fits the recipe. It is not worked out again."""
        recipe = self.header["recipe"]
        if recipe["grader"] is None:
            return
        largest = 255 if self.header["version"] > 1 else 52
        for key, low, high in (("win_chance", 0, 1), ("mean_score", -largest, largest)):
            if not (type(deal.get(key)) in (int, float) and low <= deal[key] <= high):
                raise RejectedError(f"{key} is missing, or not from {low} to {high}")
        require(deal.get("difficulty") in TIERS, "difficulty is missing, or unknown")
        entries = (recipe["difficulty"] or "any").split(",")
        due = entries[index % len(entries)]
        if "-" in due:
            least, most = map(float, due.split("-"))
            require(least <= deal["win_chance"] <= most, f"its win_chance is not within {due}")
        else:
            require(due in ("any", deal["difficulty"]), "it is not the recipe's tier")


def _parse_line(line: bytes) -> Data:
    try:
        data = json.loads(line.decode())
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise RejectedError("it is not a JSON object in UTF-8, as each line of a bank is")
    return data


def _deal_label(deal: Data) -> str:
    if is_whole(deal.get("number"), 0, LAST_PYSOL_NUMBER):
        return f", deal {deal['number']}"
    return f", deal {deal['id']!r:.50}" if isinstance(deal.get("id"), str) else ""


def main(arguments: list[str]) -> int:
    """Return the exit status: 0 for a sound bank, 1 for a rejected one, and 2 for bad usage."""
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print("usage: python checker.py BANK", file=sys.stderr)
        return 2
    try:
        with Path(arguments[0]).open("rb") as file:
            count = sum(1 for _ in BankReader(file).deals())
    except OSError as error:
        print(f"cannot read {arguments[0]}: {error.strerror}", file=sys.stderr)
        return 2
    except RejectedError as error:
        print(f"{arguments[0]}: {error}", file=sys.stderr)
        return 1
    print(f"{arguments[0]}: all {count} deals check out")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
