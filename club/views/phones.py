"""What to tell the table about its phones."""

from club.views.text import Line, heading, wrap
from engine.wording.messages import msg


def connecting_tips(width: int) -> list[Line]:
    """Draws what to try when a phone cannot connect."""
    tips = (
        msg("• Put it on this laptop's Wi-Fi."),
        msg("• Guest networks keep devices apart: put all on a phone's hotspot."),
        msg("• Let Python through the firewall."),
    )
    return [heading(msg("If a phone cannot connect")), *(row for tip in tips for row in wrap(tip, width, "soft", "  "))]


def to_scan(link: str) -> str:
    """Returns a link as its QR code holds it. LINE would open it in a browser of its own, which forgets the seat."""
    return f"{link}?openExternalBrowser=1"
