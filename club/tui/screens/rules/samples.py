"""Sample deals, to see what a change of rules does."""

from collections.abc import Sequence

from club.views.text import Line, Part, Span, fit, line, soft, water
from engine import Rules
from engine.cards import Marks, with_marks
from engine.notation.hands import parse_hand
from engine.scoring.horse import may_hold_horse
from engine.scoring.scorer import score_plays
from engine.wording.hands import signed
from engine.wording.messages import msg

_PLAYERS = ("Ann", "Ben", "Cho", "Dao")
_SAMPLES = {
    msg("front trips"): ("555 6789T AQ942f", "K98 QQ652 AKT42f", "AKT 87763 AKJ83f", "QT9 76442 JJJ33"),
    msg("quads, A2345"): ("AK2 77773 89TJQf", "QQ8 A2345 66633", "JT8 9TJQK 44422"),
    msg("a sweep"): ("KJT A9754 33222", "QJT K7654 AQ764f", "T97 KKJJ4 88833", "QT9 AA865 Q9652f"),
    msg("Ann kills"): ("K77 KQJT9 66633", "AK8 JJ992 A5432", "T87 QQ542 AKT43f", "Q97 88554 AJT62f"),
    msg("Ann fouls"): ("QQ9 JTT42 J7732", "QJ6 KK885 A5432", "KT8 JJ776 A5432", "AK8 99332 AQ654f"),
    msg("Ann's dragon"): ("234 56789 TJQKA !", "AJ8 KK664 AT874f", "T98 QQ642 55533", "KQ9 JJ732 AT972f"),
    msg("equal fronts"): ("QT8^s KK763 99955", "QT8^d AA742 JJJ44"),
    msg("Ann escapes"): ("escape", "", "", ""),
}


def _water(hands: Sequence[str], rules: Rules) -> dict[str, int]:
    """Scores a sample. Where the rules have them, Ann banks, and the first who could hold the horse does."""
    plays = dict(zip(_PLAYERS, map(parse_hand, hands), strict=False))
    rider = next((name for name, play in plays.items() if may_hold_horse(play, rules)), None)
    marked = {name: with_marks(play, Marks(bank=name == "Ann", horse=name == rider)) for name, play in plays.items()}
    return score_plays(marked, rules).water


def sample_water(before: Rules, after: Rules, width: int) -> list[Line]:
    """Returns everyone's water in each sample under the rules `after`, and what Ann had `before` if it differs."""

    def row(cells: Sequence[Part]) -> Line:
        return line(*(fit(cell, min(width // len(_PLAYERS), 9), ">") for cell in cells))

    lines = [row([soft(name) for name in _PLAYERS])]
    for name, hands in _SAMPLES.items():
        old, new = _water(hands, before), _water(hands, after)
        was = line(Span(name, "accent bold"), " ", soft(msg("was {water}", water=signed(old["Ann"]))))
        lines += [was if old != new else line(name), row([water(new.get(player)) for player in _PLAYERS])]
    return lines
