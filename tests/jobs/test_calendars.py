"""A site's calendar needs lists of difficulties, secret deals, and banks that outlive a grader."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support import DATA, deal_lines

import golfsolve
from golfsolve.bank.bank_file import read_header
from golfsolve.jobs.generate import job
from golfsolve.solver.golf.family import GolfFamily
from golfsolve.sources.secret import SecretSource

pytestmark = pytest.mark.usefixtures("folder")
GOLF = golfsolve.rules()
WEEK = "easy,0.4-0.7,any,medium,hard"
KEY = "correct horse battery staple\n"


def generate(count, rules=GOLF, out="bank", **options):
    return golfsolve.generate(rules, count, out=out, **{"jobs": 1} | options)


class Interruption(Exception):  # noqa: N818
    pass


def interrupted(count, after, **options):
    def stop(progress):
        if progress.done >= after:
            raise Interruption

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "LARGEST_BATCH", 8)  # The run must not go far past `after`.
        with pytest.raises(Interruption):
            generate(count, progress=stop, **options)


def test_a_deal_is_kept_when_it_fits_the_entry_now_due():
    generate(200, out="all", grade=True)
    tests = [
        lambda grade: grade.difficulty == "easy",
        lambda grade: 0.4 <= grade.win_chance <= 0.7,
        lambda grade: True,
        lambda grade: grade.difficulty == "medium",
        lambda grade: grade.difficulty == "hard",
    ]
    expected = []
    for deal in golfsolve.read_bank("all"):
        expected += [deal] * tests[len(expected) % 5](deal.grade)
    generate(7, difficulty=WEEK)
    generate(len(expected), difficulty=["Easy", " .40 - 0.70", "ANY", "medium", "hard"])
    assert list(golfsolve.read_bank("bank")) == expected
    assert len(expected) > 15
    assert (read_header("bank").version, read_header("bank").recipe.difficulty) == (2, WEEK)


def test_both_ends_of_a_range_are_included():
    generate(3, difficulty="1-1,0-0,0.07-0.07")
    assert [deal.grade.win_chance for deal in golfsolve.read_bank("bank")] == [1, 0, 0.07]


def test_any_difficulty_is_a_graded_bank():
    generate(5, difficulty="any")
    generate(5, out="graded", grade=True)
    assert Path("bank").read_bytes() == Path("graded").read_bytes()


@pytest.mark.parametrize(
    ("difficulty", "cause"),
    [
        ("0.7-0.4", "rising range"),
        ("40-70", "from 0 to 1"),
        ("0.401-0.409", "multiples of 0.01"),
        ("easy,,hard", "unknown difficulty ''"),
        ([], "1 to 1000 entries"),
        (0.5, "unknown difficulty 0.5"),
    ],
)
def test_a_wrong_difficulty(difficulty, cause):
    with pytest.raises(golfsolve.InputError, match=cause):
        generate(1, difficulty=difficulty)


def test_aiming_at_the_best_score_grades_puzzles_that_nobody_clears():
    puzzle = golfsolve.rules(columns=[2] * 5, stock=2)
    assert generate(30, puzzle, max_left=4, aim="best").bank.recipe["aim"] == "best"
    generate(30, puzzle, "plain", max_left=4, grade=True)
    pairs = list(zip(golfsolve.read_bank("bank"), golfsolve.read_bank("plain"), strict=True))
    lost = [(aimed.grade, plain.grade) for aimed, plain in pairs if aimed.best_score > 0]
    assert {plain.win_chance for _, plain in lost} == {0}
    assert any(aimed.win_chance > 0.5 for aimed, _ in lost)
    for aimed, plain in pairs:
        assert aimed.grade.mean_score == plain.grade.mean_score
        assert (aimed.grade.win_chance == 1) == (aimed.grade.mean_score == aimed.best_score)


def test_a_key_is_made_once_and_stays_out_of_banks_and_exports():
    generate(5, secret="key")
    key = Path("key").read_text().strip()
    assert (len(key), Path("key").stat().st_mode & 0o777) == (512, 0o600)
    interrupted(500, after=20, secret="key")
    journal_header = json.loads(Path("bank.partial").read_text().partition("\n")[0])
    assert journal_header["settings"]["key_id"] == read_header("bank").recipe.source.key_id
    for form in ("json", "js", "csv", "html"):
        golfsolve.export("bank", form, out=f"made.{form}")
    assert [path.name for path in Path().iterdir() if key[:16] in path.read_text()] == ["key"]
    generate(60, secret="key")
    generate(60, out="whole", secret="key")
    assert Path("bank").read_bytes() == Path("whole").read_bytes()
    assert {deal.number for deal in golfsolve.read_bank("bank")} == {None}


def test_another_key_or_game_shares_no_deal():
    def cards(out, rules=GOLF, secret="key"):
        generate(20, rules, out, secret=secret, max_left=35)
        return {deal.cards for deal in golfsolve.read_bank(out)}

    ours, relaxed = cards("a"), cards("b", golfsolve.rules("putt-putt"))
    assert len(ours | relaxed | cards("c", secret="other")) == 60


def test_a_bank_goes_on_only_with_its_own_key():
    generate(3, secret="key")
    Path("key").rename("kept")
    with pytest.raises(golfsolve.InputError, match="restore the key"):
        generate(5, secret="key")
    assert not Path("key").exists()
    Path("key").write_text(KEY)
    with pytest.raises(golfsolve.InputError, match="has another key"):
        generate(5, secret="key")
    Path("key").write_bytes(Path("kept").read_bytes().replace(b"\n", b"\r\n"))
    assert generate(5, secret="key").added == 2


def test_what_cannot_be_a_key():
    Path("short").write_text("1234")
    Path("short.toml").write_text("columns = [5, 5]\nstock = 9\n")
    for options, cause in [
        ({"secret": "short.toml"}, "is no key"),
        ({"secret": b"key"}, "the name of the file"),
        ({"secret": "short"}, "is no key"),
        ({"secret": "bank"}, "is the input too"),
        ({"secret": "key", "start": 5}, "cannot go with"),
        ({"secret": "missing/key"}, "cannot write"),
    ]:
        with pytest.raises(golfsolve.InputError, match=cause):
            generate(1, **options)
    assert {path.stem for path in Path().iterdir()} == {"short"}


def test_a_key_deals_every_order_evenly_and_keeps_fixed_cards():
    Path("key").write_text(KEY)
    rules = golfsolve.rules(columns=[2], deck="AS 2S 3S 4S 5S", fixed={1: "5S"})
    orders = Counter(deal.cards for deal in SecretSource(rules, "key").take(12_000).deals)
    assert orders == pytest.approx(dict.fromkeys(orders, 500), rel=0.2)
    assert len(orders) == 24
    assert {cards.split()[1] for cards in orders} == {"5S"}


@pytest.fixture
def grader(monkeypatch):
    return lambda version: monkeypatch.setattr(GolfFamily, "grader_version", lambda *_: version)


def test_a_bank_extends_under_a_later_grader_and_says_from_where(grader, cli):
    shutil.copy(DATA / "version-1" / "easy.jsonl", "bank")
    old = deal_lines("bank")
    grader(7)
    assert generate(5, difficulty="easy").bank.recipe["grader"] == 1
    interrupted(40, after=8, difficulty="easy")
    assert json.loads(Path("bank.partial").read_text().partition("\n")[0])["version"] == 2
    generate(8, difficulty="easy")
    grader(8)
    recipe = generate(40, difficulty="easy").bank.recipe
    first, second, third = recipe["graders"]
    assert (first, second) == ({"version": 1, "from": 0}, {"version": 7, "from": 5})
    assert (recipe["grader"], third["version"], third["from"] >= 8) == (8, 8, True)
    assert deal_lines("bank")[:5] == old
    assert "version 7 from line 7" in cli("info bank").stdout
    grader(7)
    with pytest.raises(golfsolve.InputError, match="grader 8, not 7"):
        generate(41, difficulty="easy")


def test_a_stored_bank_of_two_graders_extends_with_both(grader):
    shutil.copy(DATA / "version-2" / "two-graders.jsonl", "bank")
    grader(2)
    recipe = generate(5, read_header("bank").rules, grade=True).bank.recipe
    assert recipe["graders"] == [{"version": 1, "from": 0}, {"version": 2, "from": 2}]


@pytest.mark.parametrize(("count", "versions"), [(26, None), (27, [(1, 0), (2, 26)])])
def test_unfinished_work_of_an_earlier_grader_is_kept(grader, count, versions):
    shutil.copy(DATA / "version-1" / "graded.jsonl.partial", "bank.partial")
    grader(2)
    interrupted(500, after=27, grade=True)
    recipe = generate(count, grade=True).bank.recipe
    assert recipe.get("graders") == (versions and [{"version": v, "from": f} for v, f in versions])
    assert recipe["grader"] == (2 if versions else 1)
