"""Sample deals, to see what a change of rules does."""

from collections.abc import Sequence

from club.views.text import Line, Part, Span, columns, soft, water
from engine import Rules, score

_PLAYERS = ("Ann", "Ben", "Cho", "Dao")
_DRAGON = "234 56789 TJQKA !"
_SAMPLES = {
    "front trips": ("555 6789T AQ942f", "K98 QQ652 AKT42f", "AKT 87763 AKJ83f", "QT9 76442 JJJ33"),
    "quads, A2345": ("AK2 77773 89TJQf", "QQ8 A2345 66633", "JT8 9TJQK 44422"),
    "a sweep": ("KJT A9754 33222", "QJT K7654 AQ764f", "T97 KKJJ4 88833", "QT9 AA865 Q9652f"),
    "Ann kills": ("K77 KQJT9 66633", "AK8 JJ992 A5432", "T87 QQ542 AKT43f", "Q97 88554 AJT62f"),
    "Ann fouls": ("foul", "QJ6 KK885 A5432", "KT8 JJ776 A5432", "AK8 99332 AQ654f"),
    "Ann's dragon": (_DRAGON, "AJ8 KK664 AT874f", "T98 QQ642 55533", "KQ9 JJ732 AT972f"),
    "Ann escapes": ("escape", "", "", ""),
}


def sample_water(before: Rules, after: Rules, width: int) -> list[Line]:
    rows: list[Sequence[Part]] = [["sample deal", *_PLAYERS, ""]]
    for name, hands in _SAMPLES.items():
        old, new = (score(dict(zip(_PLAYERS, hands, strict=False)), rules).water for rules in (before, after))
        was = soft(f"was {' '.join(water(amount).text for amount in old.values())}" if old != new else "")
        rows.append([Span(name, "accent bold" if old != new else ""), *(water(new.get(p)) for p in _PLAYERS), was])
    return columns(rows, "<>>>><", header=True, width=width)
