"""`generate`: from families or an exam to a set with a paper for each version or student."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, product
from os import PathLike
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from exactcd.errors import InputError, Place
from exactcd.files.problems import YAML_ENDINGS, File, ProblemSet, load_all
from exactcd.files.rosters import check_students, read_roster
from exactcd.model import located
from exactcd.progress import tracked
from exactcd.quantities.problem import Problem
from exactcd.questions.catalogue import EXAMS, Catalogue, top_keys
from exactcd.questions.exams import (
    Exam,
    Slot,
    check_size,
    family_slot,
    like_slot,
    read_choices,
    read_difficulty,
    read_exam,
)
from exactcd.questions.making import Maker
from exactcd.questions.streams import Stream

_USUAL_COUNT = 10


def generate(
    *families: File,
    n: int | None = None,
    seed: int | str | None = None,
    choices: int | None = None,
    difficulty: str | None = None,
    like: File | Problem | Iterable[Problem] | None = None,
    versions: int | None = None,
    roster: File | Iterable[str] | None = None,
    folder: File | None = None,
    solutions: bool = False,
) -> ProblemSet:
    """Questions with certified keys, from families (names or files), from one exam file, or `like` given problems.

    Each paper has `n` questions, shared among the families; with none named, among all. `folder` holds a teacher's
    own families. With no seed, a fresh one is drawn; every problem carries it. With `solutions`, each is worded
    as it is made, which saves an export that shows them from working them again.

    >>> [problem.id for problem in generate("ridge-sweep", "lasso-sweep", n=3, seed=7)]
    ['ridge-sweep-1', 'lasso-sweep-1', 'ridge-sweep-2']
    """
    seed = str(secrets.randbelow(10**12) if seed is None else seed).strip()
    if not seed or not seed.isprintable():
        raise InputError("the seed is empty or unprintable", "give a number or a word")
    catalogue = Catalogue(None if folder is None else Path(folder))
    papers = _papers(versions, roster)
    names = [str(name) for name in families]
    if path := next(filter(None, map(_exam_file, names)), None):
        if len(names) > 1 or like is not None or n is not None:
            raise InputError(
                "an exam's slots say what it holds", "leave out other families, -n and --like", Place(str(path))
            )
        given = {"choices": choices, "difficulty": difficulty}
        exam = read_exam(path, catalogue, {key: value for key, value in given.items() if value is not None})
    else:
        exam = _mixture(names, like, n, read_choices(choices), difficulty, catalogue, seed)
    check_size(total := len(papers) * len(exam.slots))
    numbered = path is not None or papers != [{}]
    shared = _shared(exam.slots, seed) if papers != [{}] else [{}] * len(exam.slots)
    problems = (
        own
        for paper in papers
        for own in _paper(exam.slots, shared, paper, seed, numbered=numbered, solutions=solutions)
    )
    found = ProblemSet(tracked(problems, "Generating", total), exam.title, exam.instructions)
    found.files = [*exam.files, *(file for own in catalogue.opened.values() for file in (own.path, own.template))]
    found.files += [Path(roster)] if isinstance(roster, str | PathLike) else []
    return found


def _exam_file(name: str) -> Path | None:
    """The file, if the name is that of an exam: the teacher's own, or else one that is built in."""
    path = Path(name)
    if path.suffix.lower() not in YAML_ENDINGS:
        return EXAMS / f"{name}.yaml" if name in (own.stem for own in EXAMS.glob("*.yaml")) else None
    keys = top_keys(path)
    if not keys & {"slots", "problem", "draw"}:
        mend = "an exam has slots:, and a family has problem:; for variants of a problem, use --like"
        raise InputError("this is neither an exam nor a family", mend, Place(name))
    return path if "slots" in keys else None


def _papers(versions: int | None, roster: File | Iterable[str] | None) -> list[dict[str, str]]:
    if roster is not None:
        if versions is not None:
            raise InputError("both versions and a roster are given", "keep one: each student has a paper of their own")
        students = read_roster(Path(roster)) if isinstance(roster, str | PathLike) else check_students(roster)
        return [{"student": student} for student in students]
    if versions is None:
        return [{}]
    check_size(count := located.count(versions, "versions"))
    marks = ("".join(letters) for length in range(1, 5) for letters in product(ascii_uppercase, repeat=length))
    return [{"version": mark} for mark in islice(marks, count)]


def _mixture(
    names: list[str], like: Any, n: int | None, choices: int, difficulty: str | None, catalogue: Catalogue, seed: str
) -> Exam:
    if like is not None and difficulty is not None and not names:
        raise InputError("a variant is as hard as its original", "leave out the difficulty")
    level = read_difficulty(difficulty)
    mixed = not names and like is None
    chosen = Stream("mixture", seed).shuffled(catalogue.paths) if mixed else names
    originals = (
        load_all([Path(like)])
        if isinstance(like, str | PathLike)
        else ProblemSet([like] if isinstance(like, Problem) else like or ())
    )
    count = max(_USUAL_COUNT, len(names) + len(originals)) if n is None else located.count(n, "the number of questions")
    check_size(count)
    recipes = [catalogue.family(name).at(level) for name in (chosen[:count] if mixed else chosen)]
    turn = [family_slot(recipe, choices) for recipe in recipes] + [like_slot(own, choices) for own in originals]
    if not turn:
        raise InputError("there is no problem to make variants of", "pass one")
    return Exam([turn[i % len(turn)] for i in range(count)], files=tuple(originals.files))


def _shared(slots: list[Slot], seed: str) -> list[dict[str, Any]]:
    """For each slot, what all papers have in common, so that they are equally hard."""
    stream = cache(lambda name, choices: Stream(name, seed, "every paper", str(choices)))
    return [
        {} if isinstance(source, Problem) else source.shared(stream(name, choices), choices)
        for source, name, choices, _ in slots
    ]


def _paper(
    slots: list[Slot],
    shared: list[dict[str, Any]],
    paper: dict[str, str],
    seed: str,
    *,
    numbered: bool,
    solutions: bool,
) -> Iterator[Problem]:
    """Its streams are keyed by its own version or student, so no other paper has a say in it."""
    seen: defaultdict[str, set[str]] = defaultdict(set)
    makers: dict[Slot, Maker] = {}
    wanted, made = Counter(slot._replace(marks=None) for slot in slots), Counter[str]()
    owner = "".join(f"-{label}" for label in paper.values())
    for number, slot in enumerate(slots, 1):
        source = slot.source
        name = source.label("id") if isinstance(source, Problem) else source.name
        made[name] += 1
        labels: dict[str, Any] = {"id": f"{name}-{made[name]}{owner}", "seed": seed, **paper}
        if numbered:
            labels["slot"] = f"{number:0{len(str(len(slots)))}}-{name}"
        if slot.marks is not None:
            labels["marks"] = slot.marks
        if isinstance(source, Problem):
            yield source.replace(**{"version": None, "student": None} | labels)
            continue
        if (kind := slot._replace(marks=None)) not in makers:
            stream = Stream(slot.stream, seed, *paper.values(), *([str(slot.choices)] if slot.choices else []))
            makers[kind] = Maker(source, stream, slot.choices, seen[name], wanted[kind])
        yield makers[kind].question(labels, shared[number - 1], solution=solutions)
