"""This is the slow, obvious twin of the search for points, with random games to try it on."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st
from naive import Play, fits, rank
from random_games import crowded, few_ranks, games, small, special_games


def most_points(rules, position):
    """Return the most points by trying every line. Both arguments are plain data."""
    slots, table = rules["slots"], rules["points"]
    play = Play(rules, position)
    peaks = {s for s in range(len(slots)) if all(s not in other["covered_by"] for other in slots)}
    peaks -= play.plus.keys()

    def for_card(streak):
        run = table["run"] or [0]
        step = run[-1] - run[-2] if len(run) > 1 else 0
        return run[streak] if streak < len(run) else run[-1] + step * (streak - len(run) + 1)

    @cache
    def most(state, streak):
        totals = [0]
        for move, after in play.moves(state).items():
            if move == "draw":
                totals.append(table["draw"] + most(after, 0))
            elif move == "wild":
                totals.append(most(after, streak))
            else:
                gain = for_card(streak)
                if move in peaks:
                    gain += sum(table["peaks"][len(peaks - state.left) :][:1])
                if not play.needed(after):
                    gain += table["clear"] + table["stock_left"] * play.in_stock(after)
                totals.append(gain + most(after, streak + 1))
        return max(totals)

    return most(play.start, position["streak"])


def played_on(rules, position, random):
    """Return the `Position` after a few random moves, with a card left on its tableau."""
    for _ in range(random.randrange(7)):
        tableau, top = position.tableau, position.waste and rank(position.waste)
        plays = [
            slot
            for slot, card in enumerate(tableau)
            if card
            and not any(tableau[cover] for cover in rules.slots[slot].covered_by)
            and fits(rules.level, rank(card), top)
        ]
        if plays and sum(map(bool, tableau)) > 1:
            slot = random.choice(plays)
            left = (*tableau[:slot], None, *tableau[slot + 1 :])
            position = replace(
                position, tableau=left, waste=tableau[slot], streak=position.streak + 1
            )
        elif position.stock and not plays:
            position = replace(
                position, waste=position.stock[0], stock=position.stock[1:], streak=0
            )
    return position


_entries = st.integers(-6, 12) | st.sampled_from([0, 0, -30, 40, -(10**12), 10**12])
_runs = st.lists(_entries, max_size=5) | st.sampled_from([[1, 2], [1, 2, 4, 8, 16], [5, 4], [3, 0]])
_points_tables = st.fixed_dictionaries(
    {
        "run": _runs,
        "peaks": st.lists(_entries, max_size=4),
        "draw": st.integers(-5, 2) | _entries,
        "clear": _entries,
        "stock_left": st.integers(-5, 5),
    }
)

# With the streak, a naive solver has too many positions in a layout that is both tall and wide.
_narrow = st.tuples(
    st.sampled_from([[63], [3, 60]]).map(lambda columns: {"columns": columns}),
    st.just({"decks": 4, "jokers": 8}) | few_ranks(80),
    st.integers(0, 3),
)
_long_stock = st.tuples(st.just({"columns": [2, 1]}), few_ranks(216), st.sampled_from([128, 210]))
_shapes = st.one_of(small, small, small, crowded, _narrow, _long_stock)
games_with_points = _points_tables.flatmap(lambda table: games(_shapes, points=table))
"""Rules, and four of their deals."""
special_games_with_points = _points_tables.flatmap(lambda table: special_games(points=table))
