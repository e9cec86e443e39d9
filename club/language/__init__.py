"""The edge at which messages become the text that a user reads."""

from engine.messages import Catalogue, translated

_catalogue: Catalogue | None = None  # English needs none


def use(catalogue: Catalogue | None) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(text: str) -> str:
    """Call it last, where text is measured, drawn or printed."""
    return translated(text, _catalogue) if _catalogue else text
