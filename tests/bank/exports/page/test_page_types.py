import subprocess

from front_end_kit import program
from support import ROOT


def test_the_pages_types():
    project = ROOT / "bank/exports/web/page/jsconfig.json"
    command = [program("tsc"), "--checkJs", "--project", project]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
