"""The names of the export formats, and the file endings that imply them."""

from enum import StrEnum
from pathlib import Path


class ExportFormat(StrEnum):
    """What a bank can be exported as."""

    JSON = "json"
    JS = "js"
    NUMBERS = "numbers"
    CSV = "csv"
    BOARDS = "boards"
    HTML = "html"


BY_ENDING = {
    ".json": ExportFormat.JSON,
    ".js": ExportFormat.JS,
    ".mjs": ExportFormat.JS,
    ".csv": ExportFormat.CSV,
    ".txt": ExportFormat.BOARDS,
    ".html": ExportFormat.HTML,
    ".htm": ExportFormat.HTML,
}


def format_for(path: Path | None) -> ExportFormat:
    return (path and BY_ENDING.get(path.suffix.lower())) or ExportFormat.JSON


def has_known_ending(path: Path) -> bool:
    return path.suffix.lower() in BY_ENDING
