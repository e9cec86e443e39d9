"""The house rules form."""

import pytest

from club.formats.house_rules import load_rules
from club.tui.screens.rules import controls
from engine import PRESETS, preset
from engine.rules.keys import KEYS
from tests.dealing import lines
from tests.depth import depth
from tests.tui.driving import ToField, drive
from tests.web.serving import start_night


def test_house_rules_are_made_tried_saved_and_used(ledger, club, sheet):
    async def script(press):
        assert "front trips was +9" in await press(["f6", "pagedown"], ToField("trips"), "4")
        await press("x")
        assert "takes a whole number" in press.words
        await press(["backspace", "pageup"])
        await press.focus("Sweeping everyone kills")
        assert "Ann kills was +135" in await press(" ")
        assert "Saved the rules as shop" in await press(["ctrl+s"], "shop\n")
        assert "shop · no stake" in await press("Ann, Ben\n")

    drive(ledger, script)
    assert "shop" in club("rules").out
    hands = sheet(lines(["555 6789T AQ942f", "K98 QQ652 AKT42f"], "AB"))
    assert club("score", hands, "--rules", "shop", "--json").json["totals"]["A"] == 4


async def start_from(press, name):
    await press.focus("Start from")
    await press(" ")
    await press.click(f"{name} ", last=True)


@pytest.mark.parametrize("name", depth(["open-face"], PRESETS))
def test_the_form_has_every_key_and_saves_a_preset_with_only_what_was_changed(ledger, name):
    async def script(press):
        await press(["f6"])
        await start_from(press, "sam-kong")  # with most of the sections still unopened
        offered, first = set(), press.app.screen.focus_chain
        while True:
            offered |= {control.name for control in press.app.screen.focus_chain}
            await press(["pagedown"])
            if press.app.screen.focus_chain == first:
                break
        assert offered >= {key for key, about in KEYS.items() if about.can_occur}
        await start_from(press, name)
        await press.click("Extras")
        await press.fill(the_horse_card="♥10", suits_break_ties="s h d c")
        await press(["ctrl+s"], "shop\n")

    drive(ledger, script, (120, 40))
    assert load_rules("shop") == preset(name).changed({"horse.card": "Th", "rows.suit_order": "shdc"})


def test_the_controls_give_back_every_preset_as_it_is(ledger):
    start_night(ledger)

    async def script(press):
        for name in PRESETS:
            rules = preset(name)
            shown = {key: controls.control_for(key, value) for key, value in rules.settings if KEYS[key].can_occur}
            for key, control in shown.items():
                controls.show(control, dict(rules.settings)[key])
            assert rules.changed({key: controls.chosen(key, control) for key, control in shown.items()}) == rules

    drive(ledger, script)


def test_no_frame_complains_while_the_form_is_built(ledger):
    async def script(press):
        press.send(["f6"])
        frames = {frame async for frame in press.frames()}
        assert any("Sample deals" in frame for frame in frames)
        assert [frame for frame in frames if "cannot be" in frame] == []

    drive(ledger, script)
