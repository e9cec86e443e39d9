"""Who pays for special hands."""

from collections.abc import Iterator, Mapping, Sequence

from engine.rules.rule_set import Rules, at_table
from engine.transfers import Transfer, Why, transfer


def pay_specials(specials: Mapping[str, str], ordinary: Sequence[str], rules: Rules) -> Iterator[Transfer]:
    """Yields the payments for specials. `specials` gives each holder's key, and `ordinary` is everyone else."""
    values = {name: rules.special_values[key] for name, key in specials.items()}
    players = len(specials) + len(ordinary)
    how = rules.specials.all_special
    if rules.specials.paid_by != "shared" or rules.banker.enabled:  # one duel has nobody to share a bill with
        yield from _each_pays(specials, values, ordinary, rules.specials.paid_by == "difference")
    elif not ordinary and (how == "ranked" or (how == "midpoint" and players < 4)):
        top, best = max((value, name) for name, value in values.items())
        for holder, value in values.items():
            for payer in _below(value, values):
                yield transfer(payer, holder, top, Why.SPECIAL, key=specials[best], holder=best)
    else:
        holders, payers = (list(specials), ordinary) if ordinary else _sides(values, how)
        times = at_table(rules.specials.bill_times, players)
        for holder in holders:
            share = -(-values[holder] * times // len(payers))  # rounded up
            figures = (values[holder], times, len(payers))
            for payer in payers:
                yield transfer(payer, holder, share, Why.BILL, key=specials[holder], holder=holder, figures=figures)


def _each_pays(
    specials: Mapping[str, str], values: Mapping[str, int], ordinary: Sequence[str], difference: bool
) -> Iterator[Transfer]:
    for holder, value in values.items():
        key = specials[holder]
        for payer in (*ordinary, *_below(value, values)):
            if difference and payer in values:
                figures = (value, values[payer])
                yield transfer(payer, holder, value - values[payer], Why.SPECIAL, "", key, holder, figures)
            else:
                yield transfer(payer, holder, value, Why.SPECIAL, key=key, holder=holder)


def _below(value: int, values: Mapping[str, int]) -> list[str]:
    return [name for name in values if values[name] < value]


def _sides(values: Mapping[str, int], how: str) -> tuple[list[str], list[str]]:
    """Whose bills are paid, and who shares them, when every hand is special."""
    if how == "midpoint":
        best_first = sorted(values.values(), reverse=True)
        places = {name: 1 + best_first.index(value) for name, value in values.items()}  # ties share the better place
        if worse := [name for name, place in places.items() if 2 * place > len(values)]:
            return [name for name, place in places.items() if 2 * place < len(values)], worse
    lowest = min(values.values())
    return [name for name in values if values[name] > lowest], [name for name in values if values[name] == lowest]
