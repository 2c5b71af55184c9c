"""Decks in text and CSV, as people save and type them."""

import codecs
import io
import sys

import pytest
from deal_files import (
    BLACK_HOLE,
    CARDS,
    DECK,
    GOLF,
    NUMBERED,
    OTHER_DECK,
    SAMPLES,
    deals_in,
    dealt,
    lines,
    refusal_of,
    row,
)

from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError

GOOD_SAMPLES = ["board.txt", "deck.txt", "decks.json", "solvitaire.json", "spreadsheet.csv"]
WIDE_HEADER = row("id", *NUMBERED)


def with_suits(symbols):
    return DECK.translate(dict(zip(map(ord, "CDHS"), symbols, strict=True)))


@pytest.mark.parametrize("name", [*GOOD_SAMPLES, "typed.txt"])
@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (b"", "utf-8", "\r"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
        (b"", "utf-16-le", "\n"),
        (b"", "utf-16-be", "\n\n"),
    ],
)
def test_each_good_sample_is_deal_11_however_saved(tmp_path, name, line_end, mark, encoding):
    text = (SAMPLES / "good" / name).read_text("utf-8-sig").replace("\n", line_end)
    deal_id = "my-deal" if name == "spreadsheet.csv" else None
    assert deals_in(tmp_path, mark + text.encode(encoding)) == [Deal(DECK, id=deal_id)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("duplicate.txt", "line 1: QD appears twice, and TS is missing"),
        ("short.txt", "line 1: the deck has 51 cards, not 52, and AH is missing"),
        ("not-a-card.txt", "line 1: '1X' is not a card, and TS is missing"),
        ("empty.txt", "there is no deal in it"),
        ("six-columns.txt", "line 1: the board has 6 columns of 5, but golf has 7 columns of 5"),
    ],
)
def test_each_bad_sample_is_refused_with_its_cause(tmp_path, name, message):
    assert refusal_of(tmp_path, (SAMPLES / "bad" / name).read_bytes()).startswith(message)


SAME_DECK = {
    "lower case": DECK.lower(),
    "10 for T": DECK.replace("T", "10"),
    "black symbols": with_suits("♣♦♥♠"),
    "white symbols": with_suits("♧♢♡♤"),
    "emoji": with_suits([f"{suit}\ufe0f" for suit in "♣♦♥♠"]),
    "full width": "".join(chr(ord(c) + 0xFEE0) if c != " " else "\u3000" for c in DECK),
    "no-break spaces": "\xa0".join(CARDS),
    "commas": ", ".join(CARDS) + ",",
    "semicolons": ";".join(CARDS),
    "tabs": "\t" + "\t".join(CARDS),
    "a comma left out": ", ".join(CARDS).replace(", 9S", " 9S"),
    "quoted cells": row(*(f'"{card}"' for card in CARDS)),
    "quoted line": f'"{DECK}"',
    "printed list": repr(CARDS),
    "full stop": DECK + ".",
    "a cell for each pile": row(DECK[:104], CARDS[35], DECK[108:]),
    "titles": lines("3D golf as of May", "=====", "", "Hole 1", DECK, "Total: 1 deal"),
    "titles that could be cards": lines(
        "Deal 7", "7", "H2", "Stock 16 cards", DECK, "1 - 2", "Stock 500", "Joker"
    ),
    "titles that could be deal numbers": lines("Deal", "[1]", "2024", "seed,note", DECK),
    "a title with a stray quote": lines('"My deals', f'"{DECK}"'),
    "columns named like cards": lines(row(*(f"c{n}" for n in range(52))), row(*CARDS)),
    "comments": lines(f"# {OTHER_DECK}", f"#{OTHER_DECK}", DECK),
    "fence": lines("```text", DECK, "```"),
    "title in a legacy encoding": lines("Donne d'été", DECK).encode("cp1252"),
    "header": lines(row(*NUMBERED), row(*CARDS)),
    "header of numbers": lines(row(*map(str, range(52))), row(*CARDS)),
    "header in any order": lines(
        row(*sorted(NUMBERED)), row(*(CARDS[int(name[5:]) - 1] for name in sorted(NUMBERED)))
    ),
    "deck beside other columns": lines("number,cards,solution", f"3,{DECK},{OTHER_DECK}"),
    "empty id": lines("id,cards", f",{DECK}"),
}


