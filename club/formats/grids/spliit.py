"""A row of Spliit's export. Each person's figure is their share: positive for the payer, and negative for the rest."""

from collections.abc import Mapping
from decimal import Decimal

from engine import Refusal
from engine.wording.labels import OR
from engine.wording.messages import joined, msg

REIMBURSEMENT = "is reimbursement"
_SPLIT_MODE = "split mode"
HEADINGS = {REIMBURSEMENT, _SPLIT_MODE, "original cost", "original currency", "conversion rate"}


def changes(cost: Decimal, figures: Mapping[str, Decimal], said: Mapping[str, str]) -> dict[str, Decimal]:
    """Returns what a row does to each balance, in minor units. `said` is the row's text by heading.

    A payer with no share has a 0, like anyone who took no part. The payer's figure may also be all that they are
    owed, which is how a user says who it was. Raises `Refusal` if the payer or the shares are in doubt.
    """
    if cost < 0:  # an income, in which every sign is turned
        turned = changes(-cost, {name: -figure for name, figure in figures.items()}, said)
        return {name: -change for name, change in turned.items()}
    if not (cost or any(figures.values())):
        return dict(figures)
    shares = [-figure for figure in figures.values() if figure < 0]
    owed, own = sum(shares, Decimal(0)), max([Decimal(0), *figures.values()])
    slack = len(figures)  # each share is rounded by itself
    payers = [name for name, figure in figures.items() if figure > 0]
    is_share = abs(own + owed - cost) <= slack
    is_net = 0 < own <= cost + slack and abs(own - owed) <= slack
    payers = payers or [name for name, figure in figures.items() if not figure]
    if not (payers and (is_share or is_net)) or (own and len(payers) > 1):
        raise Refusal(msg("these shares do not make up the cost, with one payer; check the row in Spliit"))
    if len(payers) > 1:
        raise Refusal(
            msg(
                "Spliit does not say whether {names} paid this; write the cost in the payer's column",
                names=joined(payers, OR),
            )
        )
    if cost - owed > slack:
        shares.append(cost - owed)
    if said.get(_SPLIT_MODE) == "evenly" and shares and max(shares) - min(shares) > slack:
        # Spliit's export may keep the weights of an earlier split, which its own balances ignore.
        raise Refusal(msg("this is split evenly, but its shares differ; check the row in Spliit"))
    return {**figures, payers[0]: owed}
