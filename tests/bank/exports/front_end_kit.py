"""What the front-end tests share, beside their fixtures."""

import io
import json
import os
import re
import subprocess
from datetime import date
from pathlib import Path

from support import program

from golfsolve import rules
from golfsolve.bank.bank_file import read_bank
from golfsolve.bank.exports.export import export

ROOT = Path(__file__).parents[3]
SCHEMA = json.loads((ROOT / "bank/exports/export.schema.json").read_text())
VARIANTS = ["golf", "all-in-a-row", "black-hole", "tripeaks"]
OWN_LAYOUTS = {
    "staircase": 'columns = [1, 2, 3, 4, 5]\nface_down = true\ndraw = "stuck"\nstock = 20',
    "diamond": 'waste = "empty"\ngrid = """\n..?\n.#.#\n#.#.#\n.#.#\n..#\n"""',
}
VERSION_2_RECIPES = [
    {"name": "pyramid", "count": 3},
    {"name": "streaks.toml", "count": 3, "max_left": 9},
    {"name": "tutorial.toml", "count": 3},
    {"name": "mounds.json", "count": 3},
    {"name": "twin-deck.toml", "count": 3, "max_left": 9, "max_nodes": 60},
    {"name": "streaks.toml", "count": 3, "max_left": 9, "max_nodes": 60},
    {"secret": True, "count": 3},
    {"shuffle": "pysolfc", "start": 2**53 - 2, "count": 4, "max_left": 35},
]
ONE_WAY = rules(
    columns=[1, 1, 1, 1], stock=1, fixed=dict(enumerate(["6C", "7D", "8H", "3S", "7S", "2S"]))
)
"""It is won by 6C 7D 8H or by 8H 7D 6C, and then a draw and 3S. An earlier draw loses."""
HOSTILE_NAME = '=1+1</script><img src=x onerror="alert(1)">/* scripts go here */'
HOSTILE_IDS = ["</script><!--", "=1+1", "-2", "@SUM(A1)", "'quoted", 'a,"b" `${c}` \\ é ♠']

EPOCH = date(2026, 2, 25)


def exported(bank, form, **options):
    out = io.BytesIO()
    export(bank, form, out=out, **options)
    return out.getvalue().decode()


def in_node(module, expression, zone="UTC"):
    """The value of a JavaScript expression, in which `bank` is the module with this text."""
    script = f"""
        const text = {json.dumps(module)};
        const bank = await import("data:text/javascript," + encodeURIComponent(text));
        const thrown = (act) => {{ try {{ act(); }} catch (error) {{ return String(error); }} }};
        console.log(JSON.stringify({expression}));
    """
    result = subprocess.run(
        [program("node"), "--input-type=module"],
        input=script,
        env=os.environ | {"TZ": zone},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert result.returncode == 0, re.sub(r"data:text/\S*|.{500,}", "...", result.stderr)
    return json.loads(result.stdout)


def deals_of(bank):
    return list(read_bank(bank))
