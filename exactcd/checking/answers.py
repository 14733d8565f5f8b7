"""A student's answer, read in the light of what was asked for."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import permutations
from string import ascii_uppercase
from typing import NamedTuple

from exactcd import limits
from exactcd.checking.comparing import against, has_formula
from exactcd.checking.verdicts import RIGHT, WrongShape, leaves, read_stated
from exactcd.checking.verify import Result
from exactcd.errors import InputError, nearest, quoted
from exactcd.exact import ONE, Value
from exactcd.exact.formula import variable
from exactcd.exact.rational import Fraction
from exactcd.exact.rounding import rounded, truncated, unit
from exactcd.exact.values import entry_of
from exactcd.notation import Chain, Stated, Typed, read, read_number
from exactcd.notation.decimals import from_scaled, scaled_digits
from exactcd.notation.stated import AS_ASCII

_BLANK = frozenset(("", "-", "–", "—"))  # course systems save a dash for no answer
_AS_ASCII = AS_ASCII | {ord("₀") + k: ord("0") + k for k in range(10)}  # Unicode's own folding would make 32 of 3²
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?: \d{{4}}([-/.])\d\d?\1\d\d? | \d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}
           | (?:\d\d?[-. ]+)?{MONTH}[-, ]+\d+(?:[-, ]+\d+)? | \d\d?[-. ]+{MONTH}
         ) (?:[T ]\d\d?:\d\d.*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DAY_NUMBER = re.compile(r"4[0-9]{4}")  # the years 2009 to 2036, as a spreadsheet counts days
_DATE_MEND = "a spreadsheet may have made it of a fraction, so look up what the student typed"
_NAME = re.compile(
    r"(?:^|(?<=[\s,;(\[]))\\?(?:beta|alpha|lambda|rss|df|[βαλabeqry])(?:\u0302|[_ ]?hat)?[_{ ]{0,2}(\d*)\}? ?[=≈] ?",
    re.IGNORECASE,
)
_MEMBER = re.compile(r"(?<![\w\\])\\?(?:beta|[βbx])_?(?=\d)", re.IGNORECASE)  # of a set of slopes
_GOES_ON = re.compile(r"(\.\d+)(?:\.\.\.|…)")
_LETTER = re.compile(
    r"(?:(?:option|choice|answer):? )?[(\[]?([a-z])(?:[)\].:]|(?: [-–])?(?= (?![=≈])))?(?:\s+(?![=≈])(.*))?",
    re.IGNORECASE | re.DOTALL,
)
_ENTRY = re.compile(r"[^,;\[\]]+")
_TWO_FORMS = re.compile(r"(.+?) \( ?[~≈=]?((?:[^()]|\([^()]*\))+)\) *")
_FLOAT_PLACES = 12  # a double has some 16 digits, and arithmetic spoils the last few
_TIGHT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d/.])(?<!\d,)(\d+),(\d+)(?![\d/.]|,\d)")
_THOUSANDS = re.compile(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)")
_SPACED = re.compile(r"\d\s+[-−]?\d")


class Reading(NamedTuple):
    stated: Stated
    note: str = ""  # how it was taken, where that is not as it was typed
    choice: int | None = None


def is_blank(text: str) -> bool:
    return text.strip() in _BLANK


def wants_formula(part: Result) -> bool:
    return part.stated is not None and has_formula(part.stated)


def read_answer(text: str, part: Result, choices: tuple[object, ...] = (), *, decimal_commas: bool = False) -> Reading:
    """The answer to the part whose key is given. With `decimal_commas`, 1,250 is known to be a decimal."""
    text = text.translate(_AS_ASCII).strip()
    if len(text) > limits.ANSWER_CHARACTERS:
        raise InputError(f"the answer is over {limits.ANSWER_CHARACTERS:,} characters")
    if choices and (letter := _LETTER.fullmatch(text)):
        return _chosen(letter[1].upper(), letter[2], part, choices, decimal_commas)
    if part.claim.key.name == "best":
        return Reading(_candidate(text, part))
    if _DATE.fullmatch(text) or (_DAY_NUMBER.fullmatch(text) and _is_small(part.value)):
        raise InputError("this looks like a date", _DATE_MEND)
    if "=" in text or "≈" in text:
        text = _without_names(text.removeprefix("="))
    if part.claim.key.axes == ("set",):
        text = _MEMBER.sub("", text)
    text = _GOES_ON.sub(r"\1", text)
    if " (" in text:
        text = _ENTRY.sub(_said_once, text)
    reading = _with_commas(text, part, decimal_commas) if _TIGHT_COMMA.search(text) else Reading(read(text))
    _check_kind(reading.stated, text, part)
    return reading


def _chosen(letter: str, rest: str | None, part: Result, choices: tuple[object, ...], decimal_commas: bool) -> Reading:
    """A choice by its letter. What follows the letter must be that choice's own value, as a form tool adds it."""
    if (place := ascii_uppercase.find(letter)) not in range(len(choices)):
        raise InputError(f"there is no choice {letter}", f"they run from A to {ascii_uppercase[len(choices) - 1]}")
    key = part.claim.key
    chosen = read_stated(choices[place], key)
    if rest:
        with suppress(InputError):
            added = read_answer(rest, part, decimal_commas=decimal_commas).stated
            if added == chosen or against(as_rounded(added), key, value_of(chosen)).verdict in RIGHT:
                return Reading(chosen, choice=place)
        raise InputError(f"{quoted(rest)} is not the value of choice {letter}", "give the letter alone")
    return Reading(chosen, choice=place)


