"""Dialogs that record payments and the like, strike them, and set purses and payment ids."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from club.domain.books.club_entries import Kind, Method
from club.domain.books.transactions import METHODS, NamedEntry
from club.domain.dates import parse_day
from club.domain.money.amounts import plain_money
from club.domain.money.pay_to import CURRENCIES, FORMS, Scheme, parse_pay_to, parse_scheme, tell_pay_to
from club.domain.money.settle import Payment, cleared_by
from club.domain.money.tally import Tally, minus, plus
from club.domain.players.names import leading_names, name_key, parse_names
from club.evening.evening import Evening
from club.language import tr
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import previews
from club.ledger.money import payees, payments
from club.ledger.money.books import has_kitty
from club.ledger.players import players, purses
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import FormDialog
from club.tui.widgets.form import REASON, Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views.money import money
from club.views.text import Line, line, section, soft, wrap
from engine import KITTY, Refusal
from engine.wording.labels import OR
from engine.wording.messages import joined, msg

_LABELS = {  # the title, then who owes and who is owed
    Kind.PAYMENT: (msg("Record a payment"), msg("From"), msg("To")),
    Kind.OPENING: (msg("Opening balance"), msg("Who owes"), msg("To")),
    Kind.WRITE_OFF: (msg("Write off a debt"), msg("Who owes"), msg("Who forgives")),
    Kind.SPENDING: (msg("Kitty spending"), msg("From"), msg("Bought by")),
    Kind.PRIZE: (msg("Give a prize"), msg("From"), msg("To")),
}


class MoneyForm(Form):
    """A form that records money, and closes if the ledger has changed since it opened."""

    DOING = RECORDING

    def look_again(self) -> None:
        """Closes the form, so that a second Enter cannot record what someone else just did."""
        self.app.pop_screen()


class PaymentForm(MoneyForm):
    def enter_first(self, value: str) -> None:
        """Fills the form from `:pay Ben Ann 40` or `:prize Ann 500`, and asks for whatever is missing."""
        empty = [key for key in ("payer", "payee") if not self.inputs[key].value]
        names, amount = leading_names(value, self.fields[0].choices, len(empty))
        for key, name in zip(empty, names, strict=False):
            self.inputs[key].value = name
        self.inputs["amount" if len(names) == len(empty) else empty[len(names)]].value = amount
        self.call_later(self.run_action, "submit")


def _names(ledger: Ledger) -> list[str]:
    return [player.name for player in players.people(ledger)]


def _after(accounts: Accounts, effect: Tally) -> list[Line]:
    moved = accounts.parties.pooled(effect)
    after = plus(accounts.balances, moved)
    return [
        line(soft(msg("{name} will be at", name=accounts.parties.label(party))), " ", money(after[party, unit], unit))
        for party, unit in moved
    ]


def _method(text: str) -> Method | None:
    known = {name_key(word): method for method, label in METHODS.items() for word in (label, tr(label))}
    if text and name_key(text) not in known:
        raise Refusal(msg("a payment is made by {methods}", methods=joined(METHODS.values(), OR)))
    return known.get(name_key(text))


def payment(
    evening: Evening,
    kind: Kind,
    start: Payment | None = None,
    sessions: Sequence[int] = (),
    fingerprint: str | None = None,
) -> FormDialog:
    """Asks for money between two parties. `start` fills the form, and was shown at that `fingerprint`."""
    ledger = evening.ledger
    title, payer, payee = _LABELS[kind]
    start = start or Payment("", "", 0, "")
    parties = [*_names(ledger), *([KITTY] if start.payer == KITTY or has_kitty(ledger) else [])]
    amount = plain_money(start.amount, start.currency) if start.amount else ""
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
        entered = evening.pay(typed(values), kind, values["reason"], sessions, day, method)
        if entered.overpays:
            told = msg("That is more than {payer} owed; the books can strike it.", payer=entered.transaction.line.payer)
            return msg("✓ {what}", what=joined((entered.transaction.numbered, told), ". "))
        return msg("✓ {what}", what=entered.transaction.told)

    def preview(values: Values, width: int) -> list[Line]:
        if kind is Kind.OPENING or not all(typed(values)[:3]):  # an opening balance may name someone new
            return []
        with ledger.reading() as db:
            accounts = Accounts(db)
            debt = cleared_by([payments.parse_payment(accounts, typed(values))])
            return _after(accounts, minus(Tally(), debt) if kind.pays_off else debt)

    first = len(list(filter(None, start[:2])))
    return FormDialog(
        PaymentForm(title, fields, submit, preview, msg("record"), fingerprint or previews.fingerprint(ledger), first)
    )


def strike(ledger: Ledger, fingerprint: str, entry: NamedEntry) -> FormDialog:
    def submit(values: Values) -> str:
        return msg("✓ {what}", what=payments.strike(ledger, entry.number, values["reason"]).told)

    def preview(values: Values, width: int) -> list[Line]:
        with ledger.reading() as db:
            after = [] if entry.struck else _after(Accounts(db), minus(Tally(), entry.effect))
        return [*wrap(entry.told, width), *after]

    return FormDialog(
        MoneyForm(msg("Strike #{n}", n=entry.number), [REASON], submit, preview, msg("strike"), fingerprint)
    )


def purse(ledger: Ledger) -> FormDialog:
    def submit(values: Values) -> str:
        names = parse_names(values["players"])
        return msg("✓ {what}", what=purses.part(ledger, names) if len(names) == 1 else purses.share(ledger, names))

    def preview(values: Values, width: int) -> list[Line]:
        return section(msg("Purses"), purses.listing(ledger), width)

    hint = msg("As Ann, Ben. One name alone parts that player's purse, whose balance stays with its first.")
    field = Field("players", msg("Players"), hint=hint, required=True)
    return FormDialog(Form(msg("Share a purse"), [field], submit, preview))


def pay_to(ledger: Ledger, name: str = "", currency: str | None = None) -> FormDialog:
    """Asks where a player is paid, starting from the usual scheme for the currency."""
    likely = next((scheme for scheme, its in CURRENCIES.items() if its == currency), Scheme.TEXT)
    fields = [
        Field("player", msg("Player"), name, choices=_names(ledger), required=True),
        Field("scheme", msg("Scheme"), "" if currency is None else likely, choices=list(Scheme), required=True),
        Field("id", msg("Paid at"), hint=msg("No export has it unless you ask. A dash removes it."), required=True),
    ]

    def submit(values: Values) -> str:
        name, scheme = players.party_name(ledger, values["player"]), parse_scheme(values["scheme"])
        if values["id"] == "-":
            payees.remove_pay_to(ledger, name, scheme)
            return msg("✓ {what}", what=msg("{name} is no longer paid by {scheme}", name=name, scheme=scheme))
        payees.set_pay_to(ledger, name, way := parse_pay_to(scheme, values["id"]))
        return msg("✓ {what}", what=tell_pay_to(name, way))

    def preview(values: Values, width: int) -> list[Line]:
        ways = payees.every_pay_to(ledger).get(values["player"], ())
        told = [tell_pay_to(values["player"], way) for way in ways]
        if values["scheme"] in list(Scheme):
            scheme = Scheme(values["scheme"])
            if values["id"] not in ("", "-"):  # its refusal says what to give
                told = [tell_pay_to(values["player"], parse_pay_to(scheme, values["id"]))]
            elif not any(way.scheme is scheme and way.fault for way in ways):
                told.append(msg("Give {form}.", form=FORMS[scheme]))
        return [row for sentence in told for row in wrap(sentence, width, "soft")]

    return FormDialog(Form(msg("Where a player is paid"), fields, submit, preview, first=2 if name else 0))


def ask_player(ledger: Ledger, title: str, value: str, then: Callable[[str], None]) -> FormDialog:
    """Asks for a player's name, and gives it to `then`."""
    field = Field("player", msg("Player"), value, choices=_names(ledger), required=True)
    return FormDialog(Form(title, [field], lambda values: then(values["player"]), verb=msg("choose")))
