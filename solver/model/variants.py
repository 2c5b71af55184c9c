"""The built-in games and their other names."""

import os
from dataclasses import replace
from typing import Any

from golfsolve.solver.model.errors import InputError, one_of, quoted
from golfsolve.solver.model.rule_file import read_rule_file, rules_from_settings
from golfsolve.solver.model.rules import Draw, Level, Rules

THREE_PEAKS = """
...?.....?.....?
..?.?...?.?...?.?
.?.?.?.?.?.?.?.?.?
#.#.#.#.#.#.#.#.#.#
"""

VARIANTS: dict[str, dict[str, Any]] = {
    "golf": {"columns": [5] * 7, "level": "classic"},
    "all-in-a-row": {"columns": [4] * 13, "waste": "empty", "level": "relaxed"},
    "black-hole": {"columns": [3] * 17, "waste": "AS", "level": "relaxed"},
    "tripeaks": {"grid": THREE_PEAKS, "level": "relaxed"},
}

OTHER_NAMES: dict[str, tuple[str, Level | None]] = {
    "queens-on-kings": ("golf", Level.CLASSIC),
    "putt-putt": ("golf", Level.RELAXED),
    "open-golf": ("all-in-a-row", None),
}


def rules(
    variant: str | None = None,
    level: str | None = None,
    draw: str | None = None,
    *,
    file: str | os.PathLike[str] | None = None,
) -> Rules:
    """The rules of a built-in variant (Golf by default) or of a rule file.

    `level` and `draw` replace the variant's or the file's own.
    """
    if file is None:
        chosen = _built_in("golf" if variant is None else variant, level)
    elif variant is None:
        chosen = read_rule_file(file)
    else:
        raise InputError("give either a variant or a rule file, not both")
    return replace(
        chosen,
        level=chosen.level if level is None else one_of(Level, level, "level"),
        draw=chosen.draw if draw is None else one_of(Draw, draw, "draw rule"),
    )


def _built_in(name: str, level: str | None) -> Rules:
    variant, named_level = OTHER_NAMES.get(name, (name, None))
    if variant not in VARIANTS:
        names = ", ".join([*VARIANTS, *OTHER_NAMES])
        raise InputError(f"unknown variant {quoted(name)}: choose from {names}")
    settings = {"name": variant, **VARIANTS[variant]}
    if named_level is not None:
        if level is not None and one_of(Level, level, "level") != named_level:
            raise InputError(
                f"{name} is {variant} at level {named_level}, not {level}: "
                f"use --variant {variant} --level {level}"
            )
        settings["level"] = named_level
    return rules_from_settings(settings)


def every_built_in() -> list[Rules]:
    """Each variant at each level, and under each draw rule where there is a stock."""
    return [
        rules(variant, level, draw)
        for variant in VARIANTS
        for level in Level
        for draw in (Draw if rules(variant).stock else [Draw.ANY])
    ]
