"""The JavaScript engine under Node, on rule sets that need no bank."""

import json
import random

from front_end_kit import in_node
from support import DATA

import golfsolve
from golfsolve.bank.exports.web.as_js import engine_source, rules_for_engine
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.rules.layout import layers_of
from golfsolve.solver.model.rules.settings import rules_from_settings

HELPERS = """
let state = 1;
/** The games along a line of seeded random moves, to its end, and the moves. */
export function wander({ newGame, shuffle, legalMoves, play }, number) {
  const [games, line] = [[newGame(shuffle(number))], []];
  for (let moves; (moves = legalMoves(games.at(-1))).length; ) {
    state = (state * 48271) % 2147483647;
    line.push(moves[state % moves.length]);
    games.push(play(games.at(-1), line.at(-1)));
  }
  return { games, line };
}

/** The score at which the hints end. */
export function follow({ hint, legalMoves, play, score }, game, goal) {
  for (let move; (move = hint(game, goal)); game = play(game, move)) {
    if (!legalMoves(game).includes(move)) throw new Error(`${move} is not as listed`);
  }
  return score(game);
}

/** The naive twin of the searches: a function that tries every legal move. */
export function naive({ legalMoves, play, score, rules }) {
  const known = new Map();
  return function best(game) {
    const { tableau, waste, stock, redeals, wilds } = game;
    const key = [tableau, rules.passes ? waste : waste.at(-1), stock, redeals, wilds].join("|");
    if (!known.has(key)) {
      const later = legalMoves(game).map((move) => best(play(game, move)));
      known.set(key, Math.min(score(game), ...later));
    }
    return known.get(key);
  };
}
"""


def with_each(rule_sets, expression, given=None):
    """For each rule set, an expression of its `engine`, its item of `given`, and HELPERS."""
    module = f"{engine_source(rule_sets)}{HELPERS}export {{ openRules }};"
    cases = list(zip(map(rules_for_engine, rule_sets), given or rule_sets, strict=True))
    return in_node(
        module,
        f"""{json.dumps(cases, default=repr)}.map(([rules, given]) => {{
            const {{ wander, follow, naive }} = bank, engine = bank.openRules(rules);
            return {expression};
        }})""",
    )


def as_position(game):
    """Return the engine's game with the keys that the checker and the naive solver use."""
    return {key.replace("goalLeft", "goal_left"): value for key, value in game.items()}


def level(name):
    return golfsolve.rules(file=DATA / "levels" / name)


def small_rules(family, count, sizes=(1, 8)):
    """Seeded random rule sets that a naive search can exhaust."""
    chance = random.Random(family)
    more_keys = {"golf": _golf_keys, "pyramid": _pyramid_keys}[family]
    return [
        golfsolve.rules(
            slots=_slots(chance, sizes),
            family=family,
            level=chance.choice(["classic", "relaxed", "strict"]),
            **more_keys(chance),
        )
        for _ in range(count)
    ]


def special_rules(count):
    """Seeded random levels that mix goals, wilds, plus slots and locks."""
    chance = random.Random("special")
    return [
        _with_special_cards(rules, chance) for rules in small_rules("golf", count, sizes=(5, 9))
    ]


def _with_special_cards(rules, chance):
    keys = rules.to_json() | {"stock": chance.choice([0, 1, 2, 3, 5, 30])}
    slots = keys["slots"]
    # A slot waits only for those after it in this order, so the locks make no circle.
    order = sorted(range(len(slots)), key=layers_of(rules.slots).__getitem__)
    goal = chance.choice(["slots", "rank", None])
    for at, index in enumerate(order):
        slot, later = slots[index], order[at + 1 :]
        if slot["covered_by"] and chance.random() < 0.35:
            slot["plus"] = chance.choice([1, 1, 2])
            continue
        slot["goal"] = goal == "slots" and chance.random() < 0.4
        if later and chance.random() < 0.25:
            slot["locked_by"] = chance.choices(later, k=2)
    if goal == "rank":  # A joker gives a goal of jacks, which it must not count towards.
        keys["goal"] = {"rank": chance.choice(rules.deck)[0], "count": chance.randint(1, 3)}
    return rules_from_settings(keys | {"wilds": chance.choice([0, 0, 1, 1, 2])})


def _slots(chance, sizes):
    """Any slot may cover any other, but never in a circle."""
    layers = [chance.randrange(4) for _ in range(chance.randint(*sizes))]
    return [
        {
            "x": 2 * slot,
            "y": 0,
            "covered_by": [
                cover
                for cover, above in enumerate(layers)
                if above > layer and chance.random() < 0.3
            ],
        }
        for slot, layer in enumerate(layers)
    ]


def _golf_keys(chance):
    ranks = chance.choice(["A23QK", "A2345", "A23456789TJQK"])
    cards = [rank + suit for rank in ranks for suit in "CD"]
    deck = chance.choices([*cards, "JK"][: chance.choice([-1, None])], k=50)
    return {
        "deck": deck,
        "draw": chance.choice(["any", "stuck"]),
        "waste": chance.choice(["dealt", "empty", deck[0]]),
        "stock": chance.choice([0, 2, 4, 7, 40]),
        "order": chance.sample(range(50), 50),
        "fixed": {place: deck[place] for place in chance.sample(range(10, 50), 2)},
        "points": {
            "run": chance.choices(range(-3, 9), k=chance.randrange(4)),
            "peaks": chance.choices(range(100, 200), k=chance.randrange(4)),
            **{key: chance.randint(-9, 9) for key in ("draw", "clear", "stock_left")},
        },
    }


def _pyramid_keys(chance):
    # A few cards of a whole deck would seldom pair, so those in play are fixed as ones that do.
    cards = [card for card in DECK if card[0] in chance.choice(["67K", "AQ67K"])]
    return {
        "stock": chance.randint(0, 8),
        "passes": chance.randint(1, 3),
        "stock_top": chance.choice(["up", "down"]),
        "fixed": dict(enumerate(chance.sample(cards, len(cards)))),
    }
