import random
from collections import Counter

from club.domain.money.settle import cleared_by, fewest, is_exact, through
from club.domain.money.tally import owing


def balances(rng, parties, spread):
    amounts = [rng.randint(-spread, spread) for _ in range(parties - 1)]
    return Counter({(f"P{at}", "THB"): amount for at, amount in enumerate([*amounts, -sum(amounts)])})


def brute_force(amounts):
    first, *rest = [amount for amount in amounts if amount] or [0]
    tries = ([*rest[:at], other + first, *rest[at + 1 :]] for at, other in enumerate(rest) if other * first < 0)
    return min((1 + brute_force(left) for left in tries), default=0)


def test_the_count_equals_brute_force_and_clears_everyone():
    for rng in map(random.Random, range(300)):
        owed = balances(rng, rng.randint(2, 8), 9)
        payments = fewest(owed)
        assert (len(payments), is_exact(owed)) == (brute_force(owed.values()), True)
        assert owing(cleared_by(payments)) == owing(owed)


def test_sixteen_parties_are_exact_and_more_are_only_good():
    fours = Counter({(f"P{g}{i}", ""): n * 100**g for g in range(4) for i, n in enumerate((1, 2, 4, -7))})
    assert (len(fewest(fours)), is_exact(fours)) == (12, True)
    many = balances(random.Random(1), 20, 10**6)
    assert (owing(cleared_by(fewest(many))), is_exact(many)) == (owing(many), False)


def test_currencies_never_mix_and_a_host_takes_everything():
    owed = Counter({("Ann", "THB"): 5, ("Ben", "THB"): -5, ("Ann", "USD"): -5, ("Ben", "USD"): 5})
    assert fewest(owed) == (("Ben", "Ann", 5, "THB"), ("Ann", "Ben", 5, "USD"))
    assert through("Cho", owed)[:2] == (("Ben", "Cho", 5, "THB"), ("Cho", "Ann", 5, "THB"))
