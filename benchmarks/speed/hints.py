"""Time the exported module's `canWin` under Node, and count how often it gives up.

python -m benchmarks.speed.hints [DEALS] [VARIANT/LEVEL/DRAW ...]
"""

import json
import subprocess
import sys

import golfsolve
from golfsolve.bank.exports.web.as_js import engine_source, rules_for_engine

DEALS = 200
RULE_SETS = (
    "golf/classic",
    "golf/relaxed",
    "tripeaks",
    "black-hole",
    "all-in-a-row",
    "pyramid",
)
TIMING = """
const { canWin, newGame, shuffle } = openRules(rules);
console.log(JSON.stringify(Array.from({ length: deals }, (_, index) => {
  const start = process.cpuUsage();
  return [canWin(newGame(shuffle(index + 1))), process.cpuUsage(start).user / 1000];
})));
"""


def measure(name: str, deals: int) -> str:
    rules = golfsolve.rules(*name.split("/"))
    given = f"const rules = {json.dumps(rules_for_engine(rules))}, deals = {deals};"
    script = engine_source([rules]) + given + TIMING
    output = subprocess.run(["node"], input=script, capture_output=True, text=True, check=True)
    answers, times = zip(*json.loads(output.stdout), strict=True)
    return (
        f"{name:20} {answers.count(True):5} {answers.count(False):5} {answers.count(None):8}"
        f" {sorted(times)[deals // 2]:10.0f} {sum(times) / deals:8.0f} {max(times):8.0f}"
    )


def main(arguments: list[str]) -> None:
    deals = int(arguments[0]) if arguments else DEALS
    print(f"{f'deals 1 to {deals}':20}   won  lost  unknown  median ms  mean ms  most ms")
    for name in arguments[1:] or RULE_SETS:
        print(measure(name, deals), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
