import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHIPPED = {"exactcd": "exactcd", "problems": "exactcd/problems", "templates": "exactcd/templates"}


def test_the_wheel_holds_the_whole_tree_and_works_away_from_it(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    expected = {
        f"{target}/{path.relative_to(source / folder).as_posix()}"
        for folder, target in SHIPPED.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    # This builds the source archive, and the wheel from that.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
        wheel.extractall(site)

    script = (
        "import exactcd, exactcd.templates; print(exactcd.templates.__file__);"
        "assert exactcd.verify(exactcd.bank());"
        "exactcd.export(exactcd.generate('example-exam', seed=1), 'exam.md')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True
    )
    assert done.stdout.decode().startswith(str(site)), done.stderr
    assert (tmp_path / "exam.md").stat().st_size > 1000
