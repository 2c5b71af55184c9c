"""Deals written out in each form, and short ways to read them back."""

import json
import re
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from golfsolve.bank.bank_file import BankDeal, json_line, write_bank
from golfsolve.bank.checker import Referee
from golfsolve.bank.recipe import FromNumbers, Recipe
from golfsolve.jobs.game_files import read_positions
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.variants import rules

SAMPLES = Path(__file__).parents[1] / "data" / "inputs"
GOLF, BLACK_HOLE = rules("golf"), rules("black-hole")
ALL_IN_A_ROW, TRIPEAKS = rules("all-in-a-row"), rules("tripeaks")
PYRAMID = rules("pyramid")
LEVELS = {path.stem: rules(file=path) for path in sorted((SAMPLES.parent / "levels").iterdir())}


@cache
def dealt(number, game=GOLF):
    return Referee(game.to_json()).deal(number)


DECK, OTHER_DECK = dealt(11), dealt(12)
CARDS = DECK.split()
BOARD = (SAMPLES / "good" / "board.txt").read_text()
SOLVITAIRE = json.loads((SAMPLES / "good" / "solvitaire.json").read_text())
NUMBERED = [f"card {number}" for number in range(1, 53)]


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


def row(*cells, delimiter=","):
    return delimiter.join(cells)


def columns(cards, count, height):
    return [" ".join(cards.split()[column : count * height : count]) for column in range(count)]


def golf_board(deck):
    cards = deck.split()
    return lines(
        f"Talon: {' '.join(cards[36:])}", f"Foundations: {cards[35]}", *columns(deck, 7, 5)
    )


def in_lines(cards, sizes):
    words = iter(cards.split())
    return [" ".join(islice(words, size)) for size in sizes]


def respelled(text, spell):
    """`spell` gives each card's new word, from its rank and its suit."""
    return re.sub(r"\b([2-9ATJQK])([CDHS])\b", lambda card: spell(*card.groups()), text)


def ranks_of(cards):
    return respelled(cards, lambda rank, _: rank)


def notices(caplog):
    """Each less its file's name."""
    return [message.partition(": ")[2] for message in caplog.messages]


def saved(folder, content):
    path = folder / "deals"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def deals_in(folder, content, game=GOLF):
    return list(read_deals(saved(folder, content), game))


def positions_in(folder, content, game=GOLF, order=None):
    return list(read_positions(saved(folder, content), game, order=order))


def refusal_of(folder, content, game=GOLF, read=read_deals, error=InputError):
    """The message, less the file's name that it must start with."""
    path = saved(folder, content)
    with pytest.raises(error) as raised:
        list(read(path, game))
    name, _, message = str(raised.value).partition(": ")
    assert name == str(path)
    return message


def bank_of(folder, deals, game=GOLF, source=None):
    """A sound bank of `(number, cards, id)`, in which no deal is played at all."""
    recipe = Recipe(source or FromNumbers("mulberry32", 1), max_left=len(game.deck))
    records = [BankDeal(number, cards, len(game.slots), "", name) for number, cards, name in deals]
    path = folder / "bank.jsonl"
    write_bank(path, game, recipe, len(records), (json_line(d.to_json()) for d in records))
    return path


def numbered_bank(folder, game=GOLF):
    return bank_of(folder, [(number, dealt(number, game), None) for number in (11, 12)], game)
