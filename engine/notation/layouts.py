"""Writes a hand from a chat or a forum in our own notation, and remembers where each character came from."""

from itertools import groupby
from typing import NamedTuple

from engine.cards import ROW_NAMES, ROW_SIZES, SUITS
from engine.errors import HandError
from engine.notation.keyboards import tidy, visible_columns
from engine.notation.rows import SUIT_ALONE, not_a_card, wrong_size
from engine.notation.tokens import Kind, Token, check_tokens, count_cards, tokens_of
from engine.notation.vocabulary import as_meant
from engine.wording.messages import msg

_KEPT_WITH_STRAYS = (Kind.OTHER, Kind.RANK, Kind.WORD, Kind.SPACE)


class Respelt(NamedTuple):
    line: str  # as `tidy` gives one
    columns: tuple[int, ...]  # in what was typed: of each character, and of the end
    labelled: bool  # so the line is front / middle / back, whatever their sizes

    def typed_column(self, column: int) -> int:
        return self.columns[min(column, len(self.columns)) - 1]


def respelt(text: str, unfinished: bool = False) -> Respelt:
    """What is no card is left in the line, for the reader to refuse."""
    tokens = tokens_of(text, unfinished)
    check_tokens(tokens)
    if _is_plain(tokens, line := tidy(as_meant(text))):
        return Respelt(line, (*visible_columns(text), len(text) + 1), False)
    has_strays = any(token.kind is Kind.OTHER for token in tokens)
    labelled = not has_strays and any(token.kind is Kind.LABEL for token in tokens)
    if not has_strays:
        words = [token for token in tokens if token.kind is Kind.WORD]
        cards = [_space(token) if token.kind is Kind.WORD else token for token in tokens]
        tokens = _by_labels(cards, unfinished) if labelled else _as_parted(_unbracketed(cards, unfinished), unfinished)
        tokens += [part for word in words for part in (_space(word), word)]
    else:
        tokens = [token if token.kind in _KEPT_WITH_STRAYS else _comma(token) for token in tokens]
    columns = [token.column for token in tokens for _ in token.text]
    return Respelt("".join(token.text for token in tokens), (*columns, len(text) + 1), labelled)


def _is_plain(tokens: list[Token], tidied: str) -> bool:
    """Whether there is nothing to respell, so that a slip in our own notation stays one."""
    is_foreign = any(token.kind in (Kind.LABEL, Kind.FLUSH, Kind.OPEN, Kind.CLOSE) for token in tokens)
    return not is_foreign and "".join(token.text for token in tokens) == tidied


def _space(token: Token) -> Token:
    return Token(Kind.SPACE, " ", token.column)


def _comma(token: Token) -> Token:
    """Not a space, or `+5♠` would be water."""
    return token if token.text in SUITS else Token(Kind.PARTING, ",", token.column)


def _parting(token: Token) -> Token:
    return Token(Kind.PARTING, "/", token.column)


def _unbracketed(tokens: list[Token], unfinished: bool) -> list[Token]:
    """Brackets round a row part it from the others. Those round one card or a word say nothing."""
    plain, opened = list(tokens), []
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
            plain[at] = _space(token)
        elif token.kind is Kind.CLOSE:
            if not opened:
                raise HandError(not_a_card(token.typed), token.column)
            plain[at] = _space(token)
            if count_cards(tokens[(start := opened.pop()) : at]) > 1:
                plain[start], plain[at] = _parting(tokens[start]), _parting(token)
    if opened and not unfinished:
        raise HandError(not_a_card(tokens[opened[0]].typed), tokens[opened[0]].column)
    return plain


def _as_parted(tokens: list[Token], unfinished: bool) -> list[Token]:
    line: list[Token] = []
    for is_parting, group in groupby(tokens, lambda token: token.kind is Kind.PARTING):
        run = list(group)
        if is_parting:
            line += run
        elif count_cards(run):
            line += _spelt(run, unfinished)
        else:  # as the f of `[AQJ93] f`, which joins the cards before it
            solid = (at + 1 for at, token in enumerate(line) if token.kind not in (Kind.PARTING, Kind.SPACE))
            end = max(solid, default=0)
            if any(token.kind is Kind.FLUSH for token in run) and count_cards(tokens[tokens.index(run[-1]) :]):
                _check_flushes([_space(token) if token.kind is Kind.PARTING else token for token in tokens])
            line[end:end] = [_as_f(token) for token in run if token.kind is not Kind.SPACE]
    return line


def _by_labels(tokens: list[Token], unfinished: bool) -> list[Token]:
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
    front, middle, back = ([t for t in _spelt(row, unfinished) if t.kind is not Kind.SPACE] for row in laid)
    return [*front, _parting(tokens[-1]), *middle, _parting(tokens[-1]), *back]


def _spelt(run: list[Token], unfinished: bool) -> list[Token]:
    """Cards with no parting among them: each suit straight after its rank, and an f after its row."""
    solid = [token for token in run if token.kind is not Kind.SPACE]
    if solid and solid[0].kind is Kind.FLUSH and count_cards(run) <= max(ROW_SIZES):
        run = [*(token for token in run if token is not solid[0]), solid[0]]
    elif not unfinished:
        _check_flushes(run)
    return [_as_f(token) for token in _suited(run, unfinished)]


def _as_f(token: Token) -> Token:
    return token._replace(text="f") if token.kind is Kind.FLUSH else token


def _check_flushes(run: list[Token]) -> None:
    """Between two rows, the word must touch only the first, unless the last row shows that it follows its cards."""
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
    step = 1 if _suits_lead(run) else -1
    solid = [at for at, token in enumerate(run) if token.kind is not Kind.SPACE]
    cards = dict(enumerate(run))
    for place, at in enumerate(solid):
        if run[at].kind is not Kind.SUIT:
            continue
        rank = solid[place + step] if 0 <= place + step < len(solid) else None
        if rank is not None and run[rank].kind is Kind.RANK:
            first, last = sorted((at, rank))
            for between in range(first, last + 1):
                del cards[between]
            cards[first] = Token(Kind.CARD, run[rank].text + run[at].text, run[first].column)
        elif unfinished:
            del cards[at]
        else:
            raise HandError(SUIT_ALONE, run[at].column)
    return [cards[at] for at in sorted(cards)]
