"""The costs and payments in a JSON export, as another ledger takes them."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from club.domain.books.books import Books, MoneyEntry
from club.domain.books.club_entries import Kind, Method, MoneyMoved, Posting
from club.domain.books.transactions import by_name
from club.domain.importing.carried_money import OLD_EXPORT, checked
from club.domain.money.settle import Payment, cleared_by
from club.domain.money.tally import Tally, minus, owing, plus
from club.domain.players.names import clean_party
from club.domain.players.player import Player
from club.domain.sealing import canonical, link_hash
from club.formats.json.shapes import Json
from engine import Refusal
from engine.wording.messages import msg


def books_json(books: Books) -> list[Json]:
    """Returns the money entries for an export, each with a hash that shows if it is edited."""
    return [_hashed(_entry_json(books, entry)) for entry in books.moves]


def _entry_json(books: Books, entry: MoneyEntry) -> Json:
    money = entry.money
    return {
        "identity": entry.identity,
        "kind": money.kind,
        "date": money.day.isoformat(),
        "entered": entry.at,
        "by": entry.by,
        "reason": money.reason,
        "method": money.method,
        "source": money.source,
        "sessions": [books.sessions[number].uuid for number in money.sessions if number in books.sessions],
        "postings": [[books.name(party), currency, amount] for party, currency, amount in money.postings],
        "struck": books.struck.get(entry.number),
    }


def _hashed(item: Json) -> Json:
    return {**item, "hash": link_hash("", canonical({key: item[key] for key in item if key != "hash"}))}


def read_books(data: Any, session_ids: Sequence[str]) -> Books:
    """Returns an export's money entries, whose sessions are places in `session_ids`, from 1.

    Release 1.1.0 wrote only its costs, and 1.0.0 nothing.
    """
    books = Books(players={})
    ids: dict[str, int] = {}  # by name
    seen: dict[str, int] = {}  # the first number that had each identity
    items: Any = data["books"] if "books" in data else [_old_cost(it, session_ids[0]) for it in data.get("costs", ())]
    for number, item in enumerate(items, 1):
        if item != _hashed(item) or (item["identity"] and seen.setdefault(item["identity"], number) != number):
            raise Refusal(
                msg(
                    "entry {number} of its books does not match its hash; export it again, and do not edit it",
                    number=number,
                )
            )
        postings = tuple(
            Posting(ids.setdefault(clean_party(name), len(ids) + 1), currency, amount)
            for name, currency, amount in item["postings"]
        )
        money = MoneyMoved(
            postings,
            Kind(item["kind"]),
            date.fromisoformat(item["date"]),
            item["reason"],
            tuple(session_ids.index(uuid) + 1 for uuid in item["sessions"]),
            method=Method(item["method"]) if item["method"] else None,
            source=item["source"],
        )
        books.moves.append(checked(MoneyEntry(number, money, item["entered"], item["by"], item["identity"])))
        if item["struck"]:
            books.struck[number] = str(item["struck"])
    books.players = {player: Player(player, name) for name, player in ids.items()}
    return books


def _old_cost(cost: Any, session_id: str) -> Json:
    currency = cost["currency"] or ""
    postings = [[name, currency, amount] for name, amount in cost["paid"].items()]
    postings += [[name, currency, -amount] for name, amount in cost["parts"].items()]
    same = {key: cost[key] for key in ("kind", "date", "entered", "reason", "struck")}
    unknown = {"identity": "", "by": "", "method": None}
    return _hashed({**same, **unknown, "source": OLD_EXPORT, "sessions": [session_id], "postings": postings})


def paid_off(data: Any, books: Books, played: Tally) -> Tally | None:
    """Returns what an export without books shows as no longer due, or None if its payments do not fit its money."""
    if "books" in data or "payments" not in data:
        return Tally()
    costs = by_name(books, (posting for entry in books.standing() for posting in entry.money.postings))
    left = cleared_by(_lines(data["payments"]))
    paid = owing(minus(plus(owing(played), costs), left))
    return paid if all(amount * left[key] >= 0 for key, amount in paid.items()) else None


def _lines(payments: Any) -> Iterable[Payment]:
    for line in payments:
        if type(line["amount"]) is not int:
            raise TypeError
        yield Payment(clean_party(line["from"]), clean_party(line["to"]), line["amount"], line["currency"] or "")
