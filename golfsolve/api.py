"""The public names. `golfsolve` offers each of them."""

from golfsolve.bank.bank_file import BankDeal, read_bank
from golfsolve.bank.daily import DailyDeal, daily
from golfsolve.bank.exports.export import ExportSummary, export
from golfsolve.bank.exports.formats import ExportFormat
from golfsolve.bank.replay import replay
from golfsolve.bank.summary import BankInfo
from golfsolve.game import Game
from golfsolve.jobs.advise.job import Advice, MoveChance, advise
from golfsolve.jobs.bench.job import Benchmark, bench
from golfsolve.jobs.campaign.job import campaign
from golfsolve.jobs.campaign.pack import CampaignLevel
from golfsolve.jobs.game_files import read_positions
from golfsolve.jobs.generate.job import Generated, generate
from golfsolve.jobs.play import play
from golfsolve.jobs.review.job import review
from golfsolve.jobs.review.results import Review, ReviewedMove
from golfsolve.jobs.site.job import PublishedSite, site
from golfsolve.jobs.solve.job import solve, solve_all
from golfsolve.jobs.solve.results import Result
from golfsolve.jobs.verify.job import info, verify
from golfsolve.jobs.winrate.job import WinRate, winrate
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import CheckError, GolfsolveError, InputError
from golfsolve.solver.model.findings import Verdict
from golfsolve.solver.model.grading.grades import Difficulty, Grade, Player
from golfsolve.solver.model.progress import Progress
from golfsolve.solver.model.rules.layout import Slot
from golfsolve.solver.model.rules.options import Draw, FamilyName, Level, StockTop
from golfsolve.solver.model.rules.points import Points
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.model.rules.variants import rules
from golfsolve.solver.model.version import VERSION as __version__  # noqa: N811
from golfsolve.sources.given import deal

__all__ = [
    "Advice",
    "BankDeal",
    "BankInfo",
    "Benchmark",
    "CampaignLevel",
    "CheckError",
    "DailyDeal",
    "Deal",
    "Difficulty",
    "Draw",
    "ExportFormat",
    "ExportSummary",
    "FamilyName",
    "Game",
    "Generated",
    "GolfsolveError",
    "Grade",
    "InputError",
    "Level",
    "MoveChance",
    "Player",
    "Points",
    "Position",
    "Progress",
    "PublishedSite",
    "Result",
    "Review",
    "ReviewedMove",
    "Rules",
    "Slot",
    "StockTop",
    "Verdict",
    "WinRate",
    "__version__",
    "advise",
    "bench",
    "campaign",
    "daily",
    "deal",
    "export",
    "generate",
    "info",
    "play",
    "read_bank",
    "read_deals",
    "read_positions",
    "replay",
    "review",
    "rules",
    "site",
    "solve",
    "solve_all",
    "verify",
    "winrate",
]
