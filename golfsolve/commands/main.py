"""The `golfsolve` command: its subcommands, and how a run ends."""

import io
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from golfsolve import GolfsolveError, InputError, __version__
from golfsolve.commands.banks import daily, info, verify
from golfsolve.commands.bench import bench
from golfsolve.commands.export import export
from golfsolve.commands.flags import learn_flags
from golfsolve.commands.generate import generate
from golfsolve.commands.options import examples
from golfsolve.commands.output import NoticeHandler, SilentLogger, tell
from golfsolve.commands.rules import rules
from golfsolve.commands.solve import solve
from golfsolve.commands.winrate import winrate

DONE, FAILED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130


@click.group(
    commands=[generate, solve, winrate, verify, info, export, daily, rules, bench],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("generate --variant golf --level classic --count 10000", "solve --deal 11"),
)
@click.version_option(__version__, message="golfsolve %(version)s")
def golfsolve() -> None:
    """Solve Golf solitaire and its family, and make banks of winnable deals."""


learn_flags(golfsolve)


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. A fault of the user's is one line."""
    try:
        status = golfsolve.main(arguments, prog_name="golfsolve", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        tell(error.format_message())
        return BAD_USAGE
    except click.ClickException as error:
        return _fail(error.format_message(), BAD_USAGE)
    except GolfsolveError as error:
        return _fail(str(error), BAD_USAGE if isinstance(error, InputError) else FAILED)
    except (click.Abort, KeyboardInterrupt):
        tell("Interrupted.")
        return INTERRUPTED
    except (BrokenPipeError, SystemExit):  # click exits when the reader, such as `head`, has gone.
        return DONE
    except OSError as error:
        return _fail(str(error), FAILED)
    except MemoryError:
        return _fail("out of memory: try fewer --jobs", FAILED)
    return int(status or DONE)


def _fail(message: str, status: int) -> int:
    tell("error: " + " ".join(message.splitlines()))
    return status


def run() -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For any id, in any locale.
    log = logging.getLogger("golfsolve")
    log.addHandler(NoticeHandler())
    log.setLevel(logging.INFO)
    logging.setLoggerClass(SilentLogger)
    status = main()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # A normal exit would wait for a thread that may be in the middle of compiling.
    os._exit(status)
