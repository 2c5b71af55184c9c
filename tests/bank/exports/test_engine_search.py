"""`canWin` and `hint`, against a naive search and against the Python solver."""

import csv
import re

import naive
import pytest
from engine_kit import as_position, level, small_rules, special_rules, with_each
from support import DATA, known_scores, rules_named

import golfsolve
from golfsolve.bank.exports.web.bundler import asset
from golfsolve.solver.model.cards import DECK

# For a game and its best score: that score is within reach, no lower one is, and hints get there.
VERDICTS = """([game, best]) => [
    engine.canWin(game, { target: best }),
    engine.canWin(game, { target: best - 1 }),
    follow(engine, game, { target: best }) - best,
]"""
RIGHT = [True, False, 0]


def columns_of(name):
    with (DATA / name).open() as file:
        rows = list(csv.DictReader(file))
    return {key: [int(row[key]) for row in rows] for key in rows[0] if key != "number"}


def pyramid_named(name):
    level_name, passes, stock_top = name.split("/")
    return golfsolve.rules("pyramid", level_name, passes=int(passes), stock_top=stock_top)


def check_deals(rule_sets, scores):
    deals = "given.map((best, index) => [engine.newGame(engine.shuffle(index + 1)), best])"
    answers = with_each(rule_sets, f"{deals}.map({VERDICTS})", scores)
    assert answers == [[RIGHT] * len(each) for each in scores]


@pytest.mark.parametrize("count", [50, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", ["golf", "pyramid"])
def test_every_position_of_small_random_games_agrees_with_a_naive_search(family, count):
    rule_sets = small_rules(family, count)
    answers = with_each(
        rule_sets,
        f"""((best) => wander(engine, 1).games.slice(0, 12).map(game =>
            [best(game), engine.canWin(game), ...({VERDICTS})([game, best(game)])]
        ))(naive(engine))""",
    )
    for rules, positions in zip(rule_sets, answers, strict=True):
        for best, *answer in positions:
            assert answer == [best <= 0, *RIGHT], rules.to_json()
    assert {-2, -1, 0, 1, 2} <= {best for positions in answers for best, *_ in positions}


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_positions_with_special_cards_agree_with_the_naive_solver(count):
    rule_sets = special_rules(count)
    played = with_each(rule_sets, "[1, 2].flatMap(n => wander(engine, n).games.slice(0, 5))")
    cases = [
        [(game, naive.best_score_from(rules.to_json(), as_position(game))) for game in games]
        for rules, games in zip(rule_sets, played, strict=True)
    ]
    answers = with_each(rule_sets, f"given.map({VERDICTS})", cases)
    for rules, positions, verdicts in zip(rule_sets, cases, answers, strict=True):
        assert verdicts == [RIGHT] * len(positions), rules.to_json()
    assert {-2, -1, 0, 1, 2} <= {best for positions in cases for _, best in positions}


def test_when_stuck_a_draw_may_have_to_come_before_the_wild():
    """Drawn after the queen has gone, the 4 would force the 5, which must come after the 6."""
    covers = {"QC": [], "5C": [0], "6C": [0], "4D": [2]}
    slots = [{"card": card, "covered_by": over} for card, over in covers.items()]
    keys = {"waste": "9S", "stock": 2, "fixed": {5: "4S", 6: "7S"}, "draw": "stuck", "wilds": 1}
    assert with_each(
        [golfsolve.rules(slots=slots, **keys)],
        """(game => [
            engine.hint(game), follow(engine, game), engine.canWin(engine.play(game, "wild"))
        ])(engine.newGame(engine.shuffle(1)))""",
    ) == [["draw", 0, False]]


@pytest.mark.parametrize("count", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_the_known_scores_of_special_cards(count):
    known = columns_of("special.csv")
    rule_sets = [golfsolve.rules(file=DATA / "special" / name) for name in known]
    check_deals(rule_sets, [scores[:count] for scores in known.values()])


@pytest.mark.slow
def test_the_known_scores_of_golf_and_tripeaks():
    names = [name for name in known_scores() if name.startswith(("golf", "tripeaks"))]
    check_deals([*map(rules_named, names)], [known_scores()[name][:2] for name in names])


@pytest.mark.slow
def test_the_known_scores_of_levels():
    known = {name: scores for name, scores in columns_of("levels.csv").items() if " " not in name}
    check_deals([*map(level, known)], [scores[:2] for scores in known.values()])


@pytest.mark.slow
def test_the_known_scores_of_pyramid():
    known = columns_of("pyramid.csv")
    check_deals([*map(pyramid_named, known)], [scores[:2] for scores in known.values()])


def test_the_known_verdicts_without_a_stock():
    names = ["black-hole/relaxed/any", "all-in-a-row/relaxed/any", "all-in-a-row/classic/any"]
    verdicts = with_each(
        [*map(rules_named, names)],
        "[1, 2, 3, 4].map(number => engine.canWin(engine.newGame(engine.shuffle(number))))",
    )
    assert verdicts == [[score <= 0 for score in known_scores()[name][:4]] for name in names]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["golf/relaxed", "tripeaks", "all-in-a-row", "pyramid"])
def test_positions_agree_with_the_python_solver(name):
    rules = rules_named(name)
    [games] = with_each(
        [rules], "[2, 3, 4].flatMap(n => wander(engine, n).games.filter((_, i) => i % 9 === 2))"
    )
    scores = [golfsolve.solve(rules, golfsolve.Position(**game)).best_score for game in games]
    [answers] = with_each([rules], f"given.map({VERDICTS})", [[*zip(games, scores, strict=True)]])
    assert games
    assert answers == [RIGHT] * len(games)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        # Many lines meet in these, so a prune that drops one too many shows.
        ({"columns": [1, 2, 3, 3, 4], "draw": "stuck", "stock": 12, "deck": DECK[:7] * 4}, 300),
        ({"columns": [1, 2, 3, 3, 4], "stock": 5, "deck": DECK[:9] * 3}, 100),
        ({"family": "pyramid", "columns": [4] * 3, "stock": 24, "passes": 2}, 100),
        # These need a key's second word, for the talon and for the tableau.
        ({"family": "pyramid", "columns": [2] * 3, "passes": 1}, 3),
        ({"family": "pyramid", "columns": [6] * 6, "passes": 1}, 3),
    ],
)
def test_deals_of_other_layouts_agree_with_the_python_solver(keys, count):
    rules = golfsolve.rules(**keys)
    results = golfsolve.solve_all(rules, range(1, count + 1), jobs=1)
    check_deals([rules], [[result.best_score for result in results]])


