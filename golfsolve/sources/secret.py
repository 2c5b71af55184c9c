"""This source shuffles by a secret key. A key means the same cards for ever, so no step may change.

SHAKE-256 of the key, the rules and a deal's index gives a stream of bytes that nobody can predict
without the key. The key never leaves this process: workers get the cards.
"""

import hashlib
import json
import logging
import os
import secrets

import numpy as np

from golfsolve.bank.files import open_input, output_path, writing
from golfsolve.bank.recipe import FromKey
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.shuffles import with_fixed_cards
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.rule_set import Rules, rules_of_play
from golfsolve.sources.numbered import CountedSource
from golfsolve.work.batches import ListedBatch, SourceOffset

KEY_BYTES = 256
"""With this many bytes, there are more keys than the largest deck has orders."""
SHORTEST_KEY, LONGEST_KEY = 16, 4096
SORT_KEY_BYTES = 16

log = logging.getLogger("golfsolve")


def make_key(name: str | os.PathLike[str]) -> None:
    path = output_path(name)
    with writing(path):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(secrets.token_hex(KEY_BYTES).encode() + b"\n")
                file.flush()
                os.fsync(descriptor)
        except OSError:
            path.unlink()
            raise
    log.info("Made a new key in %s. Keep it private, and safe: extending the bank needs it.", path)


class SecretSource(CountedSource):
    def __init__(self, rules: Rules, key_file: str | os.PathLike[str]) -> None:
        super().__init__(size=None)
        key = _read_key(key_file)
        self._rules = rules
        self._key_id = hashlib.shake_256(_length_prefixed(b"key id", key)).hexdigest(16)
        # The seed includes the rules, so one game's deals reveal nothing about another's.
        game = json.dumps(rules_of_play(rules).to_json(), sort_keys=True).encode()
        self._seed = hashlib.shake_256(_length_prefixed(b"deals", key, game))

    def take(self, count: int) -> ListedBatch[Deal]:
        first, self.taken = self.taken, self.taken + count
        orders = [self._order(index) for index in range(first, self.taken)]
        decks = to_decks([" ".join(self._rules.deck)])[0][np.array(orders)]
        deals = spell(with_fixed_cards(self._rules, decks))
        return ListedBatch(first, [Deal(cards) for cards in deals])

    def origin(self, offset: SourceOffset) -> FromKey:
        return FromKey(self._key_id, offset.deals)

    def _order(self, index: int) -> list[int]:
        """Shuffle by random sort keys: each card gets 16 bytes, and the deck is sorted by them."""
        size, stream = len(self._rules.deck), self._seed.copy()
        stream.update(index.to_bytes(8))
        keys, width = stream.digest(SORT_KEY_BYTES * size), SORT_KEY_BYTES
        return sorted(range(size), key=lambda card: keys[width * card : width * (card + 1)])


def _length_prefixed(*parts: bytes) -> bytes:
    """Join the parts, each after its length, so that no two lists give the same bytes."""
    return b"".join(len(part).to_bytes(8) + part for part in parts)


def _read_key(path: str | os.PathLike[str]) -> bytes:
    with open_input(path) as file:
        content = file.read(LONGEST_KEY + 1)
    # An editor or a checkout may change the line's end, or add a byte-order mark.
    key = content.removeprefix(b"\xef\xbb\xbf").strip()
    if len(key) < SHORTEST_KEY or len(content) > LONGEST_KEY or len(key.splitlines()) > 1:
        raise InputError(
            f"{path} is no key, which is one line of {SHORTEST_KEY} to {LONGEST_KEY} characters: "
            "name a file that is not there yet, and one is made"
        )
    return key
