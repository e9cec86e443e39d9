"""Questions that one key answers: the banker, the horse, the suits of a tie, and a special that pays less."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from engine import Result, Rules
from engine.cards import SUIT_SIGNS, Claim, Hand, Marks, Play, Word, marks_of, with_marks, with_top, word_of
from engine.notation.keyboards import tidy
from engine.scoring.card_checks import whole_deck_dealt
from engine.scoring.duels import banker_of
from engine.scoring.horse import holders, may_hold_horse
from engine.scoring.scorer import score_plays, unsettled_ties
from engine.wording.hands import card_name, key_name, rank_sign, row_title, signed
from engine.wording.messages import msg

Plays = Mapping[str, Play]
NOBODY = ""


class About(Enum):
    BANKER = auto()
    HORSE = auto()
    SUIT = auto()
    SPECIAL = auto()


class Option(NamedTuple):
    key: str
    label: str
    value: str  # a player, `NOBODY`, a suit or a claim


class Pick(NamedTuple):
    """A question that one of a few keys answers."""

    about: About
    text: str
    options: tuple[Option, ...]
    player: str = ""  # whose row it is about, if it is about one
    row: int = 0

    def value_of(self, key: str) -> str | None:
        """Returns the value that a key chooses, if any.

        On the Thai layout, 2 and 3 type / and -, which `tidy` reads only beside a Thai letter.
        """
        meant = (tidy(key), tidy(f"ก{key}")[1:])
        return next((option.value for option in self.options if option.key in meant), None)


@dataclass(frozen=True)
class PickAnswers:
    """The answers to a deal's picks so far."""

    horses: tuple[str, ...] = ()  # those who hold it, and last `NOBODY`, if no one else does
    suits: Mapping[tuple[str, int], str] = field(default_factory=dict)  # by player and row
    claims: Mapping[str, Claim] = field(default_factory=dict)  # by player: how their special is played

    def adding(self, pick: Pick, value: str) -> "PickAnswers":
        if pick.about is About.HORSE:
            return replace(self, horses=(*self.horses, value))
        if pick.about is About.SPECIAL:
            return replace(self, claims={**self.claims, pick.player: Claim(value)})
        return replace(self, suits={**self.suits, (pick.player, pick.row): value})


def answered(plays: Plays, answers: PickAnswers) -> dict[str, Play]:
    """Returns the plays with these answers written into them."""
    marked = dict(plays)
    for name in filter(plays.__contains__, answers.horses):
        marked[name] = with_marks(plays[name], marks_of(plays[name])._replace(horse=True))
    for (name, row), suit in answers.suits.items():
        if isinstance(hand := marked.get(name), Hand):
            marked[name] = with_top(hand, row, suit)
    for name, claim in answers.claims.items():
        if isinstance(hand := marked.get(name), Hand):
            marked[name] = replace(hand, claim=claim)
    return marked


def with_table_marks(plays: Plays, marks: Mapping[str, Marks]) -> dict[str, Play]:
    """Adds the table's banker and bets to the plays. Marks that a hand has itself stay, to be checked."""
    marked = {}
    for name, play in plays.items():
        own = marks_of(play)
        marked[name] = with_marks(play, Marks(own.bank or marks[name].bank, own.bet or marks[name].bet, own.horse))
    return marked


def evident_horse(plays: Plays, rules: Rules) -> PickAnswers:
    """Answers who holds the horse, where every card is dealt and only one seat could have it."""
    if not rules.horse_card or not whole_deck_dealt(len(plays), rules) or holders(plays, rules):
        return PickAnswers()
    could = tuple(name for name, play in plays.items() if may_hold_horse(play, rules))
    return PickAnswers(could if len(could) == 1 else ())


def picks(plays: Plays, rules: Rules, answers: PickAnswers, hidden: Container[str]) -> list[Pick]:
    """Returns the next pick; or, for suits, all of them, since phones answer theirs side by side."""
    if rules.banker.enabled and banker_of(plays, rules) is None:
        return [Pick(About.BANKER, msg("Who is the banker?"), _seats(plays, plays))]
    if NOBODY not in answers.horses and (horse := _horse(plays, rules, hidden)):
        return [horse]
    rows = {(name, tie.row) for tie in unsettled_ties(plays, rules) for name in tie.unknown}
    asked = [_suit(name, row, plays, rules, hidden) for name in plays for row in range(3) if (name, row) in rows]
    return sorted(asked, key=lambda pick: pick.player in hidden)


def plain_or_special(result: Result, rules: Rules, settled: Container[str]) -> Pick | None:
    """Asks about the first special that would pay more as an ordinary hand, unless its player has already chosen."""
    for name, reading in result.readings.items():
        hand = result.plays[name]
        if not (reading.special and isinstance(hand, Hand)) or hand.claim or name in settled:
            continue
        plain = score_plays({**result.plays, name: replace(hand, claim=Claim.PLAIN)}, rules).water[name]
        if plain > result.water[name]:
            text = msg(
                "{name} has {special}, but the rows would pay more. Play them plain?",
                name=name,
                special=key_name(reading.special),
            )
            yes = Option("y", msg("plain, {water}", water=signed(plain)), Claim.PLAIN)
            no = Option("n", msg("special, {water}", water=signed(result.water[name])), Claim.NONE)
            return Pick(About.SPECIAL, text, (yes, no), name)
    return None


def _seats(plays: Plays, among: Container[str]) -> tuple[Option, ...]:
    return tuple(Option(str(seat), name, name) for seat, name in enumerate(plays, 1) if name in among)


def _horse(plays: Plays, rules: Rules, hidden: Container[str]) -> Pick | None:
    """Asks who holds the horse. A phone was asked before it sent, so a hidden hand is never among the choices."""
    if (card := rules.horse_card) is None:
        return None
    known, is_dealt = holders(plays, rules), whole_deck_dealt(len(plays), rules)
    could = [name for name in plays if name not in known and name not in hidden and may_hold_horse(plays[name], rules)]
    if known or not is_dealt:  # a surrender pays the same with it
        could = [name for name in could if word_of(plays[name]) is not Word.SURRENDER]
    if not could or len(known) >= rules.deck[card]:
        return None
    options = _seats(plays, could)
    if any(name in hidden for name in plays):
        options += (Option("0", msg("none of these"), NOBODY),)
    elif known or not is_dealt:
        options += (Option("0", msg("nobody"), NOBODY),)
    if known:
        return Pick(About.HORSE, msg("Who else holds {card}?", card=card_name(card)), options)
    return Pick(About.HORSE, msg("Who holds {card}?", card=card_name(card)), options)


def _suit(name: str, row: int, plays: Plays, rules: Rules, hidden: Container[str]) -> Pick:
    hand = plays[name]
    assert isinstance(hand, Hand)
    laid, title = hand.rows[row], row_title(row)
    rank = rank_sign(laid.top_rank)
    if name in hidden:  # only its own phone is told this, and not even that one a card
        text = msg("{name}, your {row} ties. What is the best suit of its highest card?", name=name, row=title)
    elif laid.ranks.count(laid.top_rank) > 1:
        text = msg("The {row} ties. The best suit of {name}'s {rank}s?", row=title, name=name, rank=rank)
    else:
        text = msg("The {row} ties. {name}'s top {rank}?", row=title, name=name, rank=rank)
    options = tuple(Option(suit, SUIT_SIGNS[suit], suit) for suit in rules.rows.suit_order)
    return Pick(About.SUIT, text, options, name, row)