def value_of(stated: Stated) -> Value:
    """The value that a choice is written as."""
    if isinstance(stated, list):
        return tuple(value_of(entry) for entry in stated)
    if isinstance(stated, Chain):
        return value_of(stated.sides[-1])
    return stated.value if isinstance(stated, Typed) else stated.at(variable(ONE))


def _is_small(value: object) -> bool:
    return isinstance(value, Fraction) and abs(value) < 10_000


def _candidate(text: str, part: Result) -> Typed:
    points = part.work.givens.points
    if text.casefold() not in map(str.casefold, points):
        raise InputError(f"{quoted(text)} is no candidate", nearest(text, points))
    return Typed(text)


def _without_names(text: str) -> str:
    """
    >>> _without_names("b1 = 1, b2 = 2/3"), _without_names("Q ≈ 0.704")
    ('1, 2/3', '0.704')
    """
    numbers = _NAME.findall(text)
    if numbers[1:] and numbers != [str(j + 1) for j in range(len(numbers))]:
        raise InputError("the values are named out of order", "list them in order, as [1, 2/3]")
    return _NAME.sub("", text) if numbers[1:] or _NAME.match(text) else text


def _said_once(entry: re.Match[str]) -> str:
    """A value beside its own decimal, one of them in brackets, is that value. Any other bracket is a factor.

    >>> _ENTRY.sub(_said_once, "[11/18 (0.611), 0.67 (2/3), 2 (0.5)]")
    '[11/18,2/3, 2 (0.5)]'
    """
    forms = _TWO_FORMS.fullmatch(entry[0])
    for whole, short in permutations(forms.groups()) if forms else ():
        with suppress(InputError):
            digits, places = scaled_digits(short.strip()) or (0, 0)
            if places > 0 and (scaled_digits(whole.strip()) or (0, 0))[1] <= 0:
                value, near = read_number(whole), from_scaled(digits, places)
                if 2 * abs(value - near) <= unit(places) or near == truncated(value, places):
                    return whole
    return entry[0]


def _with_commas(text: str, part: Result, decimal_commas: bool) -> Reading:
    """A comma between digits parts entries or marks decimals. At most one of the two gives the entries that are due."""
    readings = [(_TIGHT_COMMA.sub(", ", text), "")]
    if "." not in text and (decimal_commas or not _THOUSANDS.search(text)):
        pointed = _DECIMAL_COMMA.sub(r"\1.\2", text)
        readings.append((pointed, f"read as {pointed}"))
    if part.claim.key.axes == ("set",):
        return Reading(read(readings[0][0]))
    for spelling, note in readings:
        with suppress(InputError, WrongShape):
            leaves(stated := read(spelling), part.value, part.claim.key)
            return Reading(stated, note)
    cause = f"a comma in {quoted(text)} may mark decimals, thousands or entries"
    raise InputError(cause, "write decimals with a point, and a space after each comma")


def _check_kind(stated: Stated, text: str, part: Result) -> None:
    if has_formula(stated) and not wants_formula(part):
        raise InputError("a number is due, not a formula in lambda")
    try:
        found = leaves(stated, part.value, part.claim.key)
    except WrongShape as shape:
        if _SPACED.search(text) and isinstance(part.value, tuple):
            raise InputError(str(shape), "put a comma and a space between entries") from None
        return
    for entry, own in found:
        due = isinstance(entry_of(part.value, entry), bool)
        if due != (isinstance(own, Typed) and isinstance(own.value, bool)):
            raise InputError("yes or no is due" if due else "a number is due, not yes or no")


def _each_decimal(stated: Stated, change: Callable[[Typed], Typed]) -> Stated:
    if isinstance(stated, Typed):
        return stated if stated.places is None else change(stated)
    if isinstance(stated, Chain):
        return Chain([_each_decimal(side, change) for side in stated.sides])
    return [_each_decimal(entry, change) for entry in stated] if isinstance(stated, list) else stated


def _fewest_places(stated: Stated) -> int:
    if isinstance(stated, list):
        return min(map(_fewest_places, stated), default=0)
    return stated.places if isinstance(stated, Typed) and stated.point and stated.places else limits.EXPONENT


def as_rounded(stated: Stated) -> Stated:
    """With every decimal taken as a rounding, however short."""
    return _each_decimal(stated, lambda own: own._replace(marked=True) if own.point and own.value else own)


def without_noise(stated: Stated) -> Stated:
    """With the last digits of floating point rounded off: software prints 11/18 as 0.6111111111111112."""

    def shortened(own: Typed) -> Typed:
        if own.places and own.places > _FLOAT_PLACES and isinstance(own.value, Fraction):
            return Typed(rounded(own.value, _FLOAT_PLACES), _FLOAT_PLACES, point=True)
        return own

    return _each_decimal(stated, shortened)


def to_places(stated: Stated, places: int) -> Stated:
    """With every shorter decimal filled up with zeros, which people and spreadsheets leave off.

    So 0.67 stands for 0.670: it passes for 0.6704, and not for 2/3. In a chain the most precise side is the answer.
    """

    def filled(own: Typed) -> Typed:
        assert own.places is not None
        return own if own.places >= places else Typed(own.value, places, point=True)

    if not isinstance(stated, Chain):
        return _each_decimal(stated, filled)
    best = max(stated.sides, key=_fewest_places)
    return Chain([_each_decimal(side, filled) if side is best else as_rounded(side) for side in stated.sides])
