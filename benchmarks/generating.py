"""Certified five-choice questions of all families, as a whole process."""

from tempfile import TemporaryDirectory

from harness import EXACTCD, Ratio, process, sympy_import, within


def run():
    with TemporaryDirectory() as folder:
        for count, most_imports, most_memory in ((10, None, None), (2_000, 5, 200), (20_000, None, None)):
            command = (
                EXACTCD,
                "generate",
                "-n",
                str(count),
                "--choices",
                "5",
                "--seed",
                "1",
                "-o",
                "set.yaml",
                "--force",
            )
            cpu, memory = process(*command, cwd=folder, tries=3 if count < 20_000 else 1)
            work = f"Generate {count:,} five-choice questions"
            yield within(work, cpu, sympy_import(), "sympy imports", most_imports)
            yield Ratio(work, memory, "MB", most_memory)
