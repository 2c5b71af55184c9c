"""The `js` format is an ES module: the engine in engine/, and one bank's data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.daily import last_day
from golfsolve.bank.exports.contents import Contents, inert_json, iso_date
from golfsolve.bank.exports.web.bundler import asset, join_modules, minify, shorten_names
from golfsolve.bank.exports.web.packing import BLOCK_SIZE, packed_blocks
from golfsolve.solver.model.cards import JOKER
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.layout import drawing_order
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

KNOWN_KEYS = ("family", "passes", "stock_top", "deck", "goal", "wilds", "plus", "locked_by")

_PROTO_KEY = re.compile(r'(?<=[{,])"__proto__"(?=:)')
_DECLARED = re.compile(r"^export (?:const|function) (\w+)", re.MULTILINE)
_TYPED_NAME = re.compile(r"\b(?:readonly|const|function) (\w+)")
_CONDITION = re.compile(r"^type If(\w+)<T> = T;$", re.MULTILINE)


@dataclass(frozen=True)
class BankData:
    """The engine's `openBank` takes this."""

    rules: Rules
    source: str
    deals: Iterable[BankDeal]
    count: int
    epoch: date | None = None
    has_later_days: bool = False

    @classmethod
    def of(cls, contents: Contents) -> Self:
        rules, count = contents.header.rules, contents.count
        return cls(
            rules, contents.source, contents.deals, count, contents.epoch, contents.has_later_days
        )

    def as_json(self, solutions: bool) -> Iterator[str]:
        """Yield JSON in which no text can act as markup, with a line for each block of deals."""
        facts = {
            "rules": rules_for_engine(self.rules),
            "drawingOrder": drawing_order(self.rules.slots),
            "source": self.source,
            "count": self.count,
            "epoch": iso_date(self.epoch),
            "lastDay": iso_date(last_day(self.epoch, self.count)),
            "hasLaterDays": self.has_later_days,
            "blockSize": BLOCK_SIZE,
        }
        yield inert_json(facts).removesuffix("}") + ',"blocks":['
        by_number = self.source == Shuffle.MULBERRY32
        blocks = packed_blocks(self.deals, by_number=by_number, solutions=solutions)
        for index, block in enumerate(blocks):
            yield f"{',' if index else ''}\n{inert_json(block)}"
        yield "\n]}"


def as_js(contents: Contents) -> Iterator[str]:
    names = ", ".join(_DECLARED.findall(asset("engine/module.d.ts")))
    yield "// Written by `golfsolve export`: a bank of deals, and the rules to play them.\n"
    yield engine_source([contents.header.rules])
    yield f"export const {{ {names} }} = openBank("
    for piece in BankData.of(contents).as_json(contents.solutions):
        # In a script, unlike in JSON, this key of a user's `meta` would set the prototype.
        yield _PROTO_KEY.sub(r"[\g<0>]", piece)
    yield ");\n"


def engine_source(rule_sets: Iterable[Rules]) -> str:
    """Return a script that defines only `openBank` and `openRules`, for the rules' families."""
    names = sorted({rules.family.value for rules in rule_sets})
    families = "".join(f'import {{ {name} }} from "./{name}/{name}.js";\n' for name in names)
    families += f"const FAMILIES = {{ {', '.join(names)} }};\n"
    code = minify(join_modules("engine/engine.js", {"engine/families.js": families}))
    public = _TYPED_NAME.findall(asset("engine/module.d.ts") + asset("engine/types.d.ts"))
    code = shorten_names(code, [*public, *names, "openBank", "openRules"])
    names_given = "{ openBank, openRules }"
    return (
        f'const {names_given} = (() => {{\n"use strict";\n{code}\nreturn {names_given};\n}})();\n'
    )


def rules_for_engine(rules: Rules) -> Any:
    """Return the argument of `openRules`."""
    require_known_keys(rules, "the JavaScript engine", *KNOWN_KEYS)
    return _in_camel_case(rules.to_json())


def declarations(contents: Contents) -> str:
    """Return the module's TypeScript declarations, without the cases that this bank cannot have."""
    rules = contents.header.rules
    has = {
        rules.family.title(): True,
        "Jokers": JOKER in rules.deck or rules.wilds > 0,
        "Wilds": rules.wilds > 0,
        "RepeatedCards": bool(repeated_cards(rules)),
        "MaxNodes": contents.is_limited,
        "Secret": contents.source == "secret",
        "LongNumbers": contents.source == "pysolfc" and contents.header.version > 1,
    }
    return _CONDITION.sub(
        lambda line: line[0] if has.get(line[1]) else f"type If{line[1]}<T> = never;",
        asset("engine/module.d.ts"),
    )


def _in_camel_case(data: Any) -> Any:
    """Rename the keys at every depth, except inside `meta`, which is the user's."""
    if isinstance(data, list):
        return [_in_camel_case(item) for item in data]
    if isinstance(data, dict):
        return {
            re.sub(r"_(.)", lambda part: part[1].upper(), key): (
                value if key == "meta" else _in_camel_case(value)
            )
            for key, value in data.items()
        }
    return data
