"""What an import must ask: whether a name or a payment in a file is one that the ledger already has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from club.domain.players.names import name_key
from engine import Refusal
from engine.wording.messages import joined, msg

ALL = "all"


class Doubt(NamedTuple):
    """A question that the user must answer before an import goes on."""

    key: str  # the new name, or the number of the ledger's own payment
    question: str  # to which yes means that they are the same


class InDoubt(Refusal):
    """An import added nothing, since these questions have no answer."""

    def __init__(self, doubts: list[Doubt]) -> None:
        self.doubts = doubts
        asked = (msg("[{key}] {question}", key=key, question=question) for key, question in doubts)
        cure = msg(
            "nothing was added; answer each with --same KEY or --different KEY, where KEY is in brackets, or is all:"
        )
        super().__init__(joined((cure, *asked), "\n  "))


@dataclass(frozen=True)
class Answers:
    """The user's answers for one attempt at an import. It also collects the questions that have none."""

    same: Mapping[str, bool] = field(default_factory=dict)  # by `name_key` of a doubt's key
    _unanswered: list[Doubt] = field(default_factory=list)

    def is_same(self, key: str, question: str) -> bool:
        """Returns the answer to a question. With none it says yes, so that later doubts are found too."""
        answer = self.same.get(name_key(key), self.same.get(ALL))
        if answer is None:
            self._unanswered.append(Doubt(key, question))
        return answer is not False

    def need_all(self) -> None:
        """Raises `InDoubt` if any question had no answer."""
        if self._unanswered:
            raise InDoubt(self._unanswered)
