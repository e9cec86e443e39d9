"""A rule set as a frozen value, and the presets."""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from engine.cards import CARDS, JOKER, RANKS, ROW_NAMES, SUITS, Card
from engine.errors import RulesError
from engine.ranking import Category, Order, Strength, finer_key
from engine.rules import tables
from engine.rules.keys import DEFAULTS, KEYS, MAX_PLAYERS
from engine.rules.preset_names import KNOWN_AS, PRESETS
from engine.rules.values import Value
from engine.wording.messages import Message, joined, msg

_NEAR = 0.65  # of 1, for two words that are the same
_FEW = 12  # choices that can be listed in a sentence
_CATEGORY_KEYS = tuple(category.key for category in Category)
_TABLES = {key[:at] for key in KEYS for at, char in enumerate(key) if char == "."}


_Table = TypeVar("_Table")


def _table(name: str, fields: type[_Table]) -> "cached_property[_Table]":
    """Returns a property of `Rules` that gives one table's settings as typed fields."""
    return cached_property(lambda rules: fields(**rules.table(name)))


@dataclass(frozen=True)
class Rules:
    """A whole rule set. Two are equal when their settings are, whatever they are called."""

    name: str = field(compare=False)
    based_on: str = field(compare=False)
    settings: tuple[tuple[str, Value], ...] = field(repr=False)

    rows = _table("rows", tables.Rows)
    sweep = _table("sweep", tables.Sweep)
    kill = _table("kill", tables.Kill)
    foul = _table("foul", tables.Foul)
    specials = _table("specials", tables.Specials)
    escape = _table("escape", tables.Escape)
    cap = _table("cap", tables.Cap)
    horse = _table("horse", tables.Horse)
    banker = _table("banker", tables.Banker)
    aces = _table("aces", tables.Aces)
    surrender = _table("surrender", tables.Surrender)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.settings)

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """Returns these rules with other values, given as nested tables or dotted keys. Raises `RulesError`."""
        merged = dict(self.settings) | {key: _checked(key, value) for key, value in flatten(changes)}
        return Rules(self.name, self.based_on, tuple((key, merged[key]) for key in KEYS if key in merged))

    @cached_property
    def changes(self) -> Mapping[str, Value]:
        """The keys that differ from the preset that this is based on."""
        base = dict(preset(self.based_on).settings)
        return {key: value for key, value in self.settings if base.get(key) != value}

    @cached_property
    def label(self) -> str:
        """The name to show, which says if a preset was changed.

        Its English is also a JSON value, and is matched against what users type.
        """
        return msg("{name} (changed)", name=self.name) if self.name == self.based_on and self.changes else self.name

    @property
    def needs_fouled_cards(self) -> bool:
        """Whether a foul's cards count for something, so that the word `foul` is not enough."""
        return bool(self.aces.each)

    @property
    def known_as(self) -> str:
        """The `label`, with a preset under the translated name that players know it by."""
        if self.name != self.based_on or self.name not in KNOWN_AS:
            return self.name
        return msg("{name} (changed)", name=KNOWN_AS[self.name]) if self.changes else KNOWN_AS[self.name]

    def table(self, name: str) -> dict[str, Any]:
        """Returns the settings directly inside a table, by their keys without its name."""
        found = {}
        for key, value in self.settings:
            table, _, leaf = key.rpartition(".")
            if table == name:
                found[leaf] = value
        return found

    @cached_property
    def special_values(self) -> Mapping[str, int]:
        """What each special is worth, by its key. At 0 it is off."""
        return self.table("specials.values")

    @cached_property
    def order(self) -> Order:
        """The rules that decide which of two rows is stronger."""
        return Order(self.rows.wheel, self.rows.paired_flush)

    @cached_property
    def horse_card(self) -> Card | None:
        """The horse, or None while that rule is off."""
        return CARDS.get(self.horse.card.lower())

    @cached_property
    def reads_marks(self) -> bool:
        """Whether a deal can need more than its cards' ranks."""
        return bool(self.banker.enabled or self.horse.card or self.rows.suit_order)

    @cached_property
    def deck(self) -> Mapping[Card, int]:
        """How many of each card the deck holds."""
        deck = tables.Deck(**self.table("deck"))
        copies = {suit: deck.packs + deck.extra_suits.count(suit) for suit in SUITS}
        return {Card(rank, suit): copies[suit] for rank in RANKS for suit in SUITS} | {JOKER: deck.jokers}

    @cached_property
    def of_each_rank(self) -> int:
        """How many cards of any one rank the deck holds."""
        return sum(self.deck[Card(2, suit)] for suit in SUITS)

    @cached_property
    def seats(self) -> int:
        """The most players that the deck can be dealt to."""
        return min(self.of_each_rank, MAX_PLAYERS)

    @cached_property
    def _prices(self) -> tuple[Mapping[str, int], ...]:
        return tuple(self.table(f"rows.{row}") for row in ROW_NAMES)

    def worth(self, row: int, strength: Strength) -> tuple[int, str]:
        """What a row is worth, and the key that prices it."""
        prices = self._prices[row]
        key = _key_in(prices, strength)
        return prices.get(key, 1), key

    @cached_property
    def _royalties(self) -> tuple[Mapping[str, int | tuple[int, ...]], ...]:
        return tuple(self.table(f"royalties.{row}") for row in ROW_NAMES)

    @cached_property
    def has_royalties(self) -> bool:
        return any(self._royalties)

    def royalty(self, row: int, strength: Strength) -> tuple[int, str]:
        """What a row collects whether or not it wins, and the key that says so."""
        key = _key_in(self._royalties[row], strength)
        amount = self._royalties[row].get(key, 0)
        return amount if isinstance(amount, int) else amount[RANKS.index(strength.ranks[0])], key


