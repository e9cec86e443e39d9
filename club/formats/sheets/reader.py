"""Reads and scores a sheet, or reports every error in it with its line and column."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from uuid import UUID

from club.domain.competitions.scope import clean_competition
from club.domain.dates import parse_day
from club.domain.importing.date_lists import Order
from club.domain.importing.session_file import SessionFile
from club.domain.money.amounts import parse_stake
from club.domain.players.names import clean_name, clean_text, name_key
from club.domain.progress import Progress, no_progress
from club.domain.sessions import entries as e
from club.domain.sessions.corrections import parse_shares, void_on_sheet
from club.domain.sessions.session import replay
from club.formats.files import UnknownKind, at_place
from club.formats.house_rules import load_rules
from club.formats.sheets.chat_messages import plain_lines
from club.formats.sheets.chat_nights import ChatDates
from club.formats.sheets.lines import (
    SheetLine,
    check_limits,
    may_be_title,
    misspelt_keyword,
    names_competition,
    sheet_lines,
)
from club.formats.sheets.open_deal import OpenDeal, SheetError, doubtful_fouls, left_out, located
from engine import KITTY, DealError, Problem, Refusal, Rules, preset, score
from engine.rules.toml_text import parse_setting
from engine.scoring.mark_checks import idle_marks
from engine.wording.messages import joined, msg

MAX_ERRORS = 5000
_MOST_TITLE_LINES = 5
_HEADER_NAMES = {
    "title": msg("the title"),
    "date": msg("the date"),
    "id": msg("the id"),
    "competition": msg("the competition"),
}
_NO_COLON = msg("this line has no colon; write Name: hand, or start a comment with #")


@dataclass(frozen=True)
class Options:
    """What the reader of any file needs beyond the file."""

    today: date  # for a sheet without a date
    rules: Rules | None = None  # in place of the sheet's `rules` lines
    encoding: str | None = None
    progress: Progress = no_progress
    needs_dates: bool = True  # if not, the date of a chat of one night may be in doubt


def read_sheet(text: str, name: str, beside: Path, options: Options) -> SessionFile:
    """Reads a sheet that is known to hold one night."""
    (night,) = read_nights(text, name, beside, options)
    return night


def read_nights(
    text: str, name: str, beside: Path, options: Options, order: Order | None = None, year: int | None = None
) -> list[SessionFile]:
    """Reads a sheet, or a chat, which has a night for each of its dates.

    `name` is for messages, and `beside` is the folder of any rules files that the sheet names.
    """
    check_limits(text, name)
    dates = ChatDates(text, name, options.today, order, year)
    sheet = _Sheet(name, beside, options, dates, e.Terms(options.rules or preset("classic"), None))
    lines = max(text.count("\n"), text.count("\r"))
    for line in plain_lines(sheet_lines(text, name), dates):
        sheet.take(line)
        if line.kind == "deal":
            options.progress(line.number, lines)
    return sheet.finish()


@dataclass
class _Sheet:
    """A sheet while it is read: `take` each line, and then `finish`."""

    name: str
    beside: Path
    options: Options
    dates: ChatDates
    terms: e.Terms
    terms_known: bool = True  # after a bad rules line, hands are not held to the wrong deck
    header: dict[str, str] = field(default_factory=dict)
    day: date | None = None
    started: bool = False
    above: list[SheetLine] = field(default_factory=list)
    title: str = ""
    competition: str = ""
    opening_terms: e.Terms | None = None
    deal: OpenDeal | None = None
    deals: int = 0
    names: dict[str, str] = field(default_factory=dict)
    entries: list[e.Entry] = field(default_factory=list)
    errors: list[SheetError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    warned: set[Problem] = field(default_factory=set)
    fouls: list[SheetError] = field(default_factory=list)
    pictures: list[SheetLine] = field(default_factory=list)  # sent since the last deal was closed
    night: date | None = None  # as the stamps give it
    nights: dict[date, SessionFile] = field(default_factory=dict)  # those that are over

    def take(self, line: SheetLine) -> None:
        if not self.started:
            has_room = len(self.above) < _MOST_TITLE_LINES
            if line.kind in ("text", "hand") and has_room and not line.night and may_be_title(line):
                self.above.append(line)
                return
            self._start(on_hands=line.kind in ("text", "hand", "picture"))
        if line.night and line.night != self.night:
            self._begin_night(line, line.night)
        try:
            match line.kind:
                case "hand" if not self.deals and names_competition(line):
                    self._header(line._replace(kind="competition"))
                case "hand" | "text":
                    self._hand(line)
                case "deal":
                    self._open_deal(line)
                case "title" | "date" | "id":
                    self._header(line)
                case "rules" | "rule" | "stake":
                    self._terms(line)
                case "picture":
                    self.pictures.append(line)
                case "note":
                    self._note(line)
                case _:
                    self._adjust(line)
        except Refusal as error:
            self._refuse(line, error)
        if len(self.errors) >= MAX_ERRORS:
            stop = msg("stopped after {most_errors:,} errors; check that this file is a sheet", most_errors=MAX_ERRORS)
            self._error(line.number, 1, stop)
            raise self._refusal()

    def _start(self, on_hands: bool) -> None:
        """Takes the lines above the header as a title. Straight above hands, one with a colon is a hand."""
        self.started = True
        for line in self.above:
            if on_hands and (line.kind == "hand" or self.deal):
                self.take(line)
                continue
            try:
                self.title = self.title or clean_text(line.text, msg("the title"))
            except Refusal as error:
                self._refuse(line, error)
            if names_competition(line):
                self._warn(line, msg("here this is taken for a title; move it under the title or the date"))
            elif on_hands:
                self._warn(line, msg("this line has no colon, so it is taken for the title"))

    def _begin_night(self, line: SheetLine, night: date) -> None:
        """Starts a chat's next night. Its title, competition and terms carry on.

        Lines above the first date belong to the first night.
        """
        if self.night:
            self._end_night()
        if night in self.nights:
            self._error(line.number, 1, msg("this goes back to an earlier night; put the messages in order"))
        self.night = night

    def _end_night(self) -> None:
        self._close_deal()
        for line in self.pictures:
            self._warn(line, msg("this picture is left out, as no hand was typed that night"))
        self.title = self.header.pop("title", "") or self.title
        if self.entries or "id" in self.header:
            day = self.day or self.night
            opened = e.Opened(
                self.title or e.DEFAULT_TITLE, day or self.options.today, self.opening_terms or self.terms
            )
            entered = [e.Entry(e.CompetitionSet(self.competition))] if self.competition else []
            entries = [] if self.errors else [*entered, *self.entries]
            session = replace(replay([e.Entry(opened), *entries]), id=self.header.get("id", ""))
            fouls = tuple(map(self._located, self.fouls))
            self.nights[self.night or opened.day] = SessionFile(session, day is not None, doubtful_fouls=fouls)
        self.header.pop("date", None)
        self.header.pop("competition", None)
        self.entries, self.fouls, self.pictures = [], [], []
        self.day = self.opening_terms = None
        self.deals = 0

    def finish(self) -> list[SessionFile]:
        if not self.started:
            self._start(on_hands=True)
        self._close_deal()
        if self.dates.doubt and (self.options.needs_dates or self.nights):
            self.errors.append(self.dates.doubt)
        if not (self.errors or self.entries or self.nights or "id" in self.header):
            self._error(
                1,
                1,
                msg("there are no deals here; write `deal`, then a line for each player, as Ann: AK7 88442 AQJ93f"),
            )
        if self.errors:
            raise self._refusal()
        self._end_night()
        first, *later = (self.nights[night] for night in sorted(self.nights))
        return [replace(first, warnings=tuple(self.warnings)), *later]

    def _refuse(self, line: SheetLine, error: Refusal) -> None:
        self._error(line.number, 1 if line.kind == "hand" else max(line.column, 1), error.message)

    def _error(self, line: int, column: int, message: str) -> None:
        self.errors.append(SheetError(line, column, message))

    def _warn(self, line: SheetLine, message: str) -> None:
        self.warnings.append(msg("{name}:{line}:1: warning: {what}", name=self.name, line=line.number, what=message))

    def _refusal(self) -> Refusal:
        errors = sorted(self.errors, key=lambda error: (error.line, error.column))
        without_colon = [error for error in errors if error.what is _NO_COLON]
        if not self.entries and len(without_colon) > 5:
            doubt = msg("is this a sheet? Of club's exports, only sheet and json can be read back")
            errors.append(errors[-1]._replace(what=doubt))
        has_play = self.entries or self.nights or self.night
        is_no_sheet = not has_play and (len(without_colon) > 5 or not (self.deals or self.header))
        told = joined(map(self._located, errors), "\n")
        return UnknownKind(told) if is_no_sheet else Refusal(told)

    def _located(self, error: SheetError) -> str:
        return at_place(self.name, *error)

    def _add(self, entry: e.Entry) -> None:
        self.opening_terms = self.opening_terms or self.terms
        self._pending.append(entry)

    @property
    def _pending(self) -> list[e.Entry]:
        """The list that takes the next entry. Within a deal, entries wait until that is booked."""
        return self.deal.after if self.deal else self.entries

    def _as_first_typed(self, name: str) -> str:
        return self.names.setdefault(name_key(name), name)

    def _header(self, line: SheetLine) -> None:
        if self.deals:
            raise Refusal(
                msg(
                    "{keyword} belongs in the header; move it above the first deal, and keep one session to a file",
                    keyword=line.kind,
                )
            )
        value = clean_text(line.value, _HEADER_NAMES[line.kind])
        if self.header.setdefault(line.kind, value) != value:
            raise Refusal(msg("there is already a {keyword} line; keep one", keyword=line.kind))
        if line.kind == "date" and value:
            self.day = parse_day(value)
        elif line.kind == "competition":
            self.competition = clean_competition(value)
        elif line.kind == "id":
            try:
                self.header["id"] = str(UUID(value))
            except ValueError:
                raise Refusal(msg("this id is not a UUID; restore it from the export, or remove the line")) from None

    def _terms(self, line: SheetLine) -> None:
        rules, stake = self.terms
        if line.kind == "stake":
            stake = parse_stake(line.value)
        else:
            known = self.terms_known or line.kind == "rules"
            self.terms_known = False  # it stays so if this line is refused
            if line.kind == "rule":
                rules = rules.changed(parse_setting(line.value))
            else:
                rules = self.options.rules or load_rules(line.value, self.beside, self.options.encoding)
            self.terms_known = known
        if self.deal and not (self.deal.hands or self.deal.void):
            self._warn(
                line,
                msg("this holds from the next deal; for deal {number}, move it above the deal line", number=self.deals),
            )
        self.terms = e.Terms(rules, stake)
        if self.opening_terms:
            if self._pending and isinstance(self._pending[-1].change, e.TermsSet):
                self._pending.pop()
            self._add(e.Entry(e.TermsSet(self.terms)))

    def _note(self, line: SheetLine) -> None:
        if not self.deal:
            raise Refusal(msg("a note belongs to the deal above it; move it under one, or start it with #"))
        if note := clean_text(line.value, msg("the note")):
            self._add(e.Entry(e.Noted(self.deals), note))

    def _adjust(self, line: SheetLine) -> None:
        shares, *reason = re.split("[;；]", line.value, maxsplit=1)
        water = parse_shares(shares)
        for party in water:
            if party != KITTY and self.names and name_key(party) not in self.names:
                self._warn(line, msg("{party} has played no deal so far; check the name", party=party))
        water = {party if party == KITTY else self._as_first_typed(party): n for party, n in water.items()}
        self._add(e.Entry(e.Adjusted(water, self.terms.stake), clean_text("".join(reason), msg("the reason"))))

    def _open_deal(self, line: SheetLine) -> OpenDeal:
        self._close_deal()
        self.deals += 1
        self.opening_terms = self.opening_terms or self.terms
        labelled = line.kind == "deal"
        self.deal = OpenDeal(line, self.terms, labelled and bool(line.value), broken=not self.terms_known)
        if labelled and line.key and int(line.key) != self.deals:
            self._warn(
                line,
                msg(
                    "this is labelled {label}, but its position makes it deal {number}",
                    label=int(line.key),
                    number=self.deals,
                ),
            )
        return self.deal

    def _hand(self, line: SheetLine) -> None:
        if line.kind == "hand" and not self.deal and (keyword := misspelt_keyword(line)):
            raise Refusal(msg("{key} is not a keyword; did you mean {keyword}?", key=line.key.strip(), keyword=keyword))
        if line.kind == "text":
            if self.deal:
                self.deal.broken = True
            raise Refusal(_NO_COLON)
        deal = self.deal or self._open_deal(line)
        was_broken = deal.broken
        deal.broken = True  # it stays so if this line is refused
        name = self._as_first_typed(clean_name(line.key))
        if name in deal.hands:
            first = deal.hands[name].number
            raise Refusal(
                msg(
                    "{name} is in this deal twice (also line {first}); rename one, or add a `deal` line",
                    name=name,
                    first=first,
                )
            )
        deal.hands[name] = line
        deal.broken = was_broken

    def _close_deal(self) -> None:
        if not (deal := self.deal):
            return
        self.deal = None
        if self.pictures and not deal.void and (absent := left_out(deal, self.pictures)):
            self.errors += absent
            deal.broken = True
        self.pictures = []
        try:
            hands = {name: line.value for name, line in deal.hands.items()}
            result = score(hands, deal.terms.rules)
            self.entries.append(e.Entry(e.Booked(self.deals, e.Deal.of(result, deal.terms, hands))))
            if not (deal.void or "id" in self.header):
                self.fouls += doubtful_fouls(deal, result)
            for idle in idle_marks(result.plays, deal.terms.rules):
                if idle not in self.warned:  # once for each player and mark, not in every deal
                    self.warned.add(idle)
                    self._warn(deal.hands[idle.player], idle.told)
        except DealError as error:
            if not deal.void:  # a misdeal's hands need not add up
                self.errors += located(deal, error)
        if deal.void:
            self.entries.append(void_on_sheet(self.deals, deal.terms))
        self.entries += deal.after
