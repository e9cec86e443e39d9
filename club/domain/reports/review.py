"""Booked hands beside the best way to lay them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from club.domain.progress import Progress, no_progress, tracked
from club.domain.reports.audit import read_again
from club.domain.sessions.entries import Deal
from club.domain.sessions.session import Session
from engine import Rules
from engine.cards import Hand
from engine.scoring.horse import shows_horse
from engine.scoring.scorer import score_plays
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from engine.advice import Option

ESTIMATE = msg(
    "Expected water is an estimate, against simulated opponents who lay the remaining cards well, "
    "never foul and hold no special."
)
NO_SUITS = msg("Where suits were not typed, flushes cannot be judged: only what the typed cards prove is compared.")
# The rules that advice cannot weigh, by the key that turns each on.
_UNWEIGHED = {
    "horse.card": msg("the horse"),
    "banker.enabled": msg("the banker and bets"),
    "rows.suit_order": msg("suits that break ties"),
    "aces.each": msg("payments for aces"),
    "surrender.pays": msg("surrender"),
}
COSTLIEST = 3
_NOISE = 0.05  # below this, a loss rounds to nothing


@dataclass(frozen=True)
class BestPlay:
    """One player's hand as it was laid, beside the best way to lay it."""

    player: str
    laid: "Option"
    best: "Option"  # the hand as laid, if nothing is better
    paid: int
    would_pay: int  # against the hands that were really on the table
    leaves_out: tuple[str, ...]  # the keys of the rules that the estimates do not have

    @property
    def lost(self) -> float:
        """The expected water that was given away."""
        return self.best.expected_water - self.laid.expected_water


@dataclass(frozen=True)
class Review:
    """What each player gave away over a session, and its costliest mistakes."""

    given_away: Mapping[str, float]  # most first
    hands: Mapping[str, int]
    mistakes: tuple[tuple[int, BestPlay], ...]  # by deal number, costliest first
    suits_known: bool
    leaves_out: frozenset[str]


def left_out(rules: Rules) -> list[str]:
    """Returns the keys of the rules in force that advice does not weigh."""
    return [key for key, value in rules.settings if key in _UNWEIGHED and value]


def tell_left_out(keys: Iterable[str]) -> list[str]:
    """Returns one sentence that names those rules, or none if there are none."""
    in_force = set(keys)
    rules = [label for key, label in _UNWEIGHED.items() if key in in_force]
    return [msg("The estimate leaves out these rules in force: {rules}.", rules=joined(rules))] if rules else []


def best_and_laid(hand: Hand, rules: Rules, players: int) -> tuple["Option", "Option"]:
    """Returns the best way to lay a hand, and the way that it was laid. They are one if nothing is better."""
    from engine.advice import advise  # NumPy loads only when advice is asked for

    advice = advise(hand, rules, players, most=1)
    better = advice.options[0].expected_water > advice.as_laid.expected_water + _NOISE
    return advice.options[0] if better or advice.as_laid.reading.foul else advice.as_laid, advice.as_laid


def best_plays(deal: Deal, progress: Progress = no_progress) -> list[BestPlay]:
    """Returns the best play for each hand whose cards were typed and compared."""
    result, rules = read_again(deal), deal.terms.rules
    if result is None:
        return []
    plays: list[BestPlay] = []
    for name in result.readings:
        hand = result.plays[name]
        assert isinstance(hand, Hand)
        best, laid = best_and_laid(hand, rules, len(deal.players))
        relaid = replace(best.hand, marks=hand.marks._replace(horse=shows_horse(hand, rules)))
        would_pay = score_plays({**result.plays, name: relaid}, rules).water[name]
        plays.append(BestPlay(name, laid, best, deal.water[name], would_pay, tuple(left_out(rules))))
        progress(len(plays), len(result.readings))
    return plays


def review(session: Session, progress: Progress = no_progress) -> Review:
    """Compares each hand of a session with the best way to lay its cards."""
    plays: list[tuple[int, BestPlay]] = []
    for booked in tracked(session.deals, progress):
        if booked.deal:
            plays += [(booked.number, play) for play in best_plays(booked.deal)]
    hands = Counter(play.player for _, play in plays)
    lost = {name: sum(play.lost for _, play in plays if play.player == name) for name in hands}
    mistakes = [(number, play) for number, play in plays if play.lost > 0]
    mistakes.sort(key=lambda mistake: -mistake[1].lost)
    return Review(
        {name: lost[name] for name in sorted(lost, key=lost.__getitem__, reverse=True)},
        hands,
        tuple(mistakes[:COSTLIEST]),
        all(play.laid.hand.has_all_suits for _, play in plays),
        frozenset(key for _, play in plays for key in play.leaves_out),
    )


def tell_review(found: Review) -> list[str]:
    """Puts a review in sentences."""
    if not found.hands:
        return [msg("No typed hands to review.")]
    lines: list[str] = []
    for name, lost in found.given_away.items():
        hands = found.hands[name]
        lines.append(msg("{name} gave away {lost:.1f} water in {hands} hands", name=name, lost=lost, hands=hands))
    lines += [_tell_mistake(number, play) for number, play in found.mistakes]
    lines += [ESTIMATE, *tell_left_out(found.leaves_out)]
    if not found.suits_known:
        lines.append(NO_SUITS)
    return lines


def _tell_mistake(number: int, play: BestPlay) -> str:
    return msg(
        "Deal {number}: {name} laid {laid}; {best} is {lost:.1f} better",
        number=number,
        name=play.player,
        laid=str(play.laid.hand),
        best=str(play.best.hand),
        lost=play.lost,
    )
