"""Messages read as English, translate whole, and are written so that Babel finds them."""

import ast
import copy
import json
import pickle
import random
import re
from dataclasses import asdict, dataclass
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file

from club.domain.dates import parse_day
from club.domain.players import names
from club.domain.reports.audit import close_calls
from club.domain.sessions import corrections
from club.domain.sessions import entries as e
from club.domain.sessions.questions import questions, remarks
from club.domain.sessions.session import replay
from engine import DealError, Problem, Refusal, RulesError, Why, explain, parse_rules, preset, score
from engine.ranking import FINER_KEYS, Category
from engine.rules.keys import KEYS, SPECIALS
from engine.rules.preset_names import ABOUT_PRESETS
from engine.transfers import Feat
from engine.wording import labels
from engine.wording.hands import tell_events
from engine.wording.messages import joined, msg, plural, translated
from tests.dealing import HOUSE_CASES, ROOT, random_deal, random_rules
from tests.depth import depth

# Files and folders whose every text is a message.
CHECKED = ("engine", "club")
# Functions whose first argument is shown to users.
SHOWING = ("say", "tell", "bad_usage", "progress", "heading", "section")


class Phrasebook:
    """A made-up language with its own word order, and a form for exactly two."""

    def gettext(self, message):
        return {"{name} has {hand}": "{hand} ko {name}", "quads": "zub", " or ": " ve "}.get(message, message)

    def ngettext(self, one, many, count):
        return "{n} dulo ko {name}" if count == 2 else "{n} dul ko {name}"


def test_a_message_is_its_english_until_it_is_translated():
    message = msg("{name} has {hand}", name="Ann", hand=msg("quads"))
    assert (message, translated(message, Phrasebook())) == ("Ann has quads", "zub ko Ann")


@pytest.mark.parametrize("name", ["quads", "{hand}"])
def test_a_name_is_neither_translated_nor_filled_in(name):
    assert translated(msg("{name} has {hand}", name=name, hand=msg("quads")), Phrasebook()) == f"zub ko {name}"


@pytest.mark.parametrize(
    ("n", "english", "other"),
    [(0, "Ann: 0 deals", "0 dul ko Ann"), (1, "Ann: 1 deal", "1 dul ko Ann"), (2, "Ann: 2 deals", "2 dulo ko Ann")],
)
def test_the_catalogue_picks_the_plural(n, english, other):
    message = plural("{name}: {n} deal", "{name}: {n} deals", n, name="Ann")
    assert (message, translated(message, Phrasebook())) == (english, other)


def test_a_list_translates_its_messages_and_its_separator():
    message = joined(iter([msg("quads"), "quads"]), msg(" or "))
    assert (message, translated(message, Phrasebook())) == ("quads or quads", "zub ve quads")


@dataclass
class Holder:
    text: str


COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copied", [*COPIERS, lambda text: asdict(Holder(text))["text"]])
def test_a_copy_of_a_message_still_translates(copied):
    message = copied(joined([msg("quads"), plural("{n} deal", "{n} deals", 2, name="Ann")]))
    assert (json.dumps(message), translated(message, Phrasebook())) == ('"quads, 2 deals"', "zub, 2 dulo ko Ann")


@pytest.mark.parametrize("copied", COPIERS)
def test_a_copy_of_an_error_still_translates(copied):
    error = copied(DealError([Problem(msg("quads"), "Ann", 4), Problem("plain")]))
    assert (str(error), translated(error.message, Phrasebook())) == ("Ann: quads\nplain", "Ann: zub\nplain")
    assert error.problems[0].column == 4


def test_errors_take_plain_text():
    errors = [Refusal(msg("no")), RulesError("no", "kill.bonus"), Problem("no"), DealError([Problem("no")])]
    assert {(str(error), translated(error.message, Phrasebook())) for error in errors} == {("no", "no")}


