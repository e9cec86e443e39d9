"""The words for hands and events, as messages."""

from collections.abc import Mapping, Sequence

from engine.cards import ACE, RANK_LETTERS, ROW_NAMES, SUIT_SIGNS, Card, Water
from engine.ranking import Category, Strength, fouled_row, sets_in
from engine.transfers import KITTY, Event, Feat
from engine.wording import labels
from engine.wording.messages import Message, joined, msg, plural

# How many of a strength's ranks make its category. The rest are kickers.
_MAKING = {Category.PAIR: 1, Category.TWO_PAIR: 2, Category.TRIPS: 1, Category.QUADS: 1}


def key_name(key: str) -> str:
    """Returns the name of a category, a finer price key or a special. An unknown key is shown as it is."""
    return labels.HANDS.get(key, key)


def rank_sign(rank: int) -> str:
    """Returns a rank as it is printed on a card."""
    return {0: "★", 10: "10"}.get(rank, RANK_LETTERS[rank])


def row_title(row: int) -> Message:
    """Returns the word front, middle or back; 0 is the front."""
    return labels.ROWS[ROW_NAMES[row]]


def party_name(party: str) -> str:
    """A player's name, or the word for the kitty."""
    return labels.THE_KITTY if party == KITTY else party


def card_name(card: Card) -> str:
    """Returns a card as it looks on the table: `♥A`, `♠10`."""
    return SUIT_SIGNS[card.suit] + rank_sign(card.rank)


def card_sign(card: Card) -> str:
    """Returns a card as a row shows it: `A♥`, or its rank alone."""
    return rank_sign(card.rank) + SUIT_SIGNS.get(card.suit, "")


def signed(water: int) -> str:
    """Returns water with its sign, as `+6`, `-6` or `0`."""
    return str(Water(water))


def tell_water(water: Mapping[str, int]) -> str:
    """Lists each party with its water, as `Ann +6, Ben -6`."""
    return joined(joined((party_name(party), signed(amount)), " ") for party, amount in water.items())


def place_name(place: int) -> str:
    """Returns a place as `1st` or `4th`."""
    return labels.PLACES.get(place) or msg("{place}th", place=place)


def number_of(count: int, rank: int, only: bool = False) -> str:
    """Counts cards of one rank in words, as `five 9s` or `only one 8`."""
    number, letter = labels.NUMBERS.get(count, count), RANK_LETTERS[rank]
    if count == 0:
        return msg("no {rank}s", rank=letter)
    if only:
        return plural("only {number} {rank}", "only {number} {rank}s", count, number=number, rank=letter)
    return plural("{number} {rank}", "{number} {rank}s", count, number=number, rank=letter)


def a_rank(rank: int) -> str:
    """Names one card of a rank, as `a 9` or `an 8`."""
    letter = RANK_LETTERS[rank]
    return msg("an {rank}", rank=letter) if rank in (8, ACE) else msg("a {rank}", rank=letter)


def row_name(row: Strength) -> str:
    """What a row holds, as `two pair` or `king high`."""
    if row.category is Category.HIGH_CARD:
        return labels.HIGH_CARDS.get(row.ranks[0]) or msg("{rank} high", rank=row.ranks[0])
    if sets := sets_in(row):
        return msg("flush, {sets}", sets=key_name(sets.category.key))
    return key_name(row.category.key)


def why_stronger(winner: Strength, loser: Strength) -> str:
    """What decided between two rows."""
    if winner.category != loser.category:
        return msg("{winner} beats {loser}", winner=row_name(winner), loser=row_name(loser))
    if sets := sets_in(winner):
        why = why_stronger(sets, sets_in(loser) or Strength(Category.HIGH_CARD, loser.ranks))
        return msg("both flush, where pairs count: {why}", why=why)
    category = key_name(winner.category.key)
    at = _first_difference(winner, loser)
    if at is None:
        return msg("both {category}; a tie", category=category)
    if winner.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return msg("both {category}; {high} beats {low}", category=category, high=_run(winner), low=_run(loser))
    high, low = rank_sign(winner.ranks[at]), rank_sign(loser.ranks[at])
    if winner.category in (Category.HIGH_CARD, Category.FLUSH):
        if at == 0:
            return msg("both {category}; top card {high} beats {low}", category=category, high=high, low=low)
        place = place_name(at + 1)
        return msg(
            "both {category}; {place} card {high} beats {low}", category=category, place=place, high=high, low=low
        )
    if at >= _MAKING.get(winner.category, 2):
        return msg("both {category}; kicker {high} beats {low}", category=category, high=high, low=low)
    highs, lows = _set_name(winner.ranks[at]), _set_name(loser.ranks[at])
    return msg("both {category}; {highs} beat {lows}", category=category, highs=highs, lows=lows)


def _first_difference(one: Strength, other: Strength) -> int | None:
    for at, (mine, theirs) in enumerate(zip(one.ranks, other.ranks, strict=False)):
        if mine != theirs:
            return at
    return None


def _set_name(rank: int) -> Message:
    return labels.SETS.get(rank) or msg("{rank}s", rank=rank)


def _run(row: Strength) -> str:
    """Names a straight by its ends, as `10–A`."""
    if {rank_sign(rank) for rank in row.ranks} == set("A2345"):
        return "A–5"
    return f"{rank_sign(min(row.ranks))}–{rank_sign(max(row.ranks))}"


def why_foul(rows: tuple[Strength, ...]) -> str:
    """Says which row of a fouled hand beats the one behind it, and by what."""
    row = fouled_row(rows) or 0
    why = why_stronger(rows[row], rows[row + 1])
    if row == 0:
        return msg("the front beats the middle ({why})", why=why)
    return msg("the middle beats the back ({why})", why=why)


def tell_events(events: Sequence[Event]) -> list[str]:
    """Puts a deal's events in words.

    Sweeps come last, one line for each player, without those that a kill or a foul implies.
    """
    killers = {event.player for event in events if event.feat is Feat.KILL}
    lost_to_all = {event.player for event in events if event.feat in (Feat.FOUL, Feat.SWEPT_BY_ALL)}
    told: list[str] = []
    swept: dict[str, list[str]] = {}
    for feat, player, detail in events:
        match feat:
            case Feat.KILL:
                told.append(msg("{player} kills", player=player))
            case Feat.FOUL:
                told.append(msg("{player} fouls", player=player))
            case Feat.ESCAPE:
                told.append(msg("{player} escapes", player=player))
            case Feat.SPECIAL:
                told.append(msg("{player} has {special}", player=player, special=key_name(detail)))
            case Feat.SWEPT_BY_ALL:
                told.append(msg("{player} is swept by all", player=player))
            case Feat.SURRENDER:
                told.append(msg("{player} surrenders", player=player))
            case Feat.BANK:
                told.append(msg("{player} banks", player=player))
            case Feat.HORSE:
                told.append(msg("{player} has the horse", player=player))
            case Feat.SWEEP if player not in killers and detail not in lost_to_all:
                swept.setdefault(player, []).append(detail)
    for player, others in swept.items():
        told.append(msg("{player} sweeps {others}", player=player, others=joined(others, " & ")))
    return told
