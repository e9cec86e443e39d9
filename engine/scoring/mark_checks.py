"""Checks that a deal's marks fit its cards and its rules. Each problem names the seat and the cure."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.cards import Card, Hand, Play, Word, marks_of, word_of
from engine.errors import Problem
from engine.rules.rule_set import Rules
from engine.scoring.card_checks import whole_deck_dealt
from engine.scoring.duels import banker_of
from engine.scoring.horse import holders, may_hold_horse
from engine.scoring.suit_order import OpenTie
from engine.wording.hands import card_name, row_title
from engine.wording.labels import AND, OR
from engine.wording.messages import joined, msg

Plays = Mapping[str, Play]


def word_problems(plays: Plays, rules: Rules) -> Iterator[Problem]:
    """Yields a problem for each `surrender` or `foul` where the rules need the seat's cards."""
    for name, play in plays.items():
        if word_of(play) is Word.SURRENDER and not rules.surrender.pays:
            yield Problem(msg("these rules have no surrender; type the cards, or set surrender.pays"), name)
        elif word_of(play) is Word.FOUL and rules.needs_fouled_cards:
            yield Problem(msg("aces are paid for, even in a foul; type its cards as they were laid"), name)


def mark_problems(plays: Plays, rules: Rules) -> Iterator[Problem]:
    """Yields a problem for each mark that cannot be right. Those of a rule that is off are never wrong."""
    if rules.banker.enabled:
        yield from _banker_problems(plays)
    if card := rules.horse_card:
        for name, play in plays.items():
            if marks_of(play).horse and not may_hold_horse(play, rules):
                no_card = msg("no card here could be the horse, {card}; move the word horse", card=card_name(card))
                yield Problem(no_card, name)
    yield from _claimed_too_often(plays, rules)


def _banker_problems(plays: Plays) -> Iterator[Problem]:
    bankers = [name for name, play in plays.items() if marks_of(play).bank]
    if len(bankers) > 1:
        too_many = msg("{players} are each marked bank; keep it on one line", players=joined(bankers, AND))
        yield Problem(too_many, bankers[-1])
    elif bankers and marks_of(plays[bankers[0]]).bet:
        yield Problem(msg("the banker takes no bet; put it on the line of the player who made it"), bankers[0])


def _claimed_too_often(plays: Plays, rules: Rules) -> Iterator[Problem]:
    """Checks the cards that `horse` and `^` claim against the deck. Typed cards are another check's."""
    typed = Counter(card for play in plays.values() if isinstance(play, Hand) for card in play.cards)
    claims = {name: _claims(play, rules) for name, play in plays.items()}
    for card, count in sum(claims.values(), Counter[Card]()).items():
        if typed[card] <= rules.deck.get(card, count) < count:
            who = [name for name in claims if claims[name][card]]
            figures = {"card": card_name(card), "players": joined(who, AND), "held": rules.deck[card]}
            if card == rules.horse_card and any(marks_of(plays[name]).horse for name in who):
                told = msg("{players} each show the horse, {card}, and the deck has {held}; check them", **figures)
            else:
                told = msg("the rows of {players} have more {card} than the deck's {held}; check each ^", **figures)
            yield Problem(told, who[-1])


def _claims(play: Play, rules: Rules) -> Counter[Card]:
    """The cards that a seat must hold, if all that it says is true."""
    cards = Counter[Card]()
    for row in play.rows if isinstance(play, Hand) else ():
        if not (rules.rows.suit_order and row.top and row.top_rank):
            cards.update(row.cards)
        elif row.suited:
            cards.update(Card(rank, row.top) for rank in row.ranks if rank)
        else:
            cards += Counter(row.cards) | Counter([Card(row.top_rank, row.top)])
    if rules.horse_card and marks_of(play).horse:
        cards |= Counter([rules.horse_card])
    return cards


def missing_marks(plays: Plays, rules: Rules) -> Iterator[Problem]:
    """Yields a problem if nobody is the banker, or if every card is dealt and nobody has the horse."""
    if rules.banker.enabled and banker_of(plays, rules) is None:
        yield Problem(
            msg("nobody is the banker; add the word bank to the line of {players}", players=joined(plays, OR))
        )
    card = rules.horse_card
    if card and whole_deck_dealt(len(plays), rules) and not holders(plays, rules):
        players = [name for name, play in plays.items() if may_hold_horse(play, rules)]
        yield Problem(
            msg(
                "nobody shows the horse, {card}; add the word horse to the line of {players}",
                card=card_name(card),
                players=joined(players or plays, OR),
            )
        )


def tie_problem(tie: OpenTie, plays: Plays) -> Problem:
    """Returns the problem that asks for the top suits of two equal rows."""
    hand = plays[tie.unknown[0]]
    assert isinstance(hand, Hand)
    told = msg(
        "the {row} rows of {players} tie, so suits decide; add the top card's suit for {unknown}, as {example}",
        row=row_title(tie.row),
        players=joined(tie.players, AND),
        unknown=joined(tie.unknown, AND),
        example=str(hand.rows[tie.row]._replace(top="s")),
    )
    return Problem(told, tie.unknown[0])


def idle_marks(plays: Plays, rules: Rules) -> Iterator[Problem]:
    """Yields a warning for each mark that is kept, but does nothing under these rules."""
    for name, play in plays.items():
        marks = marks_of(play)
        if marks.bank and not rules.banker.enabled:
            yield Problem(msg("bank does nothing, since these rules have no banker"), name)
        if marks.bet and not rules.banker.enabled:
            yield Problem(msg("bet does nothing, since these rules have no banker"), name)
        if marks.horse and not rules.horse.card:
            yield Problem(msg("horse does nothing, since these rules have no horse card"), name)
        if isinstance(play, Hand) and play.has_top_suits and not rules.rows.suit_order:
            yield Problem(msg("^ does nothing, since suits break no ties under these rules"), name)
