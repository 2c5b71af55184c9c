"""How a command starts and ends. This imports little until it is ready for a Ctrl-C."""

import atexit
import errno
import gc
import io
import os
import re
import signal
import sys
from contextlib import suppress

DONE, FAILED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130


def run() -> None:
    """Run the command line, and end the process with its status."""
    _on_interrupt(_leave_at_once)
    # Nothing here uses OpenBLAS, whose threads would spin on every core while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What the imports make lasts to the end, so the garbage collector need never visit it.
    gc.disable()
    _prepare()
    gc.freeze()
    gc.enable()
    status = _main_until_interrupted()
    # A profiler or a coverage tool writes its report as SystemExit passes, before `atexit` runs.
    atexit.register(_end_process, status)
    sys.exit(status)


def _main_until_interrupted() -> int:
    was_interrupted = False

    def interrupt(*_signal: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        raise KeyboardInterrupt

    try:
        _on_interrupt(interrupt)
        status = main()
        _on_interrupt(_leave_at_once)
    except KeyboardInterrupt:  # A second one, while the first was being reported.
        return INTERRUPTED
    except Exception:
        # Raised in the middle of an import, KeyboardInterrupt may come out as any other error.
        if not was_interrupted:
            raise
        return _report("\nInterrupted.", INTERRUPTED)
    return status


def _end_process(status: int) -> None:
    """Skip the rest of Python's shutdown, which would wait for a thread that is compiling."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _on_interrupt(handler: "signal._HANDLER") -> None:
    signal.signal(signal.SIGTERM, handler)
    # A shell has its background jobs ignore SIGINT, and that must stand.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, handler)


def _leave_at_once(*_signal: object) -> None:
    with suppress(OSError):
        os.write(2, b"\nInterrupted.\n")
    os._exit(INTERRUPTED)


def _prepare() -> None:
    from golfsolve.commands.group import golfsolve

    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115, PTH123
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For any id, in any locale.
    if any(word in golfsolve.commands for word in sys.argv[1:] if not word.startswith("-")):
        _route_logging()  # Only a subcommand logs, and that test has imported it.


def _route_logging() -> None:
    import logging

    from golfsolve.commands.common.output import NoticeHandler, SilentLogger

    log = logging.getLogger("golfsolve")
    log.addHandler(NoticeHandler())
    log.setLevel(logging.INFO)
    logging.setLoggerClass(SilentLogger)


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. A user's error is reported in one line."""
    import click

    from golfsolve.commands.group import golfsolve
    from golfsolve.solver.model.errors import GolfsolveError, InputError

    try:
        status = golfsolve.main(arguments, prog_name="golfsolve", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        return _report(error.format_message(), BAD_USAGE)
    except click.ClickException as error:
        return _fail(error.format_message(), BAD_USAGE)
    except GolfsolveError as error:
        return _fail(str(error), BAD_USAGE if isinstance(error, InputError) else FAILED)
    except (click.Abort, KeyboardInterrupt):
        return _report("Interrupted.", INTERRUPTED)
    except SystemExit:  # click's answer to a closed pipe.
        return DONE
    except OSError as error:
        return DONE if _is_closed_pipe(error) else _fail(str(error), FAILED)
    except MemoryError:
        return _fail("out of memory: try fewer --jobs", FAILED)
    return int(status or DONE)


def _fail(message: str, status: int) -> int:
    # click and the system quote a wrong value in full, however long it is.
    message = re.sub(r"(\S{50})\S{300,}", r"\1...", message)
    return _report("error: " + " ".join(message.splitlines()), status)


def _report(message: str, status: int) -> int:
    from golfsolve.commands.common.output import tell

    tell(message)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Say whether the reader, such as `head`, has gone. Windows reports that as EINVAL."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)
