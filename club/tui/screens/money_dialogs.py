"""Dialogs that write in the books. Each is given the balances that the screen showed, and the ledger's mark then."""

from collections.abc import Callable
from dataclasses import replace

from club.domain.dates import parse_day
from club.domain.money.amounts import plain_money
from club.domain.money.club_entries import Kind
from club.domain.money.settle import Payment, cleared_by
from club.domain.money.tally import Tally, minus, plus
from club.domain.money.transactions import BookEntry
from club.ledger import payments, players
from club.ledger.store import Ledger
from club.tui.dialog import FormDialog
from club.tui.widgets.form import REASON, Field, Form, Values
from club.views import reports
from club.views.text import Line, line, soft, wrap
from engine import KITTY
from engine.messages import msg
from engine.words import party_name

_LABELS = {  # the title, then who owes and who is owed
    Kind.PAYMENT: (msg("Record a payment"), msg("From"), msg("To")),
    Kind.OPENING: (msg("Opening balance"), msg("Who owes"), msg("To")),
    Kind.WRITE_OFF: (msg("Write off a debt"), msg("Who owes"), msg("Who forgives")),
    Kind.SPENDING: (msg("Kitty spending"), msg("From"), msg("Bought by")),
}


class MoneyForm(Form):
    def look_again(self) -> None:
        """It closes, so that a second Enter cannot book what someone else just did."""
        self.app.pop_screen()


def _names(ledger: Ledger) -> list[str]:
    return [player.name for player in players.people(ledger)]


def _after(balances: Tally, effect: Tally) -> list[Line]:
    after = plus(balances, effect)
    return [
        line(soft(msg("{name} will be at", name=party_name(party))), " ", reports.money(after[party, unit], unit))
        for party, unit in effect
    ]


def payment(ledger: Ledger, mark: str, balances: Tally, kind: Kind, start: Payment) -> FormDialog:
    title, payer, payee = _LABELS[kind]
    parties, amount = [*_names(ledger), KITTY], plain_money(start.amount, start.currency) if start.amount else ""
    fields = [
        Field("payer", payer, start.payer, choices=parties, required=True),
        Field("payee", payee, start.payee, choices=parties, required=True),
        Field("amount", msg("Amount"), amount, msg("As 62.50 or 62.50 THB; a part is fine."), required=True),
        replace(REASON, label=msg("Note"), hint=msg("If you like."), required=False)
        if kind is Kind.PAYMENT
        else REASON,
        Field("date", msg("Date"), hint=msg("As 2026-03-06."), if_empty=msg("today")),
    ]

    def typed(values: Values) -> payments.TypedPayment:
        currency = start.currency if start.amount else None
        return payments.TypedPayment(values["payer"], values["payee"], values["amount"], currency)

    def submit(values: Values) -> str:
        day = parse_day(values["date"]) if values["date"] else None
        return msg(
            "✓ {what}", what=payments.enter(ledger, kind, typed(values), values["reason"], day=day).transaction.told
        )

    def preview(values: Values, width: int) -> list[Line]:
        if kind is Kind.OPENING or not all(typed(values)[:3]):  # an opening balance may name someone new
            return []
        debt = cleared_by([payments.parse_payment(ledger, typed(values))])
        return _after(balances, minus(Tally(), debt) if kind.pays_off else debt)

    return FormDialog(MoneyForm(title, fields, submit, preview, msg("record"), mark, first=2 if start.payee else 0))


def strike(ledger: Ledger, mark: str, balances: Tally, entry: BookEntry) -> FormDialog:
    def submit(values: Values) -> str:
        return msg("✓ {what}", what=payments.strike(ledger, entry.number, values["reason"]).told)

    def preview(values: Values, width: int) -> list[Line]:
        return [*wrap(entry.told, width), *([] if entry.struck else _after(balances, minus(Tally(), entry.effect)))]

    return FormDialog(MoneyForm(msg("Strike #{n}", n=entry.number), [REASON], submit, preview, msg("strike"), mark))


def ask_player(ledger: Ledger, title: str, value: str, then: Callable[[str], None], hint: str = "") -> FormDialog:
    field = Field("player", msg("Player"), value, hint, _names(ledger))
    return FormDialog(Form(title, [field], lambda values: then(values["player"]), verb=msg("choose")))