@pytest.mark.parametrize("name", SAME_DECK)
def test_ways_to_write_one_deck(tmp_path, name):
    assert deals_in(tmp_path, SAME_DECK[name]) == [Deal(DECK)]


WITH_ID = {
    "first word": (f"007 {DECK}", "007"),
    "first words": (f"Monday morning {DECK}", "Monday morning"),
    "last cell": (row(*CARDS, "my deal"), "my deal"),
    "colon": (f"Deal 7: {', '.join(CARDS)}", "Deal 7"),
    "colon without a space": (f"Deal 7:{DECK}", "Deal 7"),
    "colon after a card's name": (f"2D: {DECK}", "2D"),
    "time of day": (row("2025-01-31 12:30", *CARDS), "2025-01-31 12:30"),
    "hash and number": (f"#7 {DECK}", "#7"),
    "hash in a cell": (row("#seven", DECK), "#seven"),
    "quoted": (f'"Smith, ""J""";"{row(*CARDS)}"', 'Smith, "J"'),
    "printed list": (f"7: {CARDS}", "7"),
    "a pile's name": (row("stock", *CARDS), "stock"),
    "named column": (lines("Cards\tAs of\tID", f"{DECK}\tMay\tAS"), "AS"),
    "only other column": (lines("seed,deck", f"42,{DECK}"), "42"),
    "only other wide column": (lines(row("Nr", *NUMBERED), row("42", *CARDS)), "42"),
    "unquoted commas": (lines("id,cards", row("a", *CARDS)), "a"),
    "extra columns": (lines(row(WIDE_HEADER, "score"), row("a", *CARDS, "-4")), "a"),
    "note of two lines": (lines("id,cards,note", f'a,{DECK},"one', 'two"'), "a"),
    "note in an empty row": (lines("id,cards,note", f"a,{DECK},", ",,checked"), "a"),
    "title over the header": (lines("sep=;", "Deals;;", "id;cards", f"é;{DECK}"), "é"),
    "deck of two lines": (lines("id,cards", f'a,"{DECK[:104]}', f'{DECK[105:]}"'), "a"),
    "note of two lines before the deck": (lines("id,note,cards", 'a,"one', f'two",{DECK}'), "a"),
    "id of two lines": (lines("id,cards", '"a', f'b",{DECK}'), "a b"),
    "id of two lines with no header": (lines('"a', f'b";{DECK}'), "a b"),
    "header cell of two lines": (lines('"Deal', 'ID",cards,note', f"a,{DECK},"), "a"),
    "a loose card's name": (f"H2 {DECK}", "H2"),
    "a rank's name": (f"7 {DECK}", "7"),
    "a joker's name": (f"Joker {DECK}", "Joker"),
    "a new label's name": (f"Removed: {DECK}", "Removed"),
    "markdown": (lines("| id | cards |", "|---|---|", f"| a | {DECK} |"), "a"),
}


@pytest.mark.parametrize("name", WITH_ID)
def test_ways_to_give_an_id(tmp_path, name):
    text, deal_id = WITH_ID[name]
    assert deals_in(tmp_path, text) == [Deal(DECK, id=deal_id)]


def test_joined_files_keep_their_order_and_their_repeats(tmp_path):
    part = "\ufeff" + lines(WIDE_HEADER, row("a", *CARDS), row("b", *OTHER_DECK.split()))
    assert deals_in(tmp_path, part * 2) == [Deal(DECK, id="a"), Deal(OTHER_DECK, id="b")] * 2


