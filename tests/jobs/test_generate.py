"""These tests cover what goes into a bank, and what happens to files that are there already."""

import json
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from support import DATA, ROOT, deal_lines, known_scores, rules_named

import golfsolve
from golfsolve.bank.bank_file import read_header
from golfsolve.bank.checker import Referee
from golfsolve.jobs.generate import job
from golfsolve.solver.golf.limits import why_never_won
from golfsolve.solver.golf.search import engine
from golfsolve.solver.model.deals.decks import spell
from golfsolve.work import schedule

pytestmark = pytest.mark.usefixtures("folder")
SLOW = pytest.mark.slow
GOLF = golfsolve.rules()
DEAL = Referee(GOLF.to_json()).deal


def generate(count=None, rules=GOLF, out="bank", **options):
    return golfsolve.generate(rules, count, out=out, **{"jobs": 1} | options)


def numbers_in(bank="bank"):
    return [deal.number for deal in golfsolve.read_bank(bank)]


def passing(game="golf/classic/any", max_left=0):
    return [n for n, score in enumerate(known_scores()[game], 1) if score <= max_left]


def write_deals(numbers, path="deals.txt"):
    Path(path).write_text("".join(f"id{n} {DEAL(n)}\n" for n in numbers))


@pytest.mark.parametrize(
    ("game", "max_left"),
    [
        *((game, 0) for game in known_scores() if not why_never_won(rules_named(game))),
        ("all-in-a-row/classic/any", 9),
        ("golf/classic/any", -1),
    ],
)
@pytest.mark.parametrize("count", [12, pytest.param(500, marks=SLOW)])
def test_a_bank_is_the_first_deals_that_pass(count, game, max_left):
    result = generate(count, rules_named(game), max_left=max_left)
    assert golfsolve.verify("bank") == result.bank
    assert (result.bank.count, result.added, result.shortfall) == (count, count, None)
    deals = list(golfsolve.read_bank("bank"))
    assert result.tried == deals[-1].number
    known = [(n, known_scores()[game][n - 1]) for n in passing(game, max_left)[:count]]
    assert [(deal.number, deal.best_score) for deal in deals if deal.number <= 1000] == known
    assert [path.name for path in Path().iterdir()] == ["bank"]


@pytest.mark.parametrize(
    "example", sorted((ROOT / "examples").glob("*.toml")), ids=lambda p: p.stem
)
def test_the_example_layouts(example):
    result = generate(10, golfsolve.rules(file=example), out=None, grade=True)
    assert golfsolve.verify(f"{example.stem}-relaxed.jsonl").count == 10
    assert sum(result.bank.tiers.values()) == 10


@pytest.mark.parametrize("variant", ["golf", pytest.param("black-hole", marks=SLOW)])
def test_the_bytes_do_not_depend_on_jobs_or_batches(variant, monkeypatch):
    rules = golfsolve.rules(variant)
    generate(150, rules, "one", grade=True)
    generate(150, rules, "two", grade=True, jobs=2)
    monkeypatch.setattr(schedule, "OPENING_SIZES", (37,))
    generate(150, rules, "odd", grade=True)
    assert Path("one").read_bytes() == Path("two").read_bytes() == Path("odd").read_bytes()


def test_a_tier_is_those_deals_of_a_graded_bank():
    generate(100, out="all", grade=True)
    for tier in golfsolve.Difficulty:
        wanted = [line for line in deal_lines("all") if json.loads(line)["difficulty"] == tier]
        assert len(wanted) > 10
        generate(len(wanted), out=tier, difficulty=tier)
        assert deal_lines(tier) == wanted


def test_few_deals_are_searched_beyond_the_last_that_is_kept(monkeypatch):
    searched, solve = [], engine.solve_decks
    monkeypatch.setattr(
        engine, "solve_decks", lambda *given: searched.append(len(given[1])) or solve(*given)
    )
    monkeypatch.setattr(schedule, "BATCH_SECONDS", 1000)
    tried = golfsolve.generate(golfsolve.rules(), 500, out="bank", jobs=1).tried
    assert tried <= sum(searched) < tried + 500


