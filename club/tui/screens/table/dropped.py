"""Reads a picture that was dropped on the table."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from club.domain.progress import Progress
from club.domain.sessions.from_phones import Pictured
from club.evening.table import pictured
from club.evening.table.deal_in_hand import Entering
from club.evening.table.live import LiveTable
from club.ledger.store import pictures
from club.photo import load_libraries
from club.tui.base.page import Page
from club.tui.screens.table.deal_entry import DealEntry
from engine import Refusal
from engine.wording.hands import card_sign
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.photo.reading import Reading
    from club.photo.shots import Shot


def read_dropped(page: Page, entry: DealEntry, path: Path) -> None:
    """Fills every seat from a picture of the table, or the current seat from one of a hand, for the scorer's Enter."""
    keyboard, table = entry.keyboard, entry.keyboard.table
    player = keyboard.player
    round_before = table.round
    before = table.deal
    if not isinstance(before.stage, Entering):
        page.refuse(msg("nothing was pasted: book this deal first, or ↑↓ to the hand that it changes"))
        return

    def read(progress: Progress) -> "Reading | Shot":
        load_libraries()
        from club.photo.pictures import DEAL_SIDE, open_picture
        from club.photo.reading import read_hand
        from club.photo.shots import read_shot

        with suppress(Refusal):  # the reader of one hand says why
            if len((shot := read_shot(open_picture(path, DEAL_SIDE), before.rules.deck)).hands) > 1:
                return shot
        reading = read_hand(open_picture(path), before.rules.deck)
        if not any(reading.rows):
            raise Refusal(reading.trouble)
        return reading

    def fill(reading: "Reading | Shot") -> None:
        from club.photo.shots import Shot

        deal = table.deal
        is_as_it_was = table.round == round_before and deal.hands.get(player) == before.hands[player]
        if not (is_as_it_was and isinstance(deal.stage, Entering)):
            page.say(msg("The seat changed while the picture was read. Drop it again."), "warning")
            return
        if isinstance(reading, Shot):
            with page.attempt():
                _fill_every_seat(page, table, player, reading)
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


def _fill_every_seat(page: Page, table: LiveTable, nearest: str, shot: "Shot") -> None:
    pictured.need_room(table.deal)
    circle = pictured.circle_from(nearest, table.deal.seats, table.recent)
    seen = {name: hand for name, hand in zip(circle, shot.round_the_table(len(circle)), strict=True) if hand}
    rows = {
        name: (" ".join(str(place.card) for place in row if place.card) for row in hand.rows)
        for name, hand in seen.items()
    }
    hands = {name: " / ".join(texts) for name, texts in rows.items()}
    places = {name: shot.place_for_name(hand) for name, hand in seen.items()}
    digests = (pictures.keep(table.ledger.path, table.session.id, shot.jpeg),)
    table.change_picture(
        partial(pictured.offered, pictured=Pictured(pictured.new_id(), hands, circle, digests, places))
    )
    if shot.trouble:
        page.say(shot.trouble, "warning")
    elif doubtful := [card_sign(card) for hand in seen.values() for card in hand.doubtful]:
        page.say(msg("Check the names, and the cards, above all {cards}.", cards=" ".join(doubtful)), "warning")
