"""A campaign file is read as its designer meant it, or refused with the place and the cause."""

import pytest
from campaign_kit import EXAMPLE, SMALL, write_campaign
from support import ROOT

from golfsolve import InputError
from golfsolve.jobs.campaign.campaign_file import read_campaign_file


@pytest.mark.parametrize(
    ("stock", "sizes"),
    [
        ("", (10,)),
        ("stock = 7", (7,)),
        ('stock = "7"', (7,)),
        ('stock = "0 - 2"', (0, 1, 2)),
        ("stock = [12, 8, 12]", (8, 12)),
    ],
)
def test_the_sizes_of_a_stock(tmp_path, stock, sizes):
    (level,) = read_campaign_file(write_campaign(tmp_path, f"win_rate = 1\n{stock}"))
    assert level.request.stocks == sizes


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("", "win_rate is missing"),
        ("win_rate = 90", "win_rate must be a number from 0 to 1, such as 0.35 for 35%, not 90"),
        ('win_rate = "90%"', "win_rate must be a number"),
        ("win_rate = nan", "win_rate must be a number"),
        ("win_rate = true", "win_rate must be a number"),
        ("winrate = 0.9", "unknown key 'winrate'"),
        ("win_rate = 0.9\nnear_miss = -1", "near_miss must be a number"),
        ('win_rate = 0.9\nstock = "24-8"', "stock must be a number of cards, a rising range"),
        ("win_rate = 0.9\nstock = []", "stock must be a number of cards"),
        ("win_rate = 0.9\nstock = 8.5", "stock must be a whole number"),
        ('win_rate = 0.9\nstock = "8-50"', "stock 50: too many cards"),
        ("win_rate = 0.9\ndeals = 3", "deals belongs at the top"),
        ('win_rate = 0.9\ndraw = "never"', "rules: unknown draw rule 'never'"),
        ('win_rate = 0.9\nvariant = "golf"', "rules: give either a variant or a rule file"),
    ],
)
def test_a_bad_level(tmp_path, keys, message):
    with pytest.raises(InputError, match=f"campaign.toml: level 2: {message}"):
        read_campaign_file(write_campaign(tmp_path, 0.5, keys))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "levels is missing"),
        ("[levels]\nwin_rate = 1", r"levels must be one or more tables, each under \[\[levels"),
        ("levels = [", "not valid TOML"),
        ('player = "expert"\nlevels = [{}]', "unknown player 'expert': choose from planner, cas"),
        ("deals = 0\nlevels = [{}]", "deals must be a whole number from 1"),
        ("max_nodes = 0\nlevels = [{}]", "max_nodes must be a whole number"),
        ("levels = [{ win_rate = 1 }]", "level 1: rules is missing"),
        ('levels = [{ win_rate = 1, rules = "no.json" }]', "level 1: rules: cannot read .*no.json"),
        ('levels = [{ win_rate = 1, variant = "pyramid" }]', "level 1: .*the pyramid family"),
    ],
)
def test_a_bad_file_writes_nothing(cli, folder, text, message):
    (folder / "campaign.toml").write_text(text)
    with pytest.raises(InputError, match=f"campaign.toml: {message}"):
        read_campaign_file(folder / "campaign.toml")
    cli("campaign campaign.toml", status=2)
    assert [path.name for path in folder.iterdir()] == ["campaign.toml"]


def test_a_name_and_labels_are_no_part_of_a_request(tmp_path):
    (plain,) = read_campaign_file(write_campaign(tmp_path, 0.5))
    labelled = SMALL | {"name": "other", "meta": [1]}
    (other,) = read_campaign_file(write_campaign(tmp_path, 0.5, rules=labelled))
    assert (other.request, other.rules.meta) == (plain.request, [1])


@pytest.mark.parametrize(
    ("folder", "count"), [(EXAMPLE, 12), (ROOT / "benchmarks" / "speed" / "games", 30)]
)
def test_our_own_campaigns_fall_from_90_to_35_percent(folder, count):
    targets = [level.request.target for level in read_campaign_file(folder / "campaign.toml")]
    assert targets == sorted(targets, reverse=True)
    assert (len(targets), targets[0], targets[-1]) == (count, 0.9, 0.35)
