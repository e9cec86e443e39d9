"""Killing the server over one request of a night, and judging it against a twin that served the whole night."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.crashes.findings import Fell, Kill, need, run
from tests.crashes.moments import lengths_since, watch
from tests.crashes.phones import Phones, Request, serving
from tests.crashes.states import LEDGER, litter_in, rows_of, traces_in
from tests.dealing import FOUR


@dataclass(frozen=True)
class Step:
    night: tuple[Request, ...]
    request: Request  # the one of them that is killed
    start: Callable[[Path], None]
    options: tuple[str, ...] = ()  # of the first `club serve`; they must last over a restart

    @property
    def earlier(self):
        return self.night[: self.night.index(self.request)]

    @property
    def later(self):
        return self.night[self.night.index(self.request) + 1 :]

    def rehearse(self, start, twin):
        """The twin is never restarted, or it would forget whatever the killed server forgets."""
        shutil.copytree(start, twin)
        with serving(twin, self.options) as (_, link):
            phones = Phones(link, FOUR)
            phones.play(self.earlier)
            before = _state(twin, phones)
            connection = phones.send(self.request)
            lengths = lengths_since(watch(twin, connection.sock))
            answer = phones.answer(self.request, connection)
            need(answer.status == 200, f"the twin's request gets {answer}")
            after = _state(twin, phones)
            phones.play(self.later)
            need(before != after, "the request changed nothing")
            return Rehearsed(self, start, lengths, before, after, _state(twin, phones))


@dataclass(frozen=True)
class Rehearsed:
    step: Step
    start: Path
    lengths: dict
    before: tuple
    after: tuple
    at_the_end: tuple

    def kill(self, folder, moment):
        request = self.step.request
        shutil.copytree(self.start, folder)
        with serving(folder, self.step.options) as (server, link):
            phones = Phones(link, FOUR)
            phones.play(self.step.earlier)
            connection = phones.send(request)
            moment.wait(folder, connection.sock)
            printed = server.kill()
            answer = phones.answer(request, connection)
        need(server.was_killed, f"the server stopped by itself: {printed}")
        need(answer.status in (200, None), f"the request gets {answer}")
        traces = traces_in(folder)
        with serving(folder) as (_, new_link):
            need(new_link.path == link.path, "lost: the link has changed")
            phones.link = new_link  # only the port is new
            _give_suits_again(phones, self.step.earlier)
            fell = self._judge(_state(folder, phones), acknowledged=answer.status == 200)
            run(folder, "verify")
            self._carry_on(folder, phones, fell)
        return Kill(fell, traces, litter_in(folder))

    def _judge(self, left, acknowledged):
        if acknowledged:
            need(left == self.after, "lost: it was acknowledged, but the table is not as after it")
            return Fell.ACKNOWLEDGED
        need(left in (self.before, self.after), "partial: the table is neither as before nor as after")
        return Fell.UNDONE if left == self.before else Fell.DONE

    def _carry_on(self, folder, phones, fell):
        """Sends the request again and plays on, since booking a hidden hand proves that it was kept card for card."""
        again = phones.ask(self.step.request)
        welcome = (200,) if fell is Fell.UNDONE else (200, 409)  # 409 if the table is on the next deal
        need(again.status in welcome, f"sent again, the request gets {again}")
        need(_state(folder, phones) == self.after, "sent again, the request does not count exactly once")
        phones.play(self.step.later)
        need(_state(folder, phones) == self.at_the_end, "played on, the night is not the twin's")


def _state(folder, phones):
    phones.tables()  # each phone is heard from, which opens its hand
    return phones.tables(), rows_of(folder / LEDGER)


def _give_suits_again(phones, earlier):
    """A suit for a tie tells of a hidden hand, so it is never on the disk, and a restart asks for it again."""
    phones.tables()
    for request in earlier:
        if request.route == "api/suit":
            need(phones.ask(request).status in (200, 409), "a suit is not taken again")  # 409 if the deal was booked