def test_past_the_limit_the_answer_is_unknown_and_never_wrong():
    """On deal 1, which can be won, and on the first deal that cannot."""
    known = [known_scores()["golf/classic/any"], columns_of("pyramid.csv")["classic/3/up"]]
    first_lost = [[score > 0 for score in scores].index(True) + 1 for scores in known]
    answers = with_each(
        [golfsolve.rules("golf"), golfsolve.rules("pyramid")],
        """[1, given].map(number => engine.newGame(engine.shuffle(number))).map(game =>
            [...new Set([0, 3, 30, 300, 3e3, 3e4, Infinity].map(limit =>
                `${engine.canWin(game, { limit })} ${engine.hint(game, { limit }) !== null}`))])""",
        first_lost,
    )
    assert answers == [[["null false", "true true"], ["null false", "false false"]]] * 2


def test_the_default_limit_covers_every_position_of_golf():
    """An entry is a tableau and the rank last played: a column that has lost a card gives one."""
    columns, height = 7, 5
    entries = columns * height * (height + 1) ** (columns - 1) + 1
    assert entries <= float(re.search(r"const LIMIT = (.*);", asset("engine/engine.js"))[1])


def test_a_goal_that_is_no_number_throws_and_an_index_is_no_goal():
    [(error, verdicts)] = with_each(
        [golfsolve.rules()],
        """(game => [thrown(() => engine.canWin(game, { target: null })),
            [game, game].map(engine.canWin)])(engine.newGame(engine.shuffle(3)))""",
    )
    assert error.startswith("RangeError: a target is a score")
    assert verdicts == [known_scores()["golf/classic/any"][2] <= 0] * 2
