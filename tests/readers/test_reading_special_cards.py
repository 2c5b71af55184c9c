"""A position under rules with wilds, plus slots or a goal says what is left of those."""

import json
import random

import pytest
from deal_files import SAMPLES, deals_in, dealt, lines, notices, positions_in, refusal_of

from golfsolve.game import Game
from golfsolve.solver.model.deals.positions import waste_pile
from golfsolve.solver.model.rules.variants import rules

LEVELS = {path.stem: rules(file=path) for path in (SAMPLES.parent / "special").iterdir()}


def as_text(position):
    counts = {"Wilds": position.wilds, "Goal left": position.goal_left}
    return lines(
        f"Slots: {' '.join(card or '--' for card in position.tableau)}",
        f"Waste: {' '.join(waste_pile(position))}",
        f"Stock: {' '.join(position.stock)}",
        *([f"Reserve: {' '.join(position.reserve)}"] if position.reserve else []),
        *(f"{label}: {count}" for label, count in counts.items() if count is not None),
    )


@pytest.mark.parametrize("name", sorted(LEVELS))
def test_positions_and_views_of_a_game_read_back(tmp_path, name):
    game, positions, choose = Game(LEVELS[name], 11), [], random.Random(1).choice
    while not game.is_over:
        game = game.play(choose(game.legal_moves()))
        positions += [game.position, game.view()] * (len(game.moves) % 3 == 1)
    expected = list(map(as_text, positions))
    for text in ("".join(expected), json.dumps(list(map(vars, positions)))):
        assert list(map(as_text, positions_in(tmp_path, text, game.rules))) == expected


def test_a_board_is_a_deal_only_with_its_reserve(tmp_path):
    level = LEVELS["plus"]
    game = Game(level, 11)
    text = as_text(game.position)
    hidden = next(
        card for card, slot in zip(game.position.tableau, level.slots, strict=True) if slot.plus
    )
    for each in (text, dealt(11, level)):
        (deal,) = deals_in(tmp_path, each.replace(hidden, "??"), level)
        assert Game(level, deal).view() == game.view()
        assert Game(level, deal).position.reserve == game.position.reserve
    assert "list them all (Reserve:)" in refusal_of(tmp_path, text.partition("Reserve")[0], level)


def test_counts_that_are_left_out_get_a_notice(tmp_path, caplog):
    level = rules(columns=[2, 2], stock=2, wilds=2, goal={"rank": "A", "count": 2})
    text = lines("Waste: 5D", "Stock: 1", "AS", "AC 4D")
    (position,) = positions_in(tmp_path, text + lines("Wilds: 1", "Goal: 1 more of rank A"), level)
    assert (position.wilds, position.goal_left, notices(caplog)) == (1, 1, [])
    positions_in(tmp_path, text, level)
    assert [notice.split(",")[0] for notice in notices(caplog)] == [
        "line 1: with no Wilds: line",
        "line 1: with no Goal left: line",
    ]
