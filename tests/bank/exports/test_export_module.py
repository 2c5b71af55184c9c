"""The exported JavaScript module, run under Node and judged by the Python side."""

import json
import random
import re
import subprocess
from datetime import date
from itertools import accumulate

import pytest
from front_end_kit import (
    EPOCH,
    HOSTILE_IDS,
    HOSTILE_NAME,
    OWN_LAYOUTS,
    VARIANTS,
    VERSION_2_RECIPES,
    deals_of,
    exported,
    in_node,
    program,
)
from support import DATA

from golfsolve.bank.bank_file import BankDeal, Header, read_header
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.bank.daily import daily
from golfsolve.bank.exports.contents import Contents
from golfsolve.bank.exports.export import export
from golfsolve.bank.exports.web.as_js import as_js
from golfsolve.bank.exports.web.bundler import asset
from golfsolve.bank.recipe import FromNumbers, Recipe
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import LAST_NUMBER, Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.grading.grades import Difficulty, Grade
from golfsolve.solver.model.rules.variants import rules

EVERY_DEAL = "Array.from({ length: bank.count }, (_, index) => bank.dealAt(index))"
RULE_SETS = [
    *({"name": name} for name in [*VARIANTS, *OWN_LAYOUTS]),
    {"level": "strict", "draw": "stuck", "max_left": 9},
]


def as_in_module(index, deal):
    grade = deal.grade
    return {
        "index": index,
        "date": None,
        "number": str(deal.number) if (deal.number or 0) >= 2**53 else deal.number,
        "id": deal.id,
        "cards": deal.cards.split(),
        "bestScore": deal.best_score,
        "score": deal.best_score if deal.score is None else deal.score,
        "solution": None,
        "fairSolution": None,
        "bestPoints": deal.best_points,
        "pointsSolution": None,
        "foundPoints": deal.found_points,
        "foundPointsSolution": None,
        "winChance": grade and grade.win_chance,
        "meanScore": grade and pytest.approx(grade.mean_score, abs=0.0501),
        "difficulty": grade and grade.difficulty,
    }


@pytest.mark.parametrize("variant", ["golf", "black-hole"])
def test_the_shuffle_agrees_with_python_across_the_whole_range(bank, variant):
    edges = [2**bits + step for bits in range(32) for step in (-1, 0)]
    numbers = [*edges, *range(0, LAST_NUMBER, 4_294_967), LAST_NUMBER]
    dealt = in_node(exported(bank(variant), "js"), f'{numbers}.map(n => bank.shuffle(n).join(" "))')
    assert dealt == spell(numbered_decks(rules(variant), Shuffle.MULBERRY32, numbers))


@pytest.mark.parametrize(
    "recipe",
    [
        {"count": 501},
        {"start": LAST_NUMBER - 11, "max_left": 35},
        {"grade": True},
        {"shuffle": "pysolfc"},
        *VERSION_2_RECIPES,
    ],
    ids=str,
)
def test_the_module_holds_the_banks_deals(bank, recipe):
    expected = [as_in_module(*item) for item in enumerate(deals_of(bank(**recipe)))]
    assert in_node(exported(bank(**recipe), "js"), EVERY_DEAL) == expected


@pytest.mark.parametrize("recipe", RULE_SETS, ids=str)
def test_every_solution_replays_to_its_score(bank, recipe):
    replay = "deal => bank.score(deal.solution.reduce(bank.play, bank.newGame(deal.cards)))"
    scores = in_node(exported(bank(**recipe), "js", solutions=True), f"{EVERY_DEAL}.map({replay})")
    assert scores == [deal.best_score for deal in deals_of(bank(**recipe))]


@pytest.mark.parametrize("recipe", VERSION_2_RECIPES, ids=str)
def test_the_lines_of_version_2_unpack_and_replay(bank, recipe):
    lines = in_node(
        exported(bank(**recipe), "js", solutions=True),
        f"""{EVERY_DEAL}.map(deal => {{
            const after = line => line.reduce(bank.play, bank.newGame(deal.cards));
            return [deal.solution, deal.pointsSolution].map(line => line && line.join(" ")).concat(
                bank.score(after(deal.solution)) === deal.score,
                deal.pointsSolution && bank.points(after(deal.pointsSolution)));
        }})""",
    )
    assert lines == [
        [deal.solution, deal.points_solution, True, deal.best_points]
        for deal in deals_of(bank(**recipe))
    ]


def test_a_fair_line_unpacks_and_replays(fair_bank):
    line = "bank.dealAt(0).fairSolution"
    assert in_node(exported(fair_bank, "js"), line) is None
    assert in_node(
        exported(fair_bank, "js", solutions=True),
        f"[{line}, bank.score({line}.reduce(bank.play, bank.newGame(bank.dealAt(0).cards)))]",
    ) == [deals_of(fair_bank)[0].fair_solution.split(), 0]


