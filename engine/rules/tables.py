"""The tables of a rule set, as scoring reads them."""

from typing import NamedTuple


class Rows(NamedTuple):
    wheel: str
    paid_at: str
    majority: int
    suit_order: str
    paired_flush: bool


class Sweep(NamedTuple):
    times: int
    bonus: int | str


class Kill(NamedTuple):
    enabled: bool
    min_players: int
    replaces_sweep: bool
    bonus: int
    times: int | str
    swept_by_all: bool


class Foul(NamedTuple):
    pays: int | str
    counts_for_kill: bool


class Specials(NamedTuple):
    enabled: bool
    need_declaring: bool
    must_not_foul: bool
    bill_times: int | str
    paid_by: str
    all_special: str


class Escape(NamedTuple):
    pays: int
    others_get: int


class Horse(NamedTuple):
    card: str
    times: int


class Banker(NamedTuple):
    enabled: bool
    wins_ties: bool
