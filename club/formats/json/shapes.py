"""Domain values as the JSON that commands print. These keys are public: add, but never remove or change."""

from collections.abc import Iterable, Mapping, Sequence

from club.domain.books.bills import Bill
from club.domain.books.transactions import NamedEntry, Split, Transaction
from club.domain.importing.imported_file import ImportedFile
from club.domain.luck.parts import LEAST_HANDS, Luck
from club.domain.money.amounts import Stake
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.money.tally import WATER, Tally, in_unit
from club.domain.reports.audit import Revision, revisions
from club.domain.reports.review import BestPlay
from club.domain.reports.standings import Standing
from club.domain.sessions.chain import KIND_NAMES
from club.domain.sessions.entries import Booked, Deal
from club.domain.sessions.session import BookedDeal, Session
from engine import KITTY, explain
from engine.transfers import Feat

Json = dict[str, object]


def stake_json(stake: Stake | None) -> Json | None:
    return {"amount": stake.amount, "currency": stake.currency or None} if stake else None


def water_json(deal: Deal | None) -> Json:
    water = deal.water if deal else {}
    kitty = water.pop(KITTY, 0)
    return {"water": water, "kitty": kitty}


def deal_json(booked: BookedDeal) -> Json:
    deal = booked.deal
    return {
        "number": booked.number,
        **water_json(deal),
        "void": not deal,
        "unverified": bool(deal and deal.unverified),
        "hands": deal.lines if deal else {},
        "rules": booked.terms.rules.label,
        "stake": stake_json(booked.terms.stake),
        "notes": booked.notes,
        "dispute": booked.dispute,
    }


def money_json(total: Tally) -> list[Json]:
    money = ((party, unit, amount) for (party, unit), amount in total.items() if unit != WATER)
    return [{"player": party, "currency": unit or None, "amount": amount} for party, unit, amount in money]


def _adjustments_json(session: Session) -> list[Json]:
    return [
        {"water": change.water, "stake": stake_json(change.stake), "reason": reason}
        for change, reason, *_ in session.adjustments
    ]


def score_json(session: Session) -> Json:
    return {
        "deals": [deal_json(booked) for booked in session.deals],
        "adjustments": _adjustments_json(session),
        **totals_json(session.tally),
    }


def imported_file_json(found: ImportedFile) -> Json:
    """Returns what `club score` prints. Several nights have their deals in one list, and one total."""
    if session := found.only_session:
        return score_json(session)
    deals, adjustments, nights = list[Json](), list[object](), list[Json]()
    for night in found.nights:
        session = night.file.session
        day = {"date": session.head.day.isoformat()}
        deals += [deal_json(booked) | day for booked in session.deals]
        adjustments += _adjustments_json(session)
        nights.append({**day, "title": session.head.title, **totals_json(night.tally)})
    entries = [
        {"date": entry.day.isoformat(), "kind": entry.kind, "reason": entry.reason, "money": money_json(entry.effect)}
        for entry in found.moves
    ]
    return {
        "deals": deals,
        "adjustments": adjustments,
        **totals_json(found.tally),
        "nights": nights,
        "entries": entries,
    }


def totals_json(total: Tally) -> Json:
    water = in_unit(total, WATER)
    kitty = water.pop(KITTY, 0)
    return {"totals": water, "kitty": kitty, "money": money_json(total)}


def transfers_json(deal: Deal | None) -> list[Json]:
    transfers = deal.transfers if deal else ()
    return [
        {"from": t.payer, "to": t.payee, "water": t.water, "why": t.reason.why, "reason": explain(t)} for t in transfers
    ]


def audit_json(booked: BookedDeal) -> Json:
    history = [_revision_json(revision) for revision in revisions(booked)]
    return deal_json(booked) | {"transfers": transfers_json(booked.deal), "history": history}


def _revision_json(revision: Revision) -> Json:
    entry = revision.entry
    before, after = (
        {"hands": deal.lines, **water_json(deal)} if deal else None for deal in (revision.before, revision.after)
    )
    kind = KIND_NAMES[type(entry.change)]
    photographed = entry.change.photographed if isinstance(entry.change, Booked) else None
    return {
        "kind": kind,
        "at": entry.at,
        "by": entry.by,
        "reason": entry.reason,
        "before": before,
        "after": after,
        "phones": entry.change.senders if isinstance(entry.change, Booked) else [],
        **({"pictures": list(photographed.digests)} if photographed else {}),
        "changed_hands": [
            {"player": one.player, "before": one.before, "after": one.after, "misdeal": one.misdeal}
            for one in revision.changed_hands
        ],
    }


def payment_json(p: Payment) -> Json:
    return {"from": p.payer, "to": p.payee, "currency": p.currency or None, "amount": p.amount}


def payments_json(payments: Iterable[Payment], codes: Mapping[Payment, PayCode] | None = None) -> list[Json]:
    """Returns the plan's lines. With `codes`, each also has the text of its QR code, or null."""
    if codes is None:
        return list(map(payment_json, payments))
    return [payment_json(p) | {"code": codes[p].payload if p in codes else None} for p in payments]


def bill_json(bill: Bill) -> Json:
    terms = [{"what": term.label, "amount": amount} for term, amount in bill.terms.items()]
    return {"player": bill.party, "currency": bill.currency or None, "terms": terms, "balance": bill.balance}


def _entry_json(found: NamedEntry) -> Json:
    return {
        "number": found.number,
        "kind": found.kind,
        "at": found.at,
        "reason": found.reason,
        "struck": found.struck or None,
        "date": found.day.isoformat(),
        "entered": found.entered,
    }


def transaction_json(found: Transaction) -> Json:
    return {**payment_json(found.line), **_entry_json(found), "method": found.method}


def split_json(found: Split) -> Json:
    return {
        **_entry_json(found),
        "session": found.session,
        "currency": found.currency or None,
        "amount": found.amount,
        "paid": found.credits,
        "parts": found.parts,
    }


def standing_json(standing: Standing) -> Json:
    return {
        "player": standing.player,
        "place": standing.place,
        "nights": standing.nights,
        "deals": standing.deals,
        "water": standing.water,
        "water_a_deal": standing.water_a_deal,
        **({} if standing.points is None else {"points": standing.points}),
        "trend": standing.trend,
        "sweeps": standing.feats[Feat.SWEEP],
        "kills": standing.feats[Feat.KILL],
        "fouls": standing.feats[Feat.FOUL],
        "specials": standing.feats[Feat.SPECIAL],
        "money": [{"currency": unit or None, "amount": amount} for unit, amount in standing.money.items()],
        "head_to_head": standing.against,
    }


def standings_json(standings: Sequence[Standing], luck: Luck | None) -> Json:
    if not luck:
        return {"standings": list(map(standing_json, standings))}
    keys = "cards_a_deal", "play_a_deal", "meetings_a_deal", "play_error", "hands_weighed"
    rows = [
        {
            **standing_json(standing),
            **dict(zip(keys, luck.figures(standing.player), strict=True)),
            "play_place": luck.places.get(standing.player),
            "plays_better_than": luck.better.get(standing.player, []),
        }
        for standing in standings
    ]
    method = {"with_suits": luck.with_suits, "deals_left_out": luck.deals_left_out, "leaves_out": luck.leaves_out}
    return {"standings": rows, **method, "least_hands": LEAST_HANDS}


def best_play_json(play: BestPlay) -> Json:
    return {
        "player": play.player,
        "laid": str(play.laid.hand),
        "best": str(play.best.hand),
        "expected_water_lost": round(play.lost, 2),
        "paid": play.paid,
        "would_pay": play.would_pay,
    }
