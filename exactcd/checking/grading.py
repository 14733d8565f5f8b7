"""Marking the answers to one problem. They are checked as claims, so that later ones may follow from earlier ones."""

from collections.abc import Sequence
from typing import Literal

from exactcd.checking.answers import Reading, as_rounded, is_blank, read_answer, to_places, wants_formula, without_noise
from exactcd.checking.comparing import Comparison, against, compare, has_formula
from exactcd.checking.mistakes import MISTAKES
from exactcd.checking.sieve import Sieve
from exactcd.checking.verdicts import RIGHT, Verdict, worst
from exactcd.checking.verify import Result, verify_problem
from exactcd.errors import InputError
from exactcd.exact import ONE, ZERO
from exactcd.exact.caching import once
from exactcd.exact.rational import Fraction
from exactcd.notation import Stated
from exactcd.quantities.problem import Problem
from exactcd.quantities.table import Index

Outcome = Verdict | Literal["blank", "unreadable"]


class Answer:
    """One text as the answer to one part, before the other parts are looked at. Students who type alike share it."""

    def __init__(self, text: str, part: Result, marker: "Marker") -> None:
        self.text = text
        self.part = part
        self.reading: Reading | None = None
        self.fault = ""  # why it could not be read
        self.marker = marker
        if not is_blank(text):
            try:
                self.reading = read_answer(text, part, marker.choices, decimal_commas=marker.decimal_commas)
                if has_formula(self.reading.stated):
                    self.compared(self.reading.stated)
            except InputError as failure:
                self.reading, self.fault = None, str(failure)

    @once
    def stated(self) -> Stated:
        """The value, held to the precision that was asked for. A choice stands as its author wrote it."""
        assert self.reading
        stated = self.reading.stated
        if self.reading.choice is not None:
            return stated
        stated = to_places(stated, self.marker.places)
        shorter = without_noise(stated)
        return stated if shorter == stated or self.compared(stated).verdict in RIGHT else shorter

    def compared(self, stated: Stated) -> Comparison:
        """Where a formula is due, the number that it has at the given lambda is not it."""
        part = self.part
        if has_formula(stated):
            return compare(stated, part.claim.key, part.work, part.tolerance)
        return against(stated, part.claim.key, part.value, part.tolerance)

    @once
    def too_short(self) -> bool:
        """Whether a wrong answer is right but for its number of decimals."""
        return self.reading is not None and self.compared(as_rounded(self.reading.stated)).verdict in RIGHT

    @once
    def mistakes(self) -> dict[str, str]:
        """The named mistakes that give a wrong answer, each with its detail or empty text."""
        assert self.reading
        sieve, choice = self.marker.sieves[self.part], self.reading.choice
        if choice is not None and (name := self.marker.problem.choices[choice].mistake) in MISTAKES:
            return {name: ""}
        if not self.too_short:
            typed, shorter = self.reading.stated, without_noise(self.reading.stated)
            return sieve.diagnose(typed) or ({} if shorter == typed else sieve.diagnose(shorter))
        # 0.5 for 0.52 is the slip that gives exactly 1/2, if one does. Some lambda or other nearly always would.
        found = sieve.diagnose(self.stated)
        return {name: detail for name, detail in found.items() if name != "other-lambda"}


class Mark:
    """What an answer earns: `share` of its part's marks."""

    def __init__(self, answer: Answer, comparison: Comparison | None = None, trivial: Sequence[Index] = ()) -> None:
        axes = answer.part.claim.key.axes
        self.answer = answer
        self.trivial = bool(trivial)  # whether it follows only because an earlier slip left nothing to work out
        # Where the question does not tell how many entries are due, their number is part of the answer.
        self.misshapen = comparison.note if comparison and axes[:1] not in (("list",), ("set",)) else ""
        self.lost: list[Index] = []  # the entries that earn nothing, if there are several
        self.share: Fraction = ZERO
        self.verdict: Outcome = "unreadable" if answer.fault else "blank"
        if comparison is None:
            return
        self.verdict = "wrong" if trivial else comparison.verdict
        entries: dict[Index, list[Verdict]] = {}
        if self.verdict != "wrong":
            self.share = ONE
        elif axes != ("set",) and not answer.marker.choices:
            for leaf, verdict in zip(comparison.leaves, comparison.verdicts):
                entries.setdefault(leaf.entry, []).append(verdict)
        if len(entries) > 1:
            self.lost = [entry for entry, own in entries.items() if entry in trivial or worst(own) == "wrong"]
            self.share = 1 - Fraction(len(self.lost), len(entries))

    @property
    def mistakes(self) -> dict[str, str]:
        return self.answer.mistakes if self.verdict == "wrong" and not self.misshapen else {}

    @property
    def too_short(self) -> bool:
        return self.verdict == "wrong" and not self.mistakes and self.answer.too_short


class Marker:
    """Marks answers to the `parts` of a problem, which are its verified results. A decimal needs so many `places`.

    With `lenient`, a value follows from a slip even where the slip left nothing to work out.
    """

    def __init__(
        self,
        problem: Problem,
        parts: Sequence[Result],
        places: int,
        *,
        decimal_commas: bool = False,
        lenient: bool = False,
    ) -> None:
        self.lenient = lenient
        self.problem = problem
        self.parts = parts
        self.places = places
        self.decimal_commas = decimal_commas
        self.choices = tuple(choice.value for choice in problem.choices)
        self.sieves = {part: Sieve(part) for part in parts}
        self._answers: dict[tuple[int, str], Answer] = {}
        self._marks: dict[tuple[str, ...], list[Mark]] = {}

    @property
    def worth(self) -> Fraction:
        """The marks of one part."""
        marks = self.problem.marks
        return (marks if isinstance(marks, Fraction) else ONE) / len(self.parts)

    def mark(self, *texts: str) -> list[Mark]:
        """A mark for each text. They answer the parts in order, from the first."""
        if texts not in self._marks:
            self._marks[texts] = self._marked([self._answer(i, text) for i, text in enumerate(texts)])
        return self._marks[texts]

    def _answer(self, i: int, text: str) -> Answer:
        if (i, text) not in self._answers:
            self._answers[i, text] = Answer(text, self.parts[i], self)
        return self._answers[i, text]

    def _marked(self, answers: list[Answer]) -> list[Mark]:
        numeric = [own for own in answers if own.reading and not wants_formula(own.part)]
        claims = [own.part.claim._replace(stated=own.stated, role="claims") for own in numeric]
        results = dict(zip(numeric, verify_problem(self.problem, claims).results))
        marks = []
        for own in answers:
            if result := results.get(own):
                marks.append(Mark(own, result.comparison, () if self.lenient else sorted(result.trivial)))
            else:
                marks.append(Mark(own, own.compared(own.stated) if own.reading else None))
        return marks


def asked(results: Sequence[Result]) -> list[Result]:
    """The parts of a question: its claims and what it asks, but not a source's steps."""
    return [result for result in results if result.claim.role != "steps"]
