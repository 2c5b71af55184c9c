"""`golfsolve rules` lists the games, or prints or draws one."""

import json
from typing import Any

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.jobs.charts.layout_plot import plot_layout
from golfsolve.solver.model.rules.options import DRAW_IN_WORDS, TERMS
from golfsolve.solver.model.rules.rule_file import format_rule_file
from golfsolve.solver.model.rules.rule_set import layout_in_words
from golfsolve.solver.model.rules.variants import OTHER_NAMES, VARIANTS


@click.command(
    epilog=options.examples(
        "rules",
        "rules --variant tripeaks > my-game.toml",
        "rules --rules my-game.toml --plot a.png",
    )
)
@options.rule_options()
@click.option("--plot", metavar="FILE", help="Draw the slots, covers and special cards instead.")
@options.force
@options.as_json
def rules(choices: dict[str, Any], plot: str | None, force: bool, as_json: bool) -> None:
    """List the games, or print one as a rule file to edit."""
    if not choices and plot is None:
        print(json.dumps(_overview_as_json()) if as_json else _overview())
        return
    chosen = options.chosen_rules(choices)
    if plot is not None:
        plot_layout(chosen, plot, force)
    if as_json:
        output.print_json(chosen.to_json())
    elif plot is not None:
        print(f"Rules: {chosen.describe()}\nDrawn in {plot}.")
    else:
        click.echo(format_rule_file(chosen).encode(), nl=False)  # TOML is always UTF-8.


def _overview_as_json() -> dict[str, Any]:
    return {
        "variants": {name: golfsolve.rules(name).to_json() for name in VARIANTS},
        "levels": TERMS[golfsolve.rules().family].levels,
        "draws": DRAW_IN_WORDS,
        "other_names": {
            name: {"variant": main, "level": fixed} for name, (main, fixed) in OTHER_NAMES.items()
        },
        "families": {name: {"levels": terms.levels} for name, terms in TERMS.items()},
    }


def _overview() -> str:
    variants = [["--variant", "tableau", "waste", "stock", "default level"]] + [
        [game.variant, layout_in_words(game), game.waste, str(game.stock), game.level]
        for game in map(golfsolve.rules, VARIANTS)
    ]
    names = [[name, f"{main} {level or ''}"] for name, (main, level) in OTHER_NAMES.items()]
    tables = [
        output.table(variants, text_columns=5),
        *(
            output.table([("--level", f"in the {name} family"), *terms.levels.items()], 2)
            for name, terms in TERMS.items()
        ),
        output.table([("--draw", "meaning"), *DRAW_IN_WORDS.items()], text_columns=2),
        output.table([["other name", "for"], *names], text_columns=2),
    ]
    return "\n\n".join(tables)
