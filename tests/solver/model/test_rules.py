"""The built-in games, numbered deals and rule files."""

import pytest
from support import ROOT

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.golf.limits import lowest_score, why_never_won
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.rules.rule_file import format_rule_file
from golfsolve.solver.model.rules.settings import rules_from_settings
from golfsolve.solver.model.rules.variants import every_built_in

DEAL_1 = (
    "QD 6S JD JC 5S 6H QS 3S 7C 4H TH TD 2S 9H QC 4C JS 8H 9C 2D 5C 2H 7S KH 5H 8C "
    "9D 4D KC 2C JH QH KD 9S 3C 5D AS TC 3D 6C 8D 7D 4S 6D KS 3H AD 8S TS AH AC 7H"
)
EXAMPLES = sorted((ROOT / "examples").glob("*.toml"))


def dealt(variant, number, shuffle=Shuffle.MULBERRY32):
    return spell(numbered_decks(golfsolve.rules(variant), shuffle, [number]))[0]


def read(folder, text, encoding="utf-8"):
    (folder / "game.toml").write_bytes(text.encode(encoding))
    return golfsolve.rules(file=folder / "game.toml")


def test_a_number_means_the_same_cards_for_ever():
    assert dealt("golf", 1) == dealt("tripeaks", 1) == DEAL_1
    assert dealt("golf", 0).startswith("5S QS KH 2C KS 5H 6H")
    assert dealt("golf", 2**32 - 1).startswith("8H 2C 7S 2D 4D JS 8D")
    assert dealt("black-hole", 1) == DEAL_1.replace(" AS", "") + " AS"


@pytest.mark.parametrize("variant", ["golf", "black-hole"])
def test_the_solver_and_the_checker_deal_alike(variant):
    rules, numbers = golfsolve.rules(variant), range(0, 2**32, 2**32 // 300 - 1)
    referee = Referee(rules.to_json())
    assert spell(numbered_decks(rules, Shuffle.MULBERRY32, numbers)) == [
        *map(referee.deal, numbers)
    ]


def test_pysol_deals():
    # Up to 32,000, PySolFC shuffles as Microsoft's FreeCell does, whose deal 1 starts so.
    for variant in ("golf", "black-hole"):
        assert dealt(variant, 1, Shuffle.PYSOLFC).startswith("JD 2D 9H JC 5D 7H 7C 5H")
    assert dealt("black-hole", 40000, Shuffle.PYSOLFC).endswith("AS")
    assert dealt("all-in-a-row", 40000, Shuffle.PYSOLFC).endswith("AS")


def test_what_covers_what():
    golf = [slot.covered_by for slot in golfsolve.rules().slots]
    assert golf == [(slot + 7,) for slot in range(28)] + [()] * 7
    peaks = golfsolve.rules("tripeaks").slots
    firsts = [3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27)]
    assert [slot.covered_by for slot in peaks] == [(f, f + 1) for f in firsts] + [()] * 10
    assert [slot.face_down for slot in peaks] == [True] * 18 + [False] * 10


def test_a_row_skips_the_places_without_a_card(folder):
    rules = read(folder, "columns = [1, 3, 2]\nface_down = 1")
    assert [slot.covered_by for slot in rules.slots] == [(), (3,), (4,), (5,), (), ()]
    assert [slot.face_down for slot in rules.slots] == [False, True, True, False, False, False]
    assert (rules.variant, rules.level, rules.waste, rules.stock) == (
        "game",
        "classic",
        "dealt",
        45,
    )


def test_values_may_be_typed_in_any_case(folder):
    rules = read(folder, 'columns = [1]\nlevel = "Relaxed"\ndraw = "STUCK"\nwaste = "10h"')
    assert (rules.level, rules.draw, rules.waste) == ("relaxed", "stuck", "TH")
    assert read(folder, 'columns = [1]\nwaste = "Empty"').waste == "empty"


