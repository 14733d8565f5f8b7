"""A class list: one student a row."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from exactcd.errors import InputError, Place, quoted
from exactcd.files.grid import read_grid

# Headings, in order of preference, with letters only. A pair is a name in two columns.
_FIRST = ("firstname", "givenname", "forename", "first", "name")
_LAST = ("lastname", "surname", "familyname", "last")
_PAIRS = tuple(product(_FIRST, _LAST))
_NAMES = (("fullname",), ("studentname",), *_PAIRS, ("name",), ("names",), ("studentnames",))
_NUMBERS = (
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "id",
    "sisuserid",
    "username",
    "email",
    "emailaddress",
)
_HEADINGS = (("student",), ("students",), *_NAMES, *((own,) for own in _NUMBERS))
_TITLE_ROWS = 10
_NOT_STUDENTS = ("points possible", "student, test")  # rows that Canvas adds to a gradebook


def read_roster(path: Path) -> list[str]:
    """The column headed student; or else the names; or else the ids. A list with one column needs no heading."""
    grid = read_grid(path)
    rows, columns = grid.rows, [0]
    for i, row in enumerate(rows[:_TITLE_ROWS]):
        heads = [re.sub(r"[^a-z]", "", cell.lower()) if not re.search(r"\d", cell) else "" for cell in row.cells]
        if found := next((own for own in _HEADINGS if set(own) <= set(heads)), None):
            rows, columns = rows[i + 1 :], [heads.index(head) for head in found]
            break
    else:
        if any(any(row.cells[1:]) for row in rows):
            mend = "head one column student, name or id, and put a name that holds a comma in quotes"
            raise InputError("no column is headed as the students'", mend, grid.place(rows[0]))
        row = rows[0]
    width = len(row.cells)
    students, places = [], []
    for row in rows:
        if any(row.cells[width:]):
            raise InputError(
                "this row has more cells than the heading", "put a name that holds a comma in quotes", grid.place(row)
            )
        name = " ".join(row.cells[j] for j in columns if j < len(row.cells))
        if name.lower() not in _NOT_STUDENTS:
            students.append(name)
            places.append(grid.place(row))
    return check_students(students, places or [Place(str(path))])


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
