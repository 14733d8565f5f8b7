"""Papers that are saved may be in students' hands already, so generating again keeps them."""

from pathlib import Path

from exactcd.errors import InputError, Place
from exactcd.files.problems import ProblemSet
from exactcd.quantities.problem import Problem
from exactcd.text.binding import papers_of


def seed_of(saved: ProblemSet) -> str | None:
    return next(filter(None, (problem.label("seed") for problem in saved)), None)


def _shape(paper: list[Problem]) -> list[tuple[object, ...]]:
    return [
        (*map(own.label, ("family", "difficulty", "slot")), bool(own.label("student")), len(own.choices), own.marks)
        for own in paper
    ]


def is_alike(saved: ProblemSet, fresh: ProblemSet) -> bool:
    """Whether the papers of both have the same slots."""
    old, new = (next(iter(papers_of(own).values())) for own in (saved, fresh))
    return _shape(old) == _shape(new)


def kept(saved: ProblemSet, fresh: ProblemSet, path: Path) -> ProblemSet:
    """The saved set, and after it the fresh papers of any version or student that it lacks."""
    old = papers_of(saved)
    added = [
        problem for owner, paper in papers_of(fresh).items() if any(owner) and owner not in old for problem in paper
    ]
    if added and not is_alike(saved, fresh):
        mend = "write to another name, or give a new --seed and --force to replace them"
        raise InputError("the papers saved here are not of the kind asked for", mend, Place(str(path)))
    found = ProblemSet([*saved, *added], saved.title, saved.instructions)
    found.files = fresh.files
    return found
