"""Generated seasons, played by people of known strength."""

from datetime import date

from club.domain.luck.hands import SeasonHands, weigh
from club.domain.sessions import entries as e
from club.domain.sessions.session import replay
from engine import preset
from engine.advice import advise
from engine.scoring.scorer import read_hand
from tests.dealing import ranks_only, roughly_laid, shuffled_hands

CLASSIC = preset("classic")


def careful_deal(rng, care, carelessly=lambda cards: roughly_laid(cards, CLASSIC)):
    """Deals to each player, who lays the hand as advised so often out of 1, and otherwise carelessly."""
    hands = {}
    for (name, chance), cards in zip(care.items(), shuffled_hands(rng, CLASSIC, len(care)), strict=True):
        hands[name] = hand = carelessly(cards)
        if rng.random() < chance:
            hands[name] = advise(hand, CLASSIC, len(care), most=1).options[0].hand
    return hands


def in_ranks(hands):
    """A special that needs its suits keeps them, as it would at the table."""
    bare = {name: ranks_only(hand) for name, hand in hands.items()}
    return {
        name: bare[name] if read_hand(bare[name], CLASSIC) == read_hand(it, CLASSIC) else it
        for name, it in hands.items()
    }


def sheet_of(deals, header=""):
    return header + "".join("deal\n" + "".join(f"{name}: {hand}\n" for name, hand in it.items()) for it in deals)


def weighed_season(deals, with_suits=True):
    """Scores and weighs the deals, with no ledger."""
    terms = e.Terms(CLASSIC, None)
    scored = (e.score_deal({name: str(hand) for name, hand in hands.items()}, terms) for hands in deals)
    changes = [e.Opened("Generated", date(2026, 3, 6), terms), *(e.Booked(n, it) for n, it in enumerate(scored, 1))]
    season = SeasonHands()
    season.add(replay(map(e.Entry, changes)))
    return season, [(hand, weigh(hand, with_suits)) for hand in season.hands]
