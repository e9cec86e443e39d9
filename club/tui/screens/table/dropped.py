"""Reads a picture that was dropped on the table."""

from pathlib import Path
from typing import TYPE_CHECKING

from club.domain.progress import Progress
from club.evening.table.deal_in_hand import Entering
from club.photo import load_libraries
from club.tui.base.page import Page
from club.tui.screens.table.deal_entry import DealEntry
from engine import Refusal
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.photo.reading import Reading


def read_into_seat(page: Page, entry: DealEntry, path: Path) -> None:
    """Fills the current seat from a picture, for the scorer to look over and confirm with Enter."""
    keyboard, table = entry.keyboard, entry.keyboard.table
    player = keyboard.player
    round_before = table.round
    before = table.deal
    if not isinstance(before.stage, Entering):
        page.refuse(msg("nothing was pasted: book this deal first, or ↑↓ to the hand that it changes"))
        return

    def read(progress: Progress) -> "Reading":
        load_libraries()
        from club.photo.pictures import open_picture
        from club.photo.reading import read_hand

        reading = read_hand(open_picture(path), before.rules.deck)
        if not any(reading.rows):
            raise Refusal(reading.trouble)
        return reading

    def fill(reading: "Reading") -> None:
        deal = table.deal
        is_as_it_was = table.round == round_before and deal.hands.get(player) == before.hands[player]
        if not (is_as_it_was and isinstance(deal.stage, Entering)):
            page.say(msg("The seat changed while the picture was read. Drop it again."), "warning")
            return
        table.write(player, reading.hand)
        if keyboard.player == player:
            entry.act(lambda: keyboard.go_to(player))
        if reading.trouble:
            page.say(reading.trouble, "warning")
        elif reading.doubtful:
            cards = " ".join(map(str, reading.doubtful))
            page.say(
                msg("Check {name}'s cards, above all {cards}, then press Enter.", name=player, cards=cards), "warning"
            )
        else:
            page.say(msg("Check {name}'s cards, then press Enter.", name=player))

    page.jobs.start(msg("Reading the picture…"), read, fill)
