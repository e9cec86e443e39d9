"""Every dotted key of a rule set: those of `tables.py`, the prices of rows and specials, and royalties."""

from collections.abc import Iterator

from engine.cards import ROW_NAMES
from engine.ranking import FINER_KEYS, Category
from engine.rules.tables import TABLES
from engine.rules.values import BY_RANK, Key, Value
from engine.wording.hands import key_name
from engine.wording.labels import ROWS
from engine.wording.messages import msg

MAX_PLAYERS = 8
SPECIALS = {
    "suited_dragon": msg("2 to A in one suit"),
    "dragon": msg("one of each rank"),
    "all_court": msg("only J, Q, K, A"),
    "three_straight_flushes": msg("as laid, each row is suited and a run"),
    "three_quads": msg("three sets of four"),
    "all_high": msg("only 8 to A"),
    "all_low": msg("only 2 to 8"),
    "one_colour": msg("all red or all black"),
    "four_trips": msg("four sets of three"),
    "five_pairs_and_trips": msg("five pairs and a set of three"),
    "six_pairs": msg("six pairs and any card"),
    "three_flushes": msg("as laid, each row is of one suit"),
    "three_straights": msg("as laid, each row is a run"),
}


def _hands_by_row() -> Iterator[tuple[str, str, bool]]:
    """Yields each row with each category and then its finer keys, and whether that row can hold it."""
    for row in ROW_NAMES:
        for category in Category:
            can_occur = row != "front" or category in (Category.HIGH_CARD, Category.PAIR, Category.TRIPS)
            finer = [key for key in FINER_KEYS if FINER_KEYS[key] is category]
            for hand in (category.key, *finer):
                yield row, hand, can_occur


def _keys() -> Iterator[tuple[str, Key]]:
    for name, table in TABLES.items():
        for field, annotation in table.__annotations__.items():
            yield f"{name}.{field}", annotation.__metadata__[0]
        if name == "rows":
            for row, hand, can_occur in _hands_by_row():
                meaning = msg("what the {row} is worth with {hand}", row=ROWS[row], hand=key_name(hand))
                yield f"rows.{row}.{hand}", Key(meaning, can_occur=can_occur)
        elif name == "specials":
            for special, cards in SPECIALS.items():
                yield f"specials.values.{special}", Key(msg("{cards}; 0 turns it off", cards=cards))
    for row, hand, can_occur in _hands_by_row():
        meaning = msg("what {hand} in the {row} collects, win or lose", row=ROWS[row], hand=key_name(hand))
        shape = BY_RANK if row == "front" and hand in ("pair", "trips") else None
        yield f"royalties.{row}.{hand}", Key(meaning, shape=shape, can_occur=can_occur)


KEYS = dict(_keys())
DEFAULTS: dict[str, Value] = {
    f"{name}.{field}": default for name, table in TABLES.items() for field, default in table._field_defaults.items()
}
