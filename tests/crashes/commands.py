"""Killing a command, and judging what it left against a twin that ran to the end."""

import shlex
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.crashes.children import club
from tests.crashes.findings import Fell, Kill, need, run
from tests.crashes.moments import lengths_since, watch
from tests.crashes.states import LEDGER, files_in, litter_in, names, traces_in


@dataclass(frozen=True)
class Command:
    line: str
    start: Callable[[Path], None]  # fills the folder that it works in
    saves_first: bool = False  # it may change the ledger only once that is backed up
    repeatable: bool = False  # running it again when it is done must add nothing
    confirms_with: str = ""  # by default, anything that it prints

    def rehearse(self, start, twin):
        shutil.copytree(start, twin)
        with club(twin, *shlex.split(self.line)) as child:
            seen = watch(twin, child.output)
            printed = child.wait()
            lengths = lengths_since(seen)
        need(child.code == 0, f"club {self.line} exits with {child.code}: {printed}")
        before, after = files_in(start), files_in(twin)
        need(before != after, "the command wrote nothing")
        return Rehearsed(self, start, lengths, before, after)


@dataclass(frozen=True)
class Rehearsed:
    command: Command
    start: Path
    lengths: dict
    before: set
    after: set

    def kill(self, folder, moment):
        """Runs the command, kills it at that moment, and judges what is left. Returns None if it ended first."""
        args = shlex.split(self.command.line)
        shutil.copytree(self.start, folder)
        with club(folder, *args) as child:
            moment.wait(folder, child.output)
            printed = child.kill()
        if not child.was_killed:
            need(child.code == 0, f"it exits with {child.code}: {printed}")
            need(files_in(folder) == self.after, "it ended well, but its work is not the twin's")
            return None
        traces, left = traces_in(folder), files_in(folder)
        fell = self._judge(left, acknowledged=bool(printed) and self.command.confirms_with in printed)
        need(not printed or LEDGER not in names(self.after - left), "lost: it spoke before the ledger was written")
        run(folder, "verify")
        if left != self.after or self.command.repeatable:
            run(folder, *args)
        missing = self.after - files_in(folder)
        need(not missing, f"finished after the kill, {names(missing)} is not as the twin's")
        return Kill(fell, traces, litter_in(folder))

    def _judge(self, left, acknowledged):
        partial = left - self.before - self.after
        need(not partial, f"partial: {names(partial)} is neither as before nor as after")
        lost = set(names(self.before)) - set(names(left))
        need(not lost, f"lost: {sorted(lost)} is gone")
        to_do = names(self.after - left)
        if acknowledged:
            need(not to_do, f"lost: it was acknowledged, but {to_do} is not written")
            return Fell.ACKNOWLEDGED
        if self.command.saves_first and LEDGER not in to_do:
            need(not any(".backups/" in name for name in to_do), "lost: the ledger was replaced before it was saved")
        if left == self.before:
            return Fell.UNDONE
        return Fell.BETWEEN if to_do else Fell.DONE
