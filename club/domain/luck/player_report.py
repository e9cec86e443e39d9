"""One player's season, put in words once for the app and for their phone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from club.domain.luck.habits import HABITS
from club.domain.luck.parts import LEAST_HANDS, Luck, Weighed
from club.domain.reports.review import COSTLIEST
from club.domain.reports.standings import Standing
from club.domain.reports.words import tell_feats
from engine.cards import Hand
from engine.notation.hands import parse_hand
from engine.wording.hands import signed, tell_water
from engine.wording.messages import joined, msg, plural

_NIGHTS = 3  # of the best, and of the worst
Section = tuple[str, list[str]]  # a heading and its lines

CARDS_ARE = msg("Cards: what the hands were worth, laid in the best way.")
PLAY_IS = msg("Play: what was given away by laying them otherwise; 0 is perfect.")
MEETINGS_ARE = msg("Meetings: the rest, which is what the others held, and how they laid it.")


class CostlyHand(NamedTuple):
    """A hand as it was laid, beside the best way."""

    told: str
    laid: Hand
    best: Hand


@dataclass(frozen=True)
class PlayerReport:
    """What a player's page shows. Their luck and play are left out until their hands have been weighed."""

    standing: Standing
    deals: Sequence[tuple[int, date]]  # their water in each
    luck: Luck | None = None
    weighed: Sequence[Weighed] = ()

    @property
    def headline(self) -> str:
        nights = plural("{n:,} night", "{n:,} nights", self.standing.nights)
        deals = plural("{n:,} deal", "{n:,} deals", self.standing.deals)
        return joined((msg("{water} water", water=signed(self.standing.water)), nights, deals), " · ")

    @property
    def results(self) -> list[Section]:
        """Their best and worst nights, their records, and whom they beat."""
        nights = sorted(self.standing.by_night.items(), key=lambda night: -night[1])
        against = sorted(self.standing.against.items(), key=lambda other: -other[1])
        beats, loses = {name: n for name, n in against if n > 0}, {name: n for name, n in against[::-1] if n < 0}
        sections: list[Section] = [
            (msg("Best nights"), _nights([night for night in nights if night[1] > 0])),
            (msg("Worst nights"), _nights([night for night in nights[::-1] if night[1] < 0])),
            (msg("Records"), self._records()),
            (msg("Wins from"), [tell_water(beats)] if beats else []),
            (msg("Loses to"), [tell_water(loses)] if loses else []),
        ]
        return [section for section in sections if section[1]]

    def _records(self) -> list[str]:
        if not self.deals:
            return []
        (least, bad_night), (most, good_night) = min(self.deals), max(self.deals)
        runs = [len(list(run)) for has_won, run in groupby(water > 0 for water, _ in self.deals) if has_won]
        told = [
            msg("Best deal: {water}, on {day}", water=signed(most), day=good_night),
            msg("Worst deal: {water}, on {day}", water=signed(least), day=bad_night),
            msg("Most deals won in a row: {n}", n=max(runs, default=0)),
            tell_feats(self.standing),
        ]
        return list(filter(None, told))

    @property
    def play(self) -> list[Section]:
        """Their water a deal in its three parts, and the habit that costs them most."""
        if not (self.luck and (parts := self.luck.players.get(self.standing.player))):
            return []
        cards, play, meetings = (f"{part:+.1f}" for part in parts.rounded)
        if parts.play_error is not None:
            play += f" ± {parts.play_error:.1f}"
        told: list[str] = [
            plural(
                "A deal, over {n:,} hand: cards {cards}, play {play}, meetings {meetings}.",
                "A deal, over {n:,} hands: cards {cards}, play {play}, meetings {meetings}.",
                parts.hands,
                cards=cards,
                play=play,
                meetings=meetings,
            )
        ]
        if parts.hands < LEAST_HANDS:
            told.append(msg("Under {n} hands is too few to judge play by.", n=LEAST_HANDS))
        habits = Counter(weight.habit for _, weight in self.weighed if weight.habit)
        if not habits:
            return [(msg("Luck and play"), told)]
        cost = {habit: -sum(weight.play for _, weight in self.weighed if weight.habit == habit) for habit in habits}
        worst = max(cost, key=cost.__getitem__)
        habit = plural(
            "{habit}: {lost:.1f} water, in {n:,} hand",
            "{habit}: {lost:.1f} water, in {n:,} hands",
            habits[worst],
            habit=HABITS[worst],
            lost=cost[worst],
        )
        return [(msg("Luck and play"), told), (msg("Costliest habit"), [habit])]

    @property
    def costliest(self) -> list[CostlyHand]:
        """The hands with which they gave most away."""
        mistakes = sorted((one for one in self.weighed if one[1].play and one[1].best), key=lambda one: one[1].play)
        found = []
        for hand, weight in mistakes[:COSTLIEST]:
            laid, best = parse_hand(weight.laid), parse_hand(weight.best)
            assert isinstance(laid, Hand) and isinstance(best, Hand) and weight.habit
            told = msg(
                "{day}, session {session}, deal {deal}: {lost:.1f} water, by {habit}",
                day=hand.evening,
                session=hand.session,
                deal=hand.deal,
                lost=-weight.play,
                habit=HABITS[weight.habit],
            )
            found.append(CostlyHand(told, laid, best))
        return found

    @property
    def notes(self) -> list[str]:
        return [CARDS_ARE, PLAY_IS, MEETINGS_ARE, *self.luck.method] if self.luck and self.weighed else []


def _nights(nights: Sequence[tuple[date, int]]) -> list[str]:
    told = [msg("{water} on {day}", water=signed(water), day=day) for day, water in nights[:_NIGHTS]]
    return [joined(told)] if told else []
