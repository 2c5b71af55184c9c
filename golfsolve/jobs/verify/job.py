"""`verify` and `info` replay a whole bank, and summarise it."""

import os
from dataclasses import replace
from pathlib import Path

from golfsolve.bank.bank_file import BankStream
from golfsolve.bank.files import open_input
from golfsolve.bank.summary import BankInfo
from golfsolve.jobs.charts import plots
from golfsolve.jobs.verify.parts import stats_in_parts
from golfsolve.solver.model.errors import InputError, whole_number
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.work.pools import MOST_JOBS, pool_opener

FEWEST_DEALS_PER_JOB = 3000
"""Fewer deals are replayed in about the time that a further job would take to start."""


def verify(
    bank: str | os.PathLike[str],
    *,
    prove: bool = False,
    sample: int | None = None,
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> BankInfo:
    """Replay a whole bank with the checker. A fault raises CheckError, with its line and cause.

    `prove` has the independent prover show that no best score can be bettered and that the deal
    numbers left out fail the filter: for every deal, or for a random `sample`. In a fair bank, the
    expert also plays each deal again.

    A large bank's replay, and any proof, use `jobs` cores. Without `jobs`, a proof uses them all,
    and the replay starts no process, since a program that embeds Python may be unable to.
    """
    if not prove and sample is not None:
        raise InputError("`sample` must go with `prove`")
    most_jobs = 1 if jobs is None else whole_number(jobs, "`jobs`", 1, MOST_JOBS)
    with open_input(bank) as file:
        stream = BankStream(file, str(bank), progress)
        useful_jobs = min(most_jobs, stream.header.count // FEWEST_DEALS_PER_JOB)
        if useful_jobs > 1:
            found = stats_in_parts(stream, pool_opener(useful_jobs)).summary(Path(bank))
        else:
            found = stream.stats().summary(Path(bank))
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
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> BankInfo:
    """Verify a bank, and draw a histogram of its best scores in `plot`. `force` overwrites it."""
    chart = None if plot is None else plots.chart_path(plot, force)
    found = verify(bank, jobs=jobs, progress=progress)
    if chart is not None:
        plots.plot_scores(chart, found.rules, found.scores)
    return found