class Blots:
    """A language without letters, so any that are left were never translated."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "•", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def day(self, day):
        return str(day)


SEATS = list("甲乙丙丁戊己庚辛壬")
CARDS = re.compile(r"(?<![A-Za-z])(?:[2-9TJQKA*][shdc]?)+f?(?![A-Za-z])")


def english_in(*texts):
    return {word for text in texts for word in re.findall("[A-Za-z_]+", CARDS.sub("", translated(text, Blots())))}


def refusal(function, *arguments):
    with pytest.raises(Refusal) as caught:
        function(*arguments)
    return caught.value.message


def test_a_scored_deal_leaves_no_english():
    rng, texts, reasons, feats = random.Random(1), [], set(), set()
    rare = [
        ("+3", "-3"),
        ("234 56789 TJQKA", "foul", "foul", "foul"),
        ("25K 2479Jf 368TQf", "foul"),
        ("AK2 77773 89TJQf !", "foul"),
    ]
    deals = [(dict(zip(SEATS, hands, strict=False)), preset("classic")) for hands in rare]
    for case in HOUSE_CASES[:-4]:
        keys = dict(case["rules"])
        rules = preset(keys.pop("based_on", "classic")).changed(keys)
        deals.append((dict(zip(SEATS, case["hands"], strict=False)), rules))
    for _ in range(depth(300, 600)):
        rules = random_rules(rng)
        deals.append((random_deal(rng, rules, SEATS[: rng.randint(2, 4)]), rules))
    for hands, rules in deals:
        result = score(hands, rules)
        texts += [*map(explain, result.transfers), *tell_events(result.events), *close_calls(result)]
        texts += [*(question.text for question in questions(result, rules)), *remarks(result, rules)]
        reasons |= {transfer.reason.why for transfer in result.transfers}
        feats |= {event.feat for event in result.events}
    assert (reasons, feats) == (set(Why), set(Feat))
    assert english_in(*texts) == set()


def test_a_mistyped_deal_leaves_no_english():
    rng, rules, errors = random.Random(2), preset("classic"), [refusal(score, dict.fromkeys(SEATS, "foul"))]
    quoted = set()  # an error quotes what was typed
    for _ in range(depth(300, 1000)):
        hands = random_deal(rng, rules, SEATS[:4])
        at = rng.randrange(len(hands["甲"]))
        hands["甲"] = hands["甲"][:at] + rng.choice(["", *"A289Ksf*1+?", "AA"]) + hands["甲"][at + 1 :]
        try:
            score(hands, rules)
        except DealError as error:
            errors.append(error.message)
            quoted |= {word for word in re.findall("'([A-Za-z]+)'", str(error)) if word in hands["甲"]}
    assert len(errors) > depth(150, 500)
    assert {word for word in english_in(*errors) - quoted if len(word) > 1} == set()


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("kill = 1", {"kill", "enabled"}),
        ("kill.bonsu = 1", {"kill", "bonsu", "bonus"}),
        ("kill.times = 99999999999999999999999", {"kill", "times", "opponents"}),
        ('rows.wheel = "low"', {"rows", "wheel", "low", "second", "lowest"}),
        ("deck.extra_suits = 1", {"deck", "extra_suits"}),
        ('based_on = "fujain"', {"fujain", "fujian"}),
        ("[" * 9, set()),
    ],
)
def test_bad_rules_leave_only_keys_and_values_in_english(text, quoted):
    assert english_in(refusal(parse_rules, text)) == quoted


def test_every_key_has_a_label():
    assert set(labels.HANDS) == {*(category.key for category in Category), *FINER_KEYS, *SPECIALS}
    assert set(labels.FEATS) == set(Feat)
    assert english_in(*ABOUT_PRESETS.values(), *labels.HANDS.values(), *(key.meaning for key in KEYS.values())) == set()


def test_the_domain_leaves_no_english():
    terms = e.Terms(preset("classic").changed({"deck.jokers": 1}), None)
    deal = e.score_deal({"甲": "234 55667 AAAA*", "乙": "foul"}, terms)
    session = replay([e.Entry(e.Opened("夜", parse_day("2026-03-06"), terms)), e.Entry(e.Booked(1, deal))])
    texts = [
        refusal(corrections.reprice, session, range(1, 2), preset("classic"), None, "错"),
        refusal(corrections.parse_range, "5", session.head),
        refusal(corrections.parse_shares, "甲 +5"),
        refusal(names.clean_name, "甲" * 50),
        refusal(parse_day, "3/4/2026"),
        corrections.shown_reason(corrections.undo(session.deals[0])),
        corrections.shown_reason(corrections.void_on_sheet(1, terms)),
    ]
    assert english_in(*texts) == set()


def test_a_message_made_printable_still_translates():
    message = names.printable_message(msg("{name} has {hand}", name="\x1b", hand=msg("quads")))
    assert (message, translated(message, Phrasebook())) == ("\ufffd has quads", "zub ko \ufffd")


def test_babel_finds_every_message_of_the_page():
    page = ROOT / "club/formats/exports/page.html.jinja"
    extracted = {found for _, found, _, _ in extract_from_file("jinja2.ext:babel_extract", page, {"msg": (1,)})}
    assert extracted == set(re.findall(r'msg\("(.*?)"', page.read_text("utf-8"))) > {"Standings"}


def sources(*paths):
    return [file for path in paths for file in sorted((ROOT / path).rglob("*.py")) or [ROOT / path]]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def nodes_in(source):
    """Its calls, assignments and classes."""
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, (ast.Call, ast.Assign, ast.ClassDef))]


def calls(nodes, *functions):
    return [node for node in nodes if isinstance(node, ast.Call) and name_of(node.func) in functions]


def templates(call):
    return call.args[:2] if name_of(call.func) == "plural" else call.args[:1]


@pytest.fixture(scope="module")
def errors():
    """The names of `Problem`, `Refusal` and all its subclasses."""
    nodes = [node for file in sources("engine", "club") for node in nodes_in(file.read_bytes())]
    bases = {node.name: set(map(name_of, node.bases)) for node in nodes if isinstance(node, ast.ClassDef)}
    found = {"Refusal", "Problem"}
    while more := {name for name in bases if bases[name] & found} - found:
        found |= more
    return found


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def is_bare_text(node):
    """A literal or an f-string, also inside a sum, a choice or a call such as `"".format()`."""
    match node:
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return is_bare_text(left) or is_bare_text(right)
        case ast.BoolOp(_, values):
            return any(map(is_bare_text, values))
        case ast.Call(ast.Attribute(value)):
            return is_bare_text(value)
    return is_literal(node) or isinstance(node, ast.JoinedStr)


def figures_given(call, nodes):
    """Its keywords. Those of `**name` are the keys of the last dict that was assigned to that name."""
    given = {keyword.arg for keyword in call.keywords if keyword.arg}
    for spread in (name_of(keyword.value) for keyword in call.keywords if not keyword.arg):
        dicts = [
            node.value
            for node in nodes
            if isinstance(node, ast.Assign) and name_of(node.targets[0]) == spread and isinstance(node.value, ast.Dict)
            if node.lineno < call.lineno
        ]
        given |= {key.value for key in max(dicts, key=lambda node: node.lineno).keys} if dicts else {"**"}
    return given


def faults(source, errors):
    nodes = nodes_in(source)
    for call in calls(nodes, "msg", "plural"):
        if not all(map(is_literal, templates(call))):
            yield f"line {call.lineno}: the template is no literal"
            continue
        given = figures_given(call, nodes)
        for template in templates(call):
            used = {field for _, field, _, _ in Formatter().parse(template.value) if field is not None}
            if name_of(call.func) == "plural":
                used.discard("n")
            if used != given:
                yield f"line {call.lineno}: the placeholders do not match the keywords"
    for call in calls(nodes, *errors, *SHOWING):
        texts = [*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg == "message")]
        if any(map(is_bare_text, texts)):
            yield f"line {call.lineno}: the text is no message"


def test_the_source_can_be_translated(errors):
    assert [(str(file), fault) for file in sources(*CHECKED) for fault in faults(file.read_bytes(), errors)] == []


def test_babel_finds_every_message_of_the_source(in_the_source):
    nodes = [node for file in sources(*CHECKED) for node in nodes_in(file.read_bytes())]
    written = {tuple(text.value for text in templates(call)) for call in calls(nodes, "msg", "plural")}
    found = {(text,) if isinstance(text, str) else tuple(text) for sense, text in in_the_source if not sense}
    assert {texts[0] for texts in written} - {texts[0] for texts in found} == set()
    assert {texts for texts in written if len(texts) == 2} <= found


@pytest.mark.parametrize(
    "source",
    [
        "msg(text)",
        'msg(f"{name} is new")',
        'msg("{name} is new")',
        'msg("new", name=name)',
        'msg("{} is new")',
        'msg("{name} is new", **unknown)',
        'both = {"other": 1}\nmsg("{name} is new", **both)',
        'plural("{n} deal", many, 2)',
        'plural("{n} deal", "{n} deals of {name}", 2)',
        'Refusal("no")',
        's.say(f"{name} is back")',
        'HandError(f"{text} is no card", 3)',
        'engine.RulesError("no " + key)',
        'Problem(message="no" if late else msg("yes"))',
    ],
)
def test_the_check_finds(source, errors):
    assert len(list(faults(source, errors))) == 1
