"""Checks that plays can be one deal from the deck. Every problem is returned, not only the first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from engine.cards import ACE, JOKER, PACK, RANK_LETTERS, RANKS, SUITS, Card, Hand, Play, Row, Water, Word
from engine.errors import Problem
from engine.rules.keys import MAX_PLAYERS
from engine.rules.rule_set import Rules
from engine.transfers import KITTY
from engine.wording.hands import a_rank, number_of, row_title
from engine.wording.labels import AND, OR
from engine.wording.messages import Message, joined, msg

KITTY_SEATED = Problem(msg("kitty is the club's pot; give the player another name"), KITTY)

# Placing f rows in suits is a search. Past this many steps, which no real deal needs, they are trusted.
_SEARCH_STEPS = 2000
_BARE_RANKS = frozenset(map(Card, RANKS))


def seat_problems(players: Collection[str], rules: Rules) -> list[Problem]:
    """Returns what is wrong with who is seated: too few, too many, or the kitty."""
    problems = []
    if KITTY in players:
        problems.append(KITTY_SEATED)
    if len(players) < 2:
        problems.append(Problem(msg("a deal needs at least two players; add the others' hands")))
    if len(players) > rules.seats:
        problems.append(Problem(_too_few_seats(len(players), rules.seats)))
    return problems


def _too_few_seats(players: int, seats: int) -> Message:
    if players > MAX_PLAYERS:  # no deck would help
        return msg("{players} players, and this deck seats {seats}; sit someone out", players=players, seats=seats)
    return msg(
        "{players} players, and this deck seats {seats}; "
        "sit someone out, or use house rules with deck.extra_suits or deck.packs",
        players=players,
        seats=seats,
    )


def play_problems(plays: Mapping[str, Play]) -> Iterator[Problem]:
    """Yields a problem for each play that cannot stand beside the others, such as water beside cards."""
    for name, play in plays.items():
        if isinstance(play, Water):
            yield Problem(msg("water cannot stand beside cards; give every seat a number, or none"), name)
        elif play is Word.STAYED and Word.ESCAPE not in plays.values():
            yield Problem(msg("no hand; type its cards, or leave out a player who sat out"), name)


def whole_deck_dealt(hands: int, rules: Rules) -> bool:
    """Whether so many hands use every card, so that one mistyped rank cannot go unseen."""
    return hands == rules.of_each_rank and not rules.deck[JOKER]


def card_problems(hands: Mapping[str, Hand], rules: Rules) -> list[Problem]:
    """Returns a problem for each card, rank or flush that the deck cannot have supplied."""
    if _surely_dealt(hands.values(), rules):
        return []
    rows = [row for hand in hands.values() for row in hand.rows]
    cards = Counter(chain.from_iterable(row.cards for row in rows))
    ranks = Counter(chain.from_iterable(row.ranks for row in rows))
    problems = [_too_many(card, hands, rules) for card, n in cards.items() if n > rules.deck.get(card, n)]
    problems += [_miscount(rank, ranks, hands, rules) for rank, n in ranks.items() if rank and n > rules.of_each_rank]
    if problems or not any(row.marked for row in rows):
        return problems
    return list(_flush_problems(hands, rules))


def _surely_dealt(hands: Iterable[Hand], rules: Rules) -> bool:
    """A quick test that most deals pass: different cards of one pack, or bare ranks that the deck has enough of."""
    cards: list[Card] = []
    flushes = []
    for hand in hands:
        for row in hand.rows:
            cards += row.cards
            if row.marked:
                flushes.append(row.ranks)
    if not _BARE_RANKS.issuperset(cards):
        return not flushes and len(PACK.difference(cards)) == len(PACK) - len(cards)
    if len(flushes) > len(SUITS) or any(len(set(ranks)) < len(ranks) for ranks in flushes):
        return False
    of_rank = [0] * (ACE + 1)
    for card in cards:
        of_rank[card.rank] += 1
    return max(of_rank) <= rules.of_each_rank


def _holders(hands: Mapping[str, Hand], counts: list[int]) -> tuple[str, str]:
    """Who holds the cards, in words, and the last of them, whose line gets the error."""
    held = {name: count for name, count in zip(hands, counts, strict=True) if count}
    who = joined(msg("{player} {count}", player=name, count=count) for name, count in held.items())
    return who, list(held)[-1]


def _too_many(card: Card, hands: Mapping[str, Hand], rules: Rules) -> Problem:
    counts = [hand.cards.count(card) for hand in hands.values()]
    who, last = _holders(hands, counts)
    figures = {"count": sum(counts), "who": who, "held": rules.deck[card]}
    if card != JOKER:
        told = msg(
            "{card} is here {count} times ({who}) and the deck has {held}; check the suits", card=card, **figures
        )
    elif rules.deck[JOKER]:
        told = msg("{count} jokers ({who}) and the deck has {held}; check them, or set deck.jokers", **figures)
    else:
        told = msg("x and * are jokers, and this deck has none; type the real card")
    return Problem(told, last)


def _miscount(rank: int, ranks: Counter[int], hands: Mapping[str, Hand], rules: Rules) -> Problem:
    who, last = _holders(hands, [sum(row.ranks.count(rank) for row in hand.rows) for hand in hands.values()])
    figures = {"cards": number_of(ranks[rank], rank), "who": who}
    short = [other for other in RANKS if ranks[other] < rules.of_each_rank]
    if short and whole_deck_dealt(len(hands), rules):
        told = msg(
            "{cards} ({who}) and {missing}: is one of the {rank}s {guess}?",
            missing=joined((number_of(ranks[other], other, only=True) for other in short), AND),
            rank=RANK_LETTERS[rank],
            guess=joined(map(a_rank, short), OR),
            **figures,
        )
    else:
        told = msg("{cards} ({who}) and the deck has {held}; check those hands", held=rules.of_each_rank, **figures)
    return Problem(told, last)


def _flush_problems(hands: Mapping[str, Hand], rules: Rules) -> Iterator[Problem]:
    left = dict(rules.deck)
    marked = []
    for name, hand in hands.items():
        for at, row in enumerate(hand.rows):
            if row.marked:
                marked.append((name, at, row))
            else:
                for card in filter(left.__contains__, row.cards):
                    left[card] -= 1
    if place_flushes([row for *_, row in marked], left) is not None:
        return
    placed: list[Row] = []
    for name, at, row in marked:
        if place_flushes([*placed, row], left) is not None:
            placed.append(row)
            continue
        yield Problem(_no_flush(at, row, rules), name)


def _no_flush(at: int, row: Row, rules: Rules) -> Message:
    if place_flushes([row], rules.deck) is None:
        return msg(
            "the {row} {cards} cannot be of one suit: it repeats a rank; check the f and the cards",
            row=row_title(at),
            cards=str(row),
        )
    return msg(
        "the {row} {cards} cannot be of one suit: other rows hold cards that it needs; check the f and the cards",
        row=row_title(at),
        cards=str(row),
    )


def place_flushes(rows: Sequence[Row], left: Mapping[Card, int]) -> list[str] | None:
    """A suit for each row such that `left` can supply them all, or None if there is none."""
    needs = [Counter(filter(None, row.ranks)) for row in rows]
    typed = [{card.suit for card in row.cards} - {""} for row in rows]
    stock = {suit: {rank: left[Card(rank, suit)] for rank in RANKS} for suit in SUITS}
    chosen = [""] * len(rows)
    steps = iter(range(_SEARCH_STEPS))

    def fits(row: int) -> list[str]:
        suits = typed[row] or SUITS
        return [suit for suit in suits if all(stock[suit][rank] >= n for rank, n in needs[row].items())]

    def take(row: int, suit: str, sign: int) -> None:
        for rank, n in needs[row].items():
            stock[suit][rank] -= sign * n

    def search(waiting: frozenset[int]) -> bool:
        if not waiting or next(steps, None) is None:
            return True
        choices = {row: fits(row) for row in sorted(waiting)}
        row = min(choices, key=lambda row: len(choices[row]))  # the fewest suits first, to fail early
        suits = choices[row]
        if not any(typed[other] for other in waiting):  # suits with the same stock are then alike
            suits = list({tuple(stock[suit].values()): suit for suit in suits}.values())
        for suit in suits:
            take(row, suit, 1)
            chosen[row] = suit
            if search(waiting - {row}):
                return True
            take(row, suit, -1)
        return False

    return chosen if search(frozenset(range(len(rows)))) else None