def test_other_names():
    assert golfsolve.rules("queens-on-kings") == golfsolve.rules("golf", "classic")
    assert golfsolve.rules("putt-putt", "relaxed") == golfsolve.rules("golf", "relaxed")
    assert golfsolve.rules("open-golf", "strict") == golfsolve.rules("all-in-a-row", "strict")
    with pytest.raises(golfsolve.InputError, match="putt-putt is golf at level relaxed"):
        golfsolve.rules("putt-putt", "classic")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_printed_rules_read_back(folder, encoding):
    odd_name = rules_from_settings(
        {"name": '</script> "é" \\ 🂡', "columns": [2], "face_down": True}
    )
    for rules in [*every_built_in(), *(golfsolve.rules(file=path) for path in EXAMPLES), odd_name]:
        assert read(folder, format_rule_file(rules).replace("\n", "\r\n"), encoding) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("columns = [5]\nstok = 3", "unknown key 'stok'"),
        ("columns = [20, 20, 20]", "too many cards: 60 on the tableau"),
        ("columns = [32, 32]\ndecks = 2", "the layout has 64 cards"),
        ("columns = [20, 20]\nstock = 12", "too many cards: 40 on the tableau, 1 on the waste"),
        ("columns = [26, 26]", "too many cards"),
        ('grid = "##"', "neither can ever be uncovered"),
        ('grid = "#.x"', "row 1 of the grid has 'x'"),
        ('grid = "..."', "the layout has 0 cards"),
        ('columns = [1]\ngrid = "#"', "either columns or grid"),
        ("stock = 3", "either columns or grid"),
        ("columns = [5, 0]", "a column's height must be"),
        ("columns = [5, true]", "a column's height must be"),
        ("columns = 5", "columns must be a list"),
        ('columns = [5]\nwaste = "1X"', "waste must be dealt, empty or a card"),
        ('columns = [5]\nlevel = "hard"', "unknown level 'hard'"),
        ("columns = [5]\nstock = -1", "stock must be a whole number"),
        ('columns = [5]\nname = "a\\u001b[2J"', "control character"),
        ("columns = [5]\nversion = 2", "needs a newer golfsolve"),
        ("columns = [5", "not valid TOML"),
        ("columns = " + "[" * 5000, "nested too deeply"),
        ("#" * 20000, "at most 16384 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_rule_file_is_refused_with_the_cause(folder, text, cause):
    with pytest.raises(golfsolve.InputError, match=r"game\.toml: ") as refusal:
        read(folder, text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "lowest"),
    [
        ({"columns": [2] * 26, "waste": "empty"}, 3),
        ({"columns": [17] * 3, "waste": "dealt"}, 3),
        ({"columns": [17] * 3, "waste": "2C"}, 4),
        ({"columns": [10] * 5, "waste": "dealt"}, 2),
        ({"columns": [12] * 4, "waste": "dealt", "stock": 0}, 0),
        ({"columns": [17] * 3, "level": "relaxed"}, 0),
        ({"columns": [5] * 7}, -16),
    ],
)
def test_the_lowest_score_follows_from_the_rules_not_the_name(settings, lowest):
    rules = rules_from_settings({"name": "black-hole", **settings})
    assert lowest_score(rules) == lowest
    assert bool(why_never_won(rules)) == (lowest > 0)


@pytest.mark.parametrize(
    ("waste", "walk", "lowest"),
    [
        ("empty", "A2" * 4 + "34" * 4 + "56" * 4 + "78" * 4 + "9T" * 4 + "JQ" * 4 + "K", 3),
        ("AS", "2A" * 3 + "2" + "34" * 4 + "56" * 4 + "78" * 4 + "9T" * 4 + "JQ" * 4 + "K", 3),
        ("2S", "A2" * 3 + "34" * 4 + "56" * 4 + "78" * 4 + "9T" * 4 + "JQ" * 4 + "K", 4),
    ],
)
def test_the_lowest_score_can_be_reached(waste, walk, lowest):
    left = [card for card in DEAL_1.split() if card != waste]
    line = [left.pop(next(i for i, card in enumerate(left) if card[0] == rank)) for rank in walk]
    column = (line + left)[::-1]
    rules = rules_from_settings({"name": "one pile", "columns": [len(column)], "waste": waste})
    cards = " ".join(column + [waste] * (waste != "empty"))
    assert golfsolve.solve(rules, cards).best_score == lowest_score(rules) == lowest
