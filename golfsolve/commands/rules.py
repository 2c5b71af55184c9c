"""`golfsolve rules`."""

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.solver.model.options import DRAW_IN_WORDS, TERMS, FamilyName
from golfsolve.solver.model.rule_file import format_rule_file
from golfsolve.solver.model.rules import layout_in_words
from golfsolve.solver.model.variants import OTHER_NAMES, VARIANTS

LEVEL_IN_WORDS = TERMS[FamilyName.GOLF].levels


@click.command(epilog=options.examples("rules", "rules --variant tripeaks > my-game.toml"))
@options.rule_options
@options.as_json
def rules(
    variant: str | None, level: str | None, draw: str | None, rule_file: str | None, as_json: bool
) -> None:
    """List the games, or print one as a rule file to edit."""
    if (variant, level, draw, rule_file) != (None,) * 4:
        chosen = options.chosen_rules(variant, level, draw, rule_file)
        if as_json:
            output.print_json(chosen.to_json())
        else:
            click.echo(format_rule_file(chosen).encode(), nl=False)  # TOML is always UTF-8.
    elif as_json:
        output.print_json(
            {
                "variants": {name: golfsolve.rules(name).to_json() for name in VARIANTS},
                "levels": LEVEL_IN_WORDS,
                "draws": DRAW_IN_WORDS,
                "other_names": {
                    name: {"variant": main, "level": fixed}
                    for name, (main, fixed) in OTHER_NAMES.items()
                },
            }
        )
    else:
        print(_overview())


def _overview() -> str:
    variants = [["--variant", "tableau", "waste", "stock", "default level"]] + [
        [game.variant, layout_in_words(game), game.waste, str(game.stock), game.level]
        for game in map(golfsolve.rules, VARIANTS)
    ]
    names = [[name, f"{main} {level or ''}"] for name, (main, level) in OTHER_NAMES.items()]
    tables = [
        output.table(variants, text_columns=5),
        output.table([("--level", "meaning"), *LEVEL_IN_WORDS.items()], text_columns=2),
        output.table([("--draw", "meaning"), *DRAW_IN_WORDS.items()], text_columns=2),
        output.table([["other name", "for"], *names], text_columns=2),
    ]
    return "\n\n".join(tables)
