import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def _absent(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


@pytest.fixture(scope="session")
def reader():
    """Finds a program that reads an export. Without it a test is skipped, or fails under CI."""
    return lambda program: shutil.which(program) or _absent(program)


@pytest.fixture(scope="session")
def reader_module():
    """The same for a Python package."""

    def load(name):
        try:
            return __import__(name, fromlist=["_"])
        except ImportError:
            return _absent(name)

    return load