def test_a_larger_count_extends_without_solving_again(monkeypatch):
    generate(30, out="whole")
    generate(10)
    Path("bank").write_bytes(Path("bank").read_bytes().replace(b"\n", b"\r\n"))
    seen = []
    result = generate(30, progress=seen.append)
    assert (result.added, seen[0].done, seen[0].tried) == (20, 10, passing()[9])
    assert Path("bank").read_bytes() == Path("whole").read_bytes()
    monkeypatch.setattr(engine, "solve_decks", None)
    before = Path("bank").stat()
    assert generate(30).added == generate(5, force=True).added == 0
    assert (Path("bank").stat().st_ino, Path("bank").stat().st_mtime) == (
        before.st_ino,
        before.st_mtime,
    )


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        ({"rules": golfsolve.rules(draw="stuck")}, 'draw "any", not "stuck"'),
        ({"rules": golfsolve.rules("tripeaks")}, "another layout"),
        ({"start": 5}, "start 1, not 5"),
        ({"max_left": -1}, "max_left 0, not -1"),
        ({"grade": True}, "grader null, not 1"),
        ({"shuffle": "pysolfc"}, 'source "mulberry32", not "pysolfc"'),
    ],
)
def test_another_recipe_needs_force(options, difference):
    generate(5)
    before = Path("bank").read_bytes()
    with pytest.raises(golfsolve.InputError, match=f"{difference}.*`out`.*`force`"):
        generate(5, **options)
    assert Path("bank").read_bytes() == before
    generate(5, force=True, **options)
    generate(5, out="fresh", **options)
    assert Path("bank").read_bytes() == Path("fresh").read_bytes() != before


@pytest.mark.parametrize("name", ["bank", "bank.partial"])
def test_a_file_of_the_users_needs_force(name):
    Path(name).write_text("my notes\n")
    with pytest.raises(golfsolve.InputError, match="`force`"):
        generate(5)
    assert Path(name).read_text() == "my notes\n"
    assert generate(5, force=True).added == 5


def test_giving_up_keeps_what_was_found():
    result = generate(100, give_up=8)  # Deals 2 to 9 are lost.
    assert (numbers_in(), result.tried) == ([1], 9)
    assert "gave up with 1 of 100 deals" in result.shortfall
    assert generate(3, give_up=9).shortfall is None
    assert numbers_in() == [1, 10, 11]
    assert generate(1, out="none", max_left=-16, give_up=500).tried == 500
    assert numbers_in("none") == []


def test_the_numbers_run_out():
    result = generate(100, start=2**32 - 20)
    assert result.tried == 20
    assert "the deal numbers ran out" in result.shortfall
    assert golfsolve.verify("bank").count == result.added < 20


def test_a_rejected_solution_stops_the_run(cli, monkeypatch):
    honest = engine.solve_decks

    def lying(rules, decks, query):
        found = honest(rules, decks, query)
        found.upper_bound[[cards == DEAL(10) for cards in spell(decks)]] -= 1
        return found

    monkeypatch.setattr(engine, "solve_decks", lying)
    for words in ("generate --count 50", "winrate --count 50", "solve --deal 1-50"):
        assert "rejected the solution of deal 10:" in cli(words, "--jobs 1", status=1).stderr
    assert not Path("golf-classic.jsonl").exists()


def test_a_file_is_taken_whole_with_its_ids_and_without_repeats():
    write_deals([*range(1, 14), 11, 1])
    result = generate(deals_from="deals.txt")
    assert [deal.id for deal in golfsolve.read_bank("bank")] == ["id1", "id10", "id11", "id13"]
    assert (result.tried, result.repeats, result.shortfall) == (15, 2, None)
    assert generate(deals_from="deals.txt").added == 0
    assert "the file ran out with 4 of 5" in generate(5, deals_from="deals.txt").shortfall


def test_a_bank_from_a_file_is_extended_only_from_the_same_deals():
    write_deals([*range(1, 31), 1, *range(31, 70)])
    generate(20, out="whole", deals_from="deals.txt")
    generate(5, deals_from="deals.txt")
    generate(20, deals_from="deals.txt")
    assert Path("bank").read_bytes() == Path("whole").read_bytes()
    write_deals(range(2, 70))
    with pytest.raises(golfsolve.InputError, match="other deals"):
        generate(20, deals_from="deals.txt")
    generate(20, deals_from="deals.txt", force=True)
    assert next(golfsolve.read_bank("bank")).id == "id10"


def test_a_bank_from_deals_that_come_only_once_is_extended_or_replaced():
    generate(deals_from=iter(range(1, 12)))
    assert generate(deals_from=iter(range(1, 18)), force=True).added == 2
    with pytest.raises(golfsolve.InputError, match="other deals"):
        generate(deals_from=iter(range(2, 30)))
    generate(deals_from=iter(range(2, 30)), force=True)
    assert numbers_in() == [number for number in passing() if 2 <= number < 30]


def test_a_bank_is_filtered_at_another_level():
    generate(100, out="classic")
    generate(rules=golfsolve.rules("golf", "strict"), deals_from="classic")
    assert numbers_in() == [n for n in passing("golf/strict/any") if n <= passing()[99]]
    with pytest.raises(golfsolve.InputError, match="is the input too"):
        generate(deals_from="bank", force=True)


