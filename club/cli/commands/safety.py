"""Commands that check, copy and restore the ledger."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from engine import Refusal
from engine.wording.messages import joined, msg, plural


def verify(
    context: Context,
    seal: Annotated[
        str | None, Option("--seal", metavar="SEAL", help="From a summary: list what came after it.")
    ] = None,
) -> None:
    """Check the file, the hash chains, the totals and every score."""
    from club.ledger.integrity import verify as checks

    with s.progress(msg("Verifying")) as progress:
        report = checks.verify(s.open_ledger(context), seal, progress)
    s.say(*report.faults)
    for fault in report.worth_amending:
        s.say(msg("worth amending: {fault}", fault=fault))
    if report.since_seal:
        opening = msg("Session {number} had this seal. Entries since:", number=report.sealed_session)
        s.say(joined([opening, *report.since_seal], "\n  "))
    elif report.sealed_session:
        s.say(msg("Session {number} had this seal. No entry has been made since.", number=report.sealed_session))
    if report.faults:
        raise Refusal(
            plural(
                "the ledger fails {n:,} check; club restore brings back a backup",
                "the ledger fails {n:,} checks; club restore brings back a backup",
                len(report.faults),
            )
        )
    s.say(
        plural(
            "The ledger is sound: {n:,} session, with every entry and total checked.",
            "The ledger is sound: {n:,} sessions, with every entry and total checked.",
            report.sessions,
        )
    )


def backup(
    context: Context,
    file: Annotated[Path | None, Argument(metavar="FILE", help="By default, in the folder beside the ledger.")] = None,
    force: s.Force = False,
) -> None:
    """Copy the ledger. It is safe while the app runs."""
    from club.ledger.store import backups, rule_copies

    s.say(str(backups.backup(s.open_ledger(context).path, file, force)))
    for path in rule_copies.left_out():
        s.tell(msg("The house rules {path} are not in the backup; check the file and its name.", path=path))


def restore(
    context: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.")],
    force: Annotated[bool, Option("--force", help="Although each file has something that the other lacks.")] = False,
) -> None:
    """Put a backup in the ledger's place. It checks the backup and saves the ledger first."""
    from club.ledger.integrity import restore as restoring

    with s.progress(msg("Checking")) as progress:
        saved, taken_back, rules = restoring.restore(context.obj.path, file, force, progress)
    if taken_back:
        s.say(joined([msg("Taken back, and kept in the saved ledger:"), *taken_back], "\n  "))
    s.say(
        msg("restored {file}; what it replaced is saved as {saved}", file=file, saved=saved)
        if saved
        else msg("restored {file}", file=file)
    )
    for outcome in rules:
        s.say(outcome.told)
    if any(outcome.failed for outcome in rules):
        raise Refusal(msg("The ledger is restored, but not all of its house rules are; see the lines above."))
