"""The disk cache of machine code. Each kernel's file starts with a digest of the rest."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

DIGEST_BYTES = 32
UNUSED_SECONDS = 30 * 24 * 3600
"""Other installs may share a folder, so only its age can say that an entry is no longer wanted."""
OUR_NAMES = re.compile(r"golfsolve-(\w+-[0-9a-f]{16}|[0-9a-f]{24})(\.lock|\.new)?")
"""The first form is that of the folders which earlier versions made."""


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield Path(__file__).with_name("__pycache__")
    with suppress(RuntimeError):  # A user may have no home.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "golfsolve"


def read(identity: str) -> bytes | None:
    """Return the first undamaged copy of the code, even from a read-only folder."""
    for folder in _folders():
        path = folder / f"golfsolve-{identity}"
        with suppress(OSError):
            content = path.read_bytes()
            code = content[DIGEST_BYTES:]
            if content[:DIGEST_BYTES] == _digest(identity, code):
                with suppress(OSError):
                    os.utime(path)
                return code
    return None


def write(identity: str, code: bytes) -> bool:
    """Store the code atomically in the first writable folder, and return whether there was one."""
    for folder in _folders():
        scratch = folder / f"golfsolve-{identity}.new"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _remove_unused(folder)
            scratch.write_bytes(_digest(identity, code) + code)
            scratch.replace(scratch.with_suffix(""))
            return True
        except OSError:
            with suppress(OSError):
                scratch.unlink()
    return False


@contextmanager
def sole_writer(identity: str) -> Iterator[None]:
    """Lock out other processes that would compile this kernel, if a lock file can be made."""
    from filelock import FileLock

    with ExitStack() as held:
        for folder in _folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(folder / f"golfsolve-{identity}.lock"))
                break
        yield


def _digest(identity: str, code: bytes) -> bytes:
    return hashlib.sha256(identity.encode() + code).digest()


def _remove_unused(folder: Path) -> None:
    for path in folder.glob("golfsolve-*"):
        with suppress(OSError):
            if OUR_NAMES.fullmatch(path.name) and (
                time.time() - path.stat().st_mtime > UNUSED_SECONDS
            ):
                (shutil.rmtree if path.is_dir() else os.unlink)(path)
