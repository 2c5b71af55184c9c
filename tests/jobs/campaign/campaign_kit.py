"""What the tests of campaigns share."""

import json

import numpy as np
from support import DATA, ROOT

import golfsolve
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.grading.series import Series

EXAMPLE = ROOT / "examples" / "campaign"
SAMPLE = DATA / "version-3" / "campaign"
SMALL = {"level": "relaxed", "columns": [2, 2, 2, 2], "face_down": True, "stock": 10}


def write_campaign(folder, *levels, top="deals = 6", rules=SMALL):
    """Each level is a win rate, or the TOML that follows its `rules`."""
    (folder / "small.json").write_text(json.dumps(rules))
    keys = [level if isinstance(level, str) else f"win_rate = {level}" for level in levels]
    tables = [f'[[levels]]\nrules = "small.json"\n{text}\n' for text in keys]
    (folder / "campaign.toml").write_text("\n".join([top, *tables]))
    return folder / "campaign.toml"


def read_pack(path):
    return json.loads(path.read_text())


def word_for(game, move):
    """Turn a pack's move into `Game`'s word for it."""
    if isinstance(move, str):
        return move
    card = game.position.tableau[move]
    return f"{card}@{move}" if game.rules.deck.count(card) > 1 else card


def games_along(rules, deal):
    games = [golfsolve.Game(rules, deal["cards"])]
    for move in deal["moves"]:
        games.append(games[-1].play(word_for(games[-1], move)))
    return games


def fresh_scores(level, player="planner", games=5000):
    """Play a level's deals with seeds that are far above any that a campaign uses."""
    rules, deals = golfsolve.rules(**level["rules"]), level["deals"]
    each, decks = games // len(deals), to_decks([deal["cards"] for deal in deals])
    seeds = 2**31 + each * np.arange(len(deals))
    return family_of(rules).play(rules, player, decks, seeds, Series(each, 0, each)).scores
