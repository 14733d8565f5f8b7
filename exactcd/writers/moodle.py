"""Moodle XML: a category for each slot, with each variant as the simplest question type that marks it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from math import lcm
from pathlib import Path
from typing import NamedTuple

from exactcd.exact.integers import to_digits
from exactcd.exact.rational import Fraction
from exactcd.progress import tracked
from exactcd.text.booklet import Booklet, Question, Show
from exactcd.text.document import checked
from exactcd.writers.blanks import (
    GUARD_DIGITS,
    UNIT,
    Choice,
    Field,
    Number,
    Words,
    apart,
    blanks,
    fields,
    form_html,
    numbers,
    places_for,
    scaled,
)
from exactcd.writers.markup import COURSE, naming
from exactcd.writers.variants import asked_html, key_html, points, slots, steps_html

# Half a unit in the last place, and one guard digit more for the rounding of the key itself.
_TOLERANCE = UNIT // 2 + 1
# Matches any text. A cloze box is as wide as its longest answer, so this also hides the right one's length.
_ANY_TEXT = "*" * 24
_CLOZE_OPENING = re.compile(r"\{(?=[0-9]*:[A-Z]|#[0-9])")
_BOX = "\ufdd2"  # a noncharacter, which no user's text holds
_lesson = lru_cache(COURSE.text)


class _Answer(NamedTuple):
    right: bool
    text: str
    feedback: str = ""  # HTML
    tolerance: str = ""


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    title = booklet.title or "exactcd"
    pieces = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    if booklet.instructions:
        pieces += _category(title), _question("description", "Instructions", COURSE.block(booklet.instructions), "", "")
    bank = [(slot, index, question) for slot in slots(booklet) for index, question in enumerate(slot.variants, 1)]
    for slot, index, question in tracked(bank, "Writing questions", len(bank)):
        if index == 1:
            pieces.append(_category(title, slot.name))
        with naming(question):
            name = f"{question.title or slot.name} {index:0{len(str(len(slot.variants)))}}"
            pieces.append(_variant(question, name, show, booklet.decimals))
    return "\n".join([*pieces, "</quiz>\n"]).encode()


def _variant(question: Question, name: str, show: Show, decimals: int) -> str:
    solution = key_html(question, COURSE) + "".join(steps_html(question, show, COURSE))
    marks = f"<defaultgrade>{points(question.marks)}</defaultgrade>"
    found = fields(question)
    places = places_for(numbers(found), decimals) if found else None
    if not found or places is None:
        settings = f"<responseformat>editor</responseformat>{_html('graderinfo', solution)}"
        return _question("essay", name, asked_html(question, COURSE), solution, marks + settings)
    note = f"Type a decimal, not a fraction. If you round, keep at least {places} places." if numbers(found) else ""
    first, *others = blanks(found)
    if others:
        return _question("cloze", name, _cloze(question, found, note, places), solution, marks)
    answers = list(_answers(first.answer, places))
    if isinstance(first.answer, Number):
        kind, settings = "numerical", "<showunits>3</showunits><unitgradingtype>0</unitgradingtype>"
        answers.append(_Answer(False, "*"))
    elif isinstance(first.answer, Words):
        kind, settings = "shortanswer", "<usecase>0</usecase>"
    else:
        kind = "multichoice"
        settings = "<single>true</single><shuffleanswers>0</shuffleanswers><answernumbering>ABCD</answernumbering>"
    text = form_html(question, found, [""], note, COURSE)
    return _question(kind, name, text, solution, marks + settings + "".join(map(_answer_xml, answers)))


def _answers(answer: Number | Words | Choice, places: int) -> Iterator[_Answer]:
    """Moodle takes the first answer that matches, so the right ones come first."""
    if isinstance(answer, Choice):
        for option in answer.options:
            yield _Answer(option.right, COURSE.inline(option.text), _lesson(option.lesson))
    elif isinstance(answer, Words):
        yield from (_Answer(True, spelling) for spelling in answer.spellings)
        for spellings, lesson in answer.slips:
            yield from (_Answer(False, spelling, _lesson(lesson)) for spelling in spellings)
        yield _Answer(False, _ANY_TEXT)
    else:
        tolerance = _decimal(_TOLERANCE, places)
        yield _Answer(True, _decimal(scaled(answer.value, places), places), "", tolerance)
        for value, lessons in _slips_apart(answer, places).items():
            yield _Answer(False, _decimal(value, places), _lesson(" Or: ".join(lessons)), tolerance)


def _slips_apart(number: Number, places: int) -> dict[int, list[str]]:
    """Slips that give nearly one value share an interval, and its feedback has each lesson."""
    lessons: dict[int, list[str]] = {}
    for value, lesson in number.slips:
        own = scaled(value, places)
        shared = lessons.setdefault(next((other for other in lessons if not apart(own, other)), own), [])
        if lesson not in shared:
            shared.append(lesson)
    return lessons


def _decimal(guarded: int, places: int) -> str:
    """Every key has all its places, since a cloze box's width follows its key's."""
    whole, part = divmod(abs(guarded), 10 ** (places + GUARD_DIGITS))
    return f"{'-' * (guarded < 0)}{to_digits(whole)}.{part:0{places + GUARD_DIGITS}}"


def _cloze(question: Question, found: Sequence[Field], note: str, places: int) -> str:
    every = list(blanks(found))
    text = _CLOZE_OPENING.sub("&#123;", form_html(question, found, [_BOX] * len(every), note, COURSE))
    first, *between = text.split(_BOX)
    boxes = (_box(blank.answer, weight, places) for blank, weight in zip(every, _weights(found, question.marks)))
    return first + "".join(box + after for box, after in zip(boxes, between))


def _weights(found: Sequence[Field], marks: Fraction | None) -> list[int]:
    """Parts count equally. Weights are whole numbers, whose sum is the question's marks where that can be had."""
    shares = []
    for field in found:
        weights = [blank.weight for blank in blanks([field])]
        whole = sum(weights) * len(found)
        shares += [weight / whole for weight in weights]
    total = lcm(*(share.denominator for share in shares))
    if marks and marks % total == 0:
        total = marks.numerator
    return [share.numerator * total // share.denominator for share in shares]


def _box(answer: Number | Words | Choice, weight: int, places: int) -> str:
    kind = "NUMERICAL" if isinstance(answer, Number) else "SHORTANSWER"
    if isinstance(answer, Choice):  # a drop-down list cannot show mathematics
        kind = "MULTICHOICE" if all(option.text.isalpha() for option in answer.options) else "MULTICHOICE_V"
    alternatives = (
        ("=" if right else "%0%")
        + (f"{text}:{tolerance}" if tolerance else _in_box(text))
        + (f"#{_in_box(feedback)}" if feedback else "")
        for right, text, feedback, tolerance in _answers(answer, places)
    )
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _in_box(html: str) -> str:
    r"""Moodle decodes entities once, and then undoes \} and \#. It has no escape for ~, nor for a last backslash."""
    html = html.replace("&", "&amp;").replace("~", "&#126;").replace("}", r"\}").replace("#", r"\#")
    return html + " " if html.endswith("\\") else html


def _answer_xml(answer: _Answer) -> str:
    tolerance = f"<tolerance>{answer.tolerance}</tolerance>" if answer.tolerance else ""
    content = _text(answer.text) + tolerance + _html("feedback", answer.feedback)
    return f'<answer fraction="{100 * answer.right}">{content}</answer>'


def _question(kind: str, name: str, text: str, feedback: str, rest: str) -> str:
    head = f"<name>{_text(_label(name))}</name>{_html('questiontext', text)}{_html('generalfeedback', feedback)}"
    return f'<question type="{kind}">{head}{rest}</question>'


def _category(*names: str) -> str:
    """A slash in a name is doubled, and kept by a space from the slash between two names."""
    escaped = (re.sub("^/|/$", " / ", _label(name)).replace("/", "//") for name in names)
    return f'<question type="category"><category>{_text("/".join(["$course$/top", *escaped]))}</category></question>'


def _label(name: str) -> str:
    """Moodle strips tags from a name, and shows the rest as HTML."""
    return escape(" ".join(checked(name).split()), quote=False)


def _html(tag: str, html: str) -> str:
    return f'<{tag} format="html">{_text(html)}</{tag}>'


def _text(text: str) -> str:
    return f"<text>{escape(text, quote=False)}</text>"
