"""The answers to an import's doubts, from its options."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from club.cli import output as s
from club.domain.players.names import name_key
from engine.wording.messages import msg

Same = Annotated[list[str] | None, Option("--same", metavar="KEY", help="Answer a question with yes; or all.")]
Different = Annotated[list[str] | None, Option("--different", metavar="KEY", help="Answer one with no; or all.")]


def given(same: Sequence[str] | None, different: Sequence[str] | None) -> dict[str, bool]:
    yes, no = ({name_key(key) for keys in typed or () for key in keys.split(",")} for typed in (same, different))
    if yes & no:
        raise s.bad_usage(msg("--same and --different say opposite things about {key}", key=min(yes & no)))
    return dict.fromkeys(yes, True) | dict.fromkeys(no, False)
