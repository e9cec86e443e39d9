"""How fast a weighed season opens, and how many deals it takes to tell two players apart."""

import random
import subprocess
import sys
from math import comb
from statistics import NormalDist, fmean, stdev

from club.domain.competitions.scope import Scope
from club.domain.luck.hands import weigh
from club.domain.luck.parts import MISTAKEN, luck, parts_of, plays_better
from club.domain.sessions import entries as e
from club.ledger.seasons import seasons, weights
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from tests.benchmarks.advice import greedy
from tests.benchmarks.measure import medians, report, report_figure, seconds
from tests.benchmarks.scoring import fresh_deals
from tests.benchmarks.seasons import NAMES, TERMS, scratch
from tests.seasons import careful_deal, weighed_season

SEASON, A_NIGHT = 5000, 25
CARE = {"Ann": 1, "Ben": 2 / 3, "Cho": 1 / 3, "Dao": 0}  # how often each lays as advised, and not greedily
DEALS, TRIALS = 600, 2000


def run():
    _opening()
    _telling_apart()


def _opening():
    """Every hand is different, and has its own row among the weights.

    Only a hundred are weighed, and the other rows are copies of theirs, which take as long to read.
    """
    ledger, rng = Ledger(scratch() / "season.db", "Ann"), random.Random(5)
    deals = iter(fresh_deals(rng, SEASON))
    with ledger.writing():
        for _ in range(SEASON // A_NIGHT):
            names = rng.sample(NAMES[:12], 4)
            hands = (dict(zip(names, map(str, next(deals).values()), strict=True)) for _ in range(A_NIGHT))
            night = sessions.start(ledger, names, "Club night", TERMS)
            sessions.add(
                ledger, night, [e.Entry(e.Booked(n, e.score_deal(it, TERMS))) for n, it in enumerate(hands, 1)]
            )
            sessions.close(ledger, night.id)
    hands, some = seasons.read(ledger, Scope(), with_hands=True).hands.hands, []
    each = seconds(lambda: some.extend(weigh(hand, True) for hand in hands[:100])) / 100
    weights.save(weights.weights_path(ledger.path), {key: rng.choice(some) for key in weights.keys_of(hands, True)})

    def command(*more):
        arguments = [sys.executable, "-m", "club", "--db", ledger.path, "standings", *more]
        return seconds(lambda: subprocess.run(arguments, capture_output=True, check=True))

    def with_luck():
        return seconds(lambda: seasons.luck_of(ledger, seasons.read(ledger, Scope(), with_hands=True)))

    report(
        f"luck of {SEASON:,} deals, against the standings",
        *medians(5, with_luck, lambda: seconds(lambda: seasons.read(ledger, Scope()))),
        2,
    )
    report("the same, as `club standings --luck`", *medians(3, lambda: command("--luck"), command), 2)
    print(f"weighing a hand for the first time takes {each * 1e3:.0f} ms")


def _telling_apart():
    rng = random.Random(28)
    deals = [careful_deal(rng, CARE, greedy) for _ in range(DEALS)]
    season, weighed = weighed_season(deals)
    found = luck(season, weighed)
    places = [found.places[name] for name in CARE]
    report_figure(f"places by play, in {DEALS} deals", str(places), "1 to 4", places == [1, 2, 3, 4])
    for name, parts in found.players.items():
        spread = stdev(hand.water for hand, _ in weighed if hand.player == name)
        play = f"{parts.play:+.2f} ± {parts.play_error:.2f}, which varies by {parts.play_variance**0.5:.1f}"
        print(f"  {name}: play {play}; water {parts.water:+.2f}, which varies by {spread:.1f}")
    own = {name: [one for one in weighed if one[0].player == name] for name in CARE}
    in_ranks = fmean(weigh(hand, False).play for hand, _ in own["Dao"])
    print(f"  in ranks alone, {in_ranks / found.players['Dao'].play:.0%} of the greedy player's loss is seen")

    # Seasons of any length are drawn again from those hands. Each player is the advised and the greedy one by turns.
    def hands_of(care, count):
        return [rng.choice(own["Ann" if rng.random() < care else "Dao"]) for _ in range(count)]

    for counts in ([100] * 2, [30, 500], [100] * 12, [30, 60, 120, 240] * 3):
        alike = ({at: parts_of(hands_of(0.5, count)) for at, count in enumerate(counts)} for _ in range(TRIALS))
        share = fmean(any(plays_better(players).values()) for players in alike)
        work = f"{len(counts)} equals told apart, with {min(counts)} to {max(counts)} hands"
        report_figure(work, f"{share:.1%}", f"{MISTAKEN:.0%}", share <= MISTAKEN + 2 * (MISTAKEN / TRIALS) ** 0.5)

    print("deals each, to tell two apart in four seasons of five; alone, and among twelve")
    spread = stdev(hand.water for hand, _ in weighed)
    for one, other in ((1, 0), (2 / 3, 1 / 3), (0.6, 0.4)):
        play = [parts_of(hands_of(care, 100_000)).play_variance for care in (one, other)]
        gap = (one - other) * (found.players["Ann"].play - found.players["Dao"].play)
        needed = [
            [_deals_needed(gap, variance, players) for players in (2, 12)] for variance in (sum(play), 2 * spread**2)
        ]
        trials = (
            {care: parts_of(hands_of(care, max(needed[0][0], 30))) for care in (one, other)} for _ in range(TRIALS)
        )
        told = fmean(plays_better(players)[one] == [other] for players in trials)
        print(f"  a gap of {gap:.1f}: by play {needed[0]}, which did so in {told:.0%}; by water {needed[1]}")


def _deals_needed(gap, variance, players):
    errors = NormalDist().inv_cdf(1 - MISTAKEN / 2 / comb(players, 2)) + NormalDist().inv_cdf(0.8)
    return round(variance * (errors / gap) ** 2)
