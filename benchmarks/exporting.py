"""Exports as whole processes, generating included: the targets, and each format at a usual size and at ten times it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from harness import EXACTCD, Ratio, process, sympy_import, within

_FORMATS = {
    "PDF": "-o out.pdf",
    "PDF, key": "-o out.pdf --show key",
    "PDF, solutions": "-o out.pdf --show solutions",
    "PDF, a file each": "-o out.pdf --split",
    "HTML": "-o out.html",
    "LaTeX": "-o out.tex",
    "DOCX": "-o out.docx",
    "Markdown": "-o out.md",
    "text": "-o out.txt",
    "JSON": "-o out.json",
    "CSV": "-o out.csv",
    "XLSX": "-o out.xlsx",
    "Moodle": "-o out.xml",
    "Canvas": "-o out.zip",
    "Anki": "-o out.apkg",
    "practice page": "-o out.html --to practice",
}


def generated(options, tries):
    """Each try has a new folder, or it would find the set that the last one saved."""
    runs = []
    for _ in range(tries):
        with TemporaryDirectory() as folder:
            Path(folder, "class.csv").write_text("name\n" + "".join(f"Student {i}\n" for i in range(300)))
            runs.append(process(EXACTCD, "generate", "--seed", "1", *options.split(), cwd=folder, tries=1))
    return min(runs)


def run():
    for work, options, target in (
        ("2,000 Moodle questions with solutions, of all families", "-n 2000 -o out.xml", 5.7),
        ("2,000 Moodle questions with solutions, of `ridge-update`", "ridge-update -n 2000 -o out.xml", 5.7),
        ("300 one-question papers as PDF", "ridge-sweep -n 1 --roster class.csv -o out.pdf", 7.5),
    ):
        yield within(work, generated(options, 3)[0], sympy_import(), "sympy imports", target)
    cpu, memory = generated("-n 10 --roster class.csv -o out.pdf", 1)
    yield Ratio("300 ten-question papers as PDF", memory, "MB", 1000, seconds=cpu)

    for name, options in _FORMATS.items():
        usual, large = (generated(f"example-exam --versions {n} {options}", tries)[0] for n, tries in ((4, 2), (40, 1)))
        yield within(f"The example exam in 4 versions: {name}", usual, sympy_import(), "sympy imports")
        yield within(f"The example exam in 40 versions: {name}", large, usual, "x the time of 4")
