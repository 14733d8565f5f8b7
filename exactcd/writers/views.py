"""What a layout sees: a booklet whose texts are already in the format's own markup.

A view for students holds nothing of the key, so no layout can print it.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from string import ascii_lowercase
from typing import NamedTuple, Protocol

from exactcd.notation import plain
from exactcd.text.booklet import Figure, Paper, Part, Question, Show

SEVERAL = "(one of several)"


class Dialect(Protocol):
    """One format's way to write each kind of content."""

    def block(self, markdown: str, /) -> str: ...
    def inline(self, markdown: str, /) -> str: ...
    def text(self, plain: str, /) -> str: ...
    def table(self, rows: Sequence[Sequence[str]], alignments: str, /) -> str: ...
    def figure(self, figure: Figure, /) -> str: ...


class OptionView(NamedTuple):
    letter: str
    text: str
    right: bool
    lesson: str


class PartView(NamedTuple):
    label: str  # "(a)", or empty for a question's only part
    prompt: str
    options: tuple[OptionView, ...]
    across: int  # how many options fit side by side
    answer: str


class QuestionView(NamedTuple):
    number: int
    title: str
    marks: str  # "4 marks", or empty
    text: str
    note: str
    parts: tuple[PartView, ...]
    room: int  # millimetres to work in
    short: bool  # sure to fit on one page
    answer: str
    steps: tuple[str, ...]
    figures: tuple[str, ...]


class PaperView(NamedTuple):
    number: int  # from 1
    title: str
    instructions: str
    version: str
    student: str
    label: str  # the student and the version, as far as they are known
    marks: str
    duplex: bool  # long enough to print on both sides, and followed by another student's paper


def letter(index: int) -> str:
    """
    >>> letter(0), letter(25), letter(26)
    ('a', 'z', 'aa')
    """
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_lowercase[index % 26]


def part_label(question: Question, index: int) -> str:
    return f"({letter(index)})" if len(question.parts) > 1 else ""


def paper_label(paper: Paper) -> str:
    return ", ".join(filter(None, (paper.student, paper.version and f"Version {paper.version}")))


def answer_of(part: Part) -> str:
    """Markdown: the answer, after the letter of the right choice if there are choices."""
    letters = [f"**{letter(i).upper()}**:" for i, option in enumerate(part.options) if option.right]
    return " ".join([*letters, part.answer, *([] if part.unique else [SEVERAL])])


def marks_of(questions: Sequence[Question]) -> str:
    """Their marks in all, or nothing if any has none."""
    marks = [question.marks for question in questions if question.marks is not None]
    if not marks or any(question.marks is None for question in questions):
        return ""
    total = sum(marks, Fraction(0))
    whole, hundredths = divmod(total * 100, 100)
    amount = f"{whole}.{int(hundredths):02}".rstrip("0").rstrip(".") if hundredths.denominator == 1 else plain(total)
    return f"{amount} mark" + "s" * (total != 1)


def question_view(question: Question, show: Show, dialect: Dialect) -> QuestionView:
    solved = show == "solutions"
    typed = any(not part.options for part in question.parts) or not question.parts
    texts = [question.text, question.title, *(part.prompt for part in question.parts)]
    texts += (option.text for option in chain.from_iterable(part.options for part in question.parts))
    lines = sum(1 + len(text) // 80 + text.count("\n") + text.count("\\\\") for text in texts)
    return QuestionView(
        number=question.number,
        title=dialect.text(question.title),
        marks=marks_of([question]),
        text=dialect.block(question.text),
        note="" if solved else dialect.text(question.note),
        parts=tuple(_part_view(question, i, solved, dialect) for i in range(len(question.parts))),
        room=0 if solved else 30 + 7 * min(int(question.marks or 2), 6) if typed else 20,
        short=lines <= 20,
        answer=dialect.block(question.answer) if solved else "",
        steps=tuple(map(dialect.block, question.steps())) if solved else (),
        figures=tuple(map(dialect.figure, question.figures)) if solved else (),
    )


def _part_view(question: Question, index: int, solved: bool, dialect: Dialect) -> PartView:
    part = question.parts[index]
    options = tuple(
        OptionView(
            letter(i).upper(),
            dialect.inline(option.text),
            solved and option.right,
            dialect.text(option.lesson) if solved else "",
        )
        for i, option in enumerate(part.options)
    )
    longest = max((len(option.text) for option in part.options), default=0)
    fitting = 1 if solved or longest > 90 else 2 if longest > 25 else 5
    across = len(options) if len(options) <= fitting else min(fitting, 3)
    answer = dialect.inline(answer_of(part)) if solved else ""
    return PartView(part_label(question, index), dialect.inline(part.prompt), options, across, answer)
