"""A transfer in words, with its arithmetic."""

from engine.cards import SUIT_SIGNS, SUITS
from engine.transfers import Transfer, Why
from engine.wording import labels
from engine.wording.hands import key_name, party_name
from engine.wording.messages import msg


def explain(transfer: Transfer) -> str:
    """Puts a transfer in words, with its arithmetic."""
    payer, payee = party_name(transfer.payer), party_name(transfer.payee)
    water, reason = transfer.water, transfer.reason
    paid = {"payer": payer, "payee": payee, "water": water}
    priced = {"holder": reason.holder, "hand": key_name(reason.key)}
    row = labels.ROWS.get(reason.row, reason.row)
    match reason.why, reason.figures:
        case Why.ROW, _ if water == 1:
            return msg("{row}: {payer} pays {payee} {water}", row=row, **paid)
        case Why.ROW, _:
            return msg(
                "{row}: {payer} pays {payee} {water}, the row is priced by {holder}'s {hand}", row=row, **paid, **priced
            )
        case Why.MAJORITY, _:
            return msg("majority: {payer} pays {payee} {water} for losing more rows", **paid)
        case Why.SWEEP, (rows, times, bonus):
            sum_ = _sweep_sum(rows, times, bonus)
            return msg("sweep: {sum}, so {payer} pays {payee} {water} on top of the rows", sum=sum_, **paid)
        case Why.KILL, (duel, bonus, times):
            sum_ = _kill_sum(duel, bonus, times)
            return msg("kill: {sum}, so {payer} pays {payee} {water} on top of the {duel}", sum=sum_, duel=duel, **paid)
        case Why.FOUL, _:
            return msg("foul: {payer} pays {payee} {water}, the fixed price", **paid)
        case Why.BILL, (value, times, payers):
            bill = {"value": value, "times": times, "payers": payers}
            if water * payers == value * times:
                return msg(
                    "special: {payer} pays {payee} {water} for {holder}'s {hand}, {value} × {times} shared by {payers}",
                    **paid,
                    **priced,
                    **bill,
                )
            return msg(
                "special: {payer} pays {payee} {water} for {holder}'s {hand}, "
                "{value} × {times} shared by {payers}, rounded up",
                **paid,
                **priced,
                **bill,
            )
        case Why.SPECIAL, (value, lower):
            return msg(
                "special: {payer} pays {payee} {water} for {holder}'s {hand}, {value} less a special of {lower}",
                value=value,
                lower=lower,
                **paid,
                **priced,
            )
        case Why.SPECIAL, _:
            return msg("special: {payer} pays {payee} {water}, the value of {holder}'s {hand}", **paid, **priced)
        case Why.ESCAPE, _:
            return msg("escape: {payer} pays {payee} {water} for walking out", **paid)
        case Why.KITTY, (price, stayers, each):
            return msg(
                "escape: {payer} pays {payee} {water}, the difference between {price} and {stayers} × {each}",
                price=price,
                stayers=stayers,
                each=each,
                **paid,
            )
        case Why.SUIT | Why.TIE, _:
            as_row = transfer._replace(reason=reason._replace(why=Why.ROW, figures=()))
            return msg("{paid} ({why})", paid=explain(as_row), why=why_tie(transfer))
        case Why.CAP, (duel, cap):
            return msg("cap: {duel} is over {cap}, so {payer} pays {payee} {water} back", duel=duel, cap=cap, **paid)
        case Why.SWEPT_BY_ALL, (duel, bonus, times):
            sum_ = _kill_sum(duel, bonus, times)
            return msg(
                "swept by all: {sum}, so {payer} pays {payee} {water} on top of the {duel}", sum=sum_, duel=duel, **paid
            )
        case Why.HORSE, (duel, times, 1):
            figures = {"holder": reason.holder, "sum": f"{duel} × {times} = {duel * times}", "duel": duel}
            return msg(
                "{holder}'s horse: {sum}, so {payer} pays {payee} {water} on top of the {duel}", **figures, **paid
            )
        case Why.HORSE, (duel, times, _):
            sum_ = f"{duel} × {times} × {times} = {duel * times * times}"
            return msg(
                "two horses: {sum}, so {payer} pays {payee} {water} on top of the {duel}", sum=sum_, duel=duel, **paid
            )
        case Why.ROYALTY, _:
            return msg(
                "royalty: {payer} pays {payee} {water} for {hand} in the {row}", hand=priced["hand"], row=row, **paid
            )
        case Why.ACES, (more, fewer, each):
            sum_ = f"({more} − {fewer}) × {each} = {(more - fewer) * each}"
            return msg("aces: {sum}, so {payer} pays {payee} {water} for holding fewer", sum=sum_, **paid)
        case Why.SURRENDER, _:
            return msg("surrender: {payer} pays {payee} {water}, the fixed price", **paid)
        case Why.BET, (duel, times):
            figures = {"holder": reason.holder, "sum": f"{duel} × {times} = {duel * times}", "duel": duel}
            return msg("{holder}'s bet: {sum}, so {payer} pays {payee} {water} on top of the {duel}", **figures, **paid)
    assert reason.why is Why.UNVERIFIED, f"{reason} has no words"
    return msg("unverified: {payer} pays {payee} {water}, from water typed without cards", **paid)


def why_tie(tie: Transfer) -> str:
    """What decided between two equal rows."""
    signs = [SUIT_SIGNS[SUITS[at]] for at in tie.reason.figures if 0 <= at < len(SUITS)]
    if len(signs) == 2:
        return msg("equal ranks, and {high} beats {low}", high=signs[0], low=signs[1])
    return msg("a tie goes to the banker")


def _sweep_sum(rows: int, times: int, bonus: int) -> str:
    """Writes a sweep's arithmetic, which reads the same in every language."""
    steps = str(rows)
    if times != 1:
        steps += f" × {times}"
    if bonus:
        steps += f" + {bonus}"
    return f"{steps} = {rows * times + bonus}"


def _kill_sum(duel: int, bonus: int, times: int) -> str:
    return f"({duel} + {bonus}) × {times} = {(duel + bonus) * times}"