def _key_in(listed: Mapping[str, object], strength: Strength) -> str:
    """A finer key that is listed and fits, or else the category."""
    key = finer_key(strength)
    return key if key and key in listed else _CATEGORY_KEYS[strength.category]


def at_table(amount: int | str, players: int) -> int:
    """Returns an amount as a number, where "opponents" is the number of other players."""
    return amount if isinstance(amount, int) else players - 1


@cache
def preset(name: str) -> Rules:
    """Returns one of `PRESETS`. Raises `RulesError` for any other name."""
    if name not in PRESETS:
        raise RulesError(
            msg("there is no preset {name}; {hint}", name=repr(name), hint=nearest(name, PRESETS)), "based_on"
        )
    data = tomllib.loads((Path(__file__).with_name("presets") / f"{name}.toml").read_text("utf-8"))
    base = preset(data.pop("based_on")).settings if "based_on" in data else tuple(DEFAULTS.items())
    return Rules(name, name, base).changed(data)


def flatten(data: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yields the values of nested tables, each with its dotted key."""
    for key, value in data.items():
        if isinstance(value, Mapping) and prefix + key in _TABLES:
            yield from flatten(value, f"{prefix}{key}.")
        elif isinstance(value, Mapping) and value and not prefix:
            yield f"{key}.{next(iter(value))}", value  # a misspelt table: its first key helps the guess
        else:
            yield prefix + key, value


def _checked(key: str, value: object) -> Value:
    """Returns the value as the key takes it. Raises `RulesError` for an unknown key or a wrong value."""
    if key in _TABLES:
        inside = next(name for name in KEYS if name.startswith(f"{key}."))
        raise RulesError(msg("{key} is a table; set a key inside it, such as {inside}", key=key, inside=inside), key)
    if key not in KEYS:
        hint = nearest(key, (*KEYS, "based_on"), msg("club rules classic prints a whole rule set, with its keys"))
        raise RulesError(msg("unknown key {key}; {hint}", key=repr(key[:80]), hint=hint), key)
    value = tuple(value) if isinstance(value, list) else value
    if (read := KEYS[key].read(value)) is not None:
        return read
    raise RulesError(_wrong_value(key, value), key)


def _wrong_value(key: str, value: object) -> Message:
    takes = KEYS[key].takes
    too_large = msg("{key} cannot be so large: it takes {takes}", key=key, takes=takes)
    if isinstance(value, int) and value.bit_length() > 64:
        return too_large
    try:
        shown = json.dumps(value, default=str, ensure_ascii=False)[:40]
    except ValueError:  # a list with a number too long to print
        return too_large
    words = [choice for choice in KEYS[key].choices if isinstance(choice, str)]
    if len(words) > 1 and isinstance(value, str):
        hint = nearest(value, words)
        return msg("{key} cannot be {value}: it takes {takes}; {hint}", key=key, value=shown, takes=takes, hint=hint)
    return msg("{key} cannot be {value}: it takes {takes}", key=key, value=shown, takes=takes)


def nearest(word: str, valid: Iterable[str], where: str = "") -> str:
    """Returns a hint for a word that is not valid.

    That is a guess at a near miss. Otherwise it is the choices, or `where` to find them if they are many.
    """
    typed, choices = word[:80].lower(), list(valid)
    best = max(choices, key=lambda choice: _likeness(typed, choice), default="")
    if best and _likeness(typed, best) >= _NEAR:
        return msg("did you mean {word}?", word=best)
    if where and len(choices) > _FEW:
        return where
    return msg("use one of {words}", words=joined(choices))


def _likeness(typed: str, choice: str) -> float:
    """Returns how alike the least alike parts of two dotted keys are, so that a shared table makes no near miss."""
    mine, theirs = typed.split("."), choice.lower().split(".")
    if len(mine) != len(theirs):  # a table or a dot was left out or added
        ends_alike = typed.replace("_", ".").split(".")[-1] == choice.replace("_", ".").split(".")[-1]
        return SequenceMatcher(None, typed, choice).ratio() if ends_alike else 0
    return min(SequenceMatcher(None, one, other).ratio() for one, other in zip(mine, theirs, strict=True))
