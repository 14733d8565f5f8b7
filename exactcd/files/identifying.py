"""Which student each row of an answer sheet belongs to."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from exactcd.errors import InputError, quoted, together
from exactcd.files.grid import Grid, Row
from exactcd.files.headings import Kind, Naming, folded, namings
from exactcd.files.rosters import Roster

# Where nothing else decides. A bare ID is last, as form tools number their rows with it.
_PREFERRED: tuple[Kind, ...] = ("student", "number", "full name", "name", "login", "email", "halves", "id")
_TIME = re.compile(r"\d:\d\d")
_NOBODY = ("", "anonymous")


class Identified(NamedTuple):
    students: list[str]  # one for each row, or empty text
    columns: list[int]  # those that were used


def identify(grid: Grid, header: Row, rows: list[Row], students: Collection[str], roster: Roster | None) -> Identified:
    """`students` are those for whom the set has papers. A roster tells what else each of them goes by."""
    ways = sorted(namings(header.cells), key=lambda way: _PREFERRED.index(way.kind))
    if students:
        ways = [way for way in ways if not _counts_responses(way, header, rows)]
    if roster:
        return _by_roster(grid, header, rows, ways, _Class(roster, students))
    ways += [way._replace(columns=way.columns[::-1]) for way in ways if way.kind == "halves"]
    known = set(map(folded, students))

    def merit(way: Naming) -> tuple[bool, int, bool, bool, int]:
        """The column that matches the set's students best, or else that tells the most students apart."""
        names = {folded(way.of(row.cells)) for row in rows}.difference(_NOBODY)
        matched, named = len(names & known), way.kind != "id" and bool(names)
        return named and matched > 0, matched, way.kind == "student", named, len(names)

    best = max(ways, key=merit, default=Naming("student", ()))
    return Identified([best.of(row.cells) for row in rows], list(best.columns))


def _counts_responses(way: Naming, header: Row, rows: list[Row]) -> bool:
    """Microsoft Forms begins with ID and a start time, in any language. A 7 there is the seventh response."""
    if way.kind != "id" or (j := way.columns[0]) + 1 >= len(header.cells):
        return False
    ids = [(len(row.cells[j]), row.cells[j]) for row in rows]
    timed = ids == sorted(set(ids)) and all(_TIME.search(row.cells[j + 1]) for row in rows)
    return timed or folded(header.cells[j + 1]) == "start time"


def _loosely(name: str) -> str:
    """A spreadsheet drops the zeros in front of a number, and course systems put either half of a name first.

    >>> _loosely("007"), _loosely("Park, Zoë") == _loosely("zoë park")
    ('7', True)
    """
    words = sorted(folded(name).replace(",", " ").split())
    return " ".join((word.lstrip("0") or "0") if word.isdigit() else word for word in words)


class _Class:
    """A roster's rows, by each of their identifiers."""

    def __init__(self, roster: Roster, students: Collection[str]) -> None:
        if not students:
            raise InputError("this set was not made from a roster", "grade it without --roster")
        known = set(map(folded, students))
        shared = {way: len(known.intersection(folded(way.of(row.cells)) for row in roster.rows)) for way in roster.ways}
        if not shared[naming := max(shared, key=shared.__getitem__)]:
            mend = "give the roster that the set was made from"
            raise InputError("this roster lists none of the set's students", mend, roster.place)
        self.students = roster.students(naming)
        self._indexes: list[dict[str, set[str]]] = []
        for way in roster.ways:
            index: dict[str, set[str]] = {}
            self._indexes.append(index)
            for student, row in zip(self.students, roster.rows):
                if name := _loosely(way.of(row.cells)):
                    index.setdefault(name, set()).add(student)

    def matches(self, names: Iterable[str]) -> dict[str, set[str]]:
        """Who may go by each name of one column, if anyone goes by any.

        Only the roster's columns that hold most of the names count, or a mistyped number might be found in another.
        """
        keys = {name: _loosely(name) for name in set(names) if folded(name) not in _NOBODY}
        counts = [sum(key in index for key in keys.values()) for index in self._indexes]
        best = [index for index, count in zip(self._indexes, counts) if count == max(counts) > 0]
        return {name: {own for index in best for own in index.get(key, ())} for name, key in keys.items() if best}


def _by_roster(grid: Grid, header: Row, rows: list[Row], ways: Sequence[Naming], members: _Class) -> Identified:
    matches = {way: found for way in ways if (found := members.matches(way.of(row.cells) for row in rows))}
    if any(way.of(row.cells) for way in ways if way.kind != "id" for row in rows):
        matches = {way: found for way, found in matches.items() if way.kind != "id"}
    if not matches:
        mend = "both need a column of the students' names, numbers, user names or e-mail addresses"
        mend += "; if ID holds those numbers, head it Student number" * any(way.kind == "id" for way in ways)
        raise InputError("no column of this sheet matches one of the roster", mend, grid.place(header))
    students, faults = [], dict[str, InputError]()
    for row in rows:
        named = [(name, found[name]) for way, found in matches.items() if (name := way.of(row.cells)) in found]
        try:
            students.append(_only_student(named) if named else "")
        except InputError as failure:
            faults.setdefault(failure.cause, failure.at(grid.place(row)))
    if faults:
        raise together(faults.values())
    return Identified(students, [j for way in matches for j in way.columns])


def _only_student(named: list[tuple[str, set[str]]]) -> str:
    """Every identifier must agree: a number with a slip in it may be a classmate's."""
    for name, fitting in named:
        if not fitting:
            raise InputError(f"{quoted(name)} is not on the roster", "correct it" + ", or empty it" * (len(named) > 1))
    common = sorted(set.intersection(*(fitting for _, fitting in named)))
    names = " and ".join(quoted(name) for name, _ in named)
    if not common:
        raise InputError(f"{names} are not one student on the roster", "correct the one that is wrong")
    if common[1:]:
        mend = "add a column of student numbers or e-mail addresses that tells them apart"
        raise InputError(f"{names} may be {quoted(common[0])} or {quoted(common[1])}", mend)
    return common[0]
