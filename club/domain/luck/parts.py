"""Each player's water a deal in three parts, and whose play the figures can tell apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from club.domain.luck.hands import BookedHand, SeasonHands, Weight
from club.domain.reports.review import ESTIMATE, left_out, tell_left_out
from engine.wording.messages import joined, msg, plural

LEAST_HANDS = 30  # with fewer, one blunder more or less is most of a player's figure
MISTAKEN = 0.05  # the chance that any two are told apart, in a season in which all play alike

Weighed = tuple[BookedHand, Weight]


class Parts(NamedTuple):
    """One player's water a deal, over the hands that were weighed."""

    hands: int
    water: float
    cards: float
    play: float
    play_variance: float  # of one hand

    @property
    def meetings(self) -> float:
        return self.water - self.cards - self.play

    @property
    def luck(self) -> float:
        """The cards and the meetings together."""
        return self.water - self.play

    @property
    def play_error(self) -> float | None:
        """The standard error of `play`, which one hand does not have."""
        return sqrt(self.play_variance / self.hands) if self.hands > 1 else None

    @property
    def rounded(self) -> tuple[float, float, float]:
        """Cards, play and meetings to two places, so that they still sum to the water."""
        cards, play = round(self.cards, 2), round(self.play, 2)
        return cards + 0, play + 0, round(round(self.water, 2) - cards - play, 2) + 0  # adding 0 mends a -0.0


def parts_of(weighed: Sequence[Weighed]) -> Parts:
    """Returns the means of one player's hands."""
    count = len(weighed)
    play = fsum(weight.play for _, weight in weighed) / count
    return Parts(
        hands=count,
        water=sum(hand.water for hand, _ in weighed) / count,
        cards=fsum(weight.cards for _, weight in weighed) / count,
        play=play,
        play_variance=fsum((weight.play - play) ** 2 for _, weight in weighed) / max(count - 1, 1),
    )


def plays_better(players: Mapping[str, Parts]) -> dict[str, list[str]]:
    """Returns, for each player with enough hands, those whose play is surely worse.

    The more pairs there are, the wider a gap must be, so that `MISTAKEN` holds for all of them together.
    """
    judged = {name: parts for name, parts in players.items() if parts.hands >= LEAST_HANDS}
    errors = NormalDist().inv_cdf(1 - MISTAKEN / 2 / max(comb(len(judged), 2), 1))
    return {
        name: [other for other, theirs in judged.items() if mine.play - theirs.play > errors * _gap_error(mine, theirs)]
        for name, mine in judged.items()
    }


def _gap_error(one: Parts, other: Parts) -> float:
    """Returns the standard error of the gap in play, by the two's own spreads or by their joint one if that is more.

    Most hands lose nothing, so a few hands without a blunder have a spread that is far too small.
    """
    joint = (one.play_variance * one.hands + other.play_variance * other.hands) / (one.hands + other.hands)
    own = one.play_variance / one.hands + other.play_variance / other.hands
    return sqrt(max(own, joint / one.hands + joint / other.hands))


def places_by_play(players: Mapping[str, Parts], better: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Places the players with enough hands. A new place starts only where all above play better than all below."""
    order = sorted(better, key=lambda name: -players[name].play)
    places, place = {}, 1
    for at, name in enumerate(order):
        if all(set(order[at:]) <= set(better[above]) for above in order[:at]):
            place = at + 1
        places[name] = place
    return places


@dataclass(frozen=True)
class Luck:
    """A season's luck and play, with all that the figures leave out."""

    players: Mapping[str, Parts]  # by place; those who share one, and those without, by name
    places: Mapping[str, int]
    better: Mapping[str, Sequence[str]]
    with_suits: bool
    deals_left_out: int
    leaves_out: tuple[str, ...]  # the keys of rules in force
    hands_left_out: int = 0  # surrendered, or such that today's engine refuses them

    def figures(self, player: str) -> tuple[float | None, float | None, float | None, float | None, int]:
        """Returns a player's cards, play, meetings, error of play and hands, as files have them."""
        if not (parts := self.players.get(player)):
            return None, None, None, None, 0
        return *parts.rounded, parts.play_error and round(parts.play_error, 2), parts.hands

    @property
    def verdict(self) -> list[str]:
        """Says whose play can be told apart, beyond what the places show."""
        told: list[str] = []
        for name in self.players:
            if near := [other for other in self.better.get(name, ()) if self.places[other] == self.places[name]]:
                told.append(msg("{name} plays better than {others}.", name=name, others=joined(near)))
        if len(self.better) > 1 and not any(self.better.values()):
            told.append(msg("So far, nobody's play can be told from anybody else's."))
        return told

    @property
    def notes(self) -> list[str]:
        """Says how the figures are to be read."""
        return [
            msg(
                "A new place starts only where all above surely play better. Under {n} hands is too few for a place.",
                n=LEAST_HANDS,
            ),
            *self.method,
        ]

    @property
    def method(self) -> list[str]:
        """Says what was weighed, and what was left out."""
        if self.with_suits:
            told = [msg("Every hand has its suits, so a missed flush counts as play.")]
        else:
            told = [
                msg("Some hands have no suits, so everyone is weighed in ranks alone, and no missed flush is seen.")
            ]
        if self.deals_left_out:
            told.append(
                plural(
                    "{n:,} deal of water alone, or with an escape, is left out.",
                    "{n:,} deals of water alone, or with an escape, are left out.",
                    self.deals_left_out,
                )
            )
        if count := self.hands_left_out:
            told.append(
                plural(
                    "{n:,} hand, such as a surrender, is left out.",
                    "{n:,} hands, such as surrenders, are left out.",
                    count,
                )
            )
        return [*told, *tell_left_out(self.leaves_out), ESTIMATE]


def luck(season: SeasonHands, weighed: Sequence[Weighed], hands_left_out: int = 0) -> Luck:
    """Adds up those of a season's hands that were weighed."""
    by_player = defaultdict(list)
    for one in weighed:
        by_player[one[0].player].append(one)
    players = {name: parts_of(hands) for name, hands in by_player.items()}
    better = plays_better(players)
    places = places_by_play(players, better)
    order = sorted(players, key=lambda name: (places.get(name, len(players) + 1), name.casefold()))
    rule_sets = {id(hand.rules): hand.rules for hand, _ in weighed}.values()  # by id, since hashing one is slow
    leaves_out = tuple(sorted({key for rules in rule_sets for key in left_out(rules)}))
    in_order = {name: players[name] for name in order}
    return Luck(in_order, places, better, season.with_suits, season.deals_left_out, leaves_out, hands_left_out)
