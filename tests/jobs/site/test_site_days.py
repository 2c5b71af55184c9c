"""Which deal each day of a site gets, and that it keeps it."""

import json
import shutil
from dataclasses import replace

import pytest
from site_kit import MONDAY, Owner, day
from support import DATA, json_lines

import golfsolve
from golfsolve import CheckError, GolfsolveError, InputError
from golfsolve.bank.checker import Referee
from golfsolve.jobs.generate.filters import Filters
from golfsolve.jobs.site import dealer

RELEASED_BANK = DATA / "version-2/secret-week.jsonl"
SIX_DEALS = 'deck = ["AS", "2S", "3S"]\ncolumns = [1]\nlevel = "relaxed"\nwaste = "empty"'


def changed_days(before, after):
    return [index for index, deal in enumerate(before) if deal != after[index]]


@pytest.fixture
def twin(owner, tmp_path_factory):
    """The owner of a second site, with the same key."""
    return Owner(tmp_path_factory.mktemp("twin"))


def test_each_weekday_gets_its_band_and_a_line_that_wins(owner):
    bands = [(0.8, 1), (0.5, 0.79), (0.2, 0.49), (0.01, 0.19), (0, 0), (0.9, 1), (0.3, 0.6)]
    owner.game["week"] = [f"{low}-{high}" for low, high in bands]
    owner.top["first_day"] = day(2)
    published = owner.run(9)
    days = published.days["classic"]
    assert [each.date for each in days] == [day(index) for index in range(2, 10)]
    for each in days:
        low, high = bands[each.date.weekday()]
        assert low <= each.deal.grade.win_chance <= high
        score = golfsolve.replay(published.rules["classic"], each.deal, each.deal.solution)
        assert score == each.deal.best_score <= 0
        assert owner.page_has(each.deal)


def test_a_day_is_the_same_whenever_it_is_dealt(owner, twin):
    for last in range(3):
        one_by_one = owner.deals(last)
    assert twin.deals(2) == one_by_one
    assert twin.files() == owner.files()


def test_a_new_week_changes_only_the_days_to_come(owner):
    owner.game["week"] = "hard"
    before = owner.deals(2)
    owner.game |= {"week": "easy", "fair": True}
    assert owner.deals(2) == before
    owner.game["fair"] = False
    *after, new = owner.deals(3)
    assert (after, new.grade.difficulty) == (before, "easy")


def test_an_old_day_is_not_searched_graded_or_replayed_again(owner, monkeypatch):
    before = owner.deals(5)
    for kind, name in [(Filters, "screen"), (Filters, "finish"), (Referee, "replay")]:
        monkeypatch.delattr(kind, name)
    assert owner.deals(5) == before


def test_a_new_day_takes_the_same_work_however_old_the_site_is(owner, twin, monkeypatch):
    owner.run(8)
    twin.top["first_day"] = day(9)
    screened, screen = [], Filters.screen
    monkeypatch.setattr(Filters, "screen", lambda *both: screened.append(both[1]) or screen(*both))
    twin.run(9)
    of_a_new_site = list(screened)
    assert owner.run(9).added == 1
    assert screened == of_a_new_site * 2


def test_a_withdrawn_day_gets_one_new_deal_and_no_other_day_moves(owner, twin):
    never_withdrawn = twin.deals(4)
    owner.run(2)
    owner.game["withdrawn"] = [day(1), day(3), day(1), day(50)]
    assert owner.run(2).added == 1
    after = owner.deals(4)
    assert changed_days(never_withdrawn, after) == [1, 3]
    assert not owner.page_has(never_withdrawn[1])
    assert f'"withdrawn":["{day(1)}","{day(3)}"]' in owner.page.read_text().replace(", ", ",")

    owner.game["week"] = "hard"
    for listed in ([day(1)], [], [day(1), day(3)]):
        owner.game["withdrawn"] = listed
        assert owner.deals(4) == after


def test_no_deal_repeats_until_there_are_none_left(owner, set_today, monkeypatch):
    monkeypatch.setattr(dealer, "MOST_TRIED", 160)
    (owner.folder / "six.toml").write_text(SIX_DEALS)
    rules = golfsolve.rules(file="six.toml")
    golfsolve.generate(rules, 2, out="old.jsonl", jobs=1)
    owner.game |= {"rules": "six.toml", "history": "old.jsonl"}
    first = owner.deals(2)
    owner.game["withdrawn"] = [day(0), day(2)]
    later = owner.deals(3)
    assert len({deal.cards for deal in first + later}) == 6

    del owner.game["history"]
    files = owner.files()
    with pytest.raises(GolfsolveError, match=f"'classic': gave up .* for {day(4)}.* too few"):
        owner.run(4)
    assert owner.files() == files


def test_a_band_that_no_deal_meets_is_named(owner, cli, monkeypatch):
    monkeypatch.setattr(dealer, "MOST_TRIED", 32)
    (owner.folder / "six.toml").write_text(SIX_DEALS)
    owner.game |= {"rules": "six.toml", "week": "hard"}
    owner.write()
    assert "deal of difficulty hard for 2026-01-05" in cli("site site.toml", status=1).stderr
    assert not owner.page.exists()


def test_a_line_that_the_checker_rejects_is_never_published(owner, monkeypatch):
    check = Referee.check
    monkeypatch.setattr(
        Referee, "check", lambda self, cards, line, score: check(self, cards, line[3:], score)
    )
    with pytest.raises(CheckError):
        owner.run(0)
    assert not owner.page.exists()


