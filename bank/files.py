"""This module opens users' files and writes ours atomically, so that none is left half made."""

import glob
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from golfsolve.solver.model.errors import GolfsolveError, InputError

IN_USE = (5, 32)
"""Windows gives these codes when another program, such as a virus scanner, has a file open."""
IN_USE_SECONDS = 10
READ_BYTES = 2**20
"""After each read of a file, a thread waits its turn for the GIL, so the reads should be few."""


def open_input(path: str | os.PathLike[str], read_bytes: int = READ_BYTES) -> BinaryIO:
    try:
        return Path(path).open("rb", read_bytes)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def real_path(path: str | os.PathLike[str]) -> Path:
    """Resolve links. On Python 3.11, `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path))


def is_same_path(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    return real_path(one) == real_path(other)


def identity_of(path: Path) -> tuple[int, int, int] | None:
    """Return a value that changes whenever the file is made, replaced or written to."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _temporary_for(path: Path) -> Path:
    return path.with_name(f".{path.name}.golfsolve-{os.getpid()}")


def output_path(name: str | os.PathLike[str]) -> Path:
    """Refuse, before any work, a name that `replacing` could not write."""
    path = Path(name)
    if name == "-" or os.fspath(name).endswith(("/", os.sep)):
        raise InputError(f"cannot write {name}: it must be the name of a file")
    try:
        with suppress(FileNotFoundError):
            path.stat()  # `exists` would keep quiet about a loop of links.
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not a plain file"
            raise InputError(f"cannot write {path}: it is {kind}")
        temporary = _temporary_for(real_path(path))
        temporary.touch()
        remove(temporary)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return path


def new_output_path(name: str | os.PathLike[str], force: bool) -> Path:
    """Do as `output_path` does, and also refuse a file that exists, unless `force` is given."""
    path = output_path(name)
    if path.exists() and not force:
        raise InputError(f"{path} exists: choose another name, or replace it with `force`")
    return path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failed write, as on a full disk, into our own error."""
    try:
        yield
    except OSError as error:
        raise GolfsolveError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file, which is renamed to `path` once it is whole and synced to disk."""
    target = real_path(path)  # A link keeps pointing at the result.
    temporary = _temporary_for(target)
    with writing(path):
        try:
            with temporary.open("wb") as file:
                with suppress(OSError):
                    shutil.copymode(target, temporary)  # A private bank stays private.
                yield file
                file.flush()
                os.fsync(file.fileno())
            _retry_while_in_use(lambda: temporary.replace(target))
        finally:
            remove(temporary)
    _sync_folder(target.parent)


def remove(path: Path) -> None:
    _retry_while_in_use(lambda: path.unlink(missing_ok=True))


def _retry_while_in_use(change: Callable[[], object]) -> None:
    deadline = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in IN_USE or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs off `path`. The system drops the lock when its process dies."""
    from filelock import FileLock, Timeout

    target = real_path(path)
    lock_path = target.with_name(f".{target.name}.golfsolve-lock")
    lock = FileLock(lock_path, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another golfsolve run is writing {path}") from None
    except OSError as error:
        raise InputError(f"cannot lock {path}: {error.strerror}") from None
    try:
        # Only a run that was killed while writing leaves these.
        for temporary in target.parent.glob(f".{glob.escape(target.name)}.golfsolve-[0-9]*"):
            remove(temporary)
        yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
        lock.release()
