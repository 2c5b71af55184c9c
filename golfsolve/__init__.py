"""Solver and deal-bank generator for Golf solitaire and its family.

    >>> import golfsolve
    >>> golfsolve.solve(golfsolve.rules("golf", "classic"), 11).best_score
    -4

The names here are the public API. The modules under this package are internal.
"""

from golfsolve.bank.bank_file import BankDeal, read_bank
from golfsolve.bank.daily import DailyDeal, daily
from golfsolve.bank.exports.export import ExportSummary, export
from golfsolve.jobs.bench import Benchmark, bench
from golfsolve.jobs.generate import Generated, generate
from golfsolve.jobs.results import Result
from golfsolve.jobs.solve import solve, solve_all
from golfsolve.jobs.verify import BankInfo, info, verify
from golfsolve.jobs.winrate import WinRate, winrate
from golfsolve.readers.reader import read_deals, read_positions
from golfsolve.solver.model.deals import Deal, Position
from golfsolve.solver.model.errors import CheckError, GolfsolveError, InputError
from golfsolve.solver.model.findings import Verdict
from golfsolve.solver.model.grades import Difficulty, Grade
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.variants import rules
from golfsolve.solver.model.version import VERSION as __version__  # noqa: N811
from golfsolve.work.schedule import Progress

__all__ = [
    "BankDeal",
    "BankInfo",
    "Benchmark",
    "CheckError",
    "DailyDeal",
    "Deal",
    "Difficulty",
    "ExportSummary",
    "Generated",
    "GolfsolveError",
    "Grade",
    "InputError",
    "Position",
    "Progress",
    "Result",
    "Rules",
    "Verdict",
    "WinRate",
    "__version__",
    "bench",
    "daily",
    "export",
    "generate",
    "info",
    "read_bank",
    "read_deals",
    "read_positions",
    "rules",
    "solve",
    "solve_all",
    "verify",
    "winrate",
]
