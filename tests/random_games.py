"""Random rule sets of the Golf family, with deals that are worth searching."""

from hypothesis import strategies as st

from golfsolve import Game
from golfsolve.solver.model.cards import DECK, JOKER, RANKS
from golfsolve.solver.model.rules.rule_set import cards_in_play, fixed_cards, stock_start
from golfsolve.solver.model.rules.settings import rules_from_settings

columns = st.lists(st.integers(1, 4), min_size=1, max_size=9).filter(lambda c: sum(c) <= 15)
grid_rows = st.lists(st.sampled_from(["#.", "#.", "."]), min_size=1, max_size=5).map("".join)
grids = st.lists(grid_rows, min_size=1, max_size=4).map("\n".join).filter(lambda g: "#" in g)
randoms = st.randoms(use_true_random=True)


@st.composite
def coverings(draw, sizes, widest=None):
    """Slots in any order. With `widest`, no more than so many are ever uncovered at once."""
    size, random = draw(sizes), draw(randoms)
    order = random.sample(range(size), size)
    slots = [{"x": slot, "y": 0, "covered_by": []} for slot in range(size)]
    for index, slot in enumerate(order):
        near = order[max(index - 5, 0) : index]
        covers = random.sample(near, min(random.choice([0, 0, 1, 1, 2]), len(near)))
        if widest and index >= widest:
            covers.append(order[index - widest])
        slots[slot]["covered_by"] = covers
    return {"slots": slots}


def few_ranks(size):
    """An own deck of a few neighbouring cards, many times each."""
    kinds = st.lists(st.sampled_from(["QC", "KC", "KD", "AC", "2C", "3C", JOKER]), min_size=1)
    return kinds.map(lambda cards: {"deck": " ".join((cards * size)[:size])})


small = st.tuples(
    columns.map(lambda c: {"columns": c})
    | grids.map(lambda g: {"grid": g})
    | coverings(st.integers(1, 12)),
    st.just({})
    | st.fixed_dictionaries({"decks": st.integers(1, 4), "jokers": st.sampled_from([0, 1, 8])}),
    st.integers(0, 8),
)
crowded = st.tuples(coverings(st.integers(1, 10)), few_ranks(24), st.integers(0, 8))
tall = st.tuples(
    coverings(st.sampled_from([40, 52, 53, 62, 63, 63]), widest=3)
    | st.sampled_from([[63], [21, 21, 21], [2, 30, 1, 30]]).map(lambda c: {"columns": c}),
    st.sampled_from([{"decks": 2}, {"decks": 4, "jokers": 8}]) | few_ranks(80),
    st.integers(0, 8),
)
long_stock = st.tuples(
    coverings(st.integers(1, 5)),
    st.just({"decks": 4, "jokers": 8}) | few_ranks(216),
    st.sampled_from([63, 64, 127, 128, 210]),
)
shapes = st.one_of(small, small, small, crowded, tall, long_stock)


@st.composite
def games(draw, /, shapes=shapes, **settings):
    """Rules, and four of their deals."""
    layout, deck, stock = draw(shapes)
    chosen = {
        "name": "random",
        "level": draw(st.sampled_from(["classic", "relaxed", "strict"])),
        "draw": draw(st.sampled_from(["any", "any", "stuck"])),
        "waste": draw(st.sampled_from(["dealt", "empty"])),
        "stock": stock,
    }
    chosen |= layout | deck | settings
    rules, random = rules_from_settings(chosen), draw(randoms)
    places = random.sample(range(cards_in_play(rules)), draw(st.integers(0, 1)))
    first_waste, *others = random.sample(rules.deck, 2)
    if rules.waste == "dealt" and len(rules.slots) not in places and draw(st.booleans()):
        chosen["waste"] = first_waste
    rules = rules_from_settings(chosen | {"fixed": dict(zip(places, others, strict=False))})
    return rules, [_close_deal(rules, random) for _ in range(4)]


@st.composite
def special_games(draw, /, mechanics=("goal", "wilds", "plus", "locked_by"), **settings):
    """Small rules that mix some of `mechanics`, and four of their deals."""
    sizes = st.integers(2, 10)
    short_columns = st.lists(st.integers(1, 3), min_size=1, max_size=4)
    layouts = coverings(sizes) | coverings(sizes, 3) | short_columns.map(lambda c: {"columns": c})
    decks = st.sampled_from([{}, {"jokers": 1}, {"decks": 2, "jokers": 8}]) | few_ranks(40)
    rules, deals = draw(games(st.tuples(layouts, decks, st.integers(0, 5)), **settings))
    chosen, random = rules.to_json(), draw(randoms)
    slots = chosen["slots"]
    used = [each for each in mechanics if random.random() < 0.65] or [random.choice(mechanics)]
    covered = [slot for slot in slots if slot["covered_by"] and "plus" in used]
    for slot in random.sample(covered, min(random.randint(1, 3), len(covered))):
        slot["plus"] = random.randint(1, 3)
    played = [index for index, slot in enumerate(slots) if "plus" not in slot]
    if "locked_by" in used:  # Locks that follow the order of some game make no circle.
        order = [place for place in _some_game(rules, random) if place < len(slots)]
        for index in random.choices(played, k=3):
            earlier = order[: order.index(index)]
            slots[index]["locked_by"] = random.choices(earlier, k=2) if earlier else []
    if "goal" in used and random.random() < 0.5:
        for index in random.choices(played, k=random.randint(1, 3)):
            slots[index]["goal"] = True
    elif "goal" in used:  # A joker gives a goal of jacks, which it must not count towards.
        rank = random.choice(deals[0].split()[: len(slots)])[0]
        chosen["goal"] = {"rank": rank, "count": random.choice([1, 1, 2, 2, 3])}
    if "wilds" in used:
        chosen["wilds"] = random.choice([1, 1, 2, 3])
    for slot in slots:
        slot["face_down"] = random.random() < 0.5
    return rules_from_settings(chosen), deals


def random_game(rules, cards, random):
    """Return the `Game` after a few random moves. It may be over."""
    game = Game(rules, cards)
    for _ in range(random.randrange(8)):
        if moves := game.legal_moves():
            game = game.play(random.choice([*moves, moves[0]]))
    return game


def _close_deal(rules, random):
    """A few random cards rarely fit at all. These are a walk of ranks, a little out of order."""
    spare = random.sample(rules.deck, len(rules.deck))
    dealt = fixed_cards(rules)
    for card in dealt.values():
        spare.remove(card)
    free = [place for place in _some_game(rules, random) if place not in dealt]
    first = dealt.get(len(rules.slots), spare[0])
    rank = DECK.index(first) % 13 if first in DECK else 0
    for place in free:
        rank = (rank + random.choice([-1, 1] * 10 + [0, 2])) % 13
        dealt[place] = next((card for card in spare if card[0] == RANKS[rank]), spare[0])
        spare.remove(dealt[place])
    for _ in range(random.choice([0, 2, 6, 30]) if free else 0):
        one, other = random.choices(free, k=2)
        dealt[one], dealt[other] = dealt[other], dealt[one]
    return " ".join([*(dealt[place] for place in sorted(dealt)), *spare])


def _some_game(rules, random):
    """The places in play, in an order in which their cards could reach the waste."""
    left = set(range(len(rules.slots)))
    stock = list(range(stock_start(rules), cards_in_play(rules)))
    order = list(range(len(rules.slots), stock_start(rules)))
    while left:
        if stock and random.random() < 0.1:
            order.append(stock.pop(0))
        order.append(random.choice([s for s in left if left.isdisjoint(rules.slots[s].covered_by)]))
        left.remove(order[-1])
    return order + stock
