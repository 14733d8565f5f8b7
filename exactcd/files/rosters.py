"""A class list: one student a row."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from exactcd.errors import InputError, Place, quoted
from exactcd.files.grid import Row, read_grid
from exactcd.files.headings import Naming, namings

_TITLE_ROWS = 10
_NAMES = {"student", "full name", "halves", "name"}
_NOT_STUDENTS = ("points possible", "student, test")  # rows that Canvas adds to a gradebook


class Roster(NamedTuple):
    place: Place
    rows: list[Row]
    ways: list[Naming]  # the first gives the names on the papers

    def students(self, way: Naming) -> list[str]:
        places = [self.place._replace(line=row.line) for row in self.rows]
        return check_students((way.of(row.cells) for row in self.rows), places or [self.place])


def read_roster(path: Path) -> list[str]:
    """The column headed student; or else the names; or else the ids."""
    roster = open_roster(path)
    return roster.students(roster.ways[0])


def open_roster(path: Path) -> Roster:
    """A list with one column needs no heading."""
    grid = read_grid(path)
    rows = grid.rows
    for i, header in enumerate(rows[:_TITLE_ROWS]):
        # A title may hold a word such as Login, above the row that heads the names.
        below = [way.kind for row in rows[i + 1 : i + 2] for way in namings(row.cells)]
        if (ways := namings(header.cells)) and (ways[0].kind in _NAMES or _NAMES.isdisjoint(below)):
            rows = rows[i + 1 :]
            break
    else:
        header, ways = rows[0], [Naming("student", (0,))]
        if any(any(row.cells[1:]) for row in rows):
            mend = "head one column student, name or id, and put a name that holds a comma in quotes"
            raise InputError("no column is headed as the students'", mend, grid.place(header))
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            mend = "put a name that holds a comma in quotes"
            raise InputError("this row has more cells than the heading", mend, grid.place(row))
    return Roster(Place(grid.file), [row for row in rows if ways[0].of(row.cells).lower() not in _NOT_STUDENTS], ways)


def check_students(names: Iterable[object], places: Sequence[Place] = ()) -> list[str]:
    """The names with their spaces tidied, if there are some, and none is empty or like another."""
    students: dict[str, str] = {}
    for i, raw in enumerate(names):
        name, place = unicodedata.normalize("NFC", " ".join(str(raw).split())), places[i] if places else None
        if not any(map(str.isalnum, name)):
            raise InputError("this student has no name", "fill it in, or remove the row", place)
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise InputError("this name holds a control character", "type it again", place)
        if name.casefold() in students:
            raise InputError(
                f"{quoted(name)} is listed twice", "head a column of different names or ids student", place
            )
        students[name.casefold()] = name
    if not students:
        raise InputError("the roster lists no student", "add a row for each", places[0] if places else None)
    return list(students.values())
