"""Step 2 of reading a hand: puts the tokens of a chat's or a forum's layout in the order of our own notation.

Labels and brackets become partings, each suit follows its rank, and each f follows its row.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from engine.cards import ROW_NAMES, ROW_SIZES
from engine.errors import HandError
from engine.notation.keyboards import tidy
from engine.notation.mistakes import SUIT_ALONE, not_a_card, wrong_size
from engine.notation.tokens import KNIGHT, Kind, Token, count_cards, text_of
from engine.notation.vocabulary import UNSURE_ROW, as_meant
from engine.wording.messages import msg

_NOT_OURS = (Kind.LABEL, Kind.FLUSH, Kind.OPEN, Kind.CLOSE)
_KEPT_WITH_STRAYS = (Kind.OTHER, Kind.RANK, Kind.SUIT, Kind.WORD, Kind.SPACE)


class Line(NamedTuple):
    """A line's tokens in our own order."""

    tokens: list[Token]
    is_ours: bool = False  # it was typed so
    labelled: bool = False  # so its two partings divide front, middle and back, whatever their sizes


def is_our_notation(tokens: list[Token], text: str) -> bool:
    """Whether the tokens of `text` have no other words or layout, so that a slip in our notation stays one."""
    return all(token.kind not in _NOT_OURS for token in tokens) and text_of(tokens) == tidy(as_meant(text))


def in_our_order(tokens: list[Token], text: str, unfinished: bool = False) -> Line:
    """Undoes the layout of the tokens of `text`. What is no card is left in, for a later step to refuse."""
    if is_our_notation(tokens, text):
        return Line(tokens, is_ours=True)
    _check_unsafe(tokens)
    tokens = _with_tops(tokens)
    kinds = {token.kind for token in tokens}
    labelled = Kind.LABEL in kinds and Kind.OTHER not in kinds
    if Kind.OTHER in kinds:  # it is water or a mistake; commas and not spaces, or `+5🂡` would be water
        ordered = [
            token if token.kind in _KEPT_WITH_STRAYS else Token(Kind.PARTING, ",", token.column) for token in tokens
        ]
    else:
        cards = [_space(token) if token.kind is Kind.WORD else token for token in tokens]
        ordered = _by_labels(cards, unfinished) if labelled else _as_parted(_unbracketed(cards, unfinished), unfinished)
        for word in tokens:
            if word.kind is Kind.WORD:
                ordered += [_space(word), word]
    return Line([token._replace(typed="") for token in ordered], labelled=labelled)


def _check_unsafe(tokens: list[Token]) -> None:
    """Refuses what is known, and cannot be read safely."""
    for kind, text, column, typed in tokens:
        if kind is Kind.LABEL and text == UNSURE_ROW:
            unsure = msg(
                "'{text}' is the front to some and the back to others; write chi 1 for the back, chi 3 for the front",
                text=typed,
            )
            raise HandError(unsure, column)
        if kind is Kind.CARD and text[0] == KNIGHT:
            raise HandError(msg("'{text}' is a knight, which this deck lacks; write J or Q", text=typed), column)


def _with_tops(tokens: list[Token]) -> list[Token]:
    """Joins each ^ to the suit's name that follows it."""
    joined = tokens[:1]
    for before, token in pairwise(tokens):
        if before.text == "^" and token.kind is Kind.SUIT:
            joined[-1] = Token(Kind.ROW_MARK, f"^{token.text}", before.column)
        else:
            joined.append(token)
    return joined


def _space(token: Token) -> Token:
    return Token(Kind.SPACE, " ", token.column)


def _parting(token: Token) -> Token:
    return Token(Kind.PARTING, "/", token.column)


def _unbracketed(tokens: list[Token], unfinished: bool) -> list[Token]:
    """Turns the brackets round a row into partings. Those round one card or a word say nothing."""
    plain = [_space(token) if token.kind in (Kind.OPEN, Kind.CLOSE) else token for token in tokens]
    opened = []
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE:
            if not opened:
                raise HandError(not_a_card(token.typed), token.column)
            start = opened.pop()
            if count_cards(tokens[start:at]) > 1:
                plain[start] = _parting(tokens[start])
                plain[at] = _parting(token)
    if opened and not unfinished:
        raise HandError(not_a_card(tokens[opened[0]].typed), tokens[opened[0]].column)
    return plain


def _as_parted(tokens: list[Token], unfinished: bool) -> list[Token]:
    """Orders the tokens between each two partings, and leaves the rows as they were typed."""
    line: list[Token] = []
    for is_parting, group in groupby(tokens, lambda token: token.kind is Kind.PARTING):
        run = list(group)
        if is_parting:
            line += run
        elif count_cards(run):
            line += _ordered(run, unfinished)
        else:  # as the f of `[AQJ93] f`, which joins the cards before it
            solid = (at + 1 for at, token in enumerate(line) if token.kind not in (Kind.PARTING, Kind.SPACE))
            end = max(solid, default=0)
            if any(token.kind is Kind.FLUSH for token in run) and count_cards(tokens[tokens.index(run[-1]) :]):
                _check_flushes([_space(token) if token.kind is Kind.PARTING else token for token in tokens])
            line[end:end] = [_as_f(token) for token in run if token.kind is not Kind.SPACE]
    return line


