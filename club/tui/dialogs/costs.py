"""Dialogs for a shared cost and for dues."""

from textual.widgets import Input

from club.domain.books.costs import is_doubtful, is_everyone, parse_words
from club.domain.money.amounts import format_money
from club.evening.evening import Evening
from club.ledger.money import costs
from club.ledger.money.books import has_kitty
from club.ledger.players import players
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import FormDialog
from club.tui.dialogs.money import MoneyForm
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views.money import money
from club.views.text import Line, columns, soft, wrap
from engine import KITTY
from engine.wording.hands import party_name
from engine.wording.messages import joined, msg, plural


class CostForm(Form):
    DOING = RECORDING

    def enter_first(self, value: str) -> None:
        """Fills the form from `:cost Ann 600 beer for Ann, Ben 2`, and asks for whatever is missing or in doubt."""
        names = self.fields[0].choices
        words = parse_words(value, names)
        with self.prevent(Input.Changed):  # which would wipe the warning away
            for key, typed in words._asdict().items():
                self.inputs[key].value = typed
        self.redraw_preview()
        if is_doubtful(words.reason, names):
            self.call_later(self.refuse, msg("not recorded yet; check the amount and who shares it, then press Enter"))
        else:
            self.call_later(self.run_action, "submit")


def cost(evening: Evening, session: int | None = None) -> FormDialog:
    """Asks for a cost of that session's evening, or else of the latest."""
    ledger = evening.ledger
    names = [player.name for player in players.people(ledger) if not player.retired]
    names += [KITTY] if has_kitty(ledger) else []
    fields = [
        Field("payer", msg("Paid by"), choices=names, required=True),
        Field("amount", msg("Amount"), hint=msg("As 600 or 600 THB."), required=True),
        Field("reason", msg("What for"), hint=msg("As beer. It moves money, and no water."), required=True),
        Field(
            "sharers",
            msg("Shared by"),
            hint=msg("By shares, as Ann, Ben 2; or exactly, as Ann=13, Ben=32.50."),
            if_empty=msg("all who played"),
        ),
    ]

    def typed(values: Values) -> costs.TypedCost:
        sharers = "" if is_everyone(values["sharers"], names) else values["sharers"]
        return costs.TypedCost(values["payer"], values["amount"], sharers=sharers or None)

    def submit(values: Values) -> str:
        cost = typed(values)
        shared = evening.share_cost(cost, values["reason"], evening.sessions_for_cost(cost, session))
        return msg("✓ {what}", what=shared.told)

    def preview(values: Values, width: int) -> list[Line]:
        if not (values["payer"] and values["amount"]):
            return []
        effect = evening.cost_effect(typed(values), evening.sessions_for_cost(typed(values), session))
        rows = [(soft(party_name(party)), money(amount, unit)) for (party, unit), amount in effect.items()]
        return columns(rows, "<>", width=width)

    return FormDialog(CostForm(msg("Share a cost"), fields, submit, preview, msg("record")))


def dues(ledger: Ledger, fingerprint: str) -> FormDialog:
    fields = [
        Field("amount", msg("Each owes"), hint=msg("As 600 or 600 THB."), required=True),
        Field("names", msg("Players"), hint=msg("As Ann, Ben; or all, for every member."), required=True),
        Field("reason", msg("What for"), required=True),
    ]

    def submit(values: Values) -> str:
        return msg(
            "✓ {what}", what=costs.enter_dues(ledger, values["amount"], None, values["names"], values["reason"]).told
        )

    def preview(values: Values, width: int) -> list[Line]:
        if not (values["amount"] and values["names"]):
            return []
        lines = costs.preview_dues(ledger, values["amount"], None, values["names"])
        _, _, each, unit = lines[0]
        told = plural(
            "{n} player will owe the kitty {each}, or {total} in all:",
            "{n} players will each owe the kitty {each}, or {total} in all:",
            len(lines),
            each=format_money(each, unit),
            total=format_money(each * len(lines), unit),
        )
        return [*wrap(told, width, "bold"), *wrap(joined(line.payer for line in lines), width)]

    return FormDialog(MoneyForm(msg("Dues"), fields, submit, preview, msg("record"), fingerprint))