class Interruption(Exception):  # noqa: N818
    pass


def interrupted(count, after=12, **options):
    """Stop a run once it has kept `after` deals. Small batches keep it from running far past."""

    def stop(progress):
        if progress.done >= after:
            raise Interruption

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "LARGEST_BATCH", 8)
        with pytest.raises(Interruption):
            generate(count, progress=stop, **options)


@pytest.mark.parametrize("count", [5, 40])
@pytest.mark.parametrize("source", [{}, {"deals_from": "deals.txt"}], ids=["numbers", "file"])
def test_unfinished_work_serves_any_count(count, source):
    write_deals(range(1, 120))
    interrupted(40, **source)
    generate(count, **source)
    generate(count, out="whole", **source)
    assert Path("bank").read_bytes() == Path("whole").read_bytes()


def test_unfinished_work_of_another_recipe_or_file_is_not_mixed_in():
    write_deals(range(1, 120))
    interrupted(40, deals_from="deals.txt")
    with pytest.raises(golfsolve.InputError, match="unfinished work that has max_left 0, not -1"):
        generate(40, deals_from="deals.txt", max_left=-1)
    write_deals(range(2, 120))
    with pytest.raises(
        golfsolve.InputError, match="unfinished work that was made from other deals"
    ):
        generate(40, deals_from="deals.txt")
    generate(40, deals_from="deals.txt", force=True)
    generate(40, deals_from="deals.txt", out="whole")
    assert Path("bank").read_bytes() == Path("whole").read_bytes()


def test_the_old_bank_stays_whole_until_the_new_one_is():
    generate(10)
    before = Path("bank").read_bytes()
    interrupted(40)
    assert Path("bank").read_bytes() == before
    Path("bank").rename("shipped")
    with pytest.raises(golfsolve.InputError, match="on a bank that is no longer at bank"):
        generate(40)
    generate(40, force=True)
    assert numbers_in() == passing()[:40]


def test_a_journal_left_beside_its_finished_bank_is_removed():
    interrupted(40, after=40)
    journal = Path("bank.partial").read_bytes()
    generate(40)
    Path("bank.partial").write_bytes(journal)
    assert generate(40).added == 0
    assert not Path("bank.partial").exists()
    interrupted(200, after=50)
    assert generate(40).added == 0
    assert Path("bank.partial").exists()


@pytest.mark.parametrize("source", [{}, {"deals_from": "deals.txt"}], ids=["numbers", "file"])
def test_a_smaller_count_loses_no_unfinished_work(source):
    write_deals(range(1, 120))
    interrupted(40, **source)
    generate(10, **source)
    assert generate(5, **source).added == 0
    seen = []
    generate(40, progress=seen.append, **source)
    generate(40, out="whole", **source)
    assert seen[0].done >= 12
    assert Path("bank").read_bytes() == Path("whole").read_bytes()
    assert not Path("bank.partial").exists()


def test_unfinished_work_from_another_file_outlives_a_finished_bank():
    write_deals(range(1, 120))
    write_deals(range(2, 120), "others.txt")
    interrupted(40, deals_from="others.txt")
    generate(3, out="made", deals_from="deals.txt")
    Path("made").rename("bank")
    assert generate(3, deals_from="deals.txt").added == 0
    assert Path("bank.partial").exists()


def test_giving_up_on_a_file_is_repeatable():
    write_deals(range(1, 60))
    generate(deals_from="deals.txt", give_up=5)
    first = Path("bank").read_bytes()
    assert "gave up with 1 deals" in generate(deals_from="deals.txt", give_up=5).shortfall
    assert Path("bank").read_bytes() == first


def test_a_file_that_appears_during_the_run_is_left_alone():
    with pytest.raises(golfsolve.InputError, match="appeared or changed during the run"):
        generate(50, progress=lambda _: Path("bank").write_text("precious"))
    assert Path("bank").read_text() == "precious"
    assert Path("bank.partial").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("bank", "bank changed while it was being extended"), ("bank.partial", "was changed during")],
)
def test_earlier_work_that_is_cut_during_the_run_is_not_banked(name, cause):
    def cut_to_its_header(progress):
        if progress.done == 4:
            Path(name).write_bytes(Path(name).read_bytes().splitlines(keepends=True)[0])

    generate(2)
    with pytest.raises(golfsolve.CheckError, match=cause):
        generate(4, progress=cut_to_its_header, force=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda header: header.pop("after"),
        lambda header: header["settings"].pop("grader"),
        lambda header: header.update(settings=[]),
        lambda header: header.update(graders=[{"version": "1", "from": 0}]),
    ],
)
def test_a_journal_with_a_malformed_header_is_refused(change):
    first, records = (DATA / "version-1" / "golf.jsonl.partial").read_text().split("\n", 1)
    header = json.loads(first)
    change(header)
    Path("bank.partial").write_text(f"{json.dumps(header)}\n{records}")
    with pytest.raises(golfsolve.InputError, match="not unfinished work that this golfsolve can"):
        generate(5)


