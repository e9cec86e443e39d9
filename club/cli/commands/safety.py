"""Commands that check, copy and restore the ledger."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import Force
from club.cli.output import progress_bar, say, tell
from club.cli.parsing import Command, example, expand_home
from club.cli.settings import open_ledger, settings_of
from engine import Refusal
from engine.wording.messages import joined, msg, plural

app = Typer()


@app.command("verify", cls=Command, epilog=example("club verify --seal 3f9a-12bc-77de"))
def verify(
    context: Context,
    seal: Annotated[
        str | None, Option("--seal", metavar="SEAL", help="From a summary: list what came after it.")
    ] = None,
) -> None:
    """Check the file, the hash chains, the totals and every score."""
    from club.ledger.integrity import verify as checks

    with progress_bar(msg("Verifying")) as progress:
        report = checks.verify(open_ledger(context), seal, progress)
    say(*report.faults)
    for fault in report.worth_amending:
        say(msg("worth amending: {fault}", fault=fault))
    if report.since_seal:
        opening = msg("Session {number} had this seal. Entries since:", number=report.sealed_session)
        say(joined([opening, *report.since_seal], "\n  "))
    elif report.sealed_session:
        say(msg("Session {number} had this seal. No entry has been made since.", number=report.sealed_session))
    if report.faults:
        raise Refusal(
            plural(
                "the ledger fails {n:,} check; club restore brings back a backup",
                "the ledger fails {n:,} checks; club restore brings back a backup",
                len(report.faults),
            )
        )
    say(
        plural(
            "The ledger is sound: {n:,} session, with every entry and total checked.",
            "The ledger is sound: {n:,} sessions, with every entry and total checked.",
            report.sessions,
        )
    )


@app.command("backup", cls=Command, epilog=example("club backup club-copy.db"))
def backup(
    context: Context,
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="By default, in the folder beside the ledger.", callback=expand_home)
    ] = None,
    force: Force = False,
) -> None:
    """Copy the ledger. It is safe while the app runs."""
    from club.ledger.store import backups, rule_copies

    say(str(backups.backup(open_ledger(context).path, file, force)))
    for path in rule_copies.left_out():
        tell(msg("The house rules {path} are not in the backup; check the file and its name.", path=path))


@app.command("restore", cls=Command, epilog=example("club restore club-copy.db"))
def restore(
    context: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.", callback=expand_home)],
    force: Annotated[bool, Option("--force", help="Although each file has something that the other lacks.")] = False,
) -> None:
    """Put a backup in the ledger's place. It checks the backup and saves the ledger first."""
    from club.ledger.integrity import restore as restoring

    with progress_bar(msg("Checking")) as progress:
        saved, taken_back, rules = restoring.restore(settings_of(context).path, file, force, progress)
    if taken_back:
        say(joined([msg("Taken back, and kept in the saved ledger:"), *taken_back], "\n  "))
    if saved:
        say(msg("restored {file}; what it replaced is saved as {saved}", file=file, saved=saved))
    else:
        say(msg("restored {file}", file=file))
    say(*(outcome.told for outcome in rules))
    if any(outcome.failed for outcome in rules):
        raise Refusal(msg("The ledger is restored, but not all of its house rules are; see the lines above."))
