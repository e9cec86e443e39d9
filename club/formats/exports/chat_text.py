"""The summary for a group chat: short lines and no columns, since phones use proportional fonts."""

from club.domain.reports.summary import SectionKind, Summary
from club.domain.reports.words import at_most, tell_feats, tell_total
from club.language import tr
from engine.wording.messages import joined, msg

_MOST_CORRECTIONS = 8


def write_short(summary: Summary) -> str:
    """Returns what is copied: the title, the ranking and who pays whom."""
    ranking = [f"{it.place}. {it.player} {tell_total(it.water, it.money)}" for it in summary.standings]
    if summary.kitty:
        ranking.append(msg("Kitty {total}", total=summary.kitty))
    lines = [summary.title, summary.subtitle, *(["", *ranking] if ranking else [])]
    if due := summary.who_pays_whom:
        lines += ["", msg("{heading}:", heading=msg("Who pays whom")), *due]
    for kind, heading, items in summary.sections:
        if kind is SectionKind.DISPUTES:
            lines += ["", msg("{heading}:", heading=heading), *items]
    return tr(joined(lines, "\n")) + "\n"


def write_chat(summary: Summary) -> str:
    lines = [summary.title, summary.subtitle]
    if due := summary.who_pays_whom:
        lines += ["", msg("{heading}:", heading=msg("Who pays whom")), *due]
    if summary.standings:
        lines.append("")
    for standing in summary.standings:
        feats = tell_feats(standing)
        total = tell_total(standing.water, standing.money)
        told = f"{standing.place}. {standing.player} {total}"
        lines.append(joined((told, feats), " · ") if feats else told)
    if summary.kitty:
        lines.append(msg("Kitty {total}", total=summary.kitty))
    for kind, heading, items in summary.sections:
        if kind is SectionKind.CORRECTIONS:
            items = at_most(items, _MOST_CORRECTIONS)
        lines += ["", msg("{heading}:", heading=heading), *items]
    lines += ["", msg("Seal: {seal}", seal=summary.seal)]
    return tr(joined(lines, "\n")) + "\n"
