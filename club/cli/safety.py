"""Commands that check, copy and restore the ledger."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from club.cli import shared as s
from club.domain.reports.words import count
from club.language import tr
from engine import Refusal
from engine.messages import msg


def verify(
    context: Context,
    seal: Annotated[
        str | None, Option("--seal", metavar="SEAL", help="From a summary: list what came after it.")
    ] = None,
) -> None:
    """Check the file, the hash chains, the totals and every score."""
    from club.ledger import verify as checks

    with s.progress("Verifying") as progress:
        report = checks.verify(s.open_ledger(context), seal, progress)
    for line in report.faults:
        print(line)
    for line in report.worth_amending:
        print(f"worth amending: {line}")
    if report.sealed_session:
        since = "Entries since:" if report.since_seal else "No entry has been made since."
        print(f"Session {report.sealed_session} had this seal. {since}", *report.since_seal, sep="\n  ")
    if report.faults:
        raise Refusal(f"the ledger fails {count(len(report.faults), 'check')}; club restore brings back a backup")
    print(f"The ledger is sound: {count(report.sessions, 'session')}, with every entry and total checked.")


def backup(
    context: Context,
    file: Annotated[Path | None, Argument(metavar="FILE", help="By default, in the folder beside the ledger.")] = None,
    force: s.Force = False,
) -> None:
    """Copy the ledger. It is safe while the app runs."""
    from club.ledger import backups, rule_copies

    print(backups.backup(s.open_ledger(context).path, file, force))
    for path in rule_copies.left_out():
        s.tell(tr(msg("The house rules {path} are not in the backup; check the file and its name.", path=path)))


def restore(context: Context, file: Annotated[Path, Argument(metavar="FILE", help="A backup.")]) -> None:
    """Put a backup in the ledger's place. It checks the backup and saves the ledger first."""
    from club.ledger import restore as restoring

    with s.progress("Checking") as progress:
        saved, rules = restoring.restore(context.obj.path, file, progress)
    print(f"restored {file}" + (f"; what it replaced is saved as {saved}" if saved else ""))
    for outcome in rules:
        print(tr(outcome.told))
    if any(outcome.failed for outcome in rules):
        raise Refusal(msg("The ledger is restored, but not all of its house rules are; see the lines above."))
