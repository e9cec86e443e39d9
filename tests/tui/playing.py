"""Deals to type at the table, and what the ledger then holds."""

DEAL = "+6\n-6\n+3\n-3\n\n"  # four players' water, booked
SWEPT, KILLED, PLAYED = [6, -6, 3, -3], [135, -43, -47, -45], [1, -1, -2, 2]  # the water of SWEEP, KILL and PLAIN


def previewed(hands):
    """Returns the keys that enter a deal's hands, and stop at its preview."""
    return "\n".join(hands) + "\n"


def keys(*deals):
    """Returns the keys that enter and book each deal."""
    return "".join(previewed(hands) + "\n" for hands in deals)


def booked(club):
    """Returns each deal's water in the last session, in seat order."""
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]
