"""Where an export goes, and when it is refused."""

import io
import shutil
import subprocess
import sys
from datetime import date, datetime

import pytest
from front_end_kit import EPOCH, exported
from support import run

from golfsolve.bank.exports.export import export
from golfsolve.bank.exports.formats import ExportFormat
from golfsolve.solver.model.errors import CheckError, InputError


@pytest.mark.parametrize("form", ExportFormat)
def test_a_path_and_a_stream_get_the_same_bytes(bank, tmp_path, form):
    path = tmp_path / f"deals.{form}"
    summary = export(bank(), form, out=path, epoch=EPOCH)
    assert path.read_bytes().decode() == exported(bank(), form, epoch=EPOCH)
    assert summary.to_json() == {
        "format": form.value,
        "path": str(path),
        "count": 12,
        "epoch": "2026-02-25",
        "last_day": "2026-03-08",
        "declarations": str(tmp_path / "deals.d.ts") if form == "js" else None,
        "bank_last_day": "2026-03-08",
    }


@pytest.mark.parametrize("form", ExportFormat)
def test_a_fault_at_the_very_end_of_a_bank_leaves_no_output(bank, tmp_path, form):
    broken = tmp_path / "broken.jsonl"
    broken.write_bytes(bank().read_bytes() + b"{}\n")
    stream = io.BytesIO()
    for out in (stream, tmp_path / "out"):
        with pytest.raises(CheckError, match="text after the last of 12 deals"):
            export(broken, form, out=out)
    assert stream.getvalue() == b""
    assert list(tmp_path.iterdir()) == [broken]


def test_the_last_day_is_none_without_an_epoch_or_a_deal(bank, empty_bank):
    assert export(bank(), out=io.BytesIO()).last_day is None
    assert export(empty_bank, out=io.BytesIO(), epoch=EPOCH).last_day is None


def test_a_bank_may_outlast_the_calendar(bank):
    assert export(bank(), out=io.BytesIO(), epoch=date(9999, 12, 30)).last_day == date.max


@pytest.mark.parametrize(
    ("module", "existing"), [("a.js", "a.js"), ("a.js", "a.d.ts"), ("a.b.mjs", "a.b.d.mts")]
)
def test_a_file_is_replaced_only_by_force(bank, tmp_path, module, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(InputError, match=f"{existing} exists"):
        export(bank(), "js", out=tmp_path / module)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    export(bank(), "js", out=tmp_path / module, force=True)
    assert "function dealOn" in (tmp_path / existing).read_text()


@pytest.mark.parametrize("name", ["bank.jsonl", "link"])
def test_the_bank_itself_is_never_replaced(bank, tmp_path, name):
    copy = shutil.copy(bank(), tmp_path / "bank.jsonl")
    (tmp_path / "link").symlink_to(copy)
    with pytest.raises(InputError, match="is the bank itself"):
        export(copy, out=tmp_path / name, force=True)
    assert copy.read_bytes() == bank().read_bytes()


def test_a_closed_pipe_is_left_to_the_caller(bank):
    class ClosedPipe(io.BytesIO):
        def write(self, data):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        export(bank(), out=ClosedPipe())


@pytest.mark.parametrize(
    ("recipe", "options", "cause"),
    [
        ({}, {"format": "xml"}, "unknown format 'xml': choose from json, js, numbers"),
        ({}, {"epoch": datetime(2026, 1, 1)}, "the epoch must be a datetime.date"),
        ({}, {"format": "numbers", "solutions": True}, "no place for solutions"),
        ({"shuffle": "pysolfc"}, {"format": "numbers"}, "come from PySolFC's shuffle"),
        ({"name": "tripeaks"}, {"format": "boards"}, "needs a layout of separate columns"),
        ({"name": "pyramid", "count": 3}, {"format": "boards"}, "is for Golf and its relatives"),
        ({"name": "tutorial.toml", "count": 3}, {"format": "boards"}, "with one plain deck"),
        ({"secret": True, "count": 3}, {"format": "numbers"}, "come from a secret key"),
        ({}, {"to": EPOCH}, "`to` needs `epoch`"),
        ({}, {"epoch": EPOCH, "to": "today"}, "the last day must be a datetime.date"),
        ({}, {"bom": True}, "`bom` is for the csv format, not json"),
    ],
)
def test_a_refusal_names_its_cause(bank, tmp_path, recipe, options, cause):
    with pytest.raises(InputError, match=cause):
        export(bank(**recipe), out=tmp_path / "out", **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "form", "says_so"),
    [("a.db", None, True), ("a", None, True), ("a.db", "json", False), ("a.JSON", None, False)],
)
def test_an_unknown_ending_gets_json_and_a_notice(bank, tmp_path, caplog, name, form, says_so):
    export(bank(), form, out=tmp_path / name)
    assert ("choose one with `format`" in caplog.text) == says_so
    assert (tmp_path / name).read_text() == exported(bank(), "json")


def test_the_command_names_the_flag_in_that_notice(bank, tmp_path):
    assert "choose one with --format" in run("export", bank(), "--out", tmp_path / "a.db").stderr


def test_a_page_holds_several_banks(bank, tmp_path):
    seen = []
    banks = [bank("tripeaks"), bank("pyramid", count=3), bank(count=1000, max_left=35)]
    summary = export(banks, out=tmp_path / "a.html", epoch=EPOCH, progress=seen.append)
    assert (summary.count, summary.last_day) == (1015, date(2026, 2, 27))
    page = (tmp_path / "a.html").read_text()
    assert all(f'"variant":"{name}"' in page for name in ("tripeaks", "pyramid", "golf"))
    assert 1000 <= seen[-1].done <= seen[-1].total == 1015


def test_a_list_of_banks_is_refused_where_it_cannot_serve(bank, tmp_path):
    copy = shutil.copy(bank("tripeaks"), tmp_path / "copy.html")
    for banks, out, cause in [
        ([bank(), copy], "a.js", "the js format holds one bank, not 2"),
        ([bank(), copy, bank()], "a.html", "is given twice"),
        ([bank(), copy], "copy.html", "is the bank itself"),
        ([], "a.html", "must be a file's name, or a list of them"),
        ([bank(), 3], "a.html", "must be a file's name, or a list of them"),
    ]:
        with pytest.raises(InputError, match=cause):
            export(banks, out=tmp_path / out, force=True)
    assert list(tmp_path.iterdir()) == [copy]


def test_exporting_does_not_import_numba(bank):
    script = (
        "import io, sys; from golfsolve.bank.exports.export import export; "
        "export(sys.argv[1], 'html', out=io.BytesIO()); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-P", "-c", script, bank()]).returncode == 0
