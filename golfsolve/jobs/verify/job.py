"""`verify` and `info` replay a whole bank, and summarise it."""

import os
from dataclasses import replace
from pathlib import Path

from golfsolve.bank.bank_file import BankStream
from golfsolve.bank.files import open_input
from golfsolve.bank.summary import BankInfo
from golfsolve.jobs.charts import plots
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.progress import ProgressReport


def verify(
    bank: str | os.PathLike[str],
    *,
    prove: bool = False,
    sample: int | None = None,
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> BankInfo:
    """Replay a whole bank with the checker. A fault raises CheckError, with its line and cause.

    `prove` has the independent prover show, on `jobs` cores, that no best score can be bettered and
    that the deal numbers left out fail the filter: for every deal, or for a random `sample`. In a
    fair bank, the expert also plays each deal again.
    """
    if not prove and (sample, jobs) != (None, None):
        raise InputError("`sample` and `jobs` go with `prove`")
    with open_input(bank) as file:
        found = BankStream(file, str(bank), progress).stats().summary(Path(bank))
    if not prove:
        return found
    from golfsolve.jobs.verify.prove import prove_bank

    proof = prove_bank(bank, sample=sample, jobs=jobs, progress=progress)
    return replace(found, **vars(proof))


def info(
    bank: str | os.PathLike[str],
    *,
    plot: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: ProgressReport | None = None,
) -> BankInfo:
    """Verify a bank, and draw a histogram of its best scores in `plot`. `force` overwrites it."""
    chart = None if plot is None else plots.chart_path(plot, force)
    found = verify(bank, progress=progress)
    if chart is not None:
        plots.plot_scores(chart, found.rules, found.scores)
    return found
