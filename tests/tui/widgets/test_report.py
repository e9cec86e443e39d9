import asyncio

from textual.app import App

from club.tui.widgets.report import Report
from club.views.text import line


def test_a_report_that_is_redrawn_twice_about_a_layout_takes_its_last_height():
    async def run():
        app = App()
        async with app.run_test() as pilot:
            await app.mount(report := Report())
            await pilot.pause()
            report.redraw(lambda width: [line("one")])
            app.screen._clear_arrangement_cache()
            app.screen._refresh_layout()
            report.redraw(lambda width: [line("one"), line("two"), line("three")])
            await pilot.pause()
            return report.size.height

    assert asyncio.run(run()) == 3