def test_a_refusal_gives_the_fault_or_every_difference():
    Path("bank").write_bytes((DATA / "version-1" / "golf.jsonl").read_bytes()[:-9])
    with pytest.raises(golfsolve.InputError, match=r"^bank is not a sound bank \(line 6: the line"):
        generate(5)
    with pytest.raises(golfsolve.InputError, match="has max_left 0, not -1; start 1, not 2:"):
        generate(5, max_left=-1, start=2)


def test_a_private_bank_stays_private():
    generate(5)
    Path("bank").chmod(0o600)
    generate(10)
    assert Path("bank").stat().st_mode & 0o777 == 0o600


def test_a_name_cannot_lead_out_of_the_folder():
    Path("game.toml").write_text('name = "../../up/</script>"\ncolumns = [2, 2]')
    assert generate(1, golfsolve.rules(file="game.toml"), out=None).bank.path == Path(
        "up-script-classic.jsonl"
    )


def test_deals_may_come_from_any_iterable():
    deals = [np.int64(1), 2, DEAL(10), golfsolve.Deal(DEAL(11), 999), golfsolve.deal(GOLF, 13), 1]
    result = generate(np.int64(4), deals_from=iter(deals), max_left=np.int8(0))
    labels = [(deal.number, deal.id) for deal in golfsolve.read_bank("bank")]
    assert (labels, result.tried) == ([(1, None), (None, None), (None, "999"), (13, None)], 5)
    assert generate(deals_from=[*deals, 17]).added == 1
    assert golfsolve.winrate(GOLF, deals_from=range(1, 14), jobs=1).wins == 4
    with pytest.raises(golfsolve.InputError, match="`deals_from` must be a file or an iterable"):
        generate(deals_from=b"bank")
    for call in (partial(generate, out="none"), partial(golfsolve.winrate, GOLF)):
        with pytest.raises(golfsolve.InputError, match="`deals_from` has no deal"):
            call(deals_from=[])


def test_a_limit_keeps_the_deals_with_a_line_and_counts_the_unsettled(cli):
    stuck, known = rules_named("golf/relaxed/stuck"), known_scores()["golf/relaxed/stuck"]
    result = generate(40, stuck, max_nodes=300)
    deals = list(golfsolve.read_bank("bank"))
    assert {deal.best_score is None for deal in deals} == {True, False}
    for deal in deals:
        assert known[deal.number - 1] <= deal.score <= 0
        assert deal.best_score in (None, known[deal.number - 1])
    missed = sum(score <= 0 for score in known[: result.tried]) - 40
    assert 0 < missed <= result.unsettled <= result.tried - 40
    summary = cli(
        "generate --level relaxed --draw stuck --max-nodes 300 --count 40 --jobs 1"
    ).stdout
    assert f"{result.unsettled} passed over unsettled" in summary


def test_a_small_deck_repeats_no_deal():
    result = generate(10, golfsolve.rules(columns=[1], deck="2C 3C 4C"), give_up=200)
    assert golfsolve.verify("bank").count == result.added == 6
    assert result.repeats > 0


def test_pysol_numbers_beyond_32_bits_make_a_version_2_bank():
    generate(2, shuffle="pysolfc", start=2**32 - 2, max_left=35)
    assert read_header("bank").version == 1
    generate(4, shuffle="pysolfc", start=2**32 - 2, max_left=35)
    assert (read_header("bank").version, numbers_in()[-1]) == (2, 2**32 + 1)
    assert generate(5, out="last", shuffle="pysolfc", start=10**20, max_left=35).added == 1


def test_a_bank_with_the_old_cards_of_pysol_deal_32000_extends():
    shutil.copy(DATA / "version-1" / "pysolfc-32000.jsonl", "bank")
    old = deal_lines("bank")
    generate(4, golfsolve.rules("putt-putt"), shuffle="pysolfc", start=31999, max_left=35)
    assert (deal_lines("bank")[:3], numbers_in()) == (old, [31999, 32000, 32001, 32002])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 0}, "`count` must be a whole number of at least 1"),
        ({"count": 10**30}, "`count` must be a whole number from 1 to"),
        ({"max_left": -17}, "`max_left` -17 is out of reach"),
        ({"jobs": 0}, "`jobs` must be"),
    ],
)
def test_an_error_names_the_argument(options, cause):
    with pytest.raises(golfsolve.InputError, match=cause):
        generate(**options)