WRONG_SECOND_LINES = {
    "the deck has 51 cards, not 52, and TS is missing ('TSS' is": DECK.replace("TS", "TSS"),
    "the deck has 51 cards, not 52, and AH is missing ('ace' is": DECK.replace("AH", "ace"),
    "'1X' is not a card, and TS is missing": "seven " + DECK.replace("TS", "1X"),
    "'1X' is not a card": f"1X {DECK}",
    "'11H' is not a card, and JH is missing": row("a", *CARDS).replace("JH", "11H"),
    "'TT' is not a card (cards are written like": row(*(card[0] * 2 for card in CARDS)),
    "these seem to be cards as numbers": row(*map(str, range(52))),
    "QD appears twice": f"{DECK} QD",
    "TS appears 3 times, and QD 9S are missing": DECK.replace("QD 9S", "TS TS"),
    "the deck has 51 cards, not 52, and 9S is missing": row("a", *CARDS).replace("9S", ""),
    "the deck has 30 cards, not 52": " ".join(CARDS[:30]),
    "the board has 1 column of 4, but golf": " ".join(CARDS[:4]),
    "the board has 1 column of 3, but golf": "?? ?? ??",
    "the board has 1 column of 1, but golf": "??",
    "the deck has unseen cards (??), but a deal needs every card": DECK.replace("TS", "??"),
    "'Q' is not a card, and QD is missing": DECK.replace("QD", "Q"),
    "JK is not in the rules' deck, and TS is missing": DECK.replace("TS", "JK"),
    "the cards run together": "".join(CARDS),
    "either '7' or 'easy' could be the id": row("7", DECK, "easy"),
    "the cards come in 11 groups of 2 to 5": row(*(DECK[at : at + 15] for at in range(0, 155, 15))),
    "a deck has no gaps": DECK.replace("TC", "--"),
    "this looks like JSON": repr([CARDS[:26], CARDS[26:]]),
    "the id is longer than 200 characters": f"{'x' * 201} {DECK}",
    "the id '\\x1b[1m' has a control character": row("\x1b[1m", DECK),
    "the id is not UTF-8 or UTF-16 text": f"\udce9 {DECK}",
    "this is not text": "PK\3\4\0\0",
}


@pytest.mark.parametrize("cause", WRONG_SECOND_LINES)
def test_a_wrong_line_is_never_skipped(tmp_path, cause):
    text = lines(OTHER_DECK, WRONG_SECOND_LINES[cause], OTHER_DECK)
    message = refusal_of(tmp_path, text.encode(errors="surrogateescape"))
    assert message.startswith(f"line 2: {cause}")


WRONG_TABLES = {
    "line 3: the deck has 0 cards": lines("id,cards,solution", f"a,{DECK},", f"b,,{DECK}"),
    "line 2: '1X' is not a card": lines(WIDE_HEADER, row("a", "1X", *CARDS[1:])),
    "line 2: a quoted cell is still open": lines(
        "id,cards,note", f'a,{DECK},"open', f'b,{DECK},"shut"'
    ),
    "line 3: a quoted cell is still open": lines(
        "id,cards,note", f"a,{DECK},", f'b,{DECK},"open', f'c,"{DECK}",'
    ),
    "line 2: these seem to be cards as numbers": lines(
        WIDE_HEADER, row("7", *map(str, range(52, 0, -1))), row("b", *CARDS)
    ),
    "line 2: the deck has 0 cards": lines("id,cards", "?? ??"),
    "line 4: QD appears twice": lines("id,cards,note", f'a,{DECK},"x', 'y"', f"b,{DECK} QD,"),
    "line 1: the columns must be in slot order": lines("id,stock,waste,tableau", f"a,{DECK}"),
    "there is no deal in it": lines("My deals", WIDE_HEADER, ",,,"),
}


@pytest.mark.parametrize("message", WRONG_TABLES)
def test_wrong_tables(tmp_path, message):
    assert refusal_of(tmp_path, WRONG_TABLES[message]).startswith(message)


def test_a_fixed_waste_card_must_be_in_its_slot(tmp_path):
    cards = dealt(11, BLACK_HOLE)
    assert deals_in(tmp_path, cards, BLACK_HOLE) == [Deal(cards)]
    assert refusal_of(tmp_path, DECK, BLACK_HOLE) == (
        "line 1: AS is card 29, but it starts the waste in black-hole, so it must be card 52"
    )


def test_standard_input_is_named_in_a_refusal(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(DECK[3:].encode())))
    with pytest.raises(InputError, match=r"^standard input: line 1: the deck has 51 cards"):
        list(read_deals("-", GOLF))


def test_what_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    for path in (tmp_path, tmp_path / "absent", "-"):
        with pytest.raises(InputError, match=r"^cannot read "):
            list(read_deals(path, GOLF))
