"""Nights of water alone, and the books as the commands print them."""

import re

from tests.dealing import lines


def owed(club):
    return {(row["player"], row["currency"]): row["amount"] for row in club("balances", "--json").json["balances"]}


def plan(club, *args):
    return [(p["from"], p["to"], p["currency"], p["amount"]) for p in club("settle", *args, "--json").json["payments"]]


def night(day, stake="1 THB", **water):
    return f"date: 2026-03-{day:02}\nstake: {stake}\n" + lines([f"{n:+}" for n in water.values()], water)


def has_amount(text, amount):
    """Whether a text has that amount, in whole units or in cents. Its digits in a seal or an id do not count."""
    return bool(re.search(rf"(?<!\w){amount}(00)?(?!\w)", text))