def test_a_limit_leaves_some_of_those_claims_unproven(bank):
    deals = [
        deal for each in VERSION_2_RECIPES if "max_nodes" in each for deal in deals_of(bank(**each))
    ]
    assert any(deal.best_score is None for deal in deals)
    assert any(deal.has_points and deal.best_points is None for deal in deals)


def checker_allows(referee, cards, moves):
    try:
        referee.replay(cards, " ".join(moves))
    except RejectedError as error:
        return "needless draw" in str(error)
    return True


@pytest.mark.parametrize("recipe", RULE_SETS, ids=str)
def test_the_legal_moves_are_those_that_the_checker_allows(bank, recipe):
    path = bank(**recipe)
    games = in_node(
        exported(path, "js", solutions=True),
        f"""{EVERY_DEAL}.slice(0, 3).map(({{ cards, solution }}) =>
            Array.from({{ length: solution.length + 1 }}, (_, made) => {{
                const game = solution.slice(0, made).reduce(bank.play, bank.newGame(cards));
                return bank.legalMoves(game).map(move => move === "draw" ? game.stock[0] : move);
            }}))""",
    )
    referee = Referee(read_header(path).rules.to_json())
    for deal, game in zip(deals_of(path)[:3], games, strict=True):
        for made, legal in enumerate(game):
            moves = deal.solution.split()[:made]
            deck = deal.cards.split()
            assert legal == [c for c in deck if checker_allows(referee, deal.cards, [*moves, c])]


@pytest.mark.parametrize(
    "zone", ["America/Los_Angeles", "Europe/London", "Australia/Lord_Howe", "Pacific/Kiritimati"]
)
def test_daily_deals_agree_with_python_in_any_time_zone_all_year(bank, zone):
    path, epoch = bank(count=501), date(2027, 12, 1)
    days = daily(path, epoch, epoch, date(2029, 1, 1))
    dates = json.dumps([str(day.date) for day in days])
    is_utc, deals = in_node(
        exported(path, "js", epoch=epoch),
        f"""[new Date("2028-07-01").getTimezoneOffset() === 0, {dates}.map(day =>
            [day, new Date(day + "T00:00:00Z"), new Date(day + "T23:59:59.999Z")]
                .map(when => [bank.dealOn(when).date, bank.dealOn(when).number]))]""",
        zone,
    )
    assert not is_utc
    assert deals == [[[str(day.date), day.deal.number]] * 3 for day in days]


def test_misuse_throws_and_names_the_cause(bank):
    causes = {
        'dealOn("2026-02-24")': "RangeError: 2026-02-24 has no deal: it is before the epoch",
        'dealOn("2026-03-09")': "RangeError: 2026-03-09 has no deal: the last one is on 2026-03-08",
        'dealOn("2026-02-30")': "RangeError: 2026-02-30 is not a date",
        'dealOn("March 1, 2026")': "RangeError: March 1, 2026 is not a date",
        "dealOn(new Date(NaN))": "RangeError: Invalid Date is not a date",
        "dealAt(12)": "RangeError: no deal has index 12",
        "dealAt(0.5)": "RangeError: no deal has index 0.5",
        "shuffle(2 ** 32)": "RangeError: a deal number is a whole number",
        "newGame(bank.dealAt(0))": "TypeError: a game needs an array of all 52 cards",
        'play(bank.newGame(bank.shuffle(1)), "QD")': "RangeError: QD is not a legal move",
    }
    calls = ", ".join(f"thrown(() => bank.{call})" for call in causes)
    errors = in_node(exported(bank(), "js", epoch=EPOCH), f"[{calls}]")
    for error, cause in zip(errors, causes.values(), strict=True):
        assert error.startswith(cause)


def test_there_are_no_dailies_without_an_epoch_or_a_deal(bank, empty_bank):
    today = "thrown(() => bank.dealOn())"
    assert "export the bank with --epoch" in in_node(exported(bank(), "js"), today)
    assert "the bank is empty" in in_node(exported(empty_bank, "js", epoch=EPOCH), today)


def test_a_day_that_is_left_out_is_not_out_yet(bank):
    facts = '[bank.count, bank.lastDay, bank.hasLaterDays, thrown(() => bank.dealOn("2026-03-09"))]'
    causes = {
        date(2026, 2, 1): [0, None, True, "it is not out yet"],
        date(2026, 3, 7): [11, "2026-03-07", True, "it is not out yet"],
        date(2026, 3, 8): [12, "2026-03-08", True, "it is not out yet"],
        date(2026, 3, 9): [12, "2026-03-08", False, "the last one is on 2026-03-08"],
    }
    for to, (*expected, cause) in causes.items():
        found = in_node(exported(bank(), "js", epoch=EPOCH, to=to), facts)
        assert found == [*expected, f"RangeError: 2026-03-09 has no deal: {cause}"]


