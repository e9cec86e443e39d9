"""What a kill left, and what may be wrong with it."""

from dataclasses import dataclass
from enum import StrEnum

from tests.crashes.children import club


class Fault(Exception):
    pass


class Fell(StrEnum):
    UNDONE = "undone"
    BETWEEN = "between"  # one file of several is written, such as the ledger but not yet its backup
    DONE = "done"
    ACKNOWLEDGED = "acknowledged"


@dataclass(frozen=True)
class Traces:
    """The signs that a kill came inside a write."""

    journal: bool  # a transaction had begun to write
    hot: bool  # and had begun to commit, so the ledger's file may be torn until SQLite rolls it back
    temporary: bool  # a file was being saved


@dataclass(frozen=True)
class Kill:
    fell: Fell
    traces: Traces
    litter: int  # temporary files and folders still there when the work had been finished


def need(holds, fault):
    if not holds:
        raise Fault(fault)


def run(folder, *args):
    """A command that must succeed."""
    with club(folder, *args) as child:
        printed = child.wait()
    need(child.code == 0, f"club {args[0]} exits with {child.code}: {printed.strip()}")
