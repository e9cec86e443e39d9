"""The JSON export: a session with its whole history and seal, and the reader that checks one."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from typing import Any
from uuid import UUID

from club.domain.books.books import Books
from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.importing.session_file import SessionFile, every_party
from club.domain.money.tally import plus
from club.domain.players.names import clean_party, printable, printable_message
from club.domain.progress import Progress, tracked
from club.domain.reports.summary import Summary
from club.domain.sealing import canonical, link_hash
from club.domain.sessions.chain import Archive, Link, decode, decode_rules, seal_of
from club.domain.sessions.entries import renamed
from club.domain.sessions.session import Session, replay
from club.formats.files import UnknownKind
from club.formats.json import limits
from club.formats.json.money import books_json, paid_off, read_books
from club.formats.json.shapes import Json, bill_json, payments_json, score_json, split_json, totals_json
from engine import KITTY, Refusal
from engine.wording.messages import msg

FORMAT = "club-session"
EVENING = "club-evening"  # several of those
VERSION = 1


def write_json(summary: Summary, archives: Callable[[int], Archive], books: Books) -> str:
    """Returns the export of one session, or of an evening with each of its sessions."""
    money: Json = {
        "payments": payments_json(summary.money.lines, summary.codes or None),
        "costs": list(map(split_json, summary.money.splits)),
        "bills": list(map(bill_json, summary.money.bills)),
        "books": books_json(books),
    }
    if len(summary.sessions) == 1:
        data = _session_json(summary.session, archives(summary.session.number), money)
    else:
        data = {
            "format": EVENING,
            "version": VERSION,
            "title": summary.title,
            "date": summary.day.isoformat(),
            **totals_json(summary.tally),
            **money,
            "sessions": [_session_json(session, archives(session.number), {}) for session in summary.sessions],
        }
    return _text(data)


def write_lost(session: Session, archive: Archive, books: Books) -> str:
    """Returns the export of a session that is no longer in any ledger, and so has no plan."""
    return _text(_session_json(session, archive, {"books": books_json(books)}))


def _text(data: Json) -> str:
    return "{\n" + ",\n".join(f'  "{key}": {_one_item_a_line(value)}' for key, value in data.items()) + "\n}\n"


def _session_json(session: Session, archive: Archive, money: Json) -> Json:
    links = archive.links[: len(session.entries)]  # more may have been booked since the summary was read
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": session.id,
        "title": session.head.title,
        "date": session.head.day.isoformat(),
        **({"competition": session.head.competition} if session.head.competition else {}),
        "seal": session.seal,
        **score_json(session),
        **money,
        "players": archive.names,
        "rule_sets": [json.loads(link.body) for link in archive.rule_sets],
        "history": [{"hash": link.hash, "entry": json.loads(link.body)} for link in links],
    }


def _one_item_a_line(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)


def read_json(text: str, name: str, progress: Progress) -> ImportedFile:
    """Returns what an export holds. Refuses one whose hashes or figures are not those of its history."""
    limits.check_shape(text, name)
    try:
        return _imported(json.loads(text), name, progress)
    except json.JSONDecodeError as error:
        raise Refusal(
            msg(
                "{name}:{line}:{column}: not JSON ({why}); export it again, and do not edit it",
                name=name,
                line=error.lineno,
                column=error.colno,
                why=error.msg,
            )
        ) from None
    except Refusal as error:
        kind = UnknownKind if isinstance(error, UnknownKind) else Refusal
        raise kind(msg("{name}:1:1: {problem}", name=name, problem=printable_message(error.message))) from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        what = (
            msg("{key} is missing", key=printable(str(error))[:100])
            if isinstance(error, KeyError)
            else msg("a value is of the wrong kind")
        )
        raise Refusal(msg("{name}:1:1: {what}; export it again, and do not edit it", name=name, what=what)) from None


def _imported(data: Any, name: str, progress: Progress) -> ImportedFile:
    files = _sessions(data, progress)
    books = read_books(data, [file.session.id for file in files])
    paid = paid_off(data, books, reduce(plus, (file.session.tally for file in files)))
    unknown = msg("{file}: this old export does not show who has paid; import its ledger, or use club pay", file=name)
    warnings = [unknown] if paid is None else []
    return ImportedFile(
        Shape.SESSIONS, list(map(ImportedNight, files)), warnings=warnings, books=books, paid_off=paid or {}
    )


def _sessions(data: Any, progress: Progress) -> list[SessionFile]:
    if not (isinstance(data, dict) and data.get("format") == EVENING and data["sessions"]):
        return [_session(data, progress)]
    files = [_session(table, progress) for table in data["sessions"]]
    expected = totals_json(reduce(plus, (file.session.tally for file in files)))
    _check_keys(data, {key: expected[key] for key in ("totals", "kitty")})
    return files


def _check_keys(data: Any, expected: Json) -> None:
    for key, value in expected.items():
        if data[key] != value:
            raise Refusal(
                msg('its "{key}" is not what its history gives; export it again, and do not edit it', key=key)
            )


def _session(data: Any, progress: Progress) -> SessionFile:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UnknownKind(msg("this JSON is no session export; make one with club export SESSION --format json"))
    if data["version"] > VERSION:
        raise Refusal(
            msg(
                "this export is in version {version}, and this release reads {known}; upgrade club",
                version=data["version"],
                known=VERSION,
            )
        )
    session_id = str(UUID(data["id"]))
    rule_sets = {link_hash("", body): body for body in map(canonical, data["rule_sets"])}
    links = tuple(_links(data["history"], session_id))
    entries = [decode(link.body, lambda digest: decode_rules(rule_sets[digest])) for link in tracked(links, progress)]
    names = {party: clean_party(data["players"].get(party, party)) for party in every_party(entries)}
    if any((booked == KITTY) != (now == KITTY) for booked, now in names.items()):
        raise Refusal(msg("its players mix up a person and the kitty; export it again, and do not edit it"))
    session = replay(renamed(entry, names) for entry in entries)
    session = replace(session, id=session_id, seal=seal_of(links[-1].hash))
    _check_figures(data, session)
    used = [Link(body, digest) for digest, body in rule_sets.items() if decode_rules(body)]
    return SessionFile(session, dated=True, archive=Archive(links, used, names))


def _links(history: Any, previous: str) -> Iterator[Link]:
    for number, item in enumerate(history, 1):
        body = canonical(item["entry"])
        previous = link_hash(previous, body)
        if previous != item["hash"]:
            raise Refusal(
                msg(
                    "entry {number} of its history does not match its hash; export it again, and do not edit it",
                    number=number,
                )
            )
        yield Link(body, previous)


def _check_figures(data: Any, session: Session) -> None:
    """Refuses a file whose visible figures differ from what its history would import."""
    expected: Any = score_json(session)
    stated = {"seal": session.seal, "title": session.head.title, "date": session.head.day.isoformat()}
    if session.head.competition or "competition" in data:
        stated["competition"] = session.head.competition
    _check_keys(data, stated | {key: expected[key] for key in ("totals", "kitty")})
    if len(data["deals"]) != len(session.deals):
        raise Refusal(msg("its deals are not those of its history; export it again, and do not edit it"))
    for given, deal in zip(data["deals"], expected["deals"], strict=True):
        if any(given[key] != deal[key] for key in ("water", "kitty", "hands")):
            raise Refusal(
                msg(
                    "deal {number} is not what its history gives; export it again, and do not edit it",
                    number=deal["number"],
                )
            )
    if any(len(set(deal.players)) < len(deal.players) for deal in session.played):
        raise Refusal(msg("its players put one person in two seats; export it again, and do not edit it"))
