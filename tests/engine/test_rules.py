import hashlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from club.domain.sessions.first_keys import FIRST_KEYS
from engine import PRESETS, RulesError, parse_rules, preset
from engine.rules.keys import KEYS
from engine.rules.preset_names import FIRST_PRESETS
from engine.rules.toml_text import rules_toml
from tests.dealing import random_rules


def test_tables_merge_key_by_key():
    rules = parse_rules('based_on = "fujian"\n[rows.front]\npair = 2')
    assert rules.table("rows.front") == {"pair": 2, "trips": 3}
    assert rules.sweep == (2, 0)


def test_rules_print_and_read_back():
    for rng in map(random.Random, range(50)):
        rules = random_rules(rng)
        assert parse_rules(rules_toml(rules, whole=rng.random() < 0.5)) == rules


def test_presets_never_change_since_exported_sheets_name_them():
    def digest(settings):
        return hashlib.sha256(repr(list(map(sorted, settings))).encode()).hexdigest()[:12]

    released = [[item for item in preset(name).settings if item[0] in FIRST_KEYS] for name in FIRST_PRESETS]
    assert digest(released) == "e779edd91e61"
    assert digest(preset(name).settings for name in PRESETS) == "5fd7b72d55ec", "only a new key may change this"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[kill]\nbonsu = 3", "unknown key 'kill.bonsu'; did you mean kill.bonus?"),
        ("[swep]\ntimes = 3", "did you mean sweep.times?"),
        ("kill.bonus = 10001", "kill.bonus cannot be 10001: it takes a whole number from 0 to 10,000"),
        ("kill.bonus = true", "kill.bonus cannot be true"),
        ("kill.bonus = 1.0", "kill.bonus cannot be 1.0"),
        ("kill.enabled = 1", "it takes true or false"),
        ('rows.wheel = "low"', "did you mean lowest?"),
        ('based_on = "fujain"', "did you mean fujian?"),
        ("kill_bonus = 3", "did you mean kill.bonus?"),
        ("specials.dragon = 3", "did you mean specials.values.dragon?"),
        ("banana = 3", "unknown key 'banana'; club rules classic prints"),
        ("specials.values.banana = 3", "banana'; club rules classic prints"),
        ('based_on = "russian"', "use one of classic, fujian, "),
        ('deck.extra_suits = ["x"]', "suits s, h, d and c"),
        ('horse.card = "A"', 'a card with its suit, as "Ah"'),
        ("horse.card = 5", 'a card with its suit, as "Ah"'),
        ('rows.suit_order = "shd"', "all four suits"),
        ('rows.suit_order = "sshd"', "all four suits"),
        ("royalties.front.pair = [1, 2]", "a list of 13"),
        ("royalties.front.pair = [" + "true," * 13 + "]", "a list of 13"),
        ("royalties.back.pair = [" + "1," * 13 + "]", "it takes a whole number"),
        ("royalties.front.trips = [0x" + "f" * 9000 + "]", "so large"),
        ("kill = 3", "kill is a table"),
        ("kill.bonus = ", "not TOML"),
        ("a = " + "[" * 5000, "nest at most"),
        ("a" + ".a" * 20000 + " = 1", "nest at most"),
        ("kill.bonus = 0x" + "f" * 9000, "so large"),
        ("#" * 70_000, "at most 64,000"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_key_and_the_nearest_valid_one(text, message):
    with pytest.raises(RulesError) as caught:
        parse_rules(text)
    assert message in str(caught.value)


@given(st.text() | st.tuples(st.sampled_from(list(KEYS)), st.text('019"[]{}=,.:-truedash ')).map(" = ".join))
def test_any_text_gives_rules_or_an_error(text):
    try:
        assert parse_rules(text).seats >= 4
    except RulesError as error:
        assert str(error)
