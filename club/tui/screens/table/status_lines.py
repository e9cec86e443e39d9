"""A question about the banker, the horse or a suit, with the key for each answer."""

from club.evening.table.pick_questions import Pick
from club.views.text import Line, Span, bold, cells, fit, line, soft, wrap
from engine.wording.messages import msg

_WIDEST = 16  # of a name


def pick_lines(pick: Pick | None, again: str, width: int) -> list[Line]:
    """None is a question that only phones can answer. Who was asked stays unsaid, since it tells of their hands."""
    lines = wrap(msg("✗ {why}", why=again), width, "error", "  ") if again else []
    if pick is None:
        return [*lines, line(soft(msg("Suits decide a tie. Waiting for the phones; :show asks here instead")))]
    lines += wrap(msg("? {question}", question=pick.text), width, "warning bold", "  ")
    for key, label, _ in pick.options:
        option = line("  ", Span(f" {key} ", "key", key), " ", fit(bold(label), min(cells(line(label)), _WIDEST)))
        if cells(lines[-1]) + cells(option) <= width:
            lines[-1] = line(lines[-1], option)
        else:
            lines.append(option)
    return lines
