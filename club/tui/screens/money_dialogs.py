"""Dialogs that write in the books. Each is given the balances that the screen showed, and the ledger's mark then."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from club.domain.dates import parse_day
from club.domain.money.amounts import plain_money
from club.domain.money.club_entries import Kind, Method
from club.domain.money.pay_to import CURRENCIES, FORMS, Scheme, parse_pay_to, parse_scheme, tell_pay_to
from club.domain.money.settle import Payment, cleared_by
from club.domain.money.tally import Tally, minus, plus
from club.domain.money.transactions import METHODS, BookEntry
from club.domain.players.names import name_key
from club.language import tr
from club.ledger import paying, payments, players
from club.ledger.store import Ledger
from club.tui.dialog import FormDialog
from club.tui.widgets.form import REASON, Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views import reports
from club.views.text import Line, line, soft, wrap
from engine import KITTY, Refusal
from engine.labels import OR
from engine.messages import joined, msg
from engine.words import party_name

_LABELS = {  # the title, then who owes and who is owed
    Kind.PAYMENT: (msg("Record a payment"), msg("From"), msg("To")),
    Kind.OPENING: (msg("Opening balance"), msg("Who owes"), msg("To")),
    Kind.WRITE_OFF: (msg("Write off a debt"), msg("Who owes"), msg("Who forgives")),
    Kind.SPENDING: (msg("Kitty spending"), msg("From"), msg("Bought by")),
}


class MoneyForm(Form):
    DOING = RECORDING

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


def _method(text: str) -> Method | None:
    known = {name_key(word): method for method, label in METHODS.items() for word in (label, tr(label))}
    if text and name_key(text) not in known:
        raise Refusal(msg("a payment is made by {methods}", methods=joined(METHODS.values(), OR)))
    return known.get(name_key(text))


def payment(
    ledger: Ledger, mark: str, balances: Tally, kind: Kind, start: Payment, sessions: Sequence[int] = ()
) -> FormDialog:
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
    if kind is Kind.PAYMENT:
        fields.append(Field("method", msg("How"), choices=list(map(tr, METHODS.values())), if_empty=msg("not said")))

    def typed(values: Values) -> payments.TypedPayment:
        currency = start.currency if start.amount else None
        return payments.TypedPayment(values["payer"], values["payee"], values["amount"], currency)

    def submit(values: Values) -> str:
        day = parse_day(values["date"]) if values["date"] else None
        method = _method(values.get("method", ""))
        entered = payments.enter(ledger, kind, typed(values), values["reason"], sessions, day, method)
        return msg("✓ {what}", what=entered.transaction.told)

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


def pay_to(ledger: Ledger, name: str = "", currency: str | None = None) -> FormDialog:
    """The scheme starts as that of the currency."""
    likely = next((scheme for scheme, its in CURRENCIES.items() if its == currency), Scheme.TEXT)
    fields = [
        Field("player", msg("Player"), name, choices=_names(ledger), required=True),
        Field("scheme", msg("Scheme"), "" if currency is None else likely, choices=list(Scheme), required=True),
        Field("id", msg("Paid at"), hint=msg("No export has it unless you ask. A dash removes it."), required=True),
    ]

    def submit(values: Values) -> str:
        name, scheme = players.party_name(ledger, values["player"]), parse_scheme(values["scheme"])
        if values["id"] == "-":
            paying.remove_pay_to(ledger, name, scheme)
            return msg("✓ {what}", what=msg("{name} is no longer paid by {scheme}", name=name, scheme=scheme))
        paying.set_pay_to(ledger, name, way := parse_pay_to(scheme, values["id"]))
        return msg("✓ {what}", what=tell_pay_to(name, way))

    def preview(values: Values, width: int) -> list[Line]:
        ways = paying.every_pay_to(ledger).get(values["player"], ())
        told = [tell_pay_to(values["player"], way) for way in ways]
        if values["scheme"] in list(Scheme):
            told.append(msg("Give {form}.", form=FORMS[Scheme(values["scheme"])]))
        return [row for sentence in told for row in wrap(sentence, width, "soft")]

    return FormDialog(Form(msg("Where a player is paid"), fields, submit, preview, first=2 if name else 0))


def ask_player(ledger: Ledger, title: str, value: str, then: Callable[[str], None], hint: str = "") -> FormDialog:
    field = Field("player", msg("Player"), value, hint, _names(ledger))
    return FormDialog(Form(title, [field], lambda values: then(values["player"]), verb=msg("choose")))


def ask_host(ledger: Ledger, value: str, then: Callable[[str], None]) -> FormDialog:
    return ask_player(ledger, msg("Pay through the host"), value, then, msg("Empty goes back to the fewest payments."))
