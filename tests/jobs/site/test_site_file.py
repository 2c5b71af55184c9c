"""What a site file may say, and how a bad one is refused."""

import re
from datetime import date

import pytest
from support import ROOT

from golfsolve.jobs.site.site_file import GAME_KEYS, SITE_KEYS, read_site_file

TOP = 'title = "Golf"\nfirst_day = 2026-01-05\n'
GAME = '[[games]]\nid = "classic"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = Golf", "not valid TOML: Invalid value (at line 1"),
        ("", "title is missing"),
        (TOP, "games is missing"),
        (TOP + "games = []", "games must be one or more tables"),
        (TOP + '[games]\nid = "a"', "each under [[games]]"),
        (TOP + 'titel = "x"\n' + GAME, "unknown key 'titel': the keys are title,"),
        (TOP.replace('"Golf"', "7") + GAME, "title must be some text in quotes, not 7"),
        (TOP.replace("2026-01-05", '"2026-01-05"') + GAME, "first_day must be a date such as"),
        (TOP.replace("-05", "-05T00:00:00") + GAME, "no time, not 2026-01-05T00:00:00"),
        (TOP + 'out = "..\\new"\n' + GAME, "out has a control character"),
        (TOP + 'out = "~/www"\n' + GAME, "out cannot start with ~"),
        (TOP + 'results_url = "javascript:x"\n' + GAME, "results_url must be a path"),
        (TOP + 'theme = "blue"\n' + GAME, "theme must be a table"),
        (TOP + '[theme]\nfelt = "blue"\n' + GAME, "felt must be a colour"),
        (TOP + '[theme]\ncloth = "#fff"\n' + GAME, "no colour 'cloth'"),
        (TOP + '[theme]\ncss = "none.css"\n' + GAME, "css: cannot read none.css"),
        (TOP + "[[games]]", "game 1: id is missing"),
        (TOP + '[[games]]\nid = "../a"', "game '../a': id goes into links"),
        (TOP + "[[games]]\nid = 3", "id goes into links"),
        (TOP + GAME + GAME.replace("cl", "Cl"), "an earlier game has the id classic"),
        (TOP + GAME + 'out = "www"', "out belongs at the top of the file"),
        (TOP + GAME + "weeks = []", "game 'classic': unknown key 'weeks'"),
        (TOP + GAME + 'variant = "spider"', "unknown variant 'spider'"),
        (TOP + GAME + "passes = 2", ": passes is not an option of the golf family"),
        (TOP + GAME + 'variant = "golf"\nrules = "a.toml"', "either a variant or a rule file"),
        (TOP + GAME + 'rules = "none.toml"', "cannot read none.toml"),
        (TOP + GAME + 'fair = "yes"', "fair must be true or false"),
        (TOP + GAME + 'week = ["easy", "hard"]', "or one for every day, not 2"),
        (TOP + GAME + "week = 0.5", "week must list 7 difficulties"),
        (TOP + GAME + 'week = ["0.9-0.1"]', "week: the difficulty 0.9-0.1 must be a rising"),
        (TOP + GAME + "max_nodes = 0", ": max_nodes must be a whole number"),
        (TOP + GAME + "withdrawn = 2026-01-06", "withdrawn must be a list of dates"),
        (TOP + GAME + 'withdrawn = ["2026-01-06"]', "each day in withdrawn must be a date"),
        (TOP + GAME + "withdrawn = [2025-01-06]", "2025-01-06, which is before first_day"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(cli, folder, text, message):
    (folder / "site.toml").write_text(text)
    error = cli("site site.toml", status=2).stderr
    assert error.startswith("error: site.toml: ")
    assert message in error
    assert [path.name for path in folder.iterdir()] == ["site.toml"]


def test_paths_are_relative_to_the_file_and_its_settings_reach_the_page(cli, folder):
    (folder / "daily").mkdir()
    (folder / "daily/more.css").write_text("h1::after { content: '♠' }", encoding="utf-16")
    settings = 'out = "../www/golf"\ndescription = "Tee off"\nresults_url = "/scores"\n'
    theme = '[theme]\nfelt = "#123c69"\ncss = "more.css"\n'
    text = TOP + settings + theme + GAME + 'title\N{NO-BREAK SPACE}= "Café"'
    (folder / "daily/site.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    cli("site daily/site.toml --date 2026-01-05")
    page = (folder / "www/golf/index.html").read_text(encoding="utf-8")
    for piece in ("<title>Golf<", "Tee off", "/scores", "--felt: #123c69", "'♠'", "Caf"):
        assert piece in page


def test_the_starter_has_four_fair_games_and_no_hopeless_day(cli, folder):
    cli("site --new daily/site.toml --date 2027-01-04")
    games = read_site_file(folder / "daily/site.toml").games
    assert [(game.id, game.rules.variant, game.rules.level) for game in games] == [
        ("classic", "golf", "classic"),
        ("relaxed", "golf", "relaxed"),
        ("tripeaks", "tripeaks", "relaxed"),
        ("pyramid", "pyramid", "classic"),
    ]
    assert {game.first_day for game in games} == {date(2027, 1, 4)}
    for recipe in (recipe for game in games for recipe in game.week):
        assert recipe.expert
        assert float(recipe.difficulty.split("-")[0]) >= 0.1


def test_the_starter_replaces_a_file_only_by_force(cli, folder):
    (folder / "site.toml").write_text("mine")
    assert "replace it with --force" in cli("site --new site.toml", status=2).stderr
    assert (folder / "site.toml").read_text() == "mine"
    cli("site --new site.toml --force")
    assert read_site_file(folder / "site.toml").page.title == "Daily Solitaire"


def test_the_guide_names_every_key():
    named = set(re.findall(r"`\[*(\w+)\]*`", (ROOT / "docs/site.md").read_text()))
    assert {*SITE_KEYS, *GAME_KEYS} <= named
