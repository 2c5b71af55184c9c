"""A digest of the code that workers run. A version number would miss an edited checkout."""

import hashlib
from pathlib import Path

from golfsolve.bank import checker
from golfsolve.solver import families
from golfsolve.solver.model.version import VERSION


def _digest_of_source() -> str:
    top = Path(__file__).parents[2]
    folders = [top / name for name in ("jobs", "sources", "work")]
    digest = hashlib.sha256()
    for folder in (*folders, Path(families.__file__).parent, Path(checker.__file__).parent):
        for path in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


FINGERPRINT = f"{VERSION} (code {_digest_of_source()})"
