"""Random rules and deals for property tests."""

import json
from collections import Counter
from pathlib import Path

from engine import PRESETS, preset, score
from engine.cards import Card, Claim, Hand, Marks, Row, Word, with_marks
from engine.ranking import read_row
from engine.rules.keys import KEYS
from engine.rules.values import BY_RANK, CARD, SUIT_LIST, SUIT_ORDER
from engine.scoring.suit_order import top_suit

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))
CASES = json.loads((DATA / "cases.json").read_text("utf-8"))
HOUSE_CASES = json.loads((DATA / "house_cases.json").read_text("utf-8"))
NAMES = ["Ann", "Ben", "Cho", "Dao", "สมศักดิ์", "王小明", "[/", "Big C (host)"]


def random_value(rng, key):
    if key.shape is SUIT_LIST:
        return rng.choices("shdc", k=rng.randrange(3))
    if key.shape is SUIT_ORDER:
        return "".join(rng.sample("shdc", 4))
    if key.shape is CARD:
        return rng.choice("A5T") + rng.choice("shdc")
    if key.shape is BY_RANK and rng.random() < 0.5:
        return rng.choices(range(6), k=13)
    return rng.choice([*key.choices, *(rng.sample(key.numbers[:6], 2) if key.numbers else ())])


def random_rules(rng):
    chances = {"deck": 0.5, "royalties": rng.choice([0, 0, 0.25])}
    keys = [name for name in KEYS if rng.random() < chances.get(name.partition(".")[0], 0.25)]
    return preset(rng.choice(PRESETS)).changed({name: random_value(rng, KEYS[name]) for name in keys})


def shuffled_hands(rng, rules, players):
    deck = list(Counter(rules.deck).elements())
    rng.shuffle(deck)
    return [deck[at * 13 : at * 13 + 13] for at in range(players)]


def roughly_laid(cards, rules):
    """Sets go to the back, which is legal most of the time."""
    ranks = Counter(card.rank for card in cards)
    cards = sorted(cards, key=lambda card: (ranks[card.rank], card.rank))
    longs = sorted((Row.of(cards[3:8]), Row.of(cards[8:])), key=lambda row: read_row(row, rules.order))
    return Hand((Row.of(cards[:3]), *longs))


def ranks_only(hand, suit_order=""):
    """With the suits of its top cards, if they break ties."""
    rows = []
    for row in hand.rows:
        bare = Row.of([Card(card.rank) for card in row.cards], row.suited)
        rows.append(bare._replace(top=top_suit(row, suit_order)) if suit_order else bare)
    return Hand(tuple(rows), hand.claim)


def random_deal(rng, rules, names=None):
    """With every mark that the rules need."""
    names = names or NAMES[: rng.randint(2, rules.seats)]
    hands, banker = {}, rng.choice(names) if rules.banker.enabled else None
    for name, cards in zip(names, shuffled_hands(rng, rules, len(names)), strict=True):
        hand = roughly_laid(cards, rules)
        if rng.random() < 0.1:
            hand = Hand.of(cards)
        hand = Hand(hand.rows, rng.choice([*Claim, Claim.NONE, Claim.NONE]))
        plays = [hand, ranks_only(hand, rules.rows.suit_order), Word.FOUL, Word.SURRENDER, Word.ESCAPE]
        play = rng.choices(plays, [30, 30, 0 if rules.needs_fouled_cards else 2, 8 if rules.surrender.pays else 0, 1])[
            0
        ]
        bet = rng.randrange(4) if banker not in (None, name) else 0
        hands[name] = str(with_marks(play, Marks(name == banker, bet, play is not hand and rules.horse_card in cards)))
    return hands


FRIDAY = ROOT / "sample_sessions" / "3-friday.txt"
FOUR = tuple(NAMES[:4])
KILL = ("K77 KQJT9 66633", "AK8 JJ992 A5432", "T87 QQ542 AKT43f", "Q97 88554 AJT62f")  # +135 -43 -47 -45
SWEEP = ("KJT A9754 33222", "QJT K7654 AQ764f", "T97 KKJJ4 88833", "QT9 AA865 Q9652f")  # +6 -6 +3 -3
PLAIN = ("AJ7 KK653 AT832f", "QT7 A5432 AQJ93f", "KQJ T8755 66622", "KQJ T8874 99944")  # +1 -1 -2 +2
# Ann and Cho have the aces, and Cho the ♥A. The fronts of Ann and Dao tie, with ♥8 and ♦8 on top.
TIED = ("872 TTQJ9 555AA", "973 TT44Q KKKJJ", "752 44KJ8 AAQQ8", "872 99332 66663")
TIED_IN_FULL = (
    "8h 7c 2c / Th Ts Qh Jd 9h / 5s 5c 5d Ad As",
    "9s 7s 3d / Td Tc 4c 4d Qd / Kc Kh Ks Jc Jh",
    "7d 5h 2d / 4h 4s Kd Js 8s / Ah Ac Qc Qs 8c",
    "8d 7h 2s / 9d 9c 3c 3s 2h / 6d 6c 6s 6h 3h",
)
HORSE_AND_SUITS = preset("sam-kong").changed({"horse.card": "Ah"})


def water_of(hands, rules):
    return list(score(dict(zip(FOUR, hands, strict=False)), rules).water.values())


def banked(hands, banker, **bets):
    """As a sheet would have them."""
    marks = {name: f"bet {times}" for name, times in bets.items()} | {banker: "bank"}
    return [f"{hand} {marks.get(name, '')}" for name, hand in zip(FOUR, hands, strict=True)]


def lines(hands, names=FOUR):
    return "".join(f"{name}: {hand}\n" for name, hand in zip(names, hands, strict=True))


def random_sheet(rng, deals=6):
    """A night with odd names, changing terms, voids, notes, escapes and adjustments."""
    names = rng.sample([*NAMES, "A.J.", "=1+1", "<b>&", "Zoë"], 6)
    text = [f"title: {rng.choice(['Friday', '=cmd: <i>, “x”', 'ตรุษจีน'])}", "date: 2026-03-06"]
    for number in range(deals):
        if not number or rng.random() < 0.3:
            rules = random_rules(rng)
            text += [f"rules: {rules.based_on}", *(f"rule: {k} = {json.dumps(v)}" for k, v in rules.changes.items())]
        if rng.random() < 0.4:
            text.append(f"stake: {rng.choice(['5 THB', '0.25', '1000 VND', '1.005 KWD', 'none', '2.50 USD'])}")
        seats = rng.sample(names, rng.randint(2, min(rules.seats, 6)))
        hands = random_deal(rng, rules, seats)
        if rng.random() < 0.15:
            hands = dict(zip(seats, ["+6", "-6", *"0000"], strict=False))
        text += ["deal" + " void" * (rng.random() < 0.15), lines(hands.values(), seats)]
        if rng.random() < 0.3:
            text += ["note: late; #1", f"adjust: {seats[0]} +5, {seats[1]} -2, kitty -3; a fine, agreed"]
    return "\n".join(text)
