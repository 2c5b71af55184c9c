"""These tests cover what the commands print, and how they refuse."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from support import DATA, command, json_lines, run

import golfsolve
from golfsolve.commands.group import golfsolve as group
from golfsolve.solver.golf.search import engine

BANK = DATA / "version-1" / "golf.jsonl"
GOOD = DATA / "inputs" / "good"


@pytest.mark.parametrize("name", ["", *group.commands])
def test_every_help_has_an_example_that_parses(cli, name):
    examples = re.findall(r"^ +golfsolve ([^<>\n]+)", cli(name, "--help").stdout, re.MULTILINE)
    assert examples
    for subcommand, *arguments in map(str.split, examples):
        group.commands[subcommand].make_context(subcommand, arguments)


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], "numpy"),
        (["verify", BANK], "numpy"),
        (["daily --epoch 2027-01-01 --date 2027-01-01", BANK], "numpy"),
        (["generate --help"], "numba"),
        (["generate --help"], "golfsolve.jobs.site"),
        (["winrate --help"], "golfsolve.jobs.site"),
        (["export", BANK], "numba"),
        (["rules"], "numba"),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, needless):
    imports = run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports
    assert needless not in imports


def test_a_message_may_name_the_flag_of_a_command_that_was_not_loaded():
    code = (
        "import golfsolve.commands.group; from golfsolve.commands.common.flags import with_flags\n"
        "print(with_flags('`deals_from` `other`'))"
    )
    assert subprocess.check_output([sys.executable, "-Pc", code], text=True) == "--from `other`\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate --cuont 5", "No such option"),
        ("generate --count many", "not a valid integer"),
        ("generate --count 0", "--count must be a whole number of at least 1"),
        ("generate --level hard", "unknown level 'hard': choose from classic, relaxed, strict"),
        ("generate --variant spider", "unknown variant 'spider'"),
        ("generate --draw never", "unknown draw rule"),
        ("generate --difficulty evil", "unknown difficulty"),
        ("generate --variant putt-putt --level strict", "putt-putt is golf at level relaxed"),
        ("generate --variant golf --rules x.toml", "not both"),
        ("generate --rules missing.toml", "cannot read missing.toml"),
        ("generate --out missing/bank.jsonl", "cannot write missing/bank.jsonl"),
        ("generate --out .", "it is a folder"),
        ("generate --out /dev/null", "not a plain file"),
        ("generate --out -", "must be the name of a file"),
        ("generate --out new/", "must be the name of a file"),
        ("winrate --plot a.png --checkpoint a.png", "different names"),
        ("generate --jobs 0", "--jobs must be"),
        ("generate --jobs 1 --scheduler tcp://127.0.0.1:1", "cannot go with --scheduler"),
        ("generate --start 4294967296", "from 0 to 4294967295"),
        ("generate --shuffle pysolfc --start 0", "from 1 to"),
        ("generate --shuffle pysolfc --variant tripeaks", "exist only for golf"),
        ("generate --from missing.txt", "cannot read missing.txt"),
        ("generate --from x --start 3", "cannot go with --from"),
        ("generate --max-left -17", "no score is below -16"),
        (
            "generate --variant all-in-a-row --level classic",
            "Use --level relaxed, or --max-left N",
        ),
        ("generate --variant black-hole --level strict --max-left 2", "at least 3"),
        ("solve", "either a FILE of deals or --deal"),
        ("solve --deal 9-3", "rising range"),
        ("solve --deal 1-4294967296", "from 0 to 4294967295"),
        ("solve --deal 1 --position", "needs a FILE"),
        ("solve --deal 1 --max-nodes 0", "--max-nodes must be"),
        ("winrate --count 5 --precision 0.1", "not both"),
        ("winrate --precision 5", "half-width as a share"),
        ("winrate --precision nan", "half-width as a share"),
        ("winrate --precision 0.00001", "numbers are left"),
        ("winrate --player me", "unknown player"),
        ("winrate --player casual --max-nodes 5", "perfect player"),
        ("winrate --all --variant golf", "--all cannot go with"),
        ("winrate --plot rate.gif", "must end in .png"),
        ("winrate --checkpoint missing/saved", "cannot write"),
        ("verify missing.jsonl", "cannot read missing.jsonl"),
        ("export bank --json", "--json needs --out"),
        ("daily bank --epoch 01/02/2027", "not a date such as"),
        ("daily bank", "--epoch"),
        ("bench --peer missing", "not a program"),
    ],
)
def test_bad_usage_is_one_line_before_any_solving(cli, folder, monkeypatch, arguments, cause):
    monkeypatch.setattr(engine, "solve_decks", None)
    done = cli(arguments, status=2)
    assert re.fullmatch(r"error: .*\n", done.stderr)
    assert cause in done.stderr
    assert not done.stdout
    assert not list(folder.iterdir())


def test_the_default_name_is_checked_like_any_other(cli, folder):
    (folder / "golf-classic.jsonl").mkdir()
    assert "it is a folder" in cli("generate --force", status=2).stderr


def test_the_main_job(cli, folder):
    (folder / "solver.py").write_text("raise SystemExit('shadowed')")
    summary = run("generate --variant golf --level classic --count 400 --jobs 2").stdout
    for fact in ("a queen goes on a king", "400 kept of 872 tried", "golf-classic.jsonl", "mean"):
        assert fact in summary
    assert "400 deals" in cli("verify golf-classic.jsonl").stdout


def test_the_progress_bar_shows_on_a_terminal_only(cli):
    terminal, other_end = pty.openpty()
    environment = os.environ | {"TQDM_NCOLS": "120", "TQDM_NROWS": "40", "TQDM_MININTERVAL": "0"}
    with subprocess.Popen(command("generate --json --jobs 1"), stderr=other_end, env=environment):
        os.close(other_end)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(terminal, 4096):
                shown += chunk
    os.close(terminal)
    assert re.search(rb"\d+/1000 \[\d\d:\d\d<\d\d:\d\d.* tried", shown)
    assert "/1100" not in cli("generate --count 1100 --jobs 1").stderr


def test_solve_for_people(cli):
    shown = cli("solve --deal 11").stdout
    assert "Deal 11: winnable, best score -4 (4 stock cards to spare)\nDifficulty " in shown
    assert "  TS  QD  9S  3D  5C  TH  AC\n" in shown
    steps = "".join(re.findall(r"^ +\d+\. .*\n", shown, re.MULTILINE))
    solution = golfsolve.solve(golfsolve.rules(), 11).solution
    assert re.findall(r"\b[2-9TJQKA][CDHS]\b", steps) == solution.split()
    assert "unwinnable, best score 5 (5 cards left" in cli("solve --deal 2").stdout


def test_solve_as_json(cli):
    won, lost = json_lines(cli("solve --deal 1-2 --json").stdout)
    assert {"number", "cards", "verdict", "best_score", "solution", "rules", "difficulty"} < set(
        won
    )
    assert (won["verdict"], lost["verdict"], lost["best_score"]) == ("winnable", "unwinnable", 5)
    quick = json.loads(cli("solve --variant putt-putt --deal 1 --verdict-only --json").stdout)
    assert (quick["verdict"], quick["best_score"]) == ("winnable", None)
    assert (quick["rules"]["variant"], quick["rules"]["level"]) == ("golf", "relaxed")


@pytest.mark.parametrize("sample", sorted(GOOD.iterdir()), ids=lambda path: path.name)
def test_solve_a_file(cli, sample):
    assert json.loads(cli("solve --json", sample).stdout)["best_score"] == -4


def test_standard_input(folder):
    deck = (GOOD / "deck.txt").read_text()
    assert json.loads(run("solve - --json", input=deck).stdout)["best_score"] == -4
    done = run("generate --from - --count 2", input=deck * 2, status=1)
    assert "1 repeated deal banked only once" in done.stderr
    assert "the file ran out with 1 of 2 deals" in done.stderr
    assert golfsolve.verify("golf-classic.jsonl").count == 1


@pytest.mark.slow
def test_a_bank_from_a_pipe_is_extended_or_replaced(folder):
    deals = [each.cards + "\n" for each in golfsolve.solve_all(golfsolve.rules(), range(1, 40))]
    job = "generate --jobs 1 --from - --out"
    run(job, "bank", input="".join(deals[:15]))
    run(job, "bank --force", input="".join(deals))
    assert golfsolve.verify("bank").recipe["source"]["deals"] > 15
    assert "other deals" in run(job, "bank", input="".join(deals[1:]), status=2).stderr
    run(job, "bank --force", input="".join(deals[1:]))
    run(job, "fresh", input="".join(deals[1:]))
    assert (folder / "bank").read_bytes() == (folder / "fresh").read_bytes()


@pytest.mark.parametrize("option", ["generate --out", "generate --from", "winrate --checkpoint"])
def test_a_loop_of_links(cli, folder, option):
    (folder / "loop").symlink_to("loop")
    assert "symbolic links" in cli(option, "loop", status=2).stderr


def test_an_export_goes_by_its_ending_and_reads_back_under_its_own_layout(cli, folder):
    cli("export --out deals.mjs", BANK)
    assert (folder / "deals.d.mts").exists()
    assert golfsolve.export(BANK, out="deals.csv").format == "csv"
    assert len(json_lines(cli("solve deals.csv --json --level strict").stdout)) == 5
    assert "for the layout of 'golf'" in cli("solve deals.csv --variant tripeaks", status=2).stderr


def test_a_hint(cli, folder):
    (folder / "game").write_text("Stock: 9H 4D\nWaste: 7C\n5S 8D\n3C 6H\n" + "-\n" * 5)
    hint = json.loads(cli("solve game --position --json").stdout)
    assert (hint["verdict"], hint["best_score"]) == ("unwinnable", 1)
    assert hint["solution"] in ("6H 9H 8D 4D 5S", "6H 9H 8D 4D 3C")  # No other line scores 1.
    assert "1. Play 6H" in cli("solve game --position").stdout


def test_winrate(cli):
    result = json.loads(cli("winrate --count 1000 --json --jobs 1").stdout)
    assert (result["deals"], result["wins"], result["losses"], result["rate"]) == (
        1000,
        458,
        542,
        0.458,
    )
    assert {
        "unknown",
        "interval",
        "seconds",
        "rules",
        "source",
        "player",
        "method",
        "version",
    } < set(result)
    assert "45.80% (95% interval 42.73% to 48.90%)" in cli("winrate --count 1000 --jobs 1").stdout
    assert "exactly 0: without wrap" in cli("winrate --variant open-golf --level classic").stdout
    assert len(json_lines(cli("winrate --all --count 1 --json --jobs 1").stdout)) == 21
    rows = cli("winrate --all --draw stuck --count 2 --player casual --jobs 1").stdout
    assert re.search(r"golf +classic +stuck +2 ", rows)


def test_a_default_that_wraps_is_pointed_out(cli):
    assert "wraps" in cli("solve --variant all-in-a-row --deal 1").stderr
    assert "wraps" not in cli("solve --variant all-in-a-row --level relaxed --deal 1").stderr


def test_rules(cli, folder):
    assert "rows of 3, 6, 9, 10" in cli("rules").stdout
    assert json.loads(cli("rules --json").stdout)["variants"]["golf"]["stock"] == 16
    (folder / "game.toml").write_text(cli("rules --variant tripeaks --draw stuck").stdout)
    assert json.loads(cli("solve --rules game.toml --deal 2 --json").stdout)["best_score"] == 2


def test_the_commands_that_read_a_bank(cli, folder):
    assert re.search(r"\n +-4 +2 +40.0%  #+\n", cli("info", BANK).stdout)
    assert json.loads(cli("info --json", BANK).stdout)["scores"]["0"] == 2
    assert "1 medium" in cli("info", DATA / "version-1" / "own-graded.jsonl").stdout
    days = cli("daily --epoch 2027-01-01 --date 2027-01-02 --to 2027-01-03 --json", BANK).stdout
    assert [(day["date"], day["number"]) for day in json_lines(days)] == [
        ("2027-01-02", 10),
        ("2027-01-03", 11),
    ]
    assert (
        "deal 10, best score -2" in cli("daily --epoch 2027-01-01 --date 2027-01-02", BANK).stdout
    )
    assert json.loads(cli("export --format numbers", BANK).stdout) == [1, 10, 11, 13, 17]
    assert "run out after 2027-01-05" in cli("export --epoch 2027-01-01 --out a.js", BANK).stderr
    assert "export " in (folder / "a.js").read_text()


def test_version(cli):
    assert cli("--version").stdout == f"golfsolve {golfsolve.__version__}\n"


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "golfsolve.work.cluster.pool", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert '".[cluster]"' in cli("winrate --scheduler tcp://127.0.0.1:1", status=2).stderr
    assert '".[plot]"' in cli("winrate --plot rate.png", status=2).stderr


def test_a_list_of_numbers_and_several_files(cli, folder):
    listed = json_lines(cli("solve --deal 7,2,4-5 --verdict-only --json").stdout)
    assert [each["number"] for each in listed] == [7, 2, 4, 5]
    (folder / "numbers.json").write_text("[10, 13]")
    both = json_lines(cli("solve --json", GOOD / "deck.txt", "numbers.json").stdout)
    assert [(each["number"], each["best_score"]) for each in both] == [
        (None, -4),
        (10, -2),
        (13, 0),
    ]
    refused = cli("solve numbers.json", DATA / "inputs" / "bad" / "short.txt", status=2)
    assert ("short.txt" in refused.stderr, refused.stdout) == (True, "")


def test_pysol_deal_32000(cli):
    result = json.loads(cli("solve --shuffle PySolFC --deal 32000 --json").stdout)
    assert result["best_score"] == 0


@pytest.mark.parametrize("position", ["", "--position"])
@pytest.mark.parametrize("name", ["stock-unknown.txt", "face-down.txt --variant tripeaks"])
def test_solve_sends_unseen_cards_to_advise(cli, monkeypatch, name, position):
    monkeypatch.chdir(DATA / "inputs" / "reported")
    assert "advise" in cli("solve", name, position, status=2).stderr
    assert json.loads(cli("advise --json", name).stdout)["moves"]


def test_a_row_for_each_stock(cli, folder):
    job = "winrate --variant tripeaks --count 200 --jobs 1 --stock"
    rows = json_lines(cli(job, "10-12 --json --plot curve.svg").stdout)
    assert [row["rules"]["stock"] for row in rows] == [10, 11, 12]
    assert rows[0]["wins"] < rows[1]["wins"] < rows[2]["wins"]
    assert json.loads(cli(job, "11 --json").stdout)["wins"] == rows[1]["wins"]
    assert (folder / "curve.svg").stat().st_size
    assert re.search(r"tripeaks +relaxed +12 +200 ", cli(job, "11-12 --player casual").stdout)
    assert "too many cards" in cli(job, "20-24", status=2).stderr


def test_pyramid_goes_through_every_command(cli, folder):
    game = "--variant pyramid --passes 2 --jobs 1"
    assert "2 passes" in cli("generate --count 5 --grade --out bank", game).stdout
    cli("generate --count 9 --grade --out bank", game)
    deals = list(golfsolve.read_bank("bank"))
    counted = json.loads(cli("winrate --json --count", deals[-1].number, game).stdout)
    assert counted["wins"] == 9 == json.loads(cli("verify bank --json").stdout)["count"]
    assert "Tiers" in cli("info bank").stdout
    assert deals[1].cards in cli("daily bank --epoch 2027-01-01 --date 2027-01-02").stdout
    cli("export bank --out deals.csv")
    again = json_lines(cli("solve deals.csv --json", game).stdout)
    assert [each["best_score"] for each in again] == [deal.best_score for deal in deals]
    assert "best score -1 (1 redeal to spare)" in cli("solve --variant pyramid --deal 1").stdout


def test_points_go_through_every_command(cli, folder):
    game = "--variant tripeaks --points microsoft --jobs 1"
    assert "Best points 29,900" in cli("solve --deal 1", game).stdout
    limited = json.loads(cli("solve --deal 1 --max-nodes 5 --json", game).stdout)
    assert (limited["best_points"], limited["points_solution"]) == (None, None)
    assert "best_points" not in cli("solve --deal 1 --json").stdout
    cli("generate --count 2 --out bank", game)
    assert [deal.best_points for deal in golfsolve.read_bank("bank")] == [29900, 30700]
    assert "best 30,700, mean 30,300.00, worst 29,900" in cli("info bank").stdout
    assert json.loads(cli("info bank --json").stdout)["points"] == {"29900": 1, "30700": 1}


def test_proofs_in_the_commands(cli):
    proof = json.loads(cli("verify --prove --jobs 1 --json", BANK).stdout)
    assert (proof["proven"], proof["unproven"]) == (17, 0)
    assert "Proven: 3 deals" in cli("verify --prove --sample 3 --jobs 1", BANK).stdout
    assert "proven" not in cli("verify --json", BANK).stdout
    assert "go with --prove" in cli("verify --sample 3", BANK, status=2).stderr
    answers = json_lines(cli("solve --deal 1-2 --prove --json").stdout)
    assert [each["proven"] for each in answers] == [True, True]
    assert not json.loads(cli("solve --deal 11 --max-nodes 5 --prove --json").stdout)["proven"]


@pytest.mark.parametrize(
    "text",
    [
        "K\n2 3\nStock: 4 +2",
        "KS\n2C 3C\nStock: 4C + 2",
        '{"tableau": ["KS", "2C", "3C"], "waste": null, "stock": ["4C", "+2"]}',
    ],
)
def test_a_face_up_card_on_a_counted_stock(folder, text):
    (folder / "game").write_text(text)
    rules = golfsolve.rules("pyramid", grid=".#\n#.#", stock=3)
    (position,) = golfsolve.read_positions("game", rules)
    assert position.stock == ("4C", "??", "??")


def test_a_game_in_progress_is_sent_to_the_flag_for_it(cli):
    game = DATA / "inputs" / "reported" / "game-state.json"
    assert "solve --position" in cli("solve", game, status=2).stderr
