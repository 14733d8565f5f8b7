import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactcd.cli import generate, stress
from exactcd.errors import InputError

sys.path.append(str(Path(__file__).parent))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `generate` or `stress` in an empty folder. Gives its output, or raises its error."""
    monkeypatch.chdir(tmp_path)

    def invoke(line):
        name, *args = line.split()
        result = CliRunner().invoke({"generate": generate, "stress": stress}[name].command, args)
        if isinstance(result.exception, InputError):
            raise result.exception
        assert result.exit_code == 0, (result.output, result.exception)
        return result.output

    return invoke
