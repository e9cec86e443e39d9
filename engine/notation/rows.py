"""Step 4 of reading a hand: joins ranks and suits into cards, parts the cards into three rows, and checks each."""

from itertools import pairwise

from engine.cards import CARDS, HAND_SIZE, RANK_LETTERS, ROW_SIZES, Card, Row
from engine.errors import HandError
from engine.notation.mistakes import SUIT_ALONE, miscount, wrong_size
from engine.notation.tokens import Kind, Token, count_cards, first_column
from engine.wording.messages import msg

# What may part the rows, in the order that each is tried.
PARTINGS = ("/|", ",", " ", " ,/|")
GAPS = (Kind.SPACE, Kind.PARTING)
_IN_A_CARD = (Kind.RANK, Kind.SUIT, Kind.CARD)
_MISPLACED = {
    "f": msg("f goes once, at the end of a row, as AQJ93f"),
    "^": msg("^ goes once, at the end of a row, as QJT98^s"),
}


def join_cards(tokens: list[Token], unfinished: bool = False) -> list[Token]:
    """Returns a line that has no words or strays as whole cards, row marks and gaps."""
    tokens = _with_marks_closed_up(tokens)
    leading = [*tokens[:1], *[token for before, token in pairwise(tokens) if before.kind in GAPS]]
    suit_first = Kind.SUIT in [token.kind for token in leading]
    while unfinished and suit_first and tokens and tokens[-1].kind is Kind.SUIT:  # its rank is yet to come
        tokens.pop()
    joined: list[Token] = []
    half = None  # the token before, while it may be the first half of a card
    for token in tokens:
        kind, text, column, typed = token
        if kind not in _IN_A_CARD:
            joined.append(token)
            half = None
        elif half and (half if suit_first else token).kind is Kind.SUIT:
            joined[-1] = Token(Kind.CARD, half.text + text, half.column, half.typed + typed)
            half = None
        else:
            joined.append(Token(Kind.CARD, text, column, typed))
            half = token
    return joined


def _with_marks_closed_up(tokens: list[Token]) -> list[Token]:
    """Moves each f and ^ back over any spaces before it, so that it is in the row that it follows."""
    closed: list[Token] = []
    for token in tokens:
        at = len(closed)
        while token.kind is Kind.ROW_MARK and at and closed[at - 1].kind is Kind.SPACE:
            at -= 1
        if 0 < at < len(closed):
            columns = [column for passed in (*closed[at:], token) for column in passed.columns]
            spaces = [Token(Kind.SPACE, " ", column) for column in columns[len(token.text) :]]
            closed[at:] = [token._replace(column=columns[0]), *spaces]
        else:
            closed.append(token)
    return closed


def groups_of(tokens: list[Token], partings: str) -> list[list[Token]]:
    """Returns the runs of tokens between any of those characters. Each starts with a card or a row mark."""
    groups: list[list[Token]] = [[]]
    for token in tokens:
        if token.text[0] in partings:
            groups.append([])
        elif groups[-1] or token.kind not in GAPS:
            groups[-1].append(token)
    return [group for group in groups if group]


def groups_by_count(tokens: list[Token]) -> list[list[Token]]:
    """Returns the tokens of the first three cards, of the next five, and of the rest."""
    starts = [at for at, token in enumerate(tokens) if token.kind is Kind.CARD]
    edges = [starts[card] if card < len(starts) else len(tokens) for card in (0, 3, 8)]
    return [tokens[start:end] for start, end in pairwise([*edges, len(tokens)])]


def cards_in(tokens: list[Token]) -> list[Card]:
    """Returns the cards among joined tokens. Raises `HandError` for a suit that has no rank."""
    cards = []
    for kind, text, column, _ in tokens:
        if text in CARDS:
            cards.append(CARDS[text])
        elif kind is Kind.CARD:
            is_joker = "*" in text or "x" in text
            raise HandError(msg("a joker has no suit; write * alone") if is_joker else SUIT_ALONE, column)
    return cards


def laid_rows(tokens: list[Token]) -> tuple[Row, ...]:
    """Returns the front, middle and back of joined tokens, which may have the back first. Raises `HandError`."""
    groups = _three_groups(tokens)
    cards = [cards_in(group) for group in groups]
    sizes = tuple(map(len, cards))
    if sizes == ROW_SIZES[::-1]:
        groups.reverse()
        cards.reverse()
    elif sizes != ROW_SIZES:
        raise wrong_size(sizes, [group[0].column for group in groups])
    return tuple(map(_checked_row, groups, cards))


def _three_groups(tokens: list[Token]) -> list[list[Token]]:
    for partings in PARTINGS:
        groups = groups_of(tokens, partings)
        if len(groups) == 3:
            return groups
    if count_cards(tokens) != HAND_SIZE:
        count = len(cards_in(tokens))  # which refuses a misplaced suit first, as the likelier cause
        raise HandError(miscount(count), first_column(groups[0] if groups else tokens))
    rows = groups_by_count(tokens)
    # Thirteen single cards may still hold a lone / that says they are not 3, 5, 5.
    parted_at = {group[0] for partings in PARTINGS[:2] for group in groups_of(tokens, partings)}
    every_card = {token for token in tokens if token.kind is Kind.CARD}
    is_parted_rightly = parted_at == every_card or parted_at <= {row[0] for row in rows}
    if len(groups) == 1 or (len(groups) == HAND_SIZE and is_parted_rightly):
        return rows
    raise HandError(msg("these cards are not three rows; write them as AK7 88442 AQJ93"), rows[0][0].column)


def _checked_row(group: list[Token], cards: list[Card]) -> Row:
    flush = _last_mark(group, "f")
    suits = {suit for rank, suit in cards if rank}
    if flush and len(suits - {""}) > 1:
        raise HandError(msg("this row is marked f but has different suits; drop the f or mend them"), flush.column)
    if not flush and "" in suits and len(suits) > 1:
        ranks = "".join(RANK_LETTERS[card.rank] for card in cards)
        told = msg("only some suits are typed; for a flush, write {ranks}f, or type all", ranks=ranks)
        raise HandError(told, group[0].column)
    row = Row.of(cards, marked=bool(flush))
    top = _last_mark(group, "^")
    if not top:
        return row
    if row.typed_top_suits and top.text[1] not in row.typed_top_suits:
        raise HandError(msg("the top card was typed in another suit; drop the ^ or mend it"), top.column)
    return row._replace(top=top.text[1])


def _last_mark(group: list[Token], sign: str) -> Token | None:
    """Returns the row's f or ^, if it has one. Refuses one that a card follows, or another like it."""
    for at, mark in enumerate(group):
        if mark.text[0] == sign:
            if any(token.kind is Kind.CARD or token.text[0] == sign for token in group[at + 1 :]):
                raise HandError(_MISPLACED[sign], mark.column)
            return mark
    return None