def _by_labels(tokens: list[Token], unfinished: bool) -> list[Token]:
    """Puts rows that are each named in the order front, middle, back."""
    rows: dict[str, list[Token]] = {}
    mislabelled = msg("label each of the three rows once, before its cards; or label none")
    row = None
    for token in tokens:
        if token.kind is Kind.LABEL:
            if token.text in rows:
                raise HandError(mislabelled, token.column)
            row = rows[token.text] = [_space(token)]
        elif token.kind in (Kind.PARTING, Kind.OPEN, Kind.CLOSE, Kind.SPACE):
            if row:
                row.append(_space(token))
        elif row:
            row.append(token)
        else:
            raise HandError(mislabelled, token.column)
    laid = [rows.get(name, []) for name in ROW_NAMES]
    sizes = tuple(map(count_cards, laid))
    if not unfinished and len(rows) < len(ROW_NAMES):
        raise HandError(mislabelled)
    if not unfinished and sizes != ROW_SIZES:
        raise wrong_size(sizes, [row[0].column for row in laid])
    front, middle, back = ([t for t in _ordered(row, unfinished) if t.kind is not Kind.SPACE] for row in laid)
    return [*front, _parting(tokens[-1]), *middle, _parting(tokens[-1]), *back]


def _ordered(run: list[Token], unfinished: bool) -> list[Token]:
    """Orders cards with no parting among them: each suit straight after its rank, and an f after its row."""
    solid = [token for token in run if token.kind is not Kind.SPACE]
    if solid and solid[0].kind is Kind.FLUSH and count_cards(run) <= max(ROW_SIZES):
        run = [*(token for token in run if token is not solid[0]), solid[0]]
    elif not unfinished:
        _check_flushes(run)
    return [_as_f(token) for token in _suited(run, unfinished)]


def _as_f(token: Token) -> Token:
    return Token(Kind.ROW_MARK, "f", token.column) if token.kind is Kind.FLUSH else token


def _check_flushes(run: list[Token]) -> None:
    """Refuses a word for flush that could be for either of two rows.

    Between two rows it must touch only the first, unless the last row shows that it follows its cards.
    """
    solid = [token.kind for token in run if token.kind is not Kind.SPACE]
    if solid[-1:] == [Kind.FLUSH] and solid[0] is not Kind.FLUSH:
        return
    for at, token in enumerate(run):
        if token.kind is Kind.FLUSH and count_cards(run[at:]):
            ends_row = at and run[at - 1].kind is not Kind.SPACE and run[at + 1].kind is Kind.SPACE
            if not ends_row:
                unsure = msg("which row is '{text}' for? Write f straight after it, as AQJ93f", text=token.typed)
                raise HandError(unsure, token.column)


def _suits_lead(run: list[Token]) -> bool:
    kinds = [token.kind for token in run if token.kind in (Kind.RANK, Kind.SUIT)]
    if Kind.SUIT not in kinds or kinds[0] is Kind.SUIT or kinds[-1] is Kind.SUIT:
        return kinds[:1] == [Kind.SUIT]
    first = next(at for at, token in enumerate(run) if token.kind is Kind.SUIT)
    return run[first - 1].kind is Kind.SPACE and run[first + 1].kind is Kind.RANK


def _suited(run: list[Token], unfinished: bool) -> list[Token]:
    """Puts each suit straight after its rank, on whichever side of it the suit was typed."""
    step = 1 if _suits_lead(run) else -1
    solid = [at for at, token in enumerate(run) if token.kind is not Kind.SPACE]
    places = [_rank_and_suit(token) for token in run]
    for number, at in enumerate(solid):
        if run[at].kind is not Kind.SUIT:
            continue
        rank = solid[number + step] if 0 <= number + step < len(solid) else None
        if rank is not None and run[rank].kind is Kind.RANK:
            first, last = sorted((at, rank))
            places[first] = [run[part]._replace(column=run[first].column) for part in (rank, at)]
            for between in range(first + 1, last + 1):
                places[between] = []
        elif unfinished:
            places[at] = []
        else:
            raise HandError(SUIT_ALONE, run[at].column)
    return [token for place in places for token in place]


def _rank_and_suit(token: Token) -> list[Token]:
    """Takes one of Unicode's playing cards apart, and leaves any other token whole."""
    if token.kind is Kind.CARD and len(token.text) == 2:
        return [Token(Kind.RANK, token.text[0], token.column), Token(Kind.SUIT, token.text[1], token.column)]
    return [token]