def test_an_earlier_date_keeps_the_days_that_players_have_had(owner, set_today):
    set_today(2)
    ahead = owner.deals(4)
    assert owner.deals(1) == ahead[:3]
    assert list(map(owner.page_has, ahead)) == [True, True, True, False, False]
    owner.game["week"] = "hard"
    assert owner.deals(4) == ahead


def test_games_come_and_go_without_changing_one_another(owner, caplog):
    before = owner.deals(1)
    owner.games = [{"id": "second"}, {"id": "late", "first_day": day(2)}]
    with caplog.at_level("INFO"):
        others = owner.run(2).days
    assert [len(days) for days in others.values()] == [3, 1]
    assert caplog.messages[-1] == f"The game second is new, and gets every day from {MONDAY}."
    assert not owner.page_has(before[0])

    owner.games.append({"id": "Classic", "week": "hard"})
    days = owner.run(2).days
    assert [each.deal for each in days.pop("Classic")[:2]] == before
    assert days == others


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": "relaxed"}, "published under other rules, which differ in level"),
        ({"points": "microsoft"}, "differ in points: change that back, or give the game a new id"),
        ({"first_day": day(1)}, f"first_day is {day(1)}, but its published days start on {MONDAY}"),
        ({"history": str(RELEASED_BANK)}, f"another deal for {MONDAY} than the one that was"),
    ],
)
def test_a_change_to_the_past_is_refused(owner, change, message):
    owner.run(1)
    files = owner.files()
    owner.game |= change
    with pytest.raises(InputError, match=f"site.toml: game 'classic': .*{message}"):
        owner.run(2, force=True)
    assert owner.files() == files


def test_a_rule_file_may_change_in_what_has_no_effect_on_play(owner):
    level = golfsolve.rules().to_json()
    (owner.folder / "level.json").write_text(json.dumps(level))
    owner.game["rules"] = "level.json"
    before = owner.deals(1)
    level |= {"variant": "renamed", "meta": {"music": "calm"}}
    level["slots"][0] |= {"rotation": 5, "meta": "the corner"}
    (owner.folder / "level.json").write_text(json.dumps(level))
    assert owner.deals(2)[:2] == before
    assert "the corner" in owner.page.read_text(encoding="utf-8")


def test_until_the_first_day_there_is_practice_and_anything_may_change(owner, set_today):
    def practice():
        return [line["cards"] for line in json_lines(owner.record.read_text())[2:5]]

    set_today(-3)
    owner.game["level"] = "relaxed"
    assert owner.deals(-3) == []
    of_other_rules = practice()
    owner.game["level"], owner.top["first_day"] = "classic", day(1)
    assert (owner.run(-2).added, owner.run(-1).added) == (3, 0)
    [first] = owner.deals(1)  # The owner publishes ahead, and players still get to practise.
    assert len({*of_other_rules, *practice(), first.cards}) == 7
    assert all(owner.page_has(replace(first, cards=cards)) for cards in practice())

    set_today(1)
    owner.run(1)
    assert not any(owner.page_has(replace(first, cards=cards)) for cards in practice())


def test_a_released_bank_gives_the_first_days_each_when_it_is_due(owner):
    history = list(golfsolve.read_bank(RELEASED_BANK))
    shutil.copy(RELEASED_BANK, "classic.jsonl")
    golfsolve.export("classic.jsonl", out="old.html", epoch=MONDAY, to=day(1))
    owner.page.parent.mkdir()
    shutil.move("old.html", owner.page)
    owner.game["history"] = "misspelt.jsonl"
    with pytest.raises(InputError, match="history: cannot read"):
        owner.run(1)
    del owner.game["history"]
    with pytest.raises(InputError, match="name each game's bank as its history"):
        owner.run(1)

    owner.game["history"] = "classic.jsonl"
    owner.games.append({"id": "forgotten"})
    with pytest.raises(InputError, match="name each game's bank as its history"):
        owner.run(1)

    owner.games.pop()
    assert owner.deals(1) == history[:2]
    assert list(map(owner.page_has, history)) == [True, True, False]
    owner.game["withdrawn"] = [day(0)]
    deals = owner.deals(3)
    assert changed_days(history, deals) == [0]

    del owner.game["history"]
    assert owner.deals(3) == deals


def test_a_history_of_other_rules_or_with_a_fault_is_refused(owner):
    owner.game |= {"history": "classic.jsonl", "draw": "stuck"}
    bank = RELEASED_BANK.read_bytes().replace(b'"best_score": -2', b'"best_score": -3')
    (owner.folder / "classic.jsonl").write_bytes(bank)
    with pytest.raises(InputError, match="has other rules, which differ in draw"):
        owner.run(0)
    del owner.game["draw"]
    with pytest.raises(CheckError, match=r"classic\.jsonl: line"):
        owner.run(0)


def test_the_command_prints_each_day_as_json(owner, cli):
    owner.games.append({"id": "other"})
    owner.write()
    lines = json_lines(cli(f"site site.toml --date {day(1)} --json").stdout)
    days = owner.run(1).days
    assert lines == [
        {"game": game, "date": str(day(index)), **days[game][index].deal.to_json()}
        for game in ("classic", "other")
        for index in (0, 1)
    ]
    assert f"other    3 days, up to {day(2)}" in cli(f"site site.toml --date {day(2)}").stdout