@pytest.mark.slow
def test_the_declarations_are_as_narrow_as_the_bank_allows(bank, tmp_path):
    """So a program that was written for plain Golf need not handle pairs, jokers or nulls."""
    export(bank(), out=tmp_path / "golf.js")
    export(bank(**VERSION_2_RECIPES[0]), out=tmp_path / "pyramid.js")
    export(bank(**VERSION_2_RECIPES[4]), out=tmp_path / "level.js")
    export(DATA / "version-3/special.jsonl", out=tmp_path / "special.js")
    (tmp_path / "game.ts").write_text("""
        import * as golf from "./golf.js";
        import * as pyramid from "./pyramid.js";
        import * as level from "./level.js";
        import * as special from "./special.js";
        type Plain = `${golf.Rank}${golf.Suit}`;
        const deal = golf.dealAt(0);
        const moves: (Plain | "draw")[] = golf.legalMoves({ tableau: [], waste: [], stock: [] });
        const facts: [number, number | null, readonly Plain[] | null] =
            [deal.bestScore, deal.number, deal.solution];
        const source: "mulberry32" | "pysolfc" | "file" = golf.source;
        const line: pyramid.Deal["solution"] = ["KS", "5H+8C", "draw", "redeal"];
        const play: level.Move = "7H@12";
        const wild: [special.Move, special.Card] = ["wild", "JK"];
        // @ts-expect-error
        const best: number = level.dealAt(0).bestScore;
    """)
    command = [program("tsc"), "--noEmit", "--strict", "--lib", "es2022", "game.ts"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("recipe", [{}, VERSION_2_RECIPES[0]], ids=str)
def test_the_module_runs_without_array_at(bank, recipe):
    """Older React Native engines lack it."""
    is_hinted = in_node(
        exported(bank(**recipe), "js"),
        """((at) => {
            delete Array.prototype.at;
            const game = bank.play(bank.newGame(bank.dealAt(0).cards), "draw");
            const isHinted = bank.legalMoves(game).includes(bank.hint(game, { target: 20 }));
            Array.prototype.at = at;
            return isHinted;
        })(Array.prototype.at)""",
    )
    assert is_hinted
    assert ".at(" not in exported(bank(**recipe), "js")


def test_names_stay_text(hostile_bank):
    module = exported(hostile_bank, "js")
    name, deals = in_node(module, f"[bank.rules.variant, {EVERY_DEAL}]")
    assert (name, [deal["id"] for deal in deals]) == (HOSTILE_NAME, HOSTILE_IDS)
    assert deals == [as_in_module(*item) for item in enumerate(deals_of(hostile_bank))]
    assert "</script" not in module


def test_the_declarations_name_exactly_what_the_module_has(bank):
    exports, fields = in_node(
        exported(bank(), "js"),
        """[Object.keys(bank).filter(name => bank[name] !== undefined),
            Object.keys(bank.dealAt(0))]""",
    )
    declared = re.findall(
        r"^export (?:const|function) (\w+)", asset("engine/module.d.ts"), re.MULTILINE
    )
    assert sorted(exports) == sorted(declared)
    interface = re.search(
        r"interface Deal \{(.*?)^\}", asset("engine/module.d.ts"), re.MULTILINE | re.DOTALL
    )
    assert fields == re.findall(r"readonly (\w+):", interface[1])


def test_ten_thousand_graded_deals_fit_in_60_kb_even_if_sparse_and_random():
    """Made-up records, which pack worse than real ones and need no search."""
    chance = random.Random(1)
    deals = [
        BankDeal(
            number,
            cards="",
            best_score=chance.randint(-16, 0),
            solution="",
            grade=Grade(
                chance.randint(0, 100) / 100,
                chance.uniform(-10, 20),
                chance.choice(list(Difficulty)),
            ),
        )
        for number in accumulate(chance.randint(1, 200) for _ in range(10_000))
    ]
    header = Header(rules(), Recipe(FromNumbers("mulberry32", 1), grader=1), len(deals), "", 1, {})
    module = "".join(as_js(Contents(header, deals, EPOCH, solutions=False)))
    assert len(module.encode()) <= 60_000
    unpacked = in_node(module, f"{EVERY_DEAL}.map(deal => [deal.number, deal.winChance])")
    assert unpacked == [[deal.number, deal.grade.win_chance] for deal in deals]
