"""The summary for a group chat: short lines and no columns, since phones use proportional fonts."""

from club.domain.reports.summary import Summary
from club.domain.reports.words import tell_feats, tell_total

_MOST_LINES = 8  # under one heading, other than the money


def write_chat(summary: Summary) -> str:
    lines = [summary.session.head.title, summary.subtitle, ""]
    for standing in summary.standings:
        feats = tell_feats(standing)
        total = tell_total(standing.water, standing.money)
        lines.append(f"{standing.place}. {standing.player} {total}" + (f" · {feats}" if feats else ""))
    lines += [f"Kitty {summary.kitty}"] if summary.kitty else []
    for heading, items in summary.sections.items():
        if heading == "Corrections" and len(items) > _MOST_LINES:
            items = [*items[:_MOST_LINES], f"and {len(items) - _MOST_LINES} more"]
        lines += ["", f"{heading}:", *items]
    return "\n".join([*lines, "", f"Seal: {summary.session.seal}"]) + "\n"
