"""Rule sets and small conveniences for the players' tests."""

import numpy as np
from hypothesis import strategies as st

from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.grades import Player
from golfsolve.solver.model.options import Draw, Level
from golfsolve.solver.model.settings import rules_from_settings
from golfsolve.solver.model.shuffles import Shuffle, numbered_decks

PLAYERS = [Player.PLANNER, Player.CASUAL]


def custom(**settings):
    return rules_from_settings({"name": "custom", **settings})


def name_of(rules):
    return f"{rules.variant}-{rules.level}-{rules.draw}"


def deals(rules, count, start=1):
    return numbered_decks(rules, Shuffle.MULBERRY32, range(start, start + count))


def solutions(rules, player, decks, seeds):
    games = play_many(rules, player, decks, np.array(seeds))
    return spell_lines(rules, decks, games.lines, games.lengths)


@st.composite
def any_rules(draw):
    """Brick-like grids with gaps and face-down cards, under every other setting."""
    width, height = draw(st.integers(1, 10)), draw(st.integers(1, 5))
    marks = st.lists(st.sampled_from("##?."), min_size=width, max_size=width)
    rows = ["." * draw(st.integers(0, 1)) + ".".join(draw(marks)) for _ in range(height)]
    grid = "\n".join([*rows, "#"])
    size = grid.count("#") + grid.count("?")
    return custom(
        grid=grid,
        level=draw(st.sampled_from(Level)),
        draw=draw(st.sampled_from(Draw)),
        waste=draw(st.sampled_from(["dealt", "empty", "AS", "KD"])),
        stock=draw(st.sampled_from([0, 51 - size]) | st.integers(0, 51 - size)),
    )
